// How a map divides into layers and tiles, in memory and in a file alike.
#ifndef HZ_TILES_H
#define HZ_TILES_H

#include "bake/core/support.h"
#include "bake/heightmap/grid.h"

enum {
    HZ_TILE_SIDE = 256,
    HZ_LAYER_HEIGHTS = 0,  // float
    HZ_LAYER_SKY = 1,      // uint16
    HZ_LAYER_HORIZONS = 2, // uint8; one layer for each direction from here on
    HZ_SKY_BITS = 12       // that a map keeps, of the 16
};

// A tile of a layer. Tiles count along each row of tiles, from the north-west.
typedef struct hz_tile_id {
    int32_t layer, tile;
} hz_tile_id;

static inline size_t hz_layer_value_bytes(int32_t layer) {
    return layer == HZ_LAYER_HEIGHTS ? 4 : layer == HZ_LAYER_SKY ? 2 : 1;
}

static inline int32_t hz_tiles_across(const hz_grid *grid) {
    return hz_divide_up(grid->columns, HZ_TILE_SIDE);
}

static inline int32_t hz_tile_count(const hz_grid *grid) {
    return hz_tiles_across(grid) * hz_divide_up(grid->rows, HZ_TILE_SIDE);
}

// Tiles at the east and south edges are smaller, and have no padding.
static inline hz_rect hz_tile_rect(const hz_grid *grid, int32_t tile) {
    const int32_t column = tile % hz_tiles_across(grid) * HZ_TILE_SIDE;
    const int32_t row = tile / hz_tiles_across(grid) * HZ_TILE_SIDE;
    return (hz_rect){column, row, hz_min(HZ_TILE_SIDE, grid->columns - column),
                     hz_min(HZ_TILE_SIDE, grid->rows - row)};
}

// The tiles that a rectangle touches, counted in tiles.
static inline hz_rect hz_tiles_over(hz_rect rect) {
    return hz_rect_in_cells(rect, HZ_TILE_SIDE, HZ_TILE_SIDE);
}

static inline int32_t hz_nth_tile(const hz_grid *grid, hz_rect tiles, int32_t n) {
    return (tiles.row + n / tiles.columns) * hz_tiles_across(grid) + tiles.column +
           n % tiles.columns;
}

// Slabs are runs of tiles along a row of them: enough to share among threads, and small to hold.
enum { HZ_SLAB_COLUMNS = 16 * HZ_TILE_SIDE };

static inline int32_t hz_slab_count(hz_rect whole) {
    return hz_piece_count(whole, HZ_SLAB_COLUMNS, HZ_TILE_SIDE);
}

static inline hz_rect hz_nth_slab(hz_rect whole, int32_t n) {
    return hz_nth_piece(whole, HZ_SLAB_COLUMNS, HZ_TILE_SIDE, n);
}

// Copies the values that two rectangles share.
static inline void hz_copy_overlap(void *to, hz_rect to_rect, const void *from, hz_rect from_rect,
                                   size_t value_bytes) {
    for (hz_rect part = hz_rect_overlap(to_rect, from_rect); part.rows > 0; part.row++, part.rows--)
        memcpy((char *)to + hz_rect_offset(to_rect, part) * value_bytes,
               (const char *)from + hz_rect_offset(from_rect, part) * value_bytes,
               (size_t)part.columns * value_bytes);
}

// Widens one of a map's sky levels to 16 bits.
static inline uint16_t hz_sky_from_level(uint32_t level) {
    return (uint16_t)(level << (16 - HZ_SKY_BITS) | level >> (2 * HZ_SKY_BITS - 16));
}

#endif
