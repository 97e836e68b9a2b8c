// The inside of a land.
#ifndef HZ_LAND_INSIDE_H
#define HZ_LAND_INSIDE_H

#include <math.h>
#include <stdatomic.h>

#include "bake/core/support.h"
#include "bake/heightmap/heightmap.h"
#include "bake/map/tiles.h"
#include "hz_land.h"
#include "terrain/land/tops.h"

struct hz_land {
    const hz_map *map;
    hz_map *owned_map;
    const hz_map_info *info;
    hz_map_info described; // the map's, with a range that follows edits
    hz_hooks hooks;
    hz_heightmap *heightmap;
    const float *heights_m; // the same, without a second hop
    hz_ground ground;
    int32_t columns, rows;
    double origin_m[3];
    double cells_per_metre[2]; // east, south
    float lowest_m, highest_m; // zero where every vertex is a void
    hz_diagonal diagonal;
    uint8_t *holes; // NULL where there is none
    uint8_t *cuts;  // the host's own among them, once voids could hide which those are
    bool has_voids;
    uint8_t *sky; // for each vertex
    hz_tops tops;
    struct hz_pager *pager; // in place of the heights, the sky and the tops
    atomic_int *streams; // counts the terrains that draw the map, and so could not follow an edit
    struct hz_shelves *horizon_tiles; // of a region
    struct hz_changes *changes;       // from its first editor on
};

// What a land of this size holds in memory.
double hz_land_bytes(hz_rect rect);

// A rectangle of a paged land, for queries by spot: it has no place in the world of its own.
hz_land *hz_land_part(const hz_land *land, hz_rect rect, hz_error *error);

// Copies its holes to its cuts.
bool hz_land_keep_cuts(hz_land *land, hz_error *error);

// A point in a cell.
typedef struct hz_spot {
    int32_t column, row;
    double east, south; // 0 to 1
} hz_spot;

// A triangle's plane, in its cell's own measure.
typedef struct hz_facet {
    double corner_m;                  // at the north-west corner
    double rise_east_m, rise_south_m; // over one cell
} hz_facet;

static inline void hz_land_local(const hz_land *land, const double world_m[3], double local_m[3]) {
    for (int32_t axis = 0; axis < 3; axis++)
        local_m[axis] = world_m[axis] - land->origin_m[axis];
}

// A guess at how far the ridges around a region stand over its ground; 0 for a whole map.
static inline double hz_land_outer_ridge_m(const hz_land *land) {
    return land->info->is_region ? fmax(land->highest_m - land->lowest_m, 100) : 0;
}

// False off the map.
static inline bool hz_land_locate(const hz_land *land, double x_m, double z_m, hz_spot *spot) {
    const double slack = 1e-9; // lets the far border through, whatever the rounding
    const double x = (x_m - land->origin_m[0]) * land->cells_per_metre[0];
    const double y = (z_m - land->origin_m[2]) * land->cells_per_metre[1];
    if (!(x >= -slack && y >= -slack && x <= land->columns - 1 + slack &&
          y <= land->rows - 1 + slack))
        return false;
    spot->column = hz_min((int32_t)x, land->columns - 2);
    spot->row = hz_min((int32_t)y, land->rows - 2);
    spot->east = x - spot->column;
    spot->south = y - spot->row;
    return true;
}

static inline const float *hz_land_corner(const hz_land *land, int32_t column, int32_t row) {
    return land->heights_m + (ptrdiff_t)row * land->columns + column;
}

static inline bool hz_land_is_hole(const hz_land *land, int32_t column, int32_t row) {
    return land->holes && land->holes[(ptrdiff_t)row * (land->columns - 1) + column];
}

static inline int32_t hz_land_tile_of(const hz_land *land, hz_spot spot) {
    return spot.row / HZ_TILE_SIDE * hz_tiles_across(&land->info->grid) +
           spot.column / HZ_TILE_SIDE;
}

// Between the corners of the spot's cell, the first of which is given.
static inline double hz_blend_bytes(const uint8_t *north, ptrdiff_t stride, hz_spot spot) {
    const uint8_t *south = north + stride;
    const double northern = north[0] + spot.east * (north[1] - north[0]);
    const double southern = south[0] + spot.east * (south[1] - south[0]);
    return northern + spot.south * (southern - northern);
}

// Queries come from any thread, so they start none.
static inline hz_hooks hz_query_hooks(const hz_land *land) {
    return (hz_hooks){.allocator = land->hooks.allocator, .thread_count = 1};
}

static inline bool hz_land_cell_has_void(const hz_land *land, int32_t column, int32_t row) {
    const float *north_m = hz_land_corner(land, column, row);
    return isnan(north_m[0] + north_m[1] + north_m[land->columns] + north_m[land->columns + 1]);
}

// The cells that have a corner among some vertices.
static inline hz_rect hz_land_cells_at(const hz_land *land, hz_rect rect) {
    return hz_rect_overlap(
        (hz_rect){rect.column - 1, rect.row - 1, rect.columns + 1, rect.rows + 1},
        (hz_rect){0, 0, land->columns - 1, land->rows - 1});
}

// A map's sky visibility, as a land keeps it.
static inline uint8_t hz_sky_byte(uint16_t stored) {
    return (uint8_t)((stored * 255U + 0x8000) >> 16);
}

// Sky light takes every this many of a map's directions, which leaves it 16 or more.
static inline int32_t hz_light_step(int32_t directions) {
    int32_t step = hz_max(directions / 16, 1);
    while (directions % step)
        step--;
    return step;
}

// Positive on the northern side of a cell's diagonal.
static inline double hz_land_side(const hz_land *land, double east, double south) {
    return (land->diagonal == HZ_DIAGONAL_NORTH_WEST ? east : 1 - east) - south;
}

// Indices choose the triangle, since a branch would be a coin toss.
static inline hz_facet hz_land_facet(const hz_land *land, int32_t column, int32_t row,
                                     bool is_northern) {
    const float *corner_m = hz_land_corner(land, column, row);
    const ptrdiff_t east_side = is_northern == (land->diagonal == HZ_DIAGONAL_NORTH_WEST);
    const ptrdiff_t south_side = !is_northern;
    const float *along_m = corner_m + south_side * land->columns;
    const double rise_east_m = (double)along_m[1] - along_m[0];
    const double rise_south_m = (double)corner_m[east_side + land->columns] - corner_m[east_side];
    return (hz_facet){along_m[0] - (double)south_side * rise_south_m, rise_east_m, rise_south_m};
}

static inline double hz_facet_height_m(hz_facet facet, double east, double south) {
    return facet.corner_m + east * facet.rise_east_m + south * facet.rise_south_m;
}

static inline hz_facet hz_land_facet_at(const hz_land *land, hz_spot spot) {
    return hz_land_facet(land, spot.column, spot.row,
                         hz_land_side(land, spot.east, spot.south) > 0);
}

void hz_facet_normal(const hz_land *land, hz_facet facet, float normal[3]);

// Without the origin, and whatever the host has cut out. NaN in a triangle with a void.
double hz_land_surface_m(const hz_land *land, hz_spot spot);

#endif
