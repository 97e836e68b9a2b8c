// One rounded box or glyph of hzfly's overlay for each instance, in pixels from the top left.
layout(location = 0) in vec4 box;   // its centre, and half its size
layout(location = 1) in vec4 form;  // the unit vector along it, its corners' radius, and its blur
layout(location = 2) in vec4 paint; // sRGB and opacity
layout(location = 3) in vec2 glyph_at; // its centre in the atlas; negative for a box

uniform vec2 screen;

noperspective out vec2 from_centre;
flat out vec4 outline; // half its size, the radius and the blur
flat out vec4 tint;
flat out vec2 glyph;

void main() {
    from_centre = (2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0) * (box.zw + form.w);
    vec2 pixel = box.xy + from_centre.x * form.xy + from_centre.y * vec2(-form.y, form.x);
    gl_Position = vec4((2.0 * pixel / screen - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    outline = vec4(box.zw, form.zw);
    tint = paint;
    glyph = glyph_at;
}
