// Bounds a hull, and with it the memory of a sweep, on ground that is convex for 500 vertices.
//
// Every second point is a candidate. Without it, the skyline is lower by its height over the chord
// of its neighbours, and no viewer to come is nearer to it than the present row. That gives the
// most that any angle can change. Points that lie close on a smooth curve cost next to nothing, and
// corners cost most, so corners stay. A hull of n points is within 1 / n^2 radians or so of the
// whole. The cost is constant for each point that was pushed.
#ifndef HZ_THINNING_KERNEL_H
#define HZ_THINNING_KERNEL_H

#include "bake/simd/wide.h"

enum { CANDIDATE_BITS = 0xAAAA };

// What would follow from taking each point away. Both arrays start with the point before the first.
typedef struct removals {
    float errors_rad[1 + HZ_FULL_CAPACITY];
    float chord_slopes[1 + HZ_FULL_CAPACITY];
} removals;

HZ_INLINE void weigh_removals(removals *restrict all, const int32_t *rows_negated,
                              const float *slopes, int32_t depth, const hz_block *block) {
    const int32_t row = block->band->first_row;
    const float rows_per_metre = block->plan->rows_per_metre;
    const float tilt = 2 * block->plan->drop_m * (float)row;
    for (int32_t i = 1; i < depth - 1; i++) {
        const float before = (float)(rows_negated[i - 1] - rows_negated[i]);
        const float after = (float)(rows_negated[i] - rows_negated[i + 1]);
        const float turn = (slopes[i + 1] - slopes[i]) * (after / (before + after));
        const float tangent = (slopes[i] - tilt) * rows_per_metre;
        const float distance = (float)(row + rows_negated[i]);
        const float chord = slopes[i] + turn;
        const float error_rad =
            turn * before * rows_per_metre / (distance * (1 + tangent * tangent));
        all->chord_slopes[1 + i] = chord < slopes[i + 1] ? chord : slopes[i + 1];
        all->errors_rad[1 + i] = i & 1 ? error_rad : INFINITY;
    }
    for (int32_t i = 0; i < 2; i++)
        all->errors_rad[i] = all->chord_slopes[i] = INFINITY;
    for (int32_t i = depth; i <= hz_round_up(depth, HZ_LANES); i++)
        all->errors_rad[i] = all->chord_slopes[i] = INFINITY;
}

HZ_INLINE uint32_t staying_bits(const removals *all, int32_t first, float allowed_rad) {
    return wide_less_bits(wide_splat(allowed_rad), wide_load(all->errors_rad + 1 + first));
}

// At least half of the candidates go.
HZ_INLINE float allowed_error_rad(const removals *all, int32_t depth) {
    float allowed_rad = 5e-6F; // harmless
    for (int32_t doublings = 0; doublings < 128; doublings++) {
        int32_t going = 0;
        for (int32_t first = 0; first < depth; first += HZ_LANES)
            going += hz_count_bits(~staying_bits(all, first, allowed_rad) & CANDIDATE_BITS);
        if (going >= depth / 4)
            break;
        allowed_rad *= 2;
    }
    return allowed_rad;
}

static void thin_hull(const hz_block *block, int32_t line) {
    hz_hulls *hulls = block->hulls;
    const int32_t bottom = line * hulls->capacity + HZ_LANES;
    const int32_t depth = hulls->top[line] - bottom;
    int32_t *rows_negated = hulls->rows_negated + bottom;
    float *heights_m = hulls->heights_m + bottom;
    float *slopes = hulls->slopes + bottom;
    hz_prefetch(heights_m, (size_t)depth * sizeof *heights_m);
    removals all;
    weigh_removals(&all, rows_negated, slopes, depth, block);
    const float allowed_rad = allowed_error_rad(&all, depth);

    int32_t kept = 0;
    for (int32_t first = 0; first < depth; first += HZ_LANES) {
        const uint32_t bits =
            staying_bits(&all, first, allowed_rad) & ((1U << hz_min(depth - first, HZ_LANES)) - 1);
        const wide back_slopes =
            wide_if_less(wide_splat(allowed_rad), wide_load(all.errors_rad + first),
                         wide_load(slopes + first), wide_load(all.chord_slopes + first));
        wide_compress(rows_negated + kept, wide_load(rows_negated + first), bits);
        wide_compress(heights_m + kept, wide_load(heights_m + first), bits);
        wide_compress(slopes + kept, back_slopes, bits);
        kept += hz_count_bits(bits);
    }
    hulls->top[line] = bottom + kept;
}

#endif
