// Bounds a hull, and with it the memory of a sweep, on ground that is convex for 500 vertices.
//
// Every second point is a candidate. Without it, the skyline is lower by its height over the chord
// of its neighbours, and no viewer to come is nearer to it than the present row. That gives the
// most that any angle can change. Points that lie close on a smooth curve cost next to nothing, and
// corners cost most, so corners stay. A hull of n points is within 1 / n^2 radians or so of the
// whole. The cost is constant for each point that was pushed.
#include "bake/sweep/thinning.h"

#include "bake/core/support.h"
#include "bake/sweep/hulls.h"

static const float harmless_rad = 5e-6F;

typedef struct candidates {
    int32_t count;
    float errors_rad[HZ_FULL_CAPACITY / 2];
    float chord_slopes[HZ_FULL_CAPACITY / 2];
} candidates;

static void weigh(candidates *restrict all, const int32_t *rows_negated, const float *slopes,
                  const hz_block *block) {
    const int32_t row = block->band->first_row;
    const float rows_per_metre = block->plan->rows_per_metre;
    const float tilt = 2 * block->plan->drop_m * (float)row;
    for (ptrdiff_t n = 0; n < all->count; n++) {
        const ptrdiff_t i = 2 * n + 1;
        const float before = (float)(rows_negated[i - 1] - rows_negated[i]);
        const float after = (float)(rows_negated[i] - rows_negated[i + 1]);
        const float turn = (slopes[i + 1] - slopes[i]) * (after / (before + after));
        const float tangent = (slopes[i] - tilt) * rows_per_metre;
        const float distance = (float)(row + rows_negated[i]);
        const float chord = slopes[i] + turn;
        all->chord_slopes[n] = chord < slopes[i + 1] ? chord : slopes[i + 1];
        all->errors_rad[n] = turn * before * rows_per_metre / (distance * (1 + tangent * tangent));
    }
}

static int32_t count_above(const candidates *all, float error_rad) {
    int32_t count = 0;
    for (int32_t n = 0; n < all->count; n++)
        count += all->errors_rad[n] > error_rad;
    return count;
}

void hz_thin_hull(const hz_block *block, int32_t line) {
    hz_hulls *hulls = block->hulls;
    const int32_t bottom = line * hulls->capacity + HZ_LANES;
    const int32_t depth = hulls->top[line] - bottom;
    int32_t *rows_negated = hulls->rows_negated + bottom;
    float *heights_m = hulls->heights_m + bottom;
    float *slopes = hulls->slopes + bottom;

    candidates all;
    all.count = (depth - 1) / 2;
    weigh(&all, rows_negated, slopes, block);
    float allowed_rad = harmless_rad;
    while (count_above(&all, allowed_rad) > all.count / 2)
        allowed_rad *= 2;

    // Without a branch: a point that goes is written over by the next.
    ptrdiff_t kept = 1;
    for (ptrdiff_t n = 0; n < all.count; n++) {
        const ptrdiff_t i = 2 * n + 1;
        const bool stays = all.errors_rad[n] > allowed_rad;
        const float next_slopes[] = {all.chord_slopes[n], slopes[i + 1]};
        rows_negated[kept] = rows_negated[i];
        heights_m[kept] = heights_m[i];
        slopes[kept] = slopes[i];
        kept += stays;
        rows_negated[kept] = rows_negated[i + 1];
        heights_m[kept] = heights_m[i + 1];
        slopes[kept++] = next_slopes[stays];
    }
    if (depth % 2 == 0) {
        rows_negated[kept] = rows_negated[depth - 1];
        heights_m[kept] = heights_m[depth - 1];
        slopes[kept++] = slopes[depth - 1];
    }
    hulls->top[line] = bottom + (int32_t)kept;
}
