// The kernels in plain C.
#include "bake/simd/kernels.h"

typedef float native;
#define NATIVE_LANES 1
#define native_splat(value) (value)
#define native_add(a, b) ((a) + (b))
#define native_sub(a, b) ((a) - (b))
#define native_mul(a, b) ((a) * (b))
#define native_div(a, b) ((a) / (b))
#define native_sqrt sqrtf
#define native_max(a, b) ((a) > (b) ? (a) : (b))
#define native_min(a, b) ((a) < (b) ? (a) : (b))
#define native_less_bits(a, b) ((uint32_t)((a) < (b)))
#define native_if_less(a, b, yes, no) ((a) < (b) ? (yes) : (no))

// Through memcpy, because the memory may hold int32.
HZ_INLINE native native_load(const void *from) {
    native value;
    memcpy(&value, from, sizeof value);
    return value;
}

HZ_INLINE void native_store(void *to, native value) {
    memcpy(to, &value, sizeof value);
}

HZ_INLINE native native_round(native a) {
    const int32_t whole = (int32_t)lrintf(a);
    return native_load(&whole);
}

HZ_INLINE void native_store_bytes(uint8_t *to, const native parts[HZ_LANES]) {
    int32_t whole[HZ_LANES];
    memcpy(whole, parts, sizeof whole);
    for (int32_t lane = 0; lane < HZ_LANES; lane++)
        to[lane] = (uint8_t)whole[lane];
}

#include "bake/simd/wide.h"

// With sixteen lanes unrolled already, unrolling the loops around them takes half a minute to
// compile.
#undef HZ_UNROLL
#define HZ_UNROLL HZ_KEEP_LOOP

#define KERNEL_TABLE hz_kernels_portable
#define KERNEL_NAME "portable C"
#include "bake/simd/kernel_table.h"
