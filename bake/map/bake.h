#ifndef HZ_MAP_BAKE_H
#define HZ_MAP_BAKE_H

#include "bake/sweep/plan.h"

// Each adds to a demand: what hz_bake takes, and what hz_bake_to_file does.
void hz_demand_map(hz_demand *demand);
void hz_demand_file(hz_demand *demand);

#endif
