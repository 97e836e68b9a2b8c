// The two ways in which an editor bakes a land again, and hands it the blocks that came out
// differently. A bake runs to its end even if the land changes meanwhile, so strokes that never
// stop still show.
#ifndef HZ_REBAKE_H
#define HZ_REBAKE_H

#include "terrain/edit/resweep.h"
#include "terrain/edit/still.h"
#include "terrain/support/errand.h"

// What one update hands over at most: a millisecond or two of copying.
enum { HZ_HANDED_BYTES = 8 << 20 };

static inline int32_t hz_handed_blocks(const hz_changes *changes) {
    return hz_min((int32_t)(HZ_HANDED_BYTES / hz_record_bytes(changes)), changes->block_count);
}

// Zeroed is idle.
typedef struct hz_cpu_rebake {
    hz_land *land;
    hz_still still;
    hz_errand errand;
    hz_map *map;     // while its blocks are being handed over
    bool *differs;   // for each block
    uint8_t *record; // room for one
    int32_t next_block;
} hz_cpu_rebake;

// Release each either way. With `settles`, an update returns only when the land has caught up.
bool hz_cpu_rebake_init(hz_cpu_rebake *rebake, hz_land *land, hz_error *error);
bool hz_cpu_rebake_update(hz_cpu_rebake *rebake, bool settles, hz_error *error);
void hz_cpu_rebake_release(hz_cpu_rebake *rebake);

// The GPU keeps the records that it last handed over, and sends back only those that differ.
typedef struct hz_gpu_rebake {
    hz_land *land;
    hz_resweep resweep;
    GLuint keeper, gatherer;
    hz_storage records, marks, gathered;
} hz_gpu_rebake;

// Whether the records fit one of the context's buffers.
bool hz_gpu_rebake_fits(const hz_context *context, const hz_changes *changes);

// These two run inside the state guard.
bool hz_gpu_rebake_init(hz_gpu_rebake *rebake, hz_land *land, hz_context *context, hz_error *error);
bool hz_gpu_rebake_update(hz_gpu_rebake *rebake, bool settles, hz_error *error);
void hz_gpu_rebake_release(hz_gpu_rebake *rebake);

#endif
