// A seeded valley under a volcano, with a river that winds from the north border to the south one.
// The water is at zero.
#ifndef HZ_TOOLS_RIVER_H
#define HZ_TOOLS_RIVER_H

#include "hz_bake.h"

enum { RIVER_SIDE = 1025 };
#define RIVER_EXTENT_M 3072.0F // whatever the side
#define RIVER_FLOOR_M (-4.0F)
#define RIVER_STEP_M 0.0125

// For hz_heightmap_destroy. The side is 2 or more.
hz_heightmap *river_generate(int32_t side, uint64_t seed, hz_error *error);

#endif
