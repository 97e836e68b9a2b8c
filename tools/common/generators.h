// The ground that hzgen and scene files can ask for by name.
#ifndef HZ_TOOLS_GENERATORS_H
#define HZ_TOOLS_GENERATORS_H

#include "tools/common/cli.h"

enum { GENERATOR_MOUNTAINS, GENERATOR_LAKE, GENERATOR_ISLAND, GENERATOR_RIVER };

// Zeroed is the defaults.
typedef struct generation {
    int32_t kind, side, seed;
} generation;

extern const cli_option generation_options[];

// For hz_heightmap_destroy.
hz_heightmap *generate_ground(const generation *asked, hz_error *error);

// Its heights are 0 to 65535 whole steps above this.
float generated_floor_m(const generation *asked);

#endif
