// Follows a ray through the cells where it may be at or below the ground, skipping the rest with
// the pyramid of tops (Tevs, Ihrke and Seidel 2008).
#ifndef HZ_WALK_H
#define HZ_WALK_H

#include "terrain/land/land.h"

typedef struct hz_walk {
    const hz_land *land;
    double start[2], pace[2]; // in cells east and south, and cells for each metre walked
    double per_pace[2];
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
        const double limit_m = walk->climb > 0 ? land->highest_m + 1.0 : land->lowest_m - 1.0;
        const double clear_m = (limit_m - walk->height_m) / walk->climb;
        walk->end_m = clear_m < walk->end_m ? clear_m : walk->end_m;
    }
    if (!(walk->enter_m <= walk->end_m))
        return false;
    for (int32_t axis = 0; axis < 2; axis++) {
        const double place = walk->start[axis] + walk->enter_m * walk->pace[axis];
        walk->cell[axis] = place > 0 ? place < cells[axis] ? (int32_t)place : cells[axis] - 1 : 0;
    }
    walk->level = hz_min(2, land->tops.levels - 1);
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

// Goes on to the next cell that the ray may touch. False at the end.
HZ_INLINE bool hz_walk_next(hz_walk *walk) {
    const hz_tops *tops = &walk->land->tops;
    const int32_t cells[2] = {walk->land->columns - 1, walk->land->rows - 1};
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
        if (walk->level < 0) {
            walk->is_at_cell = !walk->is_at_cell;
            if (walk->is_at_cell)
                return true;
        } else {
            const double above_m =
                walk->height_m -
                tops->heights_m[walk->level]
                               [(ptrdiff_t)block[1] * tops->columns[walk->level] + block[0]];
            if (above_m + walk->climb * (walk->climb < 0 ? walk->exit_m : walk->enter_m) <= 0) {
                if (above_m + walk->climb * walk->enter_m > 0)
                    hz_walk_within(walk, shift, -above_m / walk->climb);
                walk->level = hz_max(walk->level - 2, -1);
                continue;
            }
        }
        if (edge_m >= walk->end_m)
            return false;
        const int32_t axis = down_m <= across_m;
        hz_walk_within(walk, shift, edge_m > walk->enter_m ? edge_m : walk->enter_m);
        walk->cell[axis] = edges[axis] - !forward[axis];
        if (walk->cell[axis] < 0 || walk->cell[axis] >= cells[axis])
            return false;
        // Up to the coarser block, if this edge is one of its own.
        const int32_t coarser = hz_min(walk->level < 0 ? 0 : walk->level + 2, tops->levels - 1);
        const bool rises = (edges[axis] & ((1 << (tops->first_shift + coarser)) - 1)) == 0;
        walk->level = rises ? coarser : walk->level;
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
