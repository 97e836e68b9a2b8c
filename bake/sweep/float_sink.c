// Bakes to full-precision angles and sky visibility, for exports and checks.
#include "bake/core/system.h"
#include "bake/sweep/sky.h"

typedef struct float_sink {
    const hz_sweep *sweep;
    const hz_angle_sink *horizons;
    float *planes[HZ_PASS_DIRECTIONS];
    uint32_t *sky_sums;
} float_sink;

static bool begin_pass(void *user, const hz_pass *pass, hz_error *error) {
    float_sink *sink = user;
    for (int32_t d = 0; sink->horizons && d < pass->count; d++) {
        sink->planes[d] = sink->horizons->begin(pass->directions[d], sink->horizons->user, error);
        if (!sink->planes[d])
            return false;
    }
    return true;
}

static void take(void *user, const hz_pass *pass, const hz_piece *piece) {
    const float_sink *sink = user;
    const hz_rect rect = piece->rect;
    for (int32_t d = 0; sink->horizons && d < pass->count; d++) {
        for (ptrdiff_t row = 0; row < rect.rows; row++) {
            float degrees[HZ_MAX_PIECE_COLUMNS];
            sink->sweep->kernels->to_degrees(degrees, piece->tangents[d] + row * piece->stride,
                                             rect.columns);
            memcpy(sink->planes[d] + (rect.row + row) * sink->sweep->region.columns + rect.column,
                   degrees, (size_t)rect.columns * sizeof *degrees);
        }
    }
    if (sink->sky_sums)
        hz_sky_add(sink->sweep, pass, piece, sink->sky_sums);
}

static bool end_strip(void *user, const hz_pass *pass, hz_rect done, hz_error *error) {
    const float_sink *sink = user;
    if (!sink->horizons || !hz_sweep_is_done(sink->sweep, done))
        return true;
    for (int32_t d = 0; d < pass->count; d++)
        if (!sink->horizons->end(pass->directions[d], sink->planes[d], sink->horizons->user, error))
            return false;
    return true;
}

static void finish_sky(const hz_sweep *sweep, const uint32_t *sums, float *sky) {
    const hz_heightmap *heightmap = sweep->ground.heightmap;
    const hz_rect region = sweep->region;
    for (ptrdiff_t row = region.row; row < region.row + region.rows; row++) {
        const float *heights_m =
            heightmap->heights_m + row * heightmap->grid.columns + region.column;
        for (int32_t column = 0; column < region.columns; column++, sums++)
            *sky++ = isnan(heights_m[column]) ? NAN : hz_sky_from_sum(*sums, sweep->directions);
    }
}

bool hz_bake_floats(const hz_heightmap *heightmap, const hz_bake_options *options,
                    const hz_angle_sink *horizons, float *sky, hz_error *error) {
    hz_sweep sweep;
    if (!hz_sweep_init(&sweep, heightmap, options, error))
        return false;
    float_sink sink = {.sweep = &sweep, .horizons = horizons};
    if (sky) {
        const size_t vertices = (size_t)sweep.region.columns * (size_t)sweep.region.rows;
        sink.sky_sums =
            hz_allocate_large(&options->hooks.allocator, vertices, sizeof(uint32_t), error);
        if (!sink.sky_sums)
            return false;
    }
    const bool ok = hz_sweep_run(
        &sweep, &(hz_sweep_sink){begin_pass, take, end_strip, &sink, !horizons}, error);
    if (ok && sky)
        finish_sky(&sweep, sink.sky_sums, sky);
    hz_release(&options->hooks.allocator, sink.sky_sums);
    return ok;
}
