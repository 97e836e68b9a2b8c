// Heights for voids, so that the coarse mesh has no spikes around them.
#ifndef HZ_VOIDS_H
#define HZ_VOIDS_H

#include "hz_bake.h"

void hz_fill_voids(float *heights_m, const hz_grid *grid);

#endif
