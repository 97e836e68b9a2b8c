// A seeded island with beaches, a bay to the south and an eroded hill. The sea is at zero.
#ifndef HZ_TOOLS_ISLAND_H
#define HZ_TOOLS_ISLAND_H

#include "hz_bake.h"

enum { ISLAND_SIDE = 769 };
#define ISLAND_EXTENT_M 1152.0F // whatever the side
#define ISLAND_FLOOR_M (-20.0F)
#define ISLAND_STEP_M 0.01 // heights are whole steps above the floor

// For hz_heightmap_destroy. The side is 2 or more.
hz_heightmap *island_generate(int32_t side, uint64_t seed, hz_error *error);

#endif
