// Bed, banks and meadows are a function of the distance from the river. The hills take their ridges
// from a small mountain range. Positions are from the map's middle.
#include "tools/common/ground/river.h"

#include "tools/common/ground/relief.h"
#include "tools/common/noise.h"

// The valley bends east, around the volcano.
static float valley_x_m(float z_m) {
    return 1050 * ease((450 - z_m) / 1700);
}

static float river_x_m(float z_m) {
    return valley_x_m(z_m) + 46 * sinf(z_m / 68) + 30 * sinf(z_m / 157 + 1);
}

static float volcano_m(uint64_t seed, float x_m, float z_m) {
    const float east_m = x_m + 170;
    const float south_m = z_m + 720;
    const float radius_m = hypotf(east_m, south_m) + 1e-3F;
    const float crater_m = 48;
    const float flank_m = 720 * expf(-fabsf(radius_m - crater_m) / 430) - 75;
    if (flank_m <= 0)
        return 0;
    const float swirl = 1 + radius_m / 2500;
    const float gullies = fabsf(
        noise(seed + 9, 2.1F * swirl * east_m / radius_m, 2.1F * swirl * south_m / radius_m, 3));
    return flank_m * flank_m / (flank_m + 40) +
           26 * gullies * ease(flank_m / 260) * ease(radius_m / 190);
}

static float height_m(const relief *range, float x_m, float z_m) {
    const uint64_t seed = range->seed;
    const float bend = (river_x_m(z_m + 1) - river_x_m(z_m - 1)) / 2;
    const float ashore_m = fabsf(x_m - river_x_m(z_m)) / hypotf(1, bend) -
                           (15 + 4 * noise(seed + 4, x_m / 90, z_m / 90, 2));
    if (ashore_m < 0)
        return 2.6F * expm1f(ashore_m / 8);
    const float bank_m = -1.7F * expm1f(-ashore_m / 5);
    const float knolls_m = 7 * ease(ashore_m / 90) * (1 + noise(seed + 5, x_m / 210, z_m / 210, 2));
    const float aside_m =
        fabsf(x_m - valley_x_m(z_m)) + 90 * noise(seed + 6, x_m / 600, z_m / 600, 1);
    // The range is folded, to lie on both sides of the valley and all along it.
    const float ridges = relief_at(range, hypotf(x_m, 90) / 1900 - 0.42F,
                                   0.42F - hypotf(z_m - 250 + 0.25F * x_m, 90) / 2300);
    const float hills_m = 330 * ridges * ease((aside_m - 100) / 420);
    return bank_m + knolls_m +
           ease(ashore_m / 120) * hypotf(hills_m * ease(hypotf(x_m + 170, z_m + 720) / 900 - 0.4F),
                                         volcano_m(seed, x_m, z_m));
}

hz_heightmap *river_generate(int32_t side, uint64_t seed, hz_error *error) {
    return relief_sculpt(&(sculpture){height_m, RIVER_EXTENT_M, RIVER_FLOOR_M, RIVER_STEP_M}, side,
                         seed, error);
}
