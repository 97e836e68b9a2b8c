uniform sampler2D atlas;

noperspective in vec2 from_centre;
flat in vec4 outline;
flat in vec4 tint;
flat in vec2 glyph;
out vec4 colour;

void main() {
    vec2 corner = abs(from_centre) - outline.xy + outline.z;
    float outside = length(max(corner, 0.0)) + min(max(corner.x, corner.y), 0.0) - outline.z;
    float cover = glyph.x < 0.0 ? 1.0 - smoothstep(-outline.w, outline.w, outside)
                                : texelFetch(atlas, ivec2(glyph + from_centre), 0).r;
    colour = vec4(tint.rgb, tint.a * cover);
}
