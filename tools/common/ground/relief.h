// Ground from a formula, which may borrow the ridges and gullies of a small mountain range.
#ifndef HZ_TOOLS_RELIEF_H
#define HZ_TOOLS_RELIEF_H

#include "hz_bake.h"

typedef struct relief {
    uint64_t seed;
    const float *heights_m;
    float low_m, high_m;
} relief;

// From 0 at the range's edges, which are at -0.5 and 0.5, to 1 on its peak.
float relief_at(const relief *range, float east, float south);

typedef struct sculpture {
    float (*height_m)(const relief *range, float x_m, float z_m); // from the map's middle
    float extent_m, floor_m;
    double step_m;
} sculpture;

// For hz_heightmap_destroy.
hz_heightmap *relief_sculpt(const sculpture *form, int32_t side, uint64_t seed, hz_error *error);

// Takes over a square of heights, which may be NULL after a failure, and rounds them to the steps
// that 16 bits hold above the floor.
hz_heightmap *relief_adopt(float *heights_m, int32_t side, double cell_m, double floor_m,
                           double step_m, hz_error *error);

#endif
