// Heightmaps that the library owns, and what is asked of any heightmap as a whole.
#ifndef HZ_HEIGHTMAP_H
#define HZ_HEIGHTMAP_H

#include "bake/core/plane.h"
#include "bake/heightmap/ground.h"
#include "bake/heightmap/range.h"

// Each takes over the heights, even when it fails, and copies the rest of `shape` with its CRS.
hz_heightmap *hz_heightmap_adopt(const hz_heightmap *shape, float *heights_m,
                                 const hz_allocator *allocator, hz_error *error);
hz_heightmap *hz_heightmap_adopt_plane(const hz_heightmap *shape, hz_plane *heights_m,
                                       const hz_allocator *allocator, hz_error *error);

// NaN when all are voids.
bool hz_heightmap_range(const hz_heightmap *heightmap, hz_rect rect, const hz_hooks *hooks,
                        hz_range *range_m, hz_error *error);

bool hz_check_heights(hz_range range_m, const char *name, hz_error *error);

// Checks the grid and every height.
bool hz_heightmap_check(const hz_heightmap *heightmap, const char *name, const hz_hooks *hooks,
                        hz_range *range_m, hz_error *error);

#endif
