// A land as it was at one moment, for a worker to read while the land itself is edited.
#ifndef HZ_STILL_H
#define HZ_STILL_H

#include "terrain/edit/changes.h"

// Zeroed holds nothing. Of `land`, only the heights, the map and the sizes are a worker's to read.
typedef struct hz_still {
    hz_land land;
    hz_heightmap heightmap;
    float *heights_m; // none until the land has an editor
    uint32_t revision;
} hz_still;

// Copies what has changed since the last time. No worker may be reading it.
bool hz_still_take(hz_still *still, const hz_land *land, const hz_allocator *allocator,
                   hz_error *error);
void hz_still_release(hz_still *still, const hz_allocator *allocator);

#endif
