#include "terrain/sweep/course.h"

// A dispatch of this many horizons takes half a millisecond on a large GPU, and some tens on
// the smallest: far from the two seconds that a desktop's watchdog allows.
enum { MOST_HORIZONS = 3 << 23 };

// The lines that are nearest to some vertex of a rectangle.
static hz_span lines_over(const hz_ray *ray, hz_span rows, hz_span columns) {
    const int32_t first = hz_ray_drift(ray, rows.first);
    const int32_t last = hz_ray_drift(ray, rows.end - 1);
    return (hz_span){columns.first - hz_max(first, last), columns.end - hz_min(first, last)};
}

// Those that are on the map within `rows`, and have some of the region still ahead.
static hz_span live_lines(const hz_course *course, const hz_ray *ray, hz_span rows) {
    const hz_strip *frame = &course->frame;
    if (frame->period)
        return (hz_span){0, frame->period};
    const hz_span on_map =
        lines_over(ray, (hz_span){rows.first - course->halo, rows.end}, (hz_span){0, frame->width});
    const hz_span needed = lines_over(
        ray, (hz_span){hz_max(rows.first, frame->region_rows.first), frame->region_rows.end},
        frame->region_columns);
    return (hz_span){hz_max(on_map.first, needed.first), hz_min(on_map.end, needed.end)};
}

hz_leg hz_course_leg(const hz_course *course, int32_t first_row) {
    const hz_strip *frame = &course->frame;
    const int32_t end_row = hz_min(first_row + course->strip_rows, hz_course_rows(course));
    hz_leg leg = {.index = first_row / course->strip_rows,
                  .rows = {first_row, end_row},
                  .columns = frame->region_columns,
                  .region_rows = {hz_max(first_row, frame->region_rows.first),
                                  hz_min(end_row, frame->region_rows.end)}};
    for (int32_t d = 0; d < course->count; d++) {
        const hz_ray *ray = &course->rays[d];
        const hz_span lines = live_lines(course, ray, leg.rows);
        if (lines.first >= lines.end)
            continue;
        leg.lines[d] = lines;
        const hz_span back = lines_over(ray, leg.rows, (hz_span){0, 0});
        leg.columns.first = hz_min(leg.columns.first, lines.first - back.end);
        leg.columns.end = hz_max(leg.columns.end, lines.end - back.first);
    }
    // Lines that go in step hang over the map's edge. The near ground is taken in whole workgroups,
    // whose first column starts a cache line.
    const int32_t margin = course->halo + HZ_STEP_LINES + HZ_LANES / 2;
    const int32_t origin = frame->period ? 0 : frame->region_columns.first;
    const int32_t first = frame->period ? 0 : hz_max(leg.columns.first, 0);
    const int32_t end = frame->period ? frame->period : hz_min(leg.columns.end, frame->width);
    leg.columns = (hz_span){origin - hz_round_up(origin - first + margin, HZ_NEAR_LANES),
                            origin + hz_round_up(end - origin, HZ_NEAR_LANES * HZ_NEAR_RUN) +
                                hz_round_up(margin, HZ_NEAR_LANES)};
    return leg;
}

static void measure(hz_course *course) {
    course->stride = course->ring_size = 1;
    for (int32_t row = 0; row < hz_course_rows(course); row += course->strip_rows) {
        const hz_leg leg = hz_course_leg(course, row);
        course->stride = hz_max(course->stride, leg.columns.end - leg.columns.first);
        for (int32_t d = 0; d < course->count; d++) {
            const int32_t skipped =
                hz_modulo(leg.lines[d].first - course->first_lines[d], HZ_GROUP_LINES);
            const int32_t count = skipped + leg.lines[d].end - leg.lines[d].first;
            course->ring_size = hz_max(course->ring_size, hz_divide_up(count, HZ_GROUP_LINES));
        }
    }
}

static void add_pass(hz_course *course, const hz_pass *pass, const hz_ray *rays) {
    const hz_strip *frame = &course->frame;
    for (int32_t d = 0; d < pass->count; d++, course->count++) {
        course->directions[course->count] = pass->directions[d];
        course->rays[course->count] = rays[d];
        course->first_lines[course->count] =
            frame->period ? 0
                          : lines_over(&rays[d], frame->region_rows, frame->region_columns).first;
    }
}

_Static_assert(HZ_COURSE_DIRECTIONS == 2 * HZ_PASS_DIRECTIONS, "a course has room for two passes");

hz_course hz_course_after(const hz_sweep *sweep, int32_t finished, bool joins, size_t most_bytes) {
    hz_ray rays[HZ_PASS_DIRECTIONS];
    hz_pass pass = hz_sweep_pass_after(sweep, finished, rays);
    hz_course course = {.frame = hz_strip_frame(sweep, pass.side), .halo = sweep->lag + HZ_LANES};
    add_pass(&course, &pass, rays);
    pass = hz_sweep_pass_after(sweep, finished + pass.count, rays);
    if (joins && pass.side == course.frame.side)
        add_pass(&course, &pass, rays);
    for (int32_t rows = HZ_MOST_LEG_ROWS;; rows /= 2) {
        course.strip_rows = hz_min(rows, hz_course_rows(&course));
        measure(&course);
        const size_t row_floats = (size_t)course.stride * (size_t)course.count;
        const size_t floats = row_floats * (size_t)course.strip_rows;
        const size_t halo_floats = (size_t)course.stride * (size_t)(course.halo + 1);
        if (rows == HZ_LANES ||
            (floats <= MOST_HORIZONS &&
             floats * HZ_SLOPE_BYTES + halo_floats * sizeof(float) <= most_bytes))
            return course;
    }
}

hz_rect hz_course_rect(const hz_course *course, hz_span rows, hz_span columns) {
    hz_rect rect = hz_strip_rect(&course->frame, rows, columns);
    rect.column += course->frame.sweep->region.column;
    rect.row += course->frame.sweep->region.row;
    return rect;
}

hz_rect hz_course_part(const hz_course *course, hz_span rows) {
    return hz_strip_rect(&course->frame, rows, course->frame.region_columns);
}
