// How some directions from one side go over the map on a GPU: its strips, and the lines that each
// one needs. No GL.
#ifndef HZ_COURSE_H
#define HZ_COURSE_H

#include "bake/sweep/strip.h"

// Macros, since the shaders have them too.
#define HZ_COURSE_DIRECTIONS 10
#define HZ_MOST_LEG_ROWS 1024
#define HZ_GROUP_LINES 128 // of a workgroup
#define HZ_STEP_LINES 32   // that start and end together, as threads that go in step should
// The near ground's workgroup is a band high, and each thread takes a run of its columns.
#define HZ_NEAR_LANES 32
#define HZ_NEAR_RUN 4

// For each horizon of a strip: a far slope and a near one.
enum { HZ_SLOPE_BYTES = 2 * sizeof(float) };

typedef struct hz_course {
    hz_strip frame;
    int32_t count, directions[HZ_COURSE_DIRECTIONS];
    hz_ray rays[HZ_COURSE_DIRECTIONS];
    int32_t strip_rows, halo, stride;
    int32_t first_lines[HZ_COURSE_DIRECTIONS];
    int32_t ring_size; // the most groups of one direction in any strip
} hz_course;

// One strip of it.
typedef struct hz_leg {
    int32_t index;
    hz_span rows, columns;
    hz_span lines[HZ_COURSE_DIRECTIONS];
    hz_span region_rows; // those of its rows that the region has; there may be none
} hz_leg;

// The pass that follows `finished` directions, with strips whose slopes fit `most_bytes`, but of no
// less than a band. Borrows the sweep. The far ground takes as long for twice the directions, so
// where no sink needs the passes one by one, `joins` adds the next from the same side.
hz_course hz_course_after(const hz_sweep *sweep, int32_t finished, bool joins, size_t most_bytes);

static inline int32_t hz_course_rows(const hz_course *course) {
    return hz_round_up(course->frame.region_rows.end, HZ_LANES);
}

// `first_row` is a multiple of the strips' rows.
hz_leg hz_course_leg(const hz_course *course, int32_t first_row);

// Where some of the sweep's rows and columns lie on the map.
hz_rect hz_course_rect(const hz_course *course, hz_span rows, hz_span columns);

// Some rows of the region, as a rectangle within it.
hz_rect hz_course_part(const hz_course *course, hz_span rows);

#endif
