// Compiles every kernel for the including file's instruction set, as KERNEL_TABLE.
#include "bake/simd/wide.h"

#include "bake/simd/angle_kernels.h"
#include "bake/simd/block_kernel.h"
#include "bake/simd/height_kernels.h"
#include "bake/simd/sky_kernels.h"
#include "bake/simd/thinning_kernel.h"

static void transpose(float *to, ptrdiff_t to_stride, const float *from, ptrdiff_t from_stride) {
    wide_transpose(to, to_stride, from, from_stride, NULL);
}

const hz_kernels KERNEL_TABLE = {
    .name = KERNEL_NAME,
    .sweep_block = sweep_block,
    .thin_hull = thin_hull,
    .transpose = transpose,
    .gradients = gradients,
    .sky_terms = sky_terms,
    .to_codes = to_codes,
    .to_degrees = to_degrees,
    .widen_range = widen_range,
    .rescale = rescale,
};
