// Gathers the tiles of a file's coarser levels, from the finer ones that pass through its writer.
#ifndef HZ_COARSE_TILES_H
#define HZ_COARSE_TILES_H

#include "bake/map/hzm_layout.h"

typedef struct hz_open_tile {
    void *values;
    int32_t missing; // finer tiles that are still to come
} hz_open_tile;

typedef struct hz_coarse_tiles {
    const hz_map_info *info;
    const hz_allocator *allocator;
    int32_t last_level;
    size_t first, count; // of the chunks' numbers
    hz_open_tile *tiles;
} hz_coarse_tiles;

// Borrows both. Release the tiles either way.
bool hz_coarse_tiles_init(hz_coarse_tiles *coarse, const hz_map_info *info,
                          const hz_allocator *allocator, hz_error *error);
void hz_coarse_tiles_release(hz_coarse_tiles *coarse);

enum { HZ_MOST_PARENTS = 4 };

// Makes room for what a tile will give, and appends the coarser tiles that it will complete.
bool hz_coarse_tiles_expect(hz_coarse_tiles *coarse, hz_chunk_id id, hz_chunk_id *completed,
                            int32_t *count, hz_error *error);

// From any thread, once for each tile that was expected. The buffers are as for hz_coarsen.
void hz_coarse_tiles_take(const hz_coarse_tiles *coarse, hz_chunk_id id, const void *values,
                          void *const buffers[2]);

const void *hz_coarse_tile(const hz_coarse_tiles *coarse, hz_chunk_id id);
void hz_coarse_tile_drop(hz_coarse_tiles *coarse, hz_chunk_id id);

#endif
