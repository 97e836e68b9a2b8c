#include "bake/sweep/pass.h"

#include <assert.h>

#include "bake/core/parallel.h"

enum {
    JOB_GROUPS = 2,
    MAX_BANDS = HZ_MAX_STRIP_ROWS / HZ_LANES,
    // A band reads this far to each side of its lines.
    LINE_MARGIN = 2
};

// One direction's lines. A line is named for the column where it is at row 0, even off the map.
typedef struct line_set {
    hz_ray ray;
    hz_ray_plan plan;
    int32_t first_line;
    int32_t group_count;
    hz_hull_place *places; // a ring, with one for each group that a strip needs
    hz_span groups;        // those that the present strip needs
    hz_band bands[MAX_BANDS];
    hz_span live_groups[MAX_BANDS], region_groups[MAX_BANDS];
} line_set;

typedef struct pass_state {
    hz_strip strip;
    const hz_sweep_sink *sink;
    hz_hull_store *hulls;
    int32_t ring_size;
    int32_t count;
    line_set sets[HZ_PASS_DIRECTIONS];
} pass_state;

static int32_t divide_down(int32_t value, int32_t divisor) {
    return (value - hz_modulo(value, divisor)) / divisor;
}

// The least and the greatest drift over some rows.
static hz_span drift_over(const hz_ray *ray, hz_span rows) {
    const int32_t first = hz_ray_drift(ray, rows.first);
    const int32_t last = hz_ray_drift(ray, rows.end - 1);
    return (hz_span){hz_min(first, last), hz_max(first, last)};
}

// The groups with a line nearest to some vertex of a rectangle.
static hz_span groups_over(const line_set *set, hz_span rows, hz_span columns) {
    const hz_span drift = drift_over(&set->ray, rows);
    const int32_t first = divide_down(columns.first - drift.end - set->first_line, HZ_LANES);
    const int32_t last = divide_down(columns.end - 1 - drift.first - set->first_line, HZ_LANES);
    return (hz_span){hz_clamp(first, 0, set->group_count), hz_clamp(last + 1, 0, set->group_count)};
}

// The groups that are on the map within `rows`, and have some of the region still ahead.
static hz_span live_groups(const hz_strip *strip, const line_set *set, hz_span rows) {
    if (strip->period)
        return (hz_span){0, set->group_count};
    const hz_span lagging = {rows.first - set->plan.lag, rows.end};
    const hz_span on_map = groups_over(set, lagging, (hz_span){0, strip->width});
    const hz_span ahead = {hz_max(rows.first, strip->region_rows.first), strip->region_rows.end};
    const hz_span needed = groups_over(set, ahead, strip->region_columns);
    return (hz_span){hz_max(on_map.first, needed.first), hz_min(on_map.end, needed.end)};
}

static hz_span strip_rows(const hz_strip *strip, int32_t first) {
    const int32_t end = hz_min(first + strip->row_capacity, strip->region_rows.end);
    return (hz_span){first, hz_round_up(end, HZ_LANES)};
}

// The columns that any direction reads or writes within `rows`, in whole vectors.
static hz_span columns_for(const pass_state *state, hz_span rows) {
    const hz_strip *strip = &state->strip;
    const int32_t slack = hz_strip_slack(strip->halo);
    const int32_t origin = strip->region_columns.first;
    hz_span columns = {-slack, 2 * strip->period + slack};
    if (!strip->period) {
        columns = (hz_span){origin, strip->region_columns.end + HZ_LANES};
        for (int32_t d = 0; d < state->count; d++) {
            const line_set *set = &state->sets[d];
            const hz_span groups = live_groups(strip, set, rows);
            if (groups.first >= groups.end)
                continue;
            const hz_span drift =
                drift_over(&set->ray, (hz_span){rows.first - strip->halo, rows.end});
            columns.first = hz_min(columns.first, set->first_line + groups.first * HZ_LANES +
                                                      drift.first - LINE_MARGIN);
            columns.end = hz_max(columns.end,
                                 set->first_line + groups.end * HZ_LANES + drift.end + LINE_MARGIN);
        }
        columns =
            (hz_span){hz_max(columns.first, -slack), hz_min(columns.end, strip->width + slack)};
    }
    return (hz_span){origin - hz_round_up(origin - columns.first, HZ_LANES),
                     origin + hz_round_up(columns.end - origin, HZ_LANES)};
}

static void choose_lines(const hz_strip *strip, line_set *set, const hz_ray *ray) {
    const hz_span drift = drift_over(ray, strip->region_rows);
    const hz_span lines = strip->period ? (hz_span){0, strip->period}
                                        : (hz_span){strip->region_columns.first - drift.end,
                                                    strip->region_columns.end - drift.first};
    set->ray = *ray;
    set->plan.lag = hz_ray_lag(ray, strip->sweep->lag);
    set->first_line = lines.first;
    set->group_count = hz_divide_up(lines.end - lines.first, HZ_LANES);
}

static void prepare(pass_state *state, const hz_ray *rays, hz_workspace *workspace) {
    hz_strip *strip = &state->strip;
    const hz_sweep *sweep = strip->sweep;
    const hz_grid *grid = &sweep->ground.heightmap->grid;
    const hz_extent extent = hz_extent_of(grid, hz_side_is_across(strip->side), sweep->directions,
                                          sweep->plan.strip_rows);
    state->hulls = &workspace->hulls;
    state->ring_size = extent.places;
    for (int32_t d = 0; d < state->count; d++) {
        choose_lines(strip, &state->sets[d], &rays[d]);
        state->sets[d].places = state->hulls->places + (ptrdiff_t)d * state->ring_size;
    }
    int32_t widest = 0;
    for (int32_t row = 0; row < strip->region_rows.end; row += strip->row_capacity) {
        const hz_span columns = columns_for(state, strip_rows(strip, row));
        widest = hz_max(widest, columns.end - columns.first);
    }
    assert(hz_strip_stride(widest) <= extent.columns);
    strip->turning = workspace->turning;
    strip->ground = &workspace->ground;
    float *const reciprocal = hz_strip_place(strip, workspace->free, widest, state->count);

    const int32_t distances = hz_table_floats(strip->region_rows.end);
    for (int32_t rows = 0; rows < distances; rows++)
        reciprocal[rows] = 1 / (float)hz_max(rows, 1);
    float *next = reciprocal + distances;
    for (int32_t d = 0; d < state->count; d++, next += distances) {
        line_set *set = &state->sets[d];
        hz_ray_plan_init(&set->plan, &rays[d], grid->planet_radius_m, sweep->lag, strip->stride);
        for (int32_t rows = 0; rows < distances; rows++)
            next[rows] = (float)((double)set->plan.drop_m * rows * rows);
        set->plan.reciprocal = reciprocal;
        set->plan.drops_m = next;
    }
    state->hulls->homes = sweep->plan.has_homes && extent.home_floats ? next : NULL;
}

static hz_hull_place *place_of(const pass_state *state, const line_set *set, int32_t group) {
    return &set->places[group % state->ring_size];
}

static void empty_hulls(const pass_state *state, const line_set *set, hz_span groups) {
    for (int32_t group = groups.first; group < groups.end; group++)
        hz_hulls_empty(place_of(state, set, group));
}

static void choose_groups(const pass_state *state, line_set *set) {
    const hz_span groups = live_groups(&state->strip, set, state->strip.rows);
    assert(groups.end - groups.first <= state->ring_size);
    empty_hulls(state, set, (hz_span){set->groups.first, hz_min(set->groups.end, groups.first)});
    empty_hulls(state, set, (hz_span){hz_max(set->groups.first, groups.end), set->groups.end});
    set->groups = groups;
}

static int32_t band_count(const hz_strip *strip) {
    return (strip->rows.end - strip->rows.first) / HZ_LANES;
}

static void plan_band(const hz_strip *strip, line_set *set, int32_t b) {
    const int64_t origin = -(int64_t)strip->rows.first * strip->stride - strip->columns.first;
    const int32_t row = strip->rows.first + b * HZ_LANES;
    const hz_span rows = {row, row + HZ_LANES};
    set->bands[b] =
        hz_ray_band(&set->ray, set->plan.lag, row, origin, strip->stride, strip->period);
    set->live_groups[b] = live_groups(strip, set, rows);
    set->region_groups[b] = rows.end <= strip->region_rows.first ? (hz_span){0, 0}
                            : strip->period                      ? set->groups
                                            : groups_over(set, rows, strip->region_columns);
}

// The bands are shared out among the jobs that load the strip.
static bool load_and_plan(void *context, int32_t index, int32_t worker, hz_error *error) {
    (void)error;
    pass_state *state = context;
    const hz_strip *strip = &state->strip;
    const int32_t bands = band_count(strip) * state->count;
    const int32_t jobs = hz_strip_load_jobs(strip);
    for (int32_t n = bands * index / jobs; n < bands * (index + 1) / jobs; n++)
        plan_band(strip, &state->sets[n % state->count], n / state->count);
    hz_strip_load(strip, index, worker);
    return true;
}

static bool holds(hz_span span, int32_t value) {
    return value >= span.first && value < span.end;
}

// A group goes down the whole strip at once, while its hulls are in the cache.
static bool sweep_group(const pass_state *state, int32_t direction, int32_t group, int32_t worker,
                        hz_error *error) {
    const hz_strip *strip = &state->strip;
    const line_set *set = &state->sets[direction];
    hz_hull_place *place = place_of(state, set, group);
    for (int32_t b = 0; b < band_count(strip); b++) {
        if (!holds(set->live_groups[b], group))
            continue;
        const hz_block block = {
            .plan = &set->plan,
            .band = &set->bands[b],
            .hulls = &place->hulls,
            .heights_m = strip->heights_m,
            .tangents = holds(set->region_groups[b], group) ? strip->tangents[direction] : NULL,
            .first_line = set->first_line + group * HZ_LANES};
        if (!hz_hulls_reserve(state->hulls, place, &block, worker, error))
            return false;
        strip->sweep->kernels->sweep_block(&block);
    }
    return strip->rows.end >= strip->region_rows.end ||
           hz_hulls_set_aside(state->hulls, place, worker, error);
}

static bool sweep_groups(void *context, int32_t index, int32_t worker, hz_error *error) {
    const pass_state *state = context;
    if (index-- == 0)
        return !state->sink->meanwhile || state->sink->meanwhile(state->sink->user, error);
    const line_set *set = &state->sets[index % state->count];
    const int32_t first = set->groups.first + index / state->count * JOB_GROUPS;
    const int32_t end = hz_min(first + JOB_GROUPS, set->groups.end);
    for (int32_t group = first; group < end; group++) {
        if (group + 1 < end)
            hz_hulls_prefetch(place_of(state, set, group + 1));
        if (!sweep_group(state, index % state->count, group, worker, error))
            return false;
    }
    return true;
}

// Where the map wraps, a row's lines cover one period that starts anywhere in the first.
static bool fold_row(void *context, int32_t index, int32_t worker, hz_error *error) {
    (void)worker, (void)error;
    const pass_state *state = context;
    const hz_strip *strip = &state->strip;
    for (int32_t d = 0; d < state->count; d++) {
        float *row = strip->tangents[d] + (ptrdiff_t)index * strip->stride - strip->columns.first;
        const int32_t drift = hz_ray_drift(&state->sets[d].ray, strip->rows.first + index);
        memcpy(row, row + strip->period, (size_t)hz_modulo(drift, strip->period) * sizeof *row);
        row[strip->period] = row[0];
    }
    return true;
}

static bool sweep_strip(pass_state *state, int32_t first_row, hz_error *error) {
    hz_strip *strip = &state->strip;
    const hz_hooks *hooks = strip->sweep->hooks;
    strip->rows = strip_rows(strip, first_row);
    strip->columns = columns_for(state, strip->rows);
    int32_t most_groups = 0;
    for (int32_t d = 0; d < state->count; d++) {
        line_set *set = &state->sets[d];
        choose_groups(state, set);
        most_groups = hz_max(most_groups, set->groups.end - set->groups.first);
    }
    const bool folds = strip->period && strip->rows.end > strip->region_rows.first;
    return hz_strip_fetch(strip, error) &&
           hz_run_jobs(hooks, load_and_plan, state, hz_strip_load_jobs(strip), error) &&
           hz_run_jobs(hooks, sweep_groups, state,
                       1 + hz_divide_up(most_groups, JOB_GROUPS) * state->count, error) &&
           hz_run_jobs(hooks, fold_row, state, folds ? strip->rows.end - strip->rows.first : 0,
                       error);
}

bool hz_pass_run(const hz_sweep *sweep, const hz_pass *pass, const hz_ray *rays, int32_t finished,
                 const hz_sweep_sink *sink, hz_workspace *workspace, hz_error *error) {
    const hz_allocator *allocator = &sweep->hooks->allocator;
    pass_state *state = hz_allocate_zeroed(allocator, 1, sizeof *state, error);
    if (!state)
        return false;
    hz_strip *strip = &state->strip;
    *strip = hz_strip_frame(sweep, pass->side);
    state->count = pass->count;
    state->sink = sink;
    prepare(state, rays, workspace);
    bool ok = !sink->begin_pass || sink->begin_pass(sink->user, pass, error);
    for (int32_t row = 0; ok && row < strip->region_rows.end; row = strip->rows.end) {
        const double share =
            (finished + (double)pass->count * row / strip->region_rows.end) / sweep->directions;
        ok = hz_report_progress(sweep->hooks, share, error) && sweep_strip(state, row, error) &&
             hz_strip_deliver(strip, pass, rays, sink, error);
    }
    for (int32_t d = 0; d < state->count; d++)
        empty_hulls(state, &state->sets[d], state->sets[d].groups);
    hz_release(allocator, state);
    return ok;
}
