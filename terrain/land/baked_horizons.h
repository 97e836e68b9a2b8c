// A region's baked horizons, for queries: only they know the ground around it.
#ifndef HZ_BAKED_HORIZONS_H
#define HZ_BAKED_HORIZONS_H

#include "terrain/land/land.h"
#include "terrain/land/shelves.h"

// For `land->horizon_tiles`. They are read on demand.
hz_shelves *hz_horizon_tiles_create(const hz_land *land, size_t memory_bytes, hz_error *error);

// Blended between vertices and directions. Level where a tile cannot be read.
double hz_baked_tangent(const hz_land *land, hz_spot spot, double azimuth_deg);

#endif
