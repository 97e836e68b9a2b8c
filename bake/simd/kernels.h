// The baker's inner loops, compiled once for each instruction set and chosen at run time.
#ifndef HZ_KERNELS_H
#define HZ_KERNELS_H

#include <math.h>

#include "bake/core/support.h"
#include "bake/heightmap/range.h"
#include "bake/sweep/block.h"
#include "hz_bake.h"

// A sky term of 1, as an integer. 360 terms, each under 2, still fit 32 bits.
enum { HZ_SKY_ONE = 1 << 20 };

// A minimax fit of atan on [-1, 1] in odd powers, good to 8e-5 radians.
#define HZ_ROUGH_ATAN 0.99921383F, -0.321175146F, 0.146264889F, -0.0389867961F

// A unit vector along the ground.
typedef struct hz_heading {
    float east, south;
} hz_heading;

// Each `count` is rounded up to HZ_LANES, so every array needs room for that.
typedef struct hz_kernels {
    const char *name;

    // Sweeps one band of one group of lines. See block_kernel.h.
    void (*sweep_block)(const hz_block *block);

    // Takes a quarter to a half of the points off one line's full hull, before the block's band.
    void (*thin_hull)(const hz_block *block, int32_t line);

    // 16 x 16 floats. Strides count floats.
    void (*transpose)(float *to, ptrdiff_t to_stride, const float *from, ptrdiff_t from_stride);

    // Rise over run toward the neighbour `step` floats on, which is 1 / per_metre away. The
    // difference is central, one-sided beside a void, and zero between two.
    void (*gradients)(float *gradient, const float *heights_m, ptrdiff_t step, float per_metre,
                      int32_t count);

    // Adds each direction's share of sky visibility to `sums`, in units of 1 / HZ_SKY_ONE.
    void (*sky_terms)(uint32_t *sums, const float *gradient_east, const float *gradient_south,
                      const float *const *tangents, const hz_heading *headings, int32_t directions,
                      int32_t count);

    void (*to_codes)(uint8_t *codes, const float *tangents, int32_t count);
    void (*to_degrees)(float *degrees, const float *tangents, int32_t count);

    // These two take any count as it is, and pass over NaN.
    void (*widen_range)(hz_range *range, const float *values, size_t count);
    void (*rescale)(float *values, size_t count, double base, double step);
} hz_kernels;

extern const hz_kernels hz_kernels_portable, hz_kernels_sse2, hz_kernels_avx2, hz_kernels_avx512,
    hz_kernels_neon;

// NULL when this processor does not run the set.
const hz_kernels *hz_kernels_for(hz_instruction_set set);

#endif
