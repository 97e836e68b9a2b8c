#include "bake/sweep/strip.h"

#include "bake/core/parallel.h"
#include "bake/heightmap/grid.h"

// Jobs are numbered from the first columns to the last, so a worker keeps to its own part of them.
enum { JOB_COLUMNS = 128, LOAD_ROWS = 3 * HZ_LANES };

static int32_t length_of(const hz_sweep *sweep, bool across) {
    const hz_grid *grid = &sweep->ground.heightmap->grid;
    return across ? grid->columns : grid->rows;
}

// The map's rows or columns that a span of the sweep's rows lies on.
static hz_span lines_of(const hz_strip *strip, hz_span rows) {
    const int32_t end = strip->reach + length_of(strip->sweep, hz_side_is_across(strip->side));
    return hz_side_is_reversed(strip->side)
               ? (hz_span){end - rows.end, end - rows.first}
               : (hz_span){rows.first - strip->reach, rows.end - strip->reach};
}

hz_rect hz_strip_rect(const hz_strip *strip, hz_span rows, hz_span columns) {
    const hz_rect region = strip->sweep->region;
    const bool across = hz_side_is_across(strip->side);
    const hz_span east = across ? lines_of(strip, rows) : columns;
    const hz_span south = across ? columns : lines_of(strip, rows);
    return (hz_rect){east.first - region.column, south.first - region.row, east.end - east.first,
                     south.end - south.first};
}

hz_strip hz_strip_frame(const hz_sweep *sweep, hz_side side) {
    const bool across = hz_side_is_across(side);
    const hz_rect region = sweep->region;
    const hz_span east = {region.column, region.column + region.columns};
    const hz_span south = {region.row, region.row + region.rows};
    const int32_t length = length_of(sweep, across);
    hz_strip strip = {.sweep = sweep,
                      .side = side,
                      .width = length_of(sweep, !across),
                      .period = across ? sweep->ground.row_period : sweep->ground.column_period,
                      .region_columns = across ? south : east,
                      .halo = hz_strip_halo(sweep->lag)};
    strip.reach = strip.period ? hz_wrap_reach(length, strip.width) : 0;
    const hz_span lines = across ? east : south;
    strip.region_rows =
        hz_side_is_reversed(side) ? (hz_span){length - lines.end, length - lines.first} : lines;
    strip.region_rows.first += strip.reach;
    strip.region_rows.end += strip.reach;

    const int32_t rows = hz_extent_of(&sweep->ground.heightmap->grid, across, sweep->directions,
                                      sweep->plan.strip_rows)
                             .rows;
    strip.row_capacity = hz_min(rows, hz_round_up(strip.region_rows.end, HZ_LANES));
    return strip;
}

float *hz_strip_place(hz_strip *strip, float *memory, int32_t columns, int32_t directions) {
    strip->stride = hz_strip_stride(columns);
    const ptrdiff_t plane = (ptrdiff_t)strip->stride * strip->row_capacity;
    strip->heights_m = memory + (ptrdiff_t)strip->stride * strip->halo;
    for (int32_t d = 0; d < directions; d++)
        strip->tangents[d] = strip->heights_m + plane * (1 + d);
    return strip->heights_m + plane * (1 + directions);
}

static hz_span job_span(hz_span whole, int32_t index, int32_t length) {
    const int32_t first = whole.first + index * length;
    return (hz_span){first, hz_min(first + length, whole.end)};
}

static int32_t job_count(hz_span whole, int32_t length) {
    return hz_divide_up(whole.end - whole.first, length);
}

// The offset of a column in whichever of `rows` lies furthest north or west, and the step on.
static ptrdiff_t corner_of(const hz_strip *strip, hz_span rows, int32_t column, ptrdiff_t *step) {
    const bool reversed = hz_side_is_reversed(strip->side);
    *step = reversed ? -strip->stride : strip->stride;
    const ptrdiff_t row = (reversed ? rows.end - 1 : rows.first) - strip->rows.first;
    return row * strip->stride + column - strip->columns.first;
}

// ---- Loading

static hz_span rows_with_halo(const hz_strip *strip) {
    return (hz_span){strip->rows.first - strip->halo, strip->rows.end};
}

bool hz_strip_fetch(const hz_strip *strip, hz_error *error) {
    // With a row and a column to spare, for the slopes of the ground.
    hz_rect rect = hz_strip_rect(strip, (hz_span){rows_with_halo(strip).first, strip->rows.end + 1},
                                 (hz_span){strip->columns.first - 1, strip->columns.end + 1});
    rect.column += strip->sweep->region.column;
    rect.row += strip->sweep->region.row;
    return hz_ground_window_move(strip->ground, rect, error);
}

static void load_upright(const hz_strip *strip, hz_span rows, hz_span columns) {
    const hz_ground *ground = &strip->ground->shown;
    const hz_span lines = lines_of(strip, rows);
    const int32_t count = columns.end - columns.first;
    ptrdiff_t step;
    float *to = strip->heights_m + corner_of(strip, rows, columns.first, &step);
    for (int32_t row = lines.first; row < lines.end; row++, to += step) {
        hz_ground_prefetch_row(ground, columns.first, row + HZ_PREFETCH_ROWS, count);
        hz_ground_read_row(ground, columns.first, row, count, to);
    }
}

// Sixteen columns.
static void load_turned(const hz_strip *strip, hz_span rows, int32_t column, float *turning) {
    const hz_ground *ground = &strip->ground->shown;
    const hz_span lines = lines_of(strip, rows);
    const int32_t count = lines.end - lines.first;
    ptrdiff_t step;
    float *corner = strip->heights_m + corner_of(strip, rows, column, &step);
    for (int32_t i = 0; i < HZ_LANES; i++) {
        hz_ground_prefetch_row(ground, lines.first, column + i + HZ_PREFETCH_ROWS, count);
        hz_ground_read_row(ground, lines.first, column + i, count,
                           turning + (ptrdiff_t)i * HZ_TURNING_STRIDE);
    }
    for (int32_t i = 0; i < count; i += HZ_LANES)
        strip->sweep->kernels->transpose(corner + i * step, step, turning + i, HZ_TURNING_STRIDE);
}

static int32_t loads_down(const hz_strip *strip) {
    return hz_side_is_across(strip->side) ? 1 : job_count(rows_with_halo(strip), LOAD_ROWS);
}

static int32_t load_columns(const hz_strip *strip) {
    return hz_side_is_across(strip->side) ? HZ_LANES : JOB_COLUMNS;
}

int32_t hz_strip_load_jobs(const hz_strip *strip) {
    return job_count(strip->columns, load_columns(strip)) * loads_down(strip);
}

void hz_strip_load(const hz_strip *strip, int32_t job, int32_t worker) {
    const hz_span columns = job_span(strip->columns, job / loads_down(strip), load_columns(strip));
    hz_span rows = rows_with_halo(strip);
    if (hz_side_is_across(strip->side)) {
        load_turned(strip, rows, columns.first,
                    strip->turning + (ptrdiff_t)worker * HZ_TURNING_FLOATS);
    } else {
        rows = job_span(rows, job % loads_down(strip), LOAD_ROWS);
        load_upright(strip, rows, columns);
    }
    // Rays on a map that wraps still end, at the sweep's row 0.
    for (ptrdiff_t row = rows.first; row < hz_min(rows.end, 0); row++)
        for (int32_t column = columns.first; column < columns.end; column++)
            strip->heights_m[(row - strip->rows.first) * strip->stride + column -
                             strip->columns.first] = NAN;
}

// ---- Delivering

typedef struct delivery {
    const hz_strip *strip;
    const hz_pass *pass;
    const hz_ray *rays;
    const hz_sweep_sink *sink;
    hz_span rows;
} delivery;

// The sweep assumes the middle row's spacing.
static void correct_for_spacing(const delivery *job, const hz_piece *piece) {
    const hz_sweep *sweep = job->strip->sweep;
    for (int32_t row = 0; row < piece->rect.rows; row++) {
        const hz_spacing cell = hz_grid_spacing(&sweep->ground.heightmap->grid,
                                                sweep->region.row + piece->rect.row + row);
        for (int32_t d = 0; d < job->pass->count; d++) {
            const float scale = (float)(job->rays[d].step_m / hz_ray_step_m(&job->rays[d], cell));
            float *tangents = piece->tangents[d] + row * piece->stride;
            for (int32_t column = 0; column < piece->rect.columns; column++)
                tangents[column] *= scale;
        }
    }
}

static void hand_over(const delivery *job, hz_piece *piece) {
    piece->ground = &job->strip->ground->shown;
    if (hz_grid_spacing_varies(&job->strip->sweep->ground.heightmap->grid))
        correct_for_spacing(job, piece);
    job->sink->take(job->sink->user, job->pass, piece);
}

static bool deliver_upright(void *context, int32_t index, int32_t worker, hz_error *error) {
    (void)worker, (void)error;
    const delivery *job = context;
    const hz_strip *strip = job->strip;
    const int32_t down = job_count(job->rows, HZ_LANES);
    const hz_span columns = job_span(strip->region_columns, index / down, JOB_COLUMNS);
    const int32_t from_north = index % down; // as sinks prefetch
    const hz_span rows = job_span(
        job->rows, hz_side_is_reversed(strip->side) ? down - 1 - from_north : from_north, HZ_LANES);
    hz_piece piece = {.rect = hz_strip_rect(strip, rows, columns)};
    const ptrdiff_t corner = corner_of(strip, rows, columns.first, &piece.stride);
    for (int32_t d = 0; d < job->pass->count; d++)
        piece.tangents[d] = strip->tangents[d] + corner;
    hand_over(job, &piece);
    return true;
}

static bool deliver_turned(void *context, int32_t index, int32_t worker, hz_error *error) {
    (void)error;
    const delivery *job = context;
    const hz_strip *strip = job->strip;
    const hz_span columns = job_span(strip->region_columns, index, HZ_LANES);

    // Whole bands are turned, and the piece starts where the region does.
    const hz_span bands = {job->rows.first / HZ_LANES * HZ_LANES,
                           hz_round_up(job->rows.end, HZ_LANES)};
    const int32_t skipped = lines_of(strip, job->rows).first - lines_of(strip, bands).first;
    hz_piece piece = {.rect = hz_strip_rect(strip, job->rows, columns),
                      .stride = HZ_TURNING_STRIDE};
    ptrdiff_t step;
    const ptrdiff_t corner = corner_of(strip, bands, columns.first, &step);
    for (int32_t d = 0; d < job->pass->count; d++) {
        float *turned = strip->turning + (ptrdiff_t)worker * HZ_TURNING_FLOATS +
                        (ptrdiff_t)d * HZ_LANES * HZ_TURNING_STRIDE;
        for (int32_t row = 0; row < bands.end - bands.first; row += HZ_LANES)
            strip->sweep->kernels->transpose(turned + row, HZ_TURNING_STRIDE,
                                             strip->tangents[d] + corner + row * step, step);
        piece.tangents[d] = turned + skipped;
    }
    hand_over(job, &piece);
    return true;
}

bool hz_strip_deliver(hz_strip *strip, const hz_pass *pass, const hz_ray *rays,
                      const hz_sweep_sink *sink, hz_error *error) {
    delivery job = {strip,
                    pass,
                    rays,
                    sink,
                    {hz_max(strip->rows.first, strip->region_rows.first),
                     hz_min(strip->rows.end, strip->region_rows.end)}};
    if (job.rows.first >= job.rows.end)
        return true;
    const hz_span columns = strip->region_columns;
    const bool across = hz_side_is_across(strip->side);
    const int32_t jobs = across ? job_count(columns, HZ_LANES)
                                : job_count(columns, JOB_COLUMNS) * job_count(job.rows, HZ_LANES);
    if ((sink->begin_strip &&
         !sink->begin_strip(sink->user, pass, hz_strip_rect(strip, job.rows, columns), error)) ||
        !hz_run_jobs(strip->sweep->hooks, across ? deliver_turned : deliver_upright, &job, jobs,
                     error))
        return false;
    const hz_rect done =
        hz_strip_rect(strip, (hz_span){strip->region_rows.first, job.rows.end}, columns);
    return !sink->end_strip || sink->end_strip(sink->user, pass, done, error);
}
