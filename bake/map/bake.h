#ifndef HZ_MAP_BAKE_H
#define HZ_MAP_BAKE_H

#include "bake/sweep/plan.h"

// Adds what hz_bake_to_file takes.
void hz_demand_file(hz_demand *demand);

#endif
