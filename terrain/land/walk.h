// Follows a ray through the cells where it may be at or below the ground, skipping the rest with
// the pyramid of tops (Tevs, Ihrke and Seidel 2008).
#ifndef HZ_WALK_H
#define HZ_WALK_H

#include "terrain/land/land.h"

typedef struct hz_walk {
    const hz_land *land;
    double start[2], pace[2]; // in cells east and south, and cells for each metre walked
    double per_pace[2], per_climb;
    double height_m, climb; // the caller may raise `climb` along the way
    double enter_m, exit_m; // of the present cell
    double end_m;
    int32_t cell[2];
    int32_t level; // of the tops; -1 is the cells themselves
    bool is_at_cell;
} hz_walk;

// Takes `land`, `start`, `pace`, `height_m`, `climb` and `end_m`. False if the ray misses the map.
HZ_INLINE bool hz_walk_begin(hz_walk *walk) {
    const hz_land *land = walk->land;
    const int32_t cells[2] = {land->columns - 1, land->rows - 1};
    const double slack = 1e-9;
    walk->enter_m = 0;
    for (int32_t axis = 0; axis < 2; axis++) {
        // A ray along an axis, even on the border, then needs no case of its own.
        if (fabs(walk->pace[axis]) < 1e-12 * land->cells_per_metre[axis])
            walk->pace[axis] = walk->start[axis] < cells[axis] - 0.5 ? 1e-30 : -1e-30;
        walk->per_pace[axis] = 1 / walk->pace[axis];
        const double first_m = (-slack - walk->start[axis]) * walk->per_pace[axis];
        const double last_m = (cells[axis] + slack - walk->start[axis]) * walk->per_pace[axis];
        const double near_m = first_m < last_m ? first_m : last_m;
        const double far_m = first_m < last_m ? last_m : first_m;
        walk->enter_m = near_m > walk->enter_m ? near_m : walk->enter_m;
        walk->end_m = far_m < walk->end_m ? far_m : walk->end_m;
    }
    if (walk->climb != 0) {
        walk->per_climb = 1 / walk->climb;
        const double limit_m = walk->climb > 0 ? land->highest_m + 1.0 : land->lowest_m - 1.0;
        const double clear_m = (limit_m - walk->height_m) * walk->per_climb;
        walk->end_m = clear_m < walk->end_m ? clear_m : walk->end_m;
    }
    if (!(walk->enter_m <= walk->end_m))
        return false;
    for (int32_t axis = 0; axis < 2; axis++) {
        const double place = walk->start[axis] + walk->enter_m * walk->pace[axis];
        walk->cell[axis] = place > 0 ? place < cells[axis] ? (int32_t)place : cells[axis] - 1 : 0;
    }
    walk->level = 0;
    walk->is_at_cell = false;
    return true;
}

// Moves to a distance within the block that holds the present cell.
HZ_INLINE void hz_walk_within(hz_walk *walk, int32_t shift, double distance_m) {
    const int32_t last[2] = {walk->land->columns - 2, walk->land->rows - 2};
    walk->enter_m = distance_m;
    for (int32_t axis = 0; axis < 2; axis++) {
        const int32_t first = walk->cell[axis] >> shift << shift;
        walk->cell[axis] = hz_clamp((int32_t)(walk->start[axis] + distance_m * walk->pace[axis]),
                                    first, hz_min(first + (1 << shift) - 1, last[axis]));
    }
}

// Asks for all that lies in the block around a cell, two levels below `level`, so that the waits
// for it overlap.
HZ_INLINE void hz_fetch_block(const hz_land *land, int32_t level, const int32_t cell[2]) {
    const hz_tops *tops = &land->tops;
    const int32_t shift = level > 0 ? tops->first_shift + hz_max(level - 2, 0) : 0;
    const int32_t below = hz_max(level - 2, 0);
    const ptrdiff_t columns = level > 0 ? tops->columns[below] : land->columns;
    const int32_t last_row = (level > 0 ? tops->rows[below] : land->rows) - 1;
    const float *first =
        (level > 0 ? tops->heights_m[below] : land->heights_m) + (cell[0] >> shift & ~3);
    for (int32_t i = 0; i < 4 + !level; i++) {
        const float *row = first + columns * hz_min((cell[1] >> shift & ~3) + i, last_row);
        HZ_PREFETCH(row);
        if (!level)
            HZ_PREFETCH(row + 4);
    }
}

// For batches: what a ray from here is likely to need first.
HZ_INLINE void hz_fetch_around(const hz_land *land, const double position_m[3]) {
    hz_spot spot;
    if (land->pager || !hz_land_locate(land, position_m[0], position_m[2], &spot))
        return;
    for (int32_t level = 0; level <= 2 && level < land->tops.levels; level += 2)
        hz_fetch_block(land, level, (const int32_t[]){spot.column, spot.row});
}

// Goes on to the next cell that the ray may touch. False at the end.
HZ_INLINE bool hz_walk_next(hz_walk *walk) {
    const hz_land *land = walk->land;
    const hz_tops *tops = &land->tops;
    const int32_t forward[2] = {walk->pace[0] > 0, walk->pace[1] > 0};
    for (;;) {
        const int32_t shift = walk->level < 0 ? 0 : tops->first_shift + walk->level;
        const int32_t block[2] = {walk->cell[0] >> shift, walk->cell[1] >> shift};
        const int32_t edges[2] = {(block[0] + forward[0]) << shift, (block[1] + forward[1])
                                                                        << shift};
        const double across_m = (edges[0] - walk->start[0]) * walk->per_pace[0];
        const double down_m = (edges[1] - walk->start[1]) * walk->per_pace[1];
        const double edge_m = across_m < down_m ? across_m : down_m;
        walk->exit_m = edge_m < walk->end_m ? edge_m : walk->end_m;
        // A little low, so that a ray that only touches is not lost to rounding.
        const double lowest_m =
            walk->height_m - 1e-6 + walk->climb * (walk->climb < 0 ? walk->exit_m : walk->enter_m);
        if (walk->level < 0) {
            const float *north_m = hz_land_corner(land, block[0], block[1]);
            const float *south_m = north_m + land->columns;
            const float top_m = hz_higher(
                hz_higher(hz_higher(hz_higher(-INFINITY, north_m[0]), north_m[1]), south_m[0]),
                south_m[1]);
            walk->is_at_cell = !walk->is_at_cell && lowest_m <= top_m;
            if (walk->is_at_cell)
                return true;
        } else {
            const double top_m =
                tops->heights_m[walk->level]
                               [(ptrdiff_t)block[1] * tops->columns[walk->level] + block[0]];
            if (lowest_m <= top_m) {
                if (walk->level <= 2)
                    hz_fetch_block(land, walk->level, walk->cell);
                if (walk->climb < 0) {
                    const double reached_m = (top_m - walk->height_m) * walk->per_climb;
                    hz_walk_within(walk, shift,
                                   reached_m > walk->enter_m ? reached_m : walk->enter_m);
                }
                walk->level = walk->level ? hz_max(walk->level - 2, 0) : -1;
                continue;
            }
        }
        const bool goes_down = down_m <= across_m;
        const int32_t edge = goes_down ? edges[1] : edges[0];
        if (edge_m >= walk->end_m || edge <= 0 ||
            edge >= (goes_down ? land->rows : land->columns) - 1)
            return false;
        walk->enter_m = edge_m > walk->enter_m ? edge_m : walk->enter_m;
        if (shift)
            hz_walk_within(walk, shift, walk->enter_m);
        walk->cell[0] = goes_down ? walk->cell[0] : edges[0] - !forward[0];
        walk->cell[1] = goes_down ? edges[1] - !forward[1] : walk->cell[1];
        // Up to the coarser block, if this edge is one of its own.
        const int32_t coarser = hz_min(walk->level < 0 ? 0 : walk->level + 2, tops->levels - 1);
        walk->level =
            (edge & ((1 << (tops->first_shift + coarser)) - 1)) == 0 ? coarser : walk->level;
    }
}

// Where the ray is in the present cell.
static inline hz_spot hz_walk_spot(const hz_walk *walk, double distance_m) {
    return (hz_spot){walk->cell[0], walk->cell[1],
                     walk->start[0] - walk->cell[0] + distance_m * walk->pace[0],
                     walk->start[1] - walk->cell[1] + distance_m * walk->pace[1]};
}

static inline hz_walk hz_walk_from(const hz_land *land, const double position_m[3],
                                   const double direction[3], double reach_m) {
    return (hz_walk){
        .land = land,
        .start = {(position_m[0] - land->origin_m[0]) * land->cells_per_metre[0],
                  (position_m[2] - land->origin_m[2]) * land->cells_per_metre[1]},
        .pace = {direction[0] * land->cells_per_metre[0], direction[2] * land->cells_per_metre[1]},
        .height_m = position_m[1] - land->origin_m[1],
        .climb = direction[1],
        .end_m = reach_m};
}

#endif
