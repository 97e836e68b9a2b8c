// A seeded mountain range on a plain, with ridges and river valleys.
#ifndef HZ_TOOLS_MOUNTAINS_H
#define HZ_TOOLS_MOUNTAINS_H

#include "hz_bake.h"

enum { MOUNTAINS_SIDE = 1025, MOUNTAINS_SEED = 1 };
#define MOUNTAINS_CELL_M 20.0
#define MOUNTAINS_STEP_M 0.1 // heights are whole steps from 0 to 65535

// For hz_heightmap_destroy. The side is 2 to 16385.
hz_heightmap *mountains_generate(int32_t side, uint64_t seed, hz_error *error);

#endif
