// Tone mappers: exposed light in, and the screen's encoded value out, from 0 to 1.
#include "common/colour.glsl"

vec3 hz_tone_none(vec3 light) {
    return hz_srgb_encode(clamp(light, 0.0, 1.0));
}

// Stephen Hill's fit of the ACES reference and sRGB output transforms. Its toe is made for a dark
// cinema, and turns a valley's shade black, so the linear term is raised from 0.025. The gain in
// front keeps middle grey.
vec3 hz_tone_aces(vec3 light) {
    const mat3 to_rendering = 1.265 * mat3(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383,
                                           0.04823, 0.01566, 0.83777);
    const mat3 to_display =
        mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602);
    vec3 v = to_rendering * light;
    return hz_tone_none(to_display *
                        (v * (v + 0.08) / (v * (0.983729 * v + 0.4329510) + 0.238081)));
}

// Troy Sobotka's AgX, with Benjamin Wrensch's polynomial for its curve. The curve spans 10 stops
// below middle grey and 6.5 above, and does the encoding too.
vec3 hz_tone_agx(vec3 light) {
    const mat3 inset = mat3(0.8424791, 0.0423282, 0.0423757, 0.0784336, 0.8784686, 0.0784336,
                            0.0792237, 0.0791661, 0.8791430);
    const mat3 outset = mat3(1.1968790, -0.0528969, -0.0529716, -0.0980209, 1.1519031, -0.0980435,
                             -0.0990297, -0.0989612, 1.1510737);
    vec3 x = clamp((log2(inset * light / 0.18 + 1e-10) + 10.0) / 16.5, 0.0, 1.0);
    vec3 curve =
        (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    return clamp(outset * curve, 0.0, 1.0);
}

// The Khronos PBR Neutral specification. Base colours under white light come out as they went in,
// once the 4% that a dielectric reflects is taken off.
vec3 hz_tone_neutral(vec3 light) {
    const float reflectance = 0.04;
    const float knee = 0.8 - reflectance;
    const float desaturation = 0.15;
    float least = min(min(min(light.r, light.g), light.b), 2.0 * reflectance);
    light -= least - least * least / (4.0 * reflectance);
    float peak = max(max(light.r, light.g), light.b);
    float new_peak = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    if (peak > knee)
        light = mix(vec3(new_peak), light * (new_peak / peak),
                    1.0 / (desaturation * (peak - new_peak) + 1.0));
    return hz_tone_none(light);
}
