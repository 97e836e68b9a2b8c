// Whole passes over heights, which would otherwise cost more than reading them.
#ifndef HZ_HEIGHT_KERNELS_H
#define HZ_HEIGHT_KERNELS_H

#include "bake/simd/wide.h"

static void widen_range(hz_range *range, const float *values, size_t count) {
    wide lowest = wide_splat(range->lowest);
    wide highest = wide_splat(range->highest);
    size_t done = 0;
    for (; done + HZ_LANES <= count; done += HZ_LANES) {
        lowest = wide_min(wide_load(values + done), lowest);
        highest = wide_max(wide_load(values + done), highest);
    }
    float lanes[2][HZ_LANES];
    wide_store(lanes[0], lowest);
    wide_store(lanes[1], highest);
    for (int32_t lane = 0; lane < HZ_LANES; lane++)
        *range = hz_range_joined(*range, (hz_range){lanes[0][lane], lanes[1][lane]});
    for (; done < count; done++)
        *range = hz_range_joined(*range, (hz_range){values[done], values[done]});
}

static void rescale(float *values, size_t count, double base, double step) {
    const float factor = (float)step;
    if (base == 0 && factor == step) { // the same bits
        for (size_t i = 0; i < count; i++)
            values[i] = values[i] * factor + 0.0F;
    } else {
        for (size_t i = 0; i < count; i++)
            values[i] = (float)(base + values[i] * step);
    }
}

#endif
