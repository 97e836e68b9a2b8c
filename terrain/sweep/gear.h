// The programs and buffers that sweep one strip on the GPU, in four steps: turn the heights, find
// the far slopes, add the near ones, and finish. Nothing here waits for the GPU, and all but the
// release runs inside the state guard.
#ifndef HZ_GEAR_H
#define HZ_GEAR_H

#include "terrain/sweep/course.h"
#include "terrain/sweep/storage.h"

enum { HZ_SWEEP_STEPS = 4, HZ_MAX_HULL_BUFFERS = 64 };

typedef struct hz_gear {
    hz_context *context;
    size_t limit_bytes; // of any one buffer
    GLuint programs[HZ_SWEEP_STEPS];
    hz_storage buffers[HZ_BINDINGS], rays;
    hz_storage more_hulls[HZ_MAX_HULL_BUFFERS - 1]; // where one buffer cannot hold them all
    int32_t hull_capacity;                          // of each line, in points

    // The heights that the caller has put in HZ_GROUND.
    hz_rect window;
    int32_t column_period, row_period; // 0 unless it repeats
} hz_gear;

// Release it either way.
bool hz_gear_init(hz_gear *gear, hz_context *context, hz_error *error);
void hz_gear_release(hz_gear *gear);

static inline bool hz_gear_fit(hz_gear *gear, hz_binding binding, size_t bytes, hz_error *error) {
    return hz_storage_fit(&gear->buffers[binding], gear->context, bytes, error);
}

// Makes a whole map in memory the ground.
bool hz_gear_take_ground(hz_gear *gear, const hz_ground *ground, hz_error *error);

// Comes before the strips of each pass, which then go in order.
bool hz_gear_begin(hz_gear *gear, const hz_course *course, hz_error *error);

typedef enum hz_sky_route { HZ_SKY_NOWHERE, HZ_SKY_TO_SUMS, HZ_SKY_TO_RESULTS } hz_sky_route;

// What a strip leaves in HZ_RESULTS, which the caller fits: a plane of each direction's tangents or
// codes, and perhaps one of sums. HZ_SUMS is a plane of the whole region.
typedef struct hz_outlet {
    hz_rect plane; // from hz_plane_around
    bool gives_codes, adds_sums;
    hz_sky_route sky;
} hz_outlet;

// Within the region, in whole words of codes.
static inline hz_rect hz_plane_around(hz_rect part) {
    return (hz_rect){part.column / 4 * 4, part.row, hz_round_up(part.column % 4 + part.columns, 4),
                     part.rows};
}

// For other shaders to read what a sweep has left.
void hz_gear_bind(const hz_gear *gear);

// With no outlet, it only grows the hulls.
void hz_gear_sweep(hz_gear *gear, const hz_course *course, int32_t first_row,
                   const hz_outlet *outlet);

// Once a hull has outgrown its room, no strip is finished. What a reply was asked for follows this.
typedef struct hz_reply {
    int32_t has_overflowed, unused[15];
} hz_reply;

// Has the GPU fill `reply` when it gets there. `more` may be NULL.
bool hz_gear_reply(hz_gear *gear, hz_storage *reply, const hz_storage *more, size_t bytes,
                   hz_error *error);

// Makes more room after an overflow; start the pass again.
void hz_gear_widen(hz_gear *gear);

#endif
