// Some rows of the map as a sweep sees them: turned, and with room around them for its lines.
// Everything that knows how a sweep's rows and columns lie on the map is here.
#ifndef HZ_STRIP_H
#define HZ_STRIP_H

#include "bake/sweep/sweep.h"

enum {
    // Tangents for a piece, or heights for sixteen of a strip's columns.
    HZ_TURNING_STRIDE = HZ_MAX_STRIP_ROWS + HZ_MAX_LAG + 2 * HZ_LANES,
    HZ_TURNING_FLOATS = HZ_PASS_DIRECTIONS * HZ_LANES * HZ_TURNING_STRIDE
};

static inline int32_t hz_strip_halo(int32_t lag) {
    return hz_round_up(lag + 1, HZ_LANES);
}

// The columns by which a live group can hang over the map's edge.
static inline int32_t hz_strip_slack(int32_t halo) {
    return halo + 3 * HZ_LANES;
}

// An odd number of cache lines keeps the rows from competing for the same sets.
static inline int32_t hz_strip_stride(int32_t columns) {
    return hz_round_up(columns, 2 * HZ_LANES) + HZ_LANES;
}

// The length of a table by distance, for a sweep of so many rows.
static inline int32_t hz_table_floats(int32_t rows) {
    return hz_round_up(rows + HZ_MAX_LAG + 2 * HZ_LANES, HZ_LANES);
}

// From `first` up to, but not including, `end`.
typedef struct hz_span {
    int32_t first, end;
} hz_span;

typedef struct hz_strip {
    const hz_sweep *sweep;
    hz_side side;
    int32_t reach;  // rows before the map's own first, where it wraps
    int32_t width;  // of the map
    int32_t period; // of its columns, or 0
    hz_span region_rows, region_columns;

    hz_span rows;    // at present
    hz_span columns; // at present
    int32_t row_capacity;
    int32_t halo; // rows of heights that are kept before `rows`
    int32_t stride;
    float *heights_m; // both of these point at (rows.first, columns.first)
    float *tangents[HZ_PASS_DIRECTIONS];
    float *turning; // for each worker
    hz_ground_window *ground;
} hz_strip;

// Sets the part that describes the map and the region.
hz_strip hz_strip_frame(const hz_sweep *sweep, hz_side side);

// Where some of the sweep's rows and columns lie, from the region's corner.
hz_rect hz_strip_rect(const hz_strip *strip, hz_span rows, hz_span columns);

// Lays out a strip of up to `columns` in memory that is aligned to a vector, and returns its end.
float *hz_strip_place(hz_strip *strip, float *memory, int32_t columns, int32_t directions);

// Brings in the ground for the present rows and columns. Then the jobs, in any order, fill the
// heights from it.
bool hz_strip_fetch(const hz_strip *strip, hz_error *error);
int32_t hz_strip_load_jobs(const hz_strip *strip);
void hz_strip_load(const hz_strip *strip, int32_t job, int32_t worker);

// Turns the present rows' tangents north up, and hands those within the region to the sink.
bool hz_strip_deliver(hz_strip *strip, const hz_pass *pass, const hz_ray *rays,
                      const hz_sweep_sink *sink, hz_error *error);

#endif
