// Sky visibility, summed from the pieces of a sweep. The sums are integers, so the order of the
// directions cannot matter.
#ifndef HZ_SWEEP_SKY_H
#define HZ_SWEEP_SKY_H

#include "bake/map/tiles.h"
#include "bake/sweep/sweep.h"

// Moves a window on the region's sums to a strip. The first pass overwrites them.
static inline bool hz_sky_begin_strip(hz_window *sums, const hz_pass *pass, hz_rect rect,
                                      hz_error *error) {
    return hz_window_move(sums, rect, pass->is_first ? HZ_WRITE : HZ_UPDATE, error);
}

void hz_sky_add(const hz_sweep *sweep, const hz_pass *pass, const hz_piece *piece,
                const hz_window *sums);

static inline float hz_sky_from_sum(uint32_t sum, int32_t directions) {
    const float visibility = (float)sum / ((float)HZ_SKY_ONE * (float)directions);
    return visibility < 1 ? visibility : 1;
}

// As a map holds it.
static inline uint16_t hz_sky_stored(uint32_t sum, int32_t directions) {
    const float level = hz_sky_from_sum(sum, directions) * ((1 << HZ_SKY_BITS) - 1);
    return hz_sky_from_level((uint32_t)(int32_t)(level + 0.5F));
}

#endif
