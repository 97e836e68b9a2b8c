// Bakes an input that is not a .hzm yet: in memory, or a large one into a file with no name.
#ifndef HZ_TOOLS_BAKING_H
#define HZ_TOOLS_BAKING_H

#include "tools/common/source.h"

// Call before the source opens, so that it keeps to --memory.
void bake_plan_for_flight(source_settings *settings);

// Gives the source its map, in place of its heightmap.
bool bake_for_flight(source *input, bool uses_gpu, hz_error *error);

#endif
