// Sun visibility from one sweep along the sun's exact azimuth.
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
    const hz_sweep *sweep;
    const hz_sun *sun;
    uint8_t *mask;
} mask_sink;

static void take(void *user, const hz_pass *pass, const hz_piece *piece) {
    (void)pass;
    const mask_sink *sink = user;
    const hz_rect rect = piece->rect;
    const float elevation_deg = (float)sink->sun->elevation_deg;
    const float scale = per_diameter(sink->sun);
    for (ptrdiff_t row = 0; row < rect.rows; row++) {
        float degrees[HZ_MAX_PIECE_COLUMNS];
        sink->sweep->kernels->to_degrees(degrees, piece->tangents[0] + row * piece->stride,
                                         rect.columns);
        uint8_t *mask = sink->mask + (rect.row + row) * sink->sweep->region.columns + rect.column;
        for (int32_t i = 0; i < rect.columns; i++)
            mask[i] =
                (uint8_t)(int32_t)(255 * smooth_ramp((elevation_deg - degrees[i]) * scale) + 0.5F);
    }
}

bool hz_sun_mask(const hz_heightmap *heightmap, const hz_bake_options *options, const hz_sun *sun,
                 uint8_t *mask, hz_error *error) {
    if (!isfinite(sun->azimuth_deg) || !(fabs(sun->elevation_deg) <= 90) || !(sun->radius_deg >= 0))
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT,
                       "the sun needs a finite azimuth, an elevation from -90 to 90 and a radius "
                       "of 0 or more");
    hz_sweep sweep;
    if (!hz_sweep_init_at(&sweep, heightmap, options, sun->azimuth_deg, error))
        return false;
    mask_sink sink = {&sweep, sun, NULL};
    sink.mask = mask;
    return hz_sweep_run(&sweep, &(hz_sweep_sink){.take = take, .user = &sink}, error);
}
