#include "tools/common/ground/relief.h"

#include <math.h>

#include "bake/core/parallel.h"
#include "bake/heightmap/heightmap.h"
#include "tools/common/ground/mountains.h"
#include "tools/common/memory.h"

enum { RANGE_SIDE = 257 };

// A quadratic B-spline, so that slopes have no steps.
float relief_at(const relief *range, float east, float south) {
    const float place[2] = {east, south};
    int32_t nearest[2];
    float weights[2][3];
    for (int32_t axis = 0; axis < 2; axis++) {
        const float at = fminf(fmaxf((place[axis] + 0.5F) * RANGE_SIDE, 1), RANGE_SIDE - 2);
        const float off = at - roundf(at);
        nearest[axis] = (int32_t)roundf(at);
        weights[axis][0] = 0.5F * (0.5F - off) * (0.5F - off);
        weights[axis][1] = 0.75F - off * off;
        weights[axis][2] = 0.5F * (0.5F + off) * (0.5F + off);
    }
    float sum_m = 0;
    for (int32_t row = 0; row < 3; row++)
        for (int32_t column = 0; column < 3; column++)
            sum_m +=
                weights[1][row] * weights[0][column] *
                range->heights_m[(nearest[1] + row - 1) * RANGE_SIDE + nearest[0] + column - 1];
    return (sum_m - range->low_m) / (range->high_m - range->low_m);
}

typedef struct carving {
    const sculpture *form;
    relief range;
    int32_t side;
    double cell_m;
    float *heights_m;
} carving;

static bool carve_row(void *context, int32_t row, int32_t worker, hz_error *error) {
    (void)worker, (void)error;
    const carving *work = context;
    const float half_m = work->form->extent_m / 2;
    for (int32_t column = 0; column < work->side; column++)
        work->heights_m[(ptrdiff_t)row * work->side + column] =
            work->form->height_m(&work->range, (float)(column * work->cell_m) - half_m,
                                 (float)(row * work->cell_m) - half_m);
    return true;
}

hz_heightmap *relief_sculpt(const sculpture *form, int32_t side, uint64_t seed, hz_error *error) {
    hz_heightmap *range = mountains_generate(RANGE_SIDE, seed, error);
    if (!range)
        return NULL;
    carving work = {form,
                    {seed, range->heights_m, INFINITY, -INFINITY},
                    side,
                    (double)form->extent_m / (side - 1),
                    allocate((size_t)side * (size_t)side, sizeof(float), error)};
    for (int32_t i = 0; i < RANGE_SIDE * RANGE_SIDE; i++) {
        work.range.low_m = fminf(work.range.low_m, range->heights_m[i]);
        work.range.high_m = fmaxf(work.range.high_m, range->heights_m[i]);
    }
    const bool ok = work.heights_m && hz_run_jobs(&(hz_hooks){0}, carve_row, &work, side, error);
    hz_heightmap_destroy(range);
    if (ok)
        return relief_adopt(work.heights_m, side, work.cell_m, form->floor_m, form->step_m, error);
    free(work.heights_m);
    return NULL;
}

hz_heightmap *relief_adopt(float *heights_m, int32_t side, double cell_m, double floor_m,
                           double step_m, hz_error *error) {
    if (!heights_m)
        return NULL;
    for (int32_t i = 0; i < side * side; i++)
        heights_m[i] =
            (float)(floor_m +
                    step_m * fmin(fmax(round((heights_m[i] - floor_m) / step_m), 0), UINT16_MAX));
    hz_heightmap outline = hz_heightmap_of(NULL, side, side, cell_m);
    outline.height_step_m = (float)step_m;
    return hz_heightmap_adopt(&outline, heights_m, &(hz_allocator){0}, error);
}
