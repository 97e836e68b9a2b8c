// A pyramid of the highest vertex in each block of cells, for rays to skip empty air.
#ifndef HZ_TOPS_H
#define HZ_TOPS_H

#include "hz_bake.h"

enum { HZ_MAX_TOP_LEVELS = 16 };

// Level k has blocks of 2^(first_shift + k) cells a side, and the last has one block. A block of
// voids is -INFINITY.
typedef struct hz_tops {
    int32_t first_shift, levels;
    int32_t columns[HZ_MAX_TOP_LEVELS], rows[HZ_MAX_TOP_LEVELS];
    float *heights_m[HZ_MAX_TOP_LEVELS]; // the first owns all
    size_t count;
} hz_tops;

// A void is never the higher.
static inline float hz_higher(float top_m, float height_m) {
    return height_m > top_m ? height_m : top_m;
}

bool hz_tops_init(hz_tops *tops, const hz_heightmap *heightmap, int32_t first_shift,
                  const hz_hooks *hooks, hz_error *error);
void hz_tops_release(hz_tops *tops, const hz_hooks *hooks);

// The blocks of a level that hold some cells.
hz_rect hz_tops_over(const hz_tops *tops, int32_t level, hz_rect cells);

// After those cells have changed.
void hz_tops_update(const hz_tops *tops, const hz_heightmap *heightmap, hz_rect cells);

#endif
