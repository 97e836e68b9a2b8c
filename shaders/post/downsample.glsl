// Halves the picture with the 13 taps of Jimenez (2014), "Next generation post processing in Call
// of Duty: Advanced Warfare": five overlapping boxes.
//
// The first step also takes their Karis average, which a lone bright pixel cannot sway. That alone
// would lose light, by an amount that depends on the resolution. So colour keeps the plain average,
// and alpha carries the luminance that Karis holds back, which upsample.glsl spreads more thinly.
#include "common/colour.glsl"
#include "post/exposed_kernel.glsl"

uniform sampler2D source;
uniform vec2 two_texels; // of the source: exactly two to each of ours, at odd sizes too

const float KARIS_KNEE = 16.0; // in exposed light

#define TAP(x, y) textureLodOffset(source, centre, 0.0, ivec2(x, y))

void hz_kernel(vec2 place, inout vec4 colour, inout vec4 unused) {
    vec2 centre = place * two_texels;
    vec4 middle = TAP(0, 0);
    vec4 left = TAP(-2, 0) + middle, right = TAP(2, 0) + middle;
    vec4 down = TAP(0, -2), up = TAP(0, 2);
    // Each box is four times its mean.
    vec4 inner = TAP(-1, -1) + TAP(1, -1) + TAP(-1, 1) + TAP(1, 1);
    mat4 outer = mat4(left + down + TAP(-2, -2), right + down + TAP(2, -2), left + up + TAP(-2, 2),
                      right + up + TAP(2, 2));
    colour = inner / 8.0 + (outer[0] + outer[1] + outer[2] + outer[3]) / 32.0;
#ifdef HZ_IS_FIRST
    float knee = 4.0 * KARIS_KNEE / hz_exposure;
    float inner_level = hz_luminance(inner.rgb);
    vec4 outer_levels = vec4(hz_luminance(outer[0].rgb), hz_luminance(outer[1].rgb),
                             hz_luminance(outer[2].rgb), hz_luminance(outer[3].rgb));
    float inner_weight = 4.0 / (knee + inner_level);
    vec4 outer_weights = 1.0 / (knee + outer_levels);
    float karis = 0.25 * (inner_weight * inner_level + dot(outer_weights, outer_levels)) /
                  (inner_weight + dot(outer_weights, vec4(1.0)));
    colour.rgb = hz_finite_light(colour.rgb);
    colour.a = hz_finite_light(vec3(hz_luminance(colour.rgb) - karis)).x;
#endif
}
