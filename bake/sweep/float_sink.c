// Bakes to full-precision angles and sky visibility: into the caller's arrays, or into layers.
#include "bake/core/rect.h"
#include "bake/sweep/layers.h"
#include "bake/sweep/sky.h"

typedef struct float_sink {
    hz_sweep sweep;
    bool has_horizons, has_sky;
    const hz_angle_sink *arrays; // or:
    const hz_layer_sink *layers;
    hz_plane planes[HZ_PASS_DIRECTIONS], sums;
    hz_window windows[HZ_PASS_DIRECTIONS], sum_window;
} float_sink;

static int32_t horizon_count(const float_sink *sink, const hz_pass *pass) {
    return sink->has_horizons ? pass->count : 0;
}

static bool begin_pass(void *user, const hz_pass *pass, hz_error *error) {
    float_sink *sink = user;
    const hz_sweep *sweep = &sink->sweep;
    bool ok = true;
    for (int32_t d = 0; ok && d < horizon_count(sink, pass); d++) {
        hz_plane *plane = &sink->planes[d];
        if (sink->arrays) {
            float *degrees = sink->arrays->begin(pass->directions[d], sink->arrays->user, error);
            *plane =
                hz_plane_over(degrees, sweep->region.columns, sweep->region.rows, sizeof(float));
            ok = degrees != NULL;
        } else if (!plane->rows) {
            ok = hz_sweep_allocate_plane(sweep, plane, sizeof(float), sweep->plan.holds_outputs,
                                         error);
        }
    }
    return ok;
}

static bool begin_strip(void *user, const hz_pass *pass, hz_rect rect, hz_error *error) {
    float_sink *sink = user;
    for (int32_t d = 0; d < horizon_count(sink, pass); d++)
        if (!hz_window_move(&sink->windows[d], rect, HZ_WRITE, error))
            return false;
    return !sink->has_sky || hz_sky_begin_strip(&sink->sum_window, pass, rect, error);
}

static void take(void *user, const hz_pass *pass, const hz_piece *piece) {
    const float_sink *sink = user;
    const hz_rect rect = piece->rect;
    for (int32_t d = 0; d < horizon_count(sink, pass); d++) {
        for (int32_t row = 0; row < rect.rows; row++) {
            float degrees[HZ_MAX_PIECE_COLUMNS];
            sink->sweep.kernels->to_degrees(degrees, piece->tangents[d] + row * piece->stride,
                                            rect.columns);
            memcpy(hz_window_at(&sink->windows[d], rect.column, rect.row + row), degrees,
                   (size_t)rect.columns * sizeof *degrees);
        }
    }
    if (sink->has_sky)
        hz_sky_add(&sink->sweep, pass, piece, &sink->sum_window);
}

static bool hand_over(const float_sink *sink, const hz_pass *pass, hz_error *error) {
    hz_baked_layer layers[HZ_PASS_DIRECTIONS];
    for (int32_t d = 0; d < pass->count; d++) {
        layers[d] = (hz_baked_layer){pass->directions[d], &sink->planes[d]};
        if (sink->arrays && !sink->arrays->end(pass->directions[d], sink->planes[d].values,
                                               sink->arrays->user, error))
            return false;
    }
    return sink->arrays ||
           sink->layers->take(sink->layers->user, layers, pass->count, sink->sweep.hooks, error);
}

static bool end_strip(void *user, const hz_pass *pass, hz_rect done, hz_error *error) {
    const float_sink *sink = user;
    for (int32_t d = 0; d < horizon_count(sink, pass); d++)
        if (!hz_window_store(&sink->windows[d], error))
            return false;
    return (!sink->has_sky || hz_window_store(&sink->sum_window, error)) &&
           (!sink->has_horizons || !hz_sweep_is_done(&sink->sweep, done) ||
            hand_over(sink, pass, error));
}

// In place.
static void sums_to_sky(void *values, const float *heights_m, int32_t count, int32_t directions) {
    for (ptrdiff_t i = 0; i < count; i++) {
        uint32_t sum;
        memcpy(&sum, (char *)values + i * (ptrdiff_t)sizeof sum, sizeof sum);
        const float sky = isnan(heights_m[i]) ? NAN : hz_sky_from_sum(sum, directions);
        memcpy((char *)values + i * (ptrdiff_t)sizeof sky, &sky, sizeof sky);
    }
}

static bool finish_sky(float_sink *sink, hz_error *error) {
    const hz_sweep *sweep = &sink->sweep;
    const hz_rect region = sweep->region;
    hz_ground_window ground = {.whole = &sweep->ground, .hooks = sweep->hooks};
    enum { RUN = 1024 };
    bool ok = true;
    for (int32_t first = 0; ok && first < region.rows; first += HZ_BAND_ROWS) {
        const hz_rect band = {0, first, region.columns, hz_min(HZ_BAND_ROWS, region.rows - first)};
        ok = hz_window_move(&sink->sum_window, band, HZ_UPDATE, error) &&
             hz_ground_window_move(
                 &ground, (hz_rect){region.column, region.row + first, band.columns, band.rows},
                 error);
        for (int32_t n = 0; ok && n < hz_piece_count(band, RUN, 1); n++) {
            const hz_rect run = hz_nth_piece(band, RUN, 1, n);
            float heights_m[RUN];
            hz_ground_read_row(&ground.shown, region.column + run.column, region.row + run.row,
                               run.columns, heights_m);
            sums_to_sky(hz_window_at(&sink->sum_window, run.column, run.row), heights_m,
                        run.columns, sweep->directions);
        }
        ok = ok && hz_window_store(&sink->sum_window, error);
    }
    hz_ground_window_release(&ground);
    return ok;
}

static bool run(float_sink *sink, hz_error *error) {
    const hz_hooks *hooks = sink->sweep.hooks;
    for (int32_t d = 0; d < HZ_PASS_DIRECTIONS; d++)
        sink->windows[d] = (hz_window){.plane = &sink->planes[d], .hooks = hooks};
    sink->sum_window = (hz_window){.plane = &sink->sums, .hooks = hooks};
    const hz_sweep_sink ends = {begin_pass, begin_strip,         take, end_strip,
                                sink,       !sink->has_horizons, NULL};
    const bool ok =
        hz_sweep_run(&sink->sweep, &ends, error) && (!sink->has_sky || finish_sky(sink, error));
    for (int32_t d = 0; d < HZ_PASS_DIRECTIONS; d++)
        hz_window_release(&sink->windows[d]);
    hz_window_release(&sink->sum_window);
    return ok;
}

bool hz_bake_floats(const hz_heightmap *heightmap, const hz_bake_options *options,
                    const hz_angle_sink *horizons, float *sky, hz_error *error) {
    float_sink sink = {
        .has_horizons = horizons != NULL, .has_sky = sky != NULL, .arrays = horizons};
    if (!hz_sweep_init(&sink.sweep, heightmap, options, error))
        return false;
    const hz_demand demand = hz_sweep_demand(&sink.sweep);
    sink.sums = hz_plane_over(sky, demand.region.columns, demand.region.rows, sizeof *sky);
    return hz_sweep_fit(&sink.sweep, &demand, error) && run(&sink, error);
}

void hz_demand_layers(hz_demand *demand, bool has_horizons) {
    demand->sums_sky = true;
    demand->output_bytes = has_horizons ? sizeof(float) : 0;
}

bool hz_bake_layers(const hz_heightmap *heightmap, const hz_bake_options *options,
                    bool has_horizons, const hz_layer_sink *sink, hz_error *error) {
    float_sink state = {.has_horizons = has_horizons, .has_sky = true, .layers = sink};
    hz_sweep *sweep = &state.sweep;
    if (!hz_sweep_init(sweep, heightmap, options, error))
        return false;
    hz_demand demand = hz_sweep_demand(sweep);
    demand.overhead = sink->overhead;
    hz_demand_layers(&demand, has_horizons);
    const bool ok =
        hz_sweep_fit(sweep, &demand, error) &&
        hz_sweep_allocate_plane(sweep, &state.sums, sizeof(float), sweep->plan.holds_sums, error) &&
        run(&state, error) &&
        sink->take(sink->user, &(hz_baked_layer){HZ_SKY_DIRECTION, &state.sums}, 1, sweep->hooks,
                   error);
    for (int32_t d = 0; d < HZ_PASS_DIRECTIONS; d++)
        hz_plane_release(&state.planes[d], &options->hooks.allocator);
    hz_plane_release(&state.sums, &options->hooks.allocator);
    return ok;
}
