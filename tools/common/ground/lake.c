// The rivers end in a trough, and the water drowns their mouths. Ice has been here since: it left
// the valleys broad and the summits ragged.
#include "tools/common/ground/lake.h"

#include "bake/core/parallel.h"
#include "tools/common/ground/erosion.h"
#include "tools/common/ground/relief.h"
#include "tools/common/memory.h"
#include "tools/common/noise.h"

static const float trough_m = LAKE_LEVEL_M - 110;

// Along the lake to the north-east, and across it to the south-east, from the map's middle.
typedef struct bearings {
    float along_m, across_m;
} bearings;

static bearings bearings_of(float x_m, float z_m) {
    return (bearings){0.7071F * (x_m - z_m), 0.7071F * (x_m + z_m - LAKE_EXTENT_M)};
}

static float massif(bearings at, float along_m, float across_m, float radius_m) {
    const float away = hypotf(at.along_m - along_m, at.across_m - across_m) / radius_m;
    return expf(-away * away);
}

static bedrock rock_at(const landscape *plan, float x_m, float z_m, bool is_on_border) {
    const bearings at = bearings_of(x_m, z_m);
    const float hardness = noise(plan->seed + 1, x_m / 1700, z_m / 1700, 3);
    const float ashore_m = hypotf(fmaxf(fabsf(at.along_m + 900) - 2300, 0),
                                  at.across_m - 260 * sinf(at.along_m / 800)) -
                           (330 + 260 * hardness);
    const float peaks = 1.5F * massif(at, 4300, -300, 1700) + 0.8F * massif(at, 300, -2900, 1500) +
                        0.7F * massif(at, 1500, 3000, 1600) + 0.5F * massif(at, -3300, 2900, 1700) +
                        0.4F * massif(at, -3600, -3000, 1700);
    // Beyond the watershed, other rivers leave by the corners and the middle of each side.
    const float gap_m = LAKE_EXTENT_M / 2;
    const bool is_gap =
        is_on_border && hypotf(remainderf(x_m, gap_m), remainderf(z_m, gap_m)) < 300;
    return (bedrock){(0.22F + (0.42F + peaks) * ease(ashore_m / 1300)) * (1 + 0.5F * hardness),
                     ashore_m < 0 ? trough_m
                     : is_gap     ? LAKE_LEVEL_M + 250
                                  : NAN};
}

typedef struct glacier {
    uint64_t seed;
    int32_t side;
    const float *eroded_m;
    float *heights_m;
} glacier;

// Catmull and Rom's spline, which keeps ridges sharp.
static float spline(const float values[4], float share) {
    const float bend = 2 * values[0] - 5 * values[1] + 4 * values[2] - values[3];
    const float twist = 3 * (values[1] - values[2]) + values[3] - values[0];
    return values[1] + share / 2 * (values[2] - values[0] + share * (bend + share * twist));
}

static float eroded_at_m(const glacier *ice, float column, float row) {
    float rows_m[4];
    for (int32_t y = 0; y < 4; y++) {
        const float *line_m =
            ice->eroded_m + (ptrdiff_t)hz_clamp((int32_t)row + y - 1, 0, ice->side - 1) * ice->side;
        float along_m[4];
        for (int32_t x = 0; x < 4; x++)
            along_m[x] = line_m[hz_clamp((int32_t)column + x - 1, 0, ice->side - 1)];
        rows_m[y] = spline(along_m, column - floorf(column));
    }
    return spline(rows_m, row - floorf(row));
}

// Rivers that are found on a grid run straight along it, so the whole is bent.
static float bent_m(uint64_t seed, float along_m, float across_m) {
    const float free_share = ease(fminf(along_m, LAKE_EXTENT_M - along_m) / 900);
    return along_m + 230 * free_share * noise(seed, along_m / 2600, across_m / 2000, 3);
}

static bool grind_row(void *context, int32_t row, int32_t worker, hz_error *error) {
    (void)worker, (void)error;
    const glacier *ice = context;
    const float cell_m = LAKE_EXTENT_M / (float)(ice->side - 1);
    for (int32_t column = 0; column < ice->side; column++) {
        const float x_m = (float)column * cell_m;
        const float z_m = (float)row * cell_m;
        const float above_m = eroded_at_m(ice, bent_m(ice->seed + 3, x_m, z_m) / cell_m,
                                          bent_m(ice->seed + 4, z_m, x_m) / cell_m) -
                              LAKE_LEVEL_M;
        const float crags = 0.38F - fabsf(noise(ice->seed + 2, x_m / 620, z_m / 620, 3)) -
                            0.42F * fabsf(noise(ice->seed + 5, x_m / 170, z_m / 170, 2));
        ice->heights_m[(ptrdiff_t)row * ice->side + column] =
            LAKE_LEVEL_M + above_m - 55 * tanhf(above_m / 90) +
            60 * ease((above_m - 150) / 1000) * crags;
    }
    return true;
}

hz_heightmap *lake_generate(int32_t side, uint64_t seed, hz_error *error) {
    float *eroded_m =
        erode_landscape(&(landscape){seed, LAKE_EXTENT_M, trough_m, rock_at}, side, error);
    glacier ice = {seed, side, eroded_m,
                   eroded_m ? allocate((size_t)side * (size_t)side, sizeof(float), error) : NULL};
    const bool ok = ice.heights_m && hz_run_jobs(&(hz_hooks){0}, grind_row, &ice, side, error);
    free(eroded_m);
    if (ok)
        return relief_adopt(ice.heights_m, side, (double)LAKE_EXTENT_M / (side - 1), LAKE_FLOOR_M,
                            LAKE_STEP_M, error);
    free(ice.heights_m);
    return NULL;
}
