// Sun visibility from one sweep along the sun's exact azimuth.
#include "bake/sweep/layers.h"
#include "bake/sweep/sweep.h"

// The floor keeps a point sun well defined.
static float per_diameter(const hz_sun *sun) {
    return (float)(0.5 / fmax(sun->radius_deg, 1e-5));
}

static float smooth_ramp(float diameters_clear) {
    float x = diameters_clear + 0.5F;
    x = x < 1 ? x : 1; // a void's NaN becomes lit
    x = x > 0 ? x : 0;
    return x * x * (3 - 2 * x);
}

float hz_sun_visibility(const hz_sun *sun, float horizon_deg) {
    return smooth_ramp(((float)sun->elevation_deg - horizon_deg) * per_diameter(sun));
}

typedef struct mask_sink {
    hz_sweep sweep;
    const hz_sun *sun;
    hz_plane mask;
    hz_window window;
} mask_sink;

static bool begin_strip(void *user, const hz_pass *pass, hz_rect rect, hz_error *error) {
    (void)pass;
    return hz_window_move(&((mask_sink *)user)->window, rect, HZ_WRITE, error);
}

static bool end_strip(void *user, const hz_pass *pass, hz_rect done, hz_error *error) {
    (void)pass, (void)done;
    return hz_window_store(&((mask_sink *)user)->window, error);
}

static void take(void *user, const hz_pass *pass, const hz_piece *piece) {
    (void)pass;
    const mask_sink *sink = user;
    const hz_rect rect = piece->rect;
    const float elevation_deg = (float)sink->sun->elevation_deg;
    const float scale = per_diameter(sink->sun);
    for (int32_t row = 0; row < rect.rows; row++) {
        float degrees[HZ_MAX_PIECE_COLUMNS];
        sink->sweep.kernels->to_degrees(degrees, piece->tangents[0] + row * piece->stride,
                                        rect.columns);
        uint8_t *mask = hz_window_at(&sink->window, rect.column, rect.row + row);
        for (int32_t i = 0; i < rect.columns; i++)
            mask[i] =
                (uint8_t)(int32_t)(255 * smooth_ramp((elevation_deg - degrees[i]) * scale) + 0.5F);
    }
}

static bool start(mask_sink *sink, const hz_heightmap *heightmap, const hz_bake_options *options,
                  const hz_sun *sun, hz_error *error) {
    if (!isfinite(sun->azimuth_deg) || !(fabs(sun->elevation_deg) <= 90) || !(sun->radius_deg >= 0))
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT,
                       "the sun needs a finite azimuth, an elevation from -90 to 90 and a radius "
                       "of 0 or more");
    *sink = (mask_sink){.sun = sun};
    return hz_sweep_init_at(&sink->sweep, heightmap, options, sun->azimuth_deg, error);
}

static bool run(mask_sink *sink, hz_error *error) {
    sink->window = (hz_window){.plane = &sink->mask, .hooks = sink->sweep.hooks};
    const bool ok = hz_sweep_run(
        &sink->sweep, &(hz_sweep_sink){NULL, begin_strip, take, end_strip, sink, false, NULL},
        error);
    hz_window_release(&sink->window);
    return ok;
}

bool hz_sun_mask(const hz_heightmap *heightmap, const hz_bake_options *options, const hz_sun *sun,
                 uint8_t *mask, hz_error *error) {
    mask_sink sink;
    if (!start(&sink, heightmap, options, sun, error))
        return false;
    const hz_demand demand = hz_sweep_demand(&sink.sweep);
    sink.mask = hz_plane_over(mask, demand.region.columns, demand.region.rows, 1);
    return hz_sweep_fit(&sink.sweep, &demand, error) && run(&sink, error);
}

void hz_demand_mask(hz_demand *demand) {
    demand->directions = 1;
    demand->output_bytes = 1;
}

bool hz_bake_mask(const hz_heightmap *heightmap, const hz_bake_options *options, const hz_sun *sun,
                  const hz_layer_sink *sink, hz_error *error) {
    mask_sink state;
    hz_sweep *sweep = &state.sweep;
    if (!start(&state, heightmap, options, sun, error))
        return false;
    hz_demand demand = hz_sweep_demand(sweep);
    demand.overhead = sink->overhead;
    hz_demand_mask(&demand);
    const bool ok =
        hz_sweep_fit(sweep, &demand, error) &&
        hz_sweep_allocate_plane(sweep, &state.mask, 1, sweep->plan.holds_outputs, error) &&
        run(&state, error) &&
        sink->take(sink->user, &(hz_baked_layer){0, &state.mask}, 1, sweep->hooks, error);
    hz_plane_release(&state.mask, &options->hooks.allocator);
    return ok;
}
