// The ways in which hzfly runs. Each takes a world that has been read, and destroys it.
#ifndef HZ_TOOLS_MODES_H
#define HZ_TOOLS_MODES_H

#include "tools/hzfly/world.h"

// --shot, --frames or --bench.
bool fly_unseen(world *place, hz_error *error);

// Runs until the window closes.
bool fly_in_window(world *place, const command_line *call, hz_error *error);

#endif
