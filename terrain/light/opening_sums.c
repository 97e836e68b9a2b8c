// Along one azimuth, the sky that a surface sees runs from the horizon to the zenith. With y as the
// sine of elevation, its light is the integral of normal.y * y + (normal . heading) * sqrt(1 -
// y^2), so a table by the horizon's code turns each direction into two multiplications for each
// shape.
#include "bake/core/parallel.h"
#include "bake/map/map.h"
#include "render/sky/sky.h"
#include "terrain/light/openings.h"

enum { CODES = UINT8_MAX + 1, POWERS = 4 };

static const int32_t powers[POWERS] = {0, HZ_HIGH_GLOW_POWER, HZ_LOW_GLOW_POWER,
                                       HZ_SIDE_GLOW_POWER};

typedef struct texel_sums {
    float gradient[2]; // east, south
    float weight, glows[2], lean[2], stretch[2];
} texel_sums;

typedef float integral_table[CODES][2][POWERS]; // of y and of the cosine, times each power

typedef struct summing {
    const hz_openings *openings;
    float (*integrals)[2][POWERS];
    const hz_ground *ground;
    int32_t ground_corner[2]; // on the map
    hz_rect area;             // of the texels that are being summed
    texel_sums *texels;
    float east, south;
} summing;

hz_rect hz_openings_over(const hz_openings *openings, hz_rect vertices) {
    const int32_t stride = openings->stride;
    const int32_t column = hz_divide_up(vertices.column, stride);
    const int32_t row = hz_divide_up(vertices.row, stride);
    return (hz_rect){column, row, hz_divide_up(vertices.column + vertices.columns, stride) - column,
                     hz_divide_up(vertices.row + vertices.rows, stride) - row};
}

static void tabulate(integral_table integrals) {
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
                integrals[code][0][i] = (float)(sums[0][i] += y * weight);
                integrals[code][1][i] = (float)(sums[1][i] += sqrt(1 - y * y) * weight);
            }
        }
    }
}

// Central, and one-sided at a border or a void.
static float gradient_of(const summing *job, int32_t x, int32_t y, int32_t axis) {
    const int32_t column = (job->area.column + x) * job->openings->stride - job->ground_corner[0];
    const int32_t row = (job->area.row + y) * job->openings->stride - job->ground_corner[1];
    const float own_m = hz_ground_height_m(job->ground, column, row);
    const float before_m = hz_ground_height_m(job->ground, column - !axis, row - axis);
    const float after_m = hz_ground_height_m(job->ground, column + !axis, row + axis);
    const float rise_m = isnan(before_m)  ? after_m - own_m
                         : isnan(after_m) ? own_m - before_m
                                          : (after_m - before_m) / 2;
    return isnan(rise_m) ? 0 : rise_m * (float)job->openings->unedited.cells_per_metre[axis];
}

static bool begin_row(void *context, int32_t row, int32_t worker, hz_error *error) {
    (void)worker, (void)error;
    const summing *job = context;
    texel_sums *texels = job->texels + (ptrdiff_t)row * job->area.columns;
    for (int32_t i = 0; i < job->area.columns; i++)
        texels[i] =
            (texel_sums){.gradient = {gradient_of(job, i, row, 0), gradient_of(job, i, row, 1)}};
    return true;
}

static void face(summing *job, int32_t direction) {
    const int32_t directions = job->openings->unedited.info->directions;
    job->east = (float)sin(2 * HZ_PI * direction / directions);
    job->south = (float)-cos(2 * HZ_PI * direction / directions);
}

static void add_tile(void *user, hz_rect rect, const void *values) {
    const summing *job = user;
    const int32_t stride = job->openings->stride;
    const float east = job->east;
    const float south = job->south;
    for (hz_rect part = hz_rect_overlap(hz_openings_over(job->openings, rect), job->area);
         part.rows > 0; part.row++, part.rows--) {
        const uint8_t *codes =
            (const uint8_t *)values +
            hz_rect_offset(rect, (hz_rect){part.column * stride, part.row * stride, 1, 1});
        texel_sums *texel = job->texels + hz_rect_offset(job->area, part);
        for (int32_t i = 0; i < part.columns * stride; i += stride, texel++) {
            // The horizon is raised to the ground's own plane.
            const float rise = texel->gradient[0] * east + texel->gradient[1] * south;
            const float plane = UINT8_MAX * rise / (fabsf(rise) + (float)HZ_CODE_TANGENT);
            float(*integrals)[POWERS] = job->integrals[hz_max(codes[i], (int32_t)(plane + 0.5F))];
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
    const texel_sums *texel = job->texels + (ptrdiff_t)row * job->area.columns;
    row += job->area.row;
    for (int32_t i = job->area.column; i < job->area.column + job->area.columns; i++, texel++) {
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
    const hz_land *land = &openings->unedited;
    const int32_t directions = land->info->directions;
    integral_table integrals;
    tabulate(integrals);
    summing job = {openings, integrals, &land->ground,
                   .area = hz_sheet_level(&openings->sheets[0], 0)};
    job.texels =
        hz_allocate_large(&hooks->allocator, hz_rect_area(job.area), sizeof *job.texels, error);
    bool ok = job.texels && hz_run_jobs(hooks, begin_row, &job, job.area.rows, error);
    for (int32_t direction = 0; ok && direction < directions;
         direction += hz_light_step(directions)) {
        face(&job, direction);
        ok = hz_report_progress(hooks, (double)direction / directions, error) &&
             hz_map_visit_tiles(land->map, hooks, HZ_LAYER_HORIZONS + direction,
                                hz_grid_rect(&land->info->grid), add_tile, &job, error);
    }
    ok = ok && hz_run_jobs(hooks, end_row, &job, job.area.rows, error);
    hz_release(&hooks->allocator, job.texels);
    return ok;
}

static bool sum_patch(void *context, int32_t index, int32_t worker, hz_error *error) {
    summing job = *(const summing *)context;
    const hz_opening_batch *batch = &job.openings->batch;
    const hz_rect rect = batch->patches[index].rect;
    const hz_heightmap around =
        hz_heightmap_of(batch->patches[index].heights_m, HZ_PATCH_SIDE, HZ_PATCH_SIDE, 1);
    const hz_ground ground = hz_ground_of(&around);
    texel_sums texels[HZ_EDIT_AREA] = {0};
    job = (summing){job.openings,
                    job.integrals,
                    &ground,
                    {rect.column - 1, rect.row - 1},
                    hz_openings_over(job.openings, rect),
                    .texels = texels};
    for (int32_t row = 0; row < job.area.rows; row++)
        (void)begin_row(&job, row, worker, error);
    for (int32_t k = 0; k < batch->directions; k++) {
        face(&job, k * hz_light_step(job.openings->unedited.info->directions));
        add_tile(&job, (hz_rect){rect.column, rect.row, HZ_EDIT_SIDE, HZ_EDIT_SIDE},
                 batch->codes + ((ptrdiff_t)index * batch->directions + k) * HZ_EDIT_AREA);
    }
    for (int32_t row = 0; row < job.area.rows; row++)
        (void)end_row(&job, row, worker, error);
    return true;
}

bool hz_openings_sum_batch(const hz_openings *openings, const hz_hooks *hooks, hz_error *error) {
    integral_table integrals;
    tabulate(integrals);
    return hz_run_jobs(hooks, sum_patch, &(summing){.openings = openings, .integrals = integrals},
                       openings->batch.count, error);
}
