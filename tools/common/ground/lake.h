// A seeded alpine range about a long lake, which runs from south-west to north-east.
#ifndef HZ_TOOLS_LAKE_H
#define HZ_TOOLS_LAKE_H

#include "hz_bake.h"

enum { LAKE_SIDE = 1025 };
#define LAKE_EXTENT_M 14336.0F // whatever the side
#define LAKE_LEVEL_M 1500.0F   // no ground on the border is this low
#define LAKE_FLOOR_M 0.0F
#define LAKE_STEP_M 0.1

// For hz_heightmap_destroy. The side is 2 to 16385.
hz_heightmap *lake_generate(int32_t side, uint64_t seed, hz_error *error);

#endif
