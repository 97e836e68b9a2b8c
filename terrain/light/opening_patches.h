// The openings of an edited land, summed again a batch of blocks at a time. A batch has its own
// copy of all that it needs, so a worker can sum it while the land changes. No GL.
#ifndef HZ_OPENING_PATCHES_H
#define HZ_OPENING_PATCHES_H

#include "terrain/edit/changes.h"

// A block's heights, with a vertex to each side.
enum { HZ_PATCH_SIDE = HZ_EDIT_SIDE + 2 };

typedef struct hz_opening_patch {
    hz_rect rect;
    float heights_m[HZ_PATCH_SIDE * HZ_PATCH_SIDE];
} hz_opening_patch;

// Zeroed holds nothing.
typedef struct hz_opening_batch {
    hz_opening_patch *patches; // owns the rest
    uint8_t *codes;
    uint32_t *summed; // for each block of the land, the revision that was last taken, or 0
    int32_t count, room, directions;
    int32_t next_block; // so that every block gets its turn
    int32_t unsummed;   // blocks that were never taken
    uint32_t revision;  // of the land's, when last no block was waiting
} hz_opening_batch;

bool hz_opening_batch_init(hz_opening_batch *batch, const hz_changes *changes,
                           const hz_allocator *allocator, hz_error *error);
void hz_opening_batch_release(hz_opening_batch *batch, const hz_allocator *allocator);

// Takes the next blocks that have changed, which may be none.
void hz_opening_batch_fill(hz_opening_batch *batch, const hz_land *land);

#endif
