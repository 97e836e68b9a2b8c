#include <math.h>

#include "render/style/style.h"

// IEC 61966-2-1.
static float decode(float value) {
    return value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
}

float hz_srgb_encode(float linear) {
    return linear < 0.0031308F ? 12.92F * linear : 1.055F * powf(linear, 1 / 2.4F) - 0.055F;
}

void hz_colour_from_srgb(const float srgb[3], float linear[3]) {
    for (int32_t i = 0; i < 3; i++)
        linear[i] = decode(srgb[i]);
}

void hz_light_from_srgb(const float srgb[3], float linear[3]) {
    const float intensity = fmaxf(srgb[0], fmaxf(srgb[1], srgb[2]));
    for (int32_t i = 0; i < 3; i++)
        linear[i] = intensity > 0 ? intensity * decode(srgb[i] / intensity) : 0;
}
