// A made-up top-down scene for the lamp solver, and how far one of its fields is from another.
#ifndef HZ_TOOLS_LAMP_YARD_H
#define HZ_TOOLS_LAMP_YARD_H

#include <math.h>

#include "hz_glow.h"
#include "tools/common/random.h"

enum { YARD_MOST_LAMPS = 1000, YARD_MOST_BLOCKERS = 40 };

typedef struct lamp_yard {
    hz_glow_emitter emitters[YARD_MOST_LAMPS];
    hz_glow_blocker blockers[YARD_MOST_BLOCKERS];
} lamp_yard;

// Walls and pillars in turn, 24 of them to a field of 640 x 360, and lamps of 1 to 5 texels. The
// scene borrows the yard.
static inline hz_glow_scene lamp_yard_fill(lamp_yard *yard, int32_t width, int32_t height,
                                           size_t lamp_count, uint64_t seed) {
    const size_t blocker_count = (size_t)fmin(width * height / 9600.0, YARD_MOST_BLOCKERS);
    for (size_t i = 0; i < blocker_count; i++) {
        const float x = (float)width * random_share(&seed);
        const float y = (float)height * random_share(&seed);
        const float angle = 6.283F * random_share(&seed);
        const float size = random_share(&seed);
        const float length = i % 2 ? 0 : 30 + 70 * size;
        yard->blockers[i] = (hz_glow_blocker){{x, y},
                                              {x + length * cosf(angle), y + length * sinf(angle)},
                                              i % 2 ? 3 + 6 * size : 2,
                                              .is_box = i % 2 == 0,
                                              .height = 6 + 20 * size};
    }
    for (size_t i = 0; i < lamp_count; i++) {
        hz_glow_emitter *lamp = &yard->emitters[i];
        lamp->centre[0] = (float)width * random_share(&seed);
        lamp->centre[1] = (float)height * random_share(&seed);
        lamp->radius = 1 + 4 * random_share(&seed);
        for (int32_t channel = 0; channel < 3; channel++)
            lamp->colour[channel] = (8 + 22 * random_share(&seed)) / lamp->radius;
        lamp->height = 6 + 8 * random_share(&seed);
    }
    return (hz_glow_scene){width,          height,        yard->emitters,      lamp_count,
                           yard->blockers, blocker_count, .has_heights = false};
}

// Four walls with no gap, `half_side` from a centre, and turned by an angle.
static inline void lamp_room_fill(hz_glow_blocker walls[4], const float centre[2], float half_side,
                                  float turn_rad, float thickness) {
    for (int32_t i = 0; i < 4; i++) {
        const float angle = turn_rad + 1.5707964F * (float)i;
        const float x = half_side * (cosf(angle) - sinf(angle));
        const float y = half_side * (cosf(angle) + sinf(angle));
        walls[i] = (hz_glow_blocker){{centre[0] + x, centre[1] + y},
                                     {centre[0] - y, centre[1] + x},
                                     thickness / 2,
                                     .height = 30};
    }
}

// The light in green from 2 texels beyond such a room's walls, as a share of that in `open`.
static inline double lamp_room_leak(const float *walled, const float *open, int32_t width,
                                    int32_t height, const float centre[2], float half_side,
                                    float turn_rad, bool is_lamp_inside) {
    double sums[2] = {0, 0};
    for (int32_t i = 0; i < width * height; i++) {
        const int32_t row = i / width;
        const float x = (float)(i % width) + 0.5F - centre[0];
        const float y = (float)row + 0.5F - centre[1];
        const float outside = fmaxf(fabsf(x * cosf(turn_rad) + y * sinf(turn_rad)),
                                    fabsf(y * cosf(turn_rad) - x * sinf(turn_rad))) -
                              half_side;
        const bool is_beyond = (is_lamp_inside ? outside : -outside) > 2;
        sums[0] += is_beyond ? walled[4 * (size_t)i + 1] : 0;
        sums[1] += is_beyond ? open[4 * (size_t)i + 1] : 0;
    }
    return sums[0] / sums[1];
}

// The mean difference in each colour of RGBA texels, as a share of the reference's mean.
static inline double lamp_field_error(const float *found, const float *reference, size_t texels) {
    double difference = 0;
    double total = 0;
    for (size_t i = 0; i < 4 * texels; i++) {
        difference += i % 4 < 3 ? fabsf(found[i] - reference[i]) : 0;
        total += i % 4 < 3 ? reference[i] : 0;
    }
    return difference / total;
}

#endif
