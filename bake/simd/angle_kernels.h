// From the tangent of a horizon to the forms in which it is stored.
#ifndef HZ_ANGLE_KERNELS_H
#define HZ_ANGLE_KERNELS_H

#include "bake/simd/wide.h"

// The second is a fit of the same kind, good to 4e-8 radians.
static const float rough_atan[] = {HZ_ROUGH_ATAN};
static const float fine_atan[] = {0.999999336F, -0.333298606F,  0.199465638F,  -0.139086195F,
                                  0.0964217F,   -0.0559119318F, 0.0218626696F, -0.00405448366F};

// Takes an even number of coefficients in pairs, which halves the chain of dependent steps.
HZ_INLINE wide polynomial(wide x, const float *coefficients, int32_t count) {
    const wide square = wide_mul(x, x);
    wide sum = wide_offset(wide_scale(x, coefficients[count - 1]), coefficients[count - 2]);
    HZ_UNROLL
    for (int32_t i = count - 4; i >= 0; i -= 2)
        sum = wide_add(wide_mul(sum, square),
                       wide_offset(wide_scale(x, coefficients[i + 1]), coefficients[i]));
    return sum;
}

static void to_codes(uint8_t *codes, const float *tangents, int32_t count) {
    for (int32_t i = 0; i < count; i += HZ_LANES) {
        const wide tangent = wide_max(wide_load(tangents + i), wide_splat(0));
        const wide share = wide_div(tangent, wide_offset(tangent, (float)HZ_CODE_TANGENT));
        wide_store_bytes(codes + i, wide_scale(share, 255));
    }
}

static void to_degrees(float *degrees, const float *tangents, int32_t count) {
    const wide zero = wide_splat(0);
    const wide one = wide_splat(1);
    for (int32_t i = 0; i < count; i += HZ_LANES) {
        const wide tangent = wide_load(tangents + i);
        // Never -0: processors differ in which of two zeroes is the larger.
        const wide size = wide_if_less(zero, tangent, tangent, wide_sub(zero, tangent));
        const wide folded = wide_if_less(one, size, wide_div(one, size), size);
        wide angle = wide_scale(
            wide_mul(folded, polynomial(wide_mul(folded, folded), fine_atan, HZ_COUNT(fine_atan))),
            (float)(1 / HZ_RAD_PER_DEG));
        angle = wide_if_less(one, size, wide_sub(wide_splat(90), angle), angle);
        angle = wide_if_less(tangent, zero, wide_sub(zero, angle), angle);
        // One NaN for every void: processors differ in the sign that they give to theirs.
        wide_store(degrees + i, wide_if_less(angle, wide_splat(91), angle, wide_splat(NAN)));
    }
}

#endif
