// Bloom, exposure, grading, tone mapping, and the one encoding on the way out. Every name here has
// the prefix, so that none can clash with a style's.
#include "post/tone.glsl"
#include "style/style.glsl"

uniform sampler2D hz_source;
uniform sampler2D hz_halo;
uniform vec2 hz_halo_extent; // the share of its texture that the picture covers
uniform float hz_bloom_share;
uniform float hz_dither_step;
noperspective in vec2 hz_uv;
flat in float hz_exposure;
flat in float hz_night;
out vec4 hz_colour;

// Rods see no colour, and what they show looks blue. Whatever a lamp lights is bright enough for
// the cones, and keeps its colour.
vec3 hz_by_night(vec3 light) {
    const vec3 rod_colour = vec3(0.58, 1.0, 2.24); // of luminance 1
    const float cone_level = 0.3;                  // in exposed light
    float level = hz_luminance(light);
    float rods = hz_night * clamp(1.0 - level / cone_level, 0.0, 1.0);
    return mix(light, level * rod_colour, rods);
}

// Jimenez's interleaved gradient noise, from -0.5 to 0.5: black and white stay as they are.
float hz_dither() {
    return fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715)))) - 0.5;
}

void main() {
    vec3 light = mix(hz_finite_light(textureLod(hz_source, hz_uv, 0.0).rgb),
                     textureLod(hz_halo, hz_uv * hz_halo_extent, 0.0).rgb, hz_bloom_share);
    light = hz_grade(hz_by_night(min(light * hz_exposure, HZ_BRIGHTEST)));
    hz_colour = vec4(HZ_TONE_MAPPER(light) + hz_dither() * hz_dither_step, 1.0);
}
