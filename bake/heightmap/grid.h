// The geometry of a heightmap's grid.
#ifndef HZ_GRID_H
#define HZ_GRID_H

#include "bake/core/rect.h"

// Past these, float heights lose too much, or slopes overflow.
#define HZ_MAX_HEIGHT_M 1e7
#define HZ_MIN_CELL_M 1e-6
#define HZ_MAX_CELL_M 1e7

// `name` is what messages call the grid.
bool hz_check_size(int64_t columns, int64_t rows, const char *name, hz_error *error);
bool hz_grid_check(const hz_grid *grid, const char *name, hz_error *error);

bool hz_check_directions(int32_t directions, hz_error *error);
bool hz_check_rect(hz_rect rect, const hz_grid *grid, hz_error *error);

bool hz_grid_spacing_varies(const hz_grid *grid);

static inline hz_rect hz_grid_rect(const hz_grid *grid) {
    return (hz_rect){0, 0, grid->columns, grid->rows};
}

// The grid of a part of the map.
hz_grid hz_grid_crop(const hz_grid *grid, hz_rect rect);
hz_georeference hz_georeference_crop(const hz_georeference *georeference, hz_rect rect);

// On a map that wraps, how many rows past its edge the rays reach, in a sweep along the side of
// `along` vertices: the longer side, but no more than eight repeats of a long thin map.
int32_t hz_wrap_reach(int32_t along, int32_t across);

#endif
