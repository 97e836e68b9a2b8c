// Coarser levels of a map. Vertex i of a level is vertex 2 i of the one before, or its last.
// Heights are those vertices' own, so a coarse mesh finds its corners exactly; the other layers are
// smoothed. A large file stores every second level, and any other is made from the one before.
#ifndef HZ_LEVELS_H
#define HZ_LEVELS_H

#include "bake/map/tiles.h"

enum { HZ_TILE_SHIFT = 8, HZ_LEVELS_APART = 2 };

static inline int32_t hz_level_side(int32_t side, int32_t level) {
    return ((side - 2) >> level) + 2;
}

hz_map_info hz_level_info(const hz_map_info *info, int32_t level);

// The first level whose cells fit in one tile.
int32_t hz_top_level(const hz_grid *grid);

// How many levels a file of this map stores, the first included.
int32_t hz_stored_level_count(const hz_grid *grid);

// The vertices that a tile of `grid` gives to the level so many further on; and the tiles, counted
// in tiles, that give any of some vertices of that level.
hz_rect hz_coarser_rect(const hz_grid *grid, hz_rect tile, int32_t levels);
hz_rect hz_tiles_under(const hz_grid *grid, hz_rect coarse, int32_t levels);

// Some values of a layer.
typedef struct hz_swatch {
    hz_rect rect;
    const void *values;
} hz_swatch;

// What a tile of `grid` gives to the level so many further on, in one of the two buffers. Each has
// room for the tile, and neither is the tile.
hz_swatch hz_coarsen(const hz_grid *grid, int32_t layer, hz_swatch tile, int32_t levels,
                     void *const buffers[2]);

#endif
