// A particle's outline, which needs no anti-aliasing, and its light through the style.
#define HZ_PASSED in
#include "particles/varyings.glsl"
#include "style/style.glsl"

uniform sampler2D hz_scene_depth;
uniform vec3 hz_to_light;

out vec4 hz_colour;

float hz_outline() {
#if HZ_IS_PUFF
    vec2 place = hz_disc_place.xy;
#else
    vec2 off = gl_FragCoord.xy - hz_ellipse.xy;
    vec2 place =
        vec2(dot(off, hz_ellipse.zw), (off.y * hz_ellipse.z - off.x * hz_ellipse.w) * hz_slimness);
#endif
#if HZ_IS_FLAKE
    place.y *= 1.15 - 0.35 * place.x; // wider toward its tip
    return clamp((1.0 - length(place)) / (length(hz_ellipse.zw) * hz_slimness), 0.0, 1.0);
#else
    float inside = max(1.0 - dot(place, place), 0.0);
#if HZ_IS_PUFF
    inside *= 0.86 + 0.14 * sin(4.0 * place.x + hz_disc_place.z + 1.5 * sin(5.0 * place.y));
#endif
    return inside * inside;
#endif
}

vec3 hz_light_of_particle() {
#if HZ_IS_STYLED
    hz_shading s = hz_shading(hz_paint.rgb, hz_to_light, 1.0, hz_to_light, hz_to_light,
                              hz_lights[0].rgb, hz_lights[0].a, hz_lights[1].rgb, hz_lights[1].a,
                              hz_lights[2].rgb, hz_lights[1].rgb, vec3(0.0), hz_lights[2].a);
    return hz_shade(s) * hz_lights[3].a + hz_lights[3].rgb;
#else
    return hz_paint.rgb;
#endif
}

void main() {
    float cover = hz_paint.a * hz_outline();
#if HZ_IS_OVER
    float scene = texelFetch(hz_scene_depth, ivec2(gl_FragCoord.xy), 0).r;
    cover *= clamp((scene - hz_fading.y) * hz_fading.x, 0.0, 1.0);
#endif
#if HZ_IS_SHADOW
    float height = 0.5 - gl_FragCoord.z;
    hz_colour = -log(1.0 - 0.99 * cover) * vec4(1.0, height, height * height, 0.0);
#else
    hz_colour = vec4(hz_light_of_particle(), 1 - HZ_IS_GLOW) * cover;
#endif
    if (cover <= (HZ_IS_PUFF ? 0.002 : 0.0)) // blending is most of what smoke costs
        discard;
}
