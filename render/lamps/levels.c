// Sannikov's radiance cascades: from one level to the next, probes are twice as far apart, and have
// four times the rays and four times the interval. Hard ends to the intervals would draw rings
// about every emitter, so neighbouring levels overlap along a ramp, and the lower one takes exactly
// what the blurred upper one leaves.
#include "render/lamps/levels.h"

#include <math.h>

#include "bake/core/support.h"

typedef struct tuning {
    // In the lowest level's spacings. The first blob is about as wide as the gap between two rays.
    double first_interval, first_blob, blob_growth;
    // In blob radii: how far apart samples may be, along a ray and across, before light ripples.
    double stride, widest_gap;
    // A ramp's half width over its distance. Higher ones span more probes, so they can be steeper.
    double first_ramp, ramp_growth;
} tuning;

// The plane's first blobs are wide enough for two directions to share a ray.
static const tuning in_the_plane = {3.0, 2.4, 1.45, 0.85, 1.4, 0.55, 0.5};
static const tuning at_heights = {3.2, 2.0, 1.6, 0.9, 1.3, 0.5, 0.65};

static hz_ramp rise_of(const tuning *tuned, int32_t level, int32_t spacing) {
    const double middle = tuned->first_interval * spacing * (pow(4, level) - 1) / 3;
    return (hz_ramp){middle, middle * tuned->first_ramp * pow(tuned->ramp_growth, level - 1)};
}

static hz_level plan_level(const tuning *tuned, int32_t index, int32_t width, int32_t height,
                           int32_t lowest_spacing) {
    const int32_t spacing = lowest_spacing << index;
    hz_level level = {spacing,
                      hz_divide_up(width, spacing),
                      hz_divide_up(height, spacing),
                      .directions = HZ_LOWEST_RAYS << 2 * index,
                      .rays = HZ_LOWEST_RAYS << 2 * index,
                      .tiles = index ? 2 << index : 1,
                      .rise = {-2, 1},
                      .fall = {1e9, 1e8},
                      .stride = 1};
    if (!index)
        return level;
    level.rise = rise_of(tuned, index, lowest_spacing);
    level.start = level.rise.middle - level.rise.half_width;
    level.blob_radius = tuned->first_blob * lowest_spacing * pow(tuned->blob_growth, index - 1);
    level.stride = tuned->stride * level.blob_radius;
    // Of the blob, of its filtering, and of each interpolation on the way down.
    const double lowest2 = (double)lowest_spacing * lowest_spacing;
    level.variance = level.blob_radius * level.blob_radius / 8 + lowest2 / 6 +
                     ((double)spacing * spacing - lowest2) / 4;
    return level;
}

hz_levels hz_levels_plan(int32_t width, int32_t height, bool has_heights,
                         const hz_glow_settings *settings) {
    const tuning *tuned = has_heights ? &at_heights : &in_the_plane;
    hz_levels levels = {.reach = fmin(settings->reach, hypot(width, height) / 0.75)};
    const double furthest = fmin(settings->reach, hypot(width, height));
    do {
        levels.at[levels.count] =
            plan_level(tuned, levels.count, width, height, settings->probe_spacing);
        levels.count++;
    } while (levels.count < 2 ||
             (levels.count < HZ_MOST_LEVELS &&
              rise_of(tuned, levels.count, settings->probe_spacing).middle < furthest));
    for (int32_t i = 1; i + 1 < levels.count; i++) {
        // A ramp's slope has a variance of a fifth of its half width squared. Blurring a ring of
        // light that falls off outward also moves its edge.
        hz_level *level = &levels.at[i];
        const hz_ramp next = level[1].rise;
        const double blur = level[1].variance - level->variance;
        level->fall = (hz_ramp){next.middle + blur / next.middle,
                                sqrt(next.half_width * next.half_width + 5 * blur)};
        level->end = level->fall.middle + level->fall.half_width;
    }
    levels.at[levels.count - 1].end = furthest;
    for (int32_t i = 1; i < levels.count; i++) {
        hz_level *level = &levels.at[i];
        const double circle = 2 * HZ_PI * fmin(level->fall.middle, furthest);
        while (4 * level->rays > level->directions &&
               2 * circle / level->rays <= tuned->widest_gap * level->blob_radius)
            level->rays /= 2;
    }
    return levels;
}
