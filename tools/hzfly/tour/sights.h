// A tour for a map that comes with none.
#ifndef HZ_TOOLS_SIGHTS_H
#define HZ_TOOLS_SIGHTS_H

#include "tools/hzfly/surroundings.h"
#include "tools/hzfly/tour/stops.h"

// Six stops from dawn to moonlight, each the best of many views of the relief.
void sights_choose(tour_plan *plan, const surroundings *about);

#endif
