// Where each level of the cascades has its probes, and what part of a ray it answers for.
#ifndef HZ_LAMPS_LEVELS_H
#define HZ_LAMPS_LEVELS_H

#include "hz_glow.h"

#define HZ_MOST_LEVELS 8
#define HZ_LOWEST_RAYS 16

typedef struct hz_ramp {
    double middle, half_width;
} hz_ramp;

// Lengths are in texels of the field.
typedef struct hz_level {
    int32_t spacing, columns, rows; // of the probes
    int32_t directions;             // of each
    int32_t rays;       // fewer, where blobs are so wide that neighbouring directions can share one
    int32_t tiles;      // each way, in its texture
    hz_ramp rise, fall; // the two ends of its interval
    double start, end, stride; // of the samples along a ray
    double blob_radius;
    double variance; // of the blur that its light has by the time it is in the lowest level
} hz_level;

typedef struct hz_levels {
    int32_t count;
    double reach; // no further than across the field
    hz_level at[HZ_MOST_LEVELS];
} hz_levels;

// There are two levels at least. Moving a scene by the last one's spacing only moves its light.
hz_levels hz_levels_plan(int32_t width, int32_t height, bool has_heights,
                         const hz_glow_settings *settings);

#endif
