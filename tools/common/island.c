// Beach and sea bed are a function of the distance from the shore. The hill takes its ridges and
// gullies from a small mountain range.
#include "tools/common/island.h"

#include "bake/heightmap/heightmap.h"
#include "tools/common/memory.h"
#include "tools/common/mountains.h"
#include "tools/common/noise.h"

enum { RANGE_SIDE = 257 };

static const float range_extent_m = 900;

// Negative at sea. Positions are from the map's middle.
static float inland_m(uint64_t seed, float x_m, float z_m) {
    const float body_m =
        400 - hypotf(0.9F * x_m, 1.12F * z_m) + 70 * noise(seed, x_m / 520, z_m / 520, 3);
    const float bay_m = hypotf(0.8F * (x_m - 70), z_m - 350) - 150;
    const float rounding_m = 28;
    return -rounding_m * logf(expf(-body_m / rounding_m) + expf(-bay_m / rounding_m)) +
           7 * noise(seed + 7, x_m / 110, z_m / 110, 3);
}

// A quadratic B-spline, so that slopes have no steps.
static float range_at(const float *range_m, float x_m, float z_m) {
    const float place[2] = {x_m, z_m};
    int32_t nearest[2];
    float weights[2][3];
    for (int32_t axis = 0; axis < 2; axis++) {
        const float at =
            fminf(fmaxf((place[axis] / range_extent_m + 0.5F) * RANGE_SIDE, 1), RANGE_SIDE - 2);
        const float off = at - roundf(at);
        nearest[axis] = (int32_t)roundf(at);
        weights[axis][0] = 0.5F * (0.5F - off) * (0.5F - off);
        weights[axis][1] = 0.75F - off * off;
        weights[axis][2] = 0.5F * (0.5F + off) * (0.5F + off);
    }
    float sum_m = 0;
    for (int32_t row = 0; row < 3; row++)
        for (int32_t column = 0; column < 3; column++)
            sum_m += weights[1][row] * weights[0][column] *
                     range_m[(nearest[1] + row - 1) * RANGE_SIDE + nearest[0] + column - 1];
    return sum_m;
}

static float height_m(uint64_t seed, float relief, float x_m, float z_m) {
    const float shore_m = inland_m(seed, x_m, z_m);
    if (shore_m < 0) {
        const float offshore = ease((hypotf(x_m, z_m) - 450) / 120);
        return mix(0.05F * shore_m, ISLAND_FLOOR_M,
                   fmaxf(offshore, ease(-shore_m / 260)) * ease(-shore_m / 30));
    }
    const float beach_m = 2.6F * (1 - expf(-shore_m / 30)) + 0.012F * shore_m;
    const float dunes_m = 0.7F * ease(shore_m / 45) * noise(seed + 3, x_m / 34, z_m / 34, 3);
    const float from_peak = hypotf(x_m + 110, z_m + 40) / 190;
    const float hill_m = ease((shore_m - 35) / 190) *
                         (relief * 85 + expf(-from_peak * from_peak) * (35 + 75 * relief));
    return beach_m + dunes_m + hill_m;
}

hz_heightmap *island_generate(int32_t side, uint64_t seed, hz_error *error) {
    hz_heightmap *range = mountains_generate(RANGE_SIDE, seed, error);
    float *heights_m =
        range ? allocate((size_t)side * (size_t)side, sizeof *heights_m, error) : NULL;
    if (!heights_m) {
        hz_heightmap_destroy(range);
        return NULL;
    }
    float low_m = INFINITY;
    float high_m = -INFINITY;
    for (int32_t i = 0; i < RANGE_SIDE * RANGE_SIDE; i++) {
        low_m = fminf(low_m, range->heights_m[i]);
        high_m = fmaxf(high_m, range->heights_m[i]);
    }
    const double cell_m = (double)ISLAND_EXTENT_M / (side - 1);
    for (int32_t row = 0; row < side; row++)
        for (int32_t column = 0; column < side; column++) {
            const float x_m = (float)(column * cell_m) - ISLAND_EXTENT_M / 2;
            const float z_m = (float)(row * cell_m) - ISLAND_EXTENT_M / 2;
            const float relief = (range_at(range->heights_m, x_m, z_m) - low_m) / (high_m - low_m);
            const float exact_m = fmaxf(height_m(seed, relief, x_m, z_m), ISLAND_FLOOR_M);
            heights_m[(ptrdiff_t)row * side + column] =
                roundf(exact_m / ISLAND_STEP_M) * ISLAND_STEP_M;
        }
    hz_heightmap_destroy(range);
    hz_heightmap outline = hz_heightmap_of(NULL, side, side, cell_m);
    outline.height_step_m = ISLAND_STEP_M;
    return hz_heightmap_adopt(&outline, heights_m, &(hz_allocator){0}, error);
}
