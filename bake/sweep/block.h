// What the sweep's driver hands to its kernel.
//
// A sweep sees the map turned so that every ray runs up the rows, toward row 0, drifting sideways
// by at most one column a row. Inside the kernel, distance is counted in rows and a slope is in
// metres of height per row.
#ifndef HZ_BLOCK_H
#define HZ_BLOCK_H

#include <stdbool.h>
#include <stdint.h>

enum {
    HZ_LANES = 16, // lines in a group, and rows in a band
    HZ_MAX_LAG = 48,
    HZ_FULL_CAPACITY = 33 * HZ_LANES, // of a hull, which is thinned to stay within it
    HZ_MAX_CROSSINGS = 2 * (HZ_MAX_LAG + HZ_LANES)
};

// Where a ray crosses a cell's edge, relative to the vertex that it starts from.
typedef struct hz_crossing {
    int32_t offset[2]; // of the edge's two ends, in the strip's heights
    float weight[2];   // of each end, over the distance; negated, so that x86 folds the loads
    float sag;         // the slope that curvature takes away
} hz_crossing;

// One direction, as the kernel needs it.
typedef struct hz_ray_plan {
    // The rows by which the hulls trail the vertices. Zero where lines run through the vertices,
    // which needs no crossings.
    int32_t lag;
    hz_crossing crossings[HZ_MAX_CROSSINGS]; // nearest first
    int32_t crossing_count[HZ_LANES / 2];    // for each pair of rows in a band
    float rows_per_metre;                    // along the ray
    float drop_m;                            // by curvature, one row away
    const float *reciprocal;                 // 1 / distance
    const float *drops_m;                    // drop_m * distance^2
} hz_ray_plan;

// Sixteen rows. Offsets lead from a line's place at row 0 to its place in the strip.
typedef struct hz_band {
    int32_t first_row;
    int32_t vertex_offset[HZ_LANES];  // to the vertex nearest the line
    int32_t line_offset[HZ_LANES][2]; // to the vertices on both sides of it, `lag` rows back
    float line_share[HZ_LANES];       // of the second of those
} hz_band;

// The upper convex hulls of a group's lines, as stacks in shared arrays. Each stack starts with
// HZ_LANES entries that nothing can see or pop, and has room for HZ_LANES more.
typedef struct hz_hulls {
    int32_t *rows_negated;
    float *heights_m;
    float *slopes;         // from each entry back to the one below it; rising up the stack
    int32_t top[HZ_LANES]; // one past each stack's last entry
    int32_t capacity;      // of each stack
    int32_t sure_bands;    // that fit, however many points survive
} hz_hulls;

typedef struct hz_block {
    const hz_ray_plan *plan;
    const hz_band *band;
    hz_hulls *hulls;
    const float *heights_m; // the strip
    float *tangents;        // laid out as the heights are; NULL only grows the hulls
    int32_t first_line;
} hz_block;

#endif
