// Heights for voids, so that a coarse mesh has no spikes around them.
#ifndef HZ_VOIDS_H
#define HZ_VOIDS_H

#include "hz_bake.h"

size_t hz_count_voids(const float *heights_m, size_t count);

// The heights are any part of the map. If all are voids, they take its lowest.
void hz_fill_voids(float *heights_m, int32_t columns, int32_t rows, const hz_map_info *info);

#endif
