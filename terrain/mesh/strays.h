// How far each level of a mesh strays from the heights, remembered for squares of whole quads. An
// edit then costs the squares that it touches, and not all the ground under their nodes.
#ifndef HZ_STRAYS_H
#define HZ_STRAYS_H

#include "terrain/land/land.h"

enum { HZ_MAX_STRAY_LEVELS = 16 };

// Zeroed holds nothing.
typedef struct hz_strays {
    const hz_land *land;
    int32_t levels;
    float *errors_m[HZ_MAX_STRAY_LEVELS]; // negative until measured; the first only owns the memory
} hz_strays;

bool hz_strays_init(hz_strays *strays, const hz_land *land, int32_t levels,
                    const hz_allocator *allocator, hz_error *error);
void hz_strays_release(hz_strays *strays, const hz_allocator *allocator);

void hz_strays_forget(const hz_strays *strays, hz_rect cells);

// Over a node's cells, which may hang over the map's edge. `level` is 1 or more.
float hz_strays_greatest_m(const hz_strays *strays, const float *drawn_m, int32_t level,
                           hz_rect cells);

#endif
