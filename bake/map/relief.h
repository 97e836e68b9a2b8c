// How high the ground goes, and how far coarser meshes stray from it. A large file has this for
// each tile, so that a mesh can be chosen and a ray can pass without reading any heights.
#ifndef HZ_RELIEF_H
#define HZ_RELIEF_H

#include "bake/map/levels.h"
#include "bake/map/tile_codec.h"

enum { HZ_STRAY_RUN = 512 };

// Heights without voids, and how their cells are split.
typedef struct hz_lattice {
    const float *heights_m;
    int32_t columns, rows;
    bool splits_north_east;
} hz_lattice;

// Raises each column's error to the greatest distance from the mesh of a level to its vertices in
// `part`, which is at most HZ_STRAY_RUN wide, and starts and ends on rows of that level.
void hz_measure_stray(const hz_lattice *ground, int32_t level, hz_rect part, float *errors_m);

enum { HZ_BLOCK_SHIFT = 6, HZ_TILE_BLOCKS = HZ_TILE_SIDE >> HZ_BLOCK_SHIFT, HZ_BLOCK_LEVELS = 3 };

// Errors hold for either diagonal.
typedef struct hz_block_relief {
    float lowest_m, highest_m;
    float errors_m[HZ_BLOCK_LEVELS]; // from level 1
} hz_block_relief;

// Of the cells to the south-east of a tile's vertices. Blocks without cells are zero.
typedef struct hz_relief {
    hz_block_relief blocks[HZ_TILE_BLOCKS][HZ_TILE_BLOCKS]; // by row, then column
    float errors_m[HZ_TILE_SHIFT - HZ_BLOCK_LEVELS];        // of the further levels
    float void_share;
} hz_relief;

// The vertices of those cells.
static inline hz_rect hz_relief_rect(const hz_grid *grid, int32_t tile) {
    const hz_rect rect = hz_tile_rect(grid, tile);
    return hz_rect_overlap((hz_rect){rect.column, rect.row, HZ_TILE_SIDE + 1, HZ_TILE_SIDE + 1},
                           hz_grid_rect(grid));
}

// `codec` is prepared.
bool hz_relief_measure(hz_relief *relief, const hz_map_info *info, int32_t tile,
                       hz_tile_source *source, const void *user, hz_codec *codec, hz_error *error);

// In a file it is little-endian floats. Reading is false for numbers that the map cannot have.
void hz_relief_write(uint8_t *chunk, const hz_relief *relief);
bool hz_relief_read(hz_relief *relief, const uint8_t *chunk);

#endif
