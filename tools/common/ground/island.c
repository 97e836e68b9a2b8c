// Beach and sea bed are a function of the distance from the shore. The hill takes its ridges and
// gullies from a small mountain range.
#include "tools/common/ground/island.h"

#include "tools/common/ground/relief.h"
#include "tools/common/noise.h"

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

static float height_m(const relief *range, float x_m, float z_m) {
    const uint64_t seed = range->seed;
    const float shore_m = inland_m(seed, x_m, z_m);
    if (shore_m < 0) {
        const float offshore = ease((hypotf(x_m, z_m) - 450) / 120);
        return mix(0.05F * shore_m, ISLAND_FLOOR_M,
                   fmaxf(offshore, ease(-shore_m / 260)) * ease(-shore_m / 30));
    }
    const float beach_m = 2.6F * (1 - expf(-shore_m / 30)) + 0.012F * shore_m;
    const float dunes_m = 0.7F * ease(shore_m / 45) * noise(seed + 3, x_m / 34, z_m / 34, 3);
    const float from_peak = hypotf(x_m + 110, z_m + 40) / 190;
    const float ridges = relief_at(range, x_m / range_extent_m, z_m / range_extent_m);
    const float hill_m = ease((shore_m - 35) / 190) *
                         (ridges * 85 + expf(-from_peak * from_peak) * (35 + 75 * ridges));
    return beach_m + dunes_m + hill_m;
}

hz_heightmap *island_generate(int32_t side, uint64_t seed, hz_error *error) {
    return relief_sculpt(&(sculpture){height_m, ISLAND_EXTENT_M, ISLAND_FLOOR_M, ISLAND_STEP_M},
                         side, seed, error);
}
