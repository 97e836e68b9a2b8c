// Sky visibility, summed from the pieces of a sweep. The sums are integers, so the order of the
// directions cannot matter.
#ifndef HZ_SKY_H
#define HZ_SKY_H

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

#endif
