// Along one azimuth, the sky that a surface sees runs from the horizon to the zenith. With y as the
// sine of elevation, its light is the integral of normal.y * y + (normal . heading) * sqrt(1 -
// y^2), so a table by the horizon's code turns each direction into two multiplications for each
// shape.
#include "bake/core/parallel.h"
#include "bake/map/map.h"
#include "render/sky/sky.h"
#include "terrain/light/openings.h"

enum { FEWEST_DIRECTIONS = 16, CODES = UINT8_MAX + 1, POWERS = 4 };

static const int32_t powers[POWERS] = {0, HZ_HIGH_GLOW_POWER, HZ_LOW_GLOW_POWER,
                                       HZ_SIDE_GLOW_POWER};

typedef struct texel_sums {
    float gradient[2]; // east, south
    float weight, glows[2], lean[2], stretch[2];
} texel_sums;

typedef struct summing {
    const hz_openings *openings;
    texel_sums *texels;
    float integrals[CODES][2][POWERS]; // of y and of the cosine, times each power
    float east, south;
} summing;

static void tabulate(summing *job) {
    enum { STEPS = 8 };
    double sums[2][POWERS] = {{0}};
    for (int32_t code = CODES - 1; code >= 0; code--) {
        const double lower = sin(hz_horizon_code_to_deg((float)code) * HZ_RAD_PER_DEG);
        const double upper =
            sin(hz_horizon_code_to_deg((float)hz_min(code + 1, CODES - 1)) * HZ_RAD_PER_DEG);
        for (int32_t i = 0; i < POWERS; i++) {
            for (int32_t step = 0; step < STEPS; step++) {
                const double y = lower + (upper - lower) * (step + 0.5) / STEPS;
                const double weight = pow(1 - y, powers[i]) * (upper - lower) / STEPS;
                job->integrals[code][0][i] = (float)(sums[0][i] += y * weight);
                job->integrals[code][1][i] = (float)(sums[1][i] += sqrt(1 - y * y) * weight);
            }
        }
    }
}

// Central, and one-sided at a border or a void.
static float gradient_of(const hz_land *land, int32_t column, int32_t row, int32_t axis) {
    const float own_m = hz_ground_height_m(&land->ground, column, row);
    const float before_m = hz_ground_height_m(&land->ground, column - !axis, row - axis);
    const float after_m = hz_ground_height_m(&land->ground, column + !axis, row + axis);
    const float rise_m = isnan(before_m)  ? after_m - own_m
                         : isnan(after_m) ? own_m - before_m
                                          : (after_m - before_m) / 2;
    return isnan(rise_m) ? 0 : rise_m * (float)land->cells_per_metre[axis];
}

static bool begin_row(void *context, int32_t row, int32_t worker, hz_error *error) {
    (void)worker, (void)error;
    const summing *job = context;
    const hz_openings *openings = job->openings;
    const int32_t stride = openings->stride;
    texel_sums *texels = job->texels + (ptrdiff_t)row * openings->sheets[0].columns;
    for (int32_t i = 0; i < openings->sheets[0].columns; i++)
        texels[i] =
            (texel_sums){.gradient = {gradient_of(openings->land, i * stride, row * stride, 0),
                                      gradient_of(openings->land, i * stride, row * stride, 1)}};
    return true;
}

static void add_tile(void *user, hz_rect rect, const void *values) {
    const summing *job = user;
    const int32_t stride = job->openings->stride;
    const float east = job->east;
    const float south = job->south;
    for (int32_t row = hz_round_up(rect.row, stride); row < rect.row + rect.rows; row += stride) {
        const uint8_t *codes = (const uint8_t *)values + (ptrdiff_t)(row - rect.row) * rect.columns;
        texel_sums *texel = job->texels +
                            (ptrdiff_t)(row / stride) * job->openings->sheets[0].columns +
                            hz_divide_up(rect.column, stride);
        for (int32_t i = hz_round_up(rect.column, stride) - rect.column; i < rect.columns;
             i += stride, texel++) {
            // The horizon is raised to the ground's own plane.
            const float rise = texel->gradient[0] * east + texel->gradient[1] * south;
            const float plane = UINT8_MAX * rise / (fabsf(rise) + (float)HZ_CODE_TANGENT);
            const float(*integrals)[POWERS] =
                job->integrals[hz_max(codes[i], (int32_t)(plane + 0.5F))];
            const float glow = integrals[0][3] - rise * integrals[1][3];
            texel->weight += integrals[0][0] - rise * integrals[1][0];
            texel->glows[0] += integrals[0][1] - rise * integrals[1][1];
            texel->glows[1] += integrals[0][2] - rise * integrals[1][2];
            texel->lean[0] += glow * east;
            texel->lean[1] += glow * south;
            texel->stretch[0] += glow * (east * east - south * south);
            texel->stretch[1] += glow * 2 * east * south;
        }
    }
}

static uint32_t ten_bits(float value) {
    const float code = (value / (float)HZ_OPENING_RANGE + 1) * (HZ_TEN_BITS / 2.0F) + 0.5F;
    return (uint32_t)hz_clamp((int32_t)code, 0, HZ_TEN_BITS);
}

// Its cosine-weighted mean over the whole sky.
static float open_glow(int32_t power) {
    return 2 / (float)((power + 1) * (power + 2));
}

static bool end_row(void *context, int32_t row, int32_t worker, hz_error *error) {
    (void)worker, (void)error;
    const summing *job = context;
    const hz_sheet *sheets = job->openings->sheets;
    const texel_sums *texel = job->texels + (ptrdiff_t)row * sheets[0].columns;
    for (int32_t i = 0; i < sheets[0].columns; i++, texel++) {
        const float *gradient = texel->gradient;
        const float scale = texel->weight > 1e-6F ? 1 / texel->weight : 0;
        const float tilt = (float)HZ_LEAN_PER_TILT /
                           sqrtf(1 + gradient[0] * gradient[0] + gradient[1] * gradient[1]);
        hz_sheet_words(&sheets[0], row)[i] =
            ten_bits(texel->lean[0] * scale + tilt * gradient[0]) |
            ten_bits(texel->lean[1] * scale + tilt * gradient[1]) << 10 |
            ten_bits(texel->glows[0] * scale - open_glow(HZ_HIGH_GLOW_POWER)) << 20;
        hz_sheet_words(&sheets[1], row)[i] =
            ten_bits(texel->stretch[0] * scale) | ten_bits(texel->stretch[1] * scale) << 10 |
            ten_bits(texel->glows[1] * scale - open_glow(HZ_LOW_GLOW_POWER)) << 20;
    }
    return true;
}

bool hz_openings_sum(const hz_openings *openings, const hz_hooks *hooks, hz_error *error) {
    const hz_land *land = openings->land;
    const hz_sheet *sheets = openings->sheets;
    const int32_t directions = land->info->directions;
    int32_t step = hz_max(directions / FEWEST_DIRECTIONS, 1);
    while (directions % step)
        step--;
    summing job = {.openings = openings};
    tabulate(&job);
    job.texels =
        hz_allocate_large(&hooks->allocator, (size_t)sheets[0].columns * (size_t)sheets[0].rows,
                          sizeof *job.texels, error);
    bool ok = job.texels && hz_run_jobs(hooks, begin_row, &job, sheets[0].rows, error);
    for (int32_t direction = 0; ok && direction < directions; direction += step) {
        job.east = (float)sin(2 * HZ_PI * direction / directions);
        job.south = (float)-cos(2 * HZ_PI * direction / directions);
        ok = hz_report_progress(hooks, (double)direction / directions, error) &&
             hz_map_visit_tiles(land->map, hooks, HZ_LAYER_HORIZONS + direction,
                                hz_grid_rect(&land->info->grid), add_tile, &job, error);
    }
    ok = ok && hz_run_jobs(hooks, end_row, &job, sheets[0].rows, error) &&
         hz_sheet_reduce(&sheets[0], hooks, error) && hz_sheet_reduce(&sheets[1], hooks, error);
    hz_release(&hooks->allocator, job.texels);
    return ok;
}
