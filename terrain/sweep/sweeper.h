// The inside of a sweeper.
#ifndef HZ_SWEEPER_INSIDE_H
#define HZ_SWEEPER_INSIDE_H

#include "hz_sweeper.h"
#include "terrain/sweep/gear.h"

typedef struct hz_gpu_sweeper {
    hz_sweeper shown;
    hz_gear gear;
    hz_storage returns[2]; // the GPU fills one while a sink takes the other
} hz_gpu_sweeper;

static inline hz_gpu_sweeper *hz_sweeper_inside(hz_sweeper *sweeper) {
    return (hz_gpu_sweeper *)sweeper;
}

#endif
