// Fits a sweep and what it feeds into a limit on memory. No choice here changes a bit of the
// result.
#ifndef HZ_PLAN_H
#define HZ_PLAN_H

#include "hz_bake.h"

enum { HZ_THREAD_BYTES = 384 << 10 }; // its stack, and its arena in the allocator

typedef struct hz_overhead {
    uint64_t fixed_bytes, worker_bytes;
} hz_overhead;

typedef enum hz_whereabouts { HZ_IN_MEMORY, HZ_ON_DISK, HZ_EITHER } hz_whereabouts;

typedef struct hz_demand {
    hz_grid grid; // its size, and whether it wraps
    hz_rect region;
    int32_t directions; // 1 for a shadow, and 0 for no sweep at all
    hz_whereabouts heights;
    bool sums_sky;
    int32_t output_bytes; // for each vertex of the region and direction of a pass
    hz_overhead overhead; // all else
} hz_demand;

typedef struct hz_plan {
    int32_t workers;
    int32_t strip_rows;
    bool has_homes;                                // for the hulls
    bool holds_sums, holds_outputs, holds_heights; // in memory
    bool may_park;                                 // hulls, once they have grown by:
    uint64_t hull_bytes;
    uint64_t bytes; // in all, but for that
} hz_plan;

// The fastest plan within the limit, where 0 is none; or else the smallest, which is over it.
hz_plan hz_plan_for(const hz_demand *demand, const hz_hooks *hooks, uint64_t limit_bytes);

// The most directions in a pass.
int32_t hz_pass_size(int32_t directions);

// The most that a pass takes, from the sides that are across or from the other two.
typedef struct hz_extent {
    int32_t width, length; // of the map, with what is swept before it where it wraps
    int32_t rows, columns; // of a strip, without its halo
    int32_t halo;
    int32_t places;     // for the hulls of one direction
    size_t floats;      // for a strip and its tables, without the workers' own
    size_t home_floats; // none if one strip covers the map
} hz_extent;

hz_extent hz_extent_of(const hz_grid *grid, bool across, int32_t directions, int32_t strip_rows);

#endif
