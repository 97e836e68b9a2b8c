// Seeded value noise, for the generators.
#ifndef HZ_TOOLS_NOISE_H
#define HZ_TOOLS_NOISE_H

#include <math.h>

#include "tools/common/random.h"

static inline float lattice(uint64_t seed, int32_t x, int32_t y) {
    uint64_t state = seed * 0x2545F4914F6CDD1DU + ((uint64_t)(uint32_t)x << 32 | (uint32_t)y);
    return 2 * random_share(&state) - 1;
}

static inline float ease(float x) {
    x = fminf(fmaxf(x, 0), 1);
    return x * x * (3 - 2 * x);
}

static inline float mix(float a, float b, float share) {
    return a + (b - a) * share;
}

// From about -1 to 1. Each octave is turned, to hide the lattice.
static inline float noise(uint64_t seed, float x, float y, int32_t octaves) {
    float sum = 0;
    for (int32_t octave = 0; octave < octaves; octave++, seed += 101) {
        const float turned_x = 1.6F * x + 1.2F * y + 17;
        y = 1.6F * y - 1.2F * x + 31;
        x = turned_x;
        const int32_t column = (int32_t)floorf(x);
        const int32_t row = (int32_t)floorf(y);
        const float across = ease(x - (float)column);
        sum += mix(mix(lattice(seed, column, row), lattice(seed, column + 1, row), across),
                   mix(lattice(seed, column, row + 1), lattice(seed, column + 1, row + 1), across),
                   ease(y - (float)row)) /
               (float)(1 << octave);
    }
    return sum * 0.75F;
}

#endif
