#include "terrain/light/opening_patches.h"

// A millisecond of copying, and some tens of summing.
enum { BATCH_BYTES = 6 << 20 };

bool hz_opening_batch_init(hz_opening_batch *batch, const hz_changes *changes,
                           const hz_allocator *allocator, hz_error *error) {
    const size_t code_bytes = (size_t)changes->light_directions * HZ_EDIT_AREA;
    const size_t each_bytes = sizeof(hz_opening_patch) + code_bytes;
    const size_t summed_bytes = (size_t)changes->block_count * sizeof(uint32_t);
    const int32_t room = hz_min((int32_t)(BATCH_BYTES / each_bytes), changes->block_count);
    hz_opening_patch *patches =
        hz_allocate(allocator, (size_t)room * each_bytes + summed_bytes, 1, error);
    if (!patches)
        return false;
    *batch = (hz_opening_batch){.patches = patches,
                                .summed = memset(patches + room, 0, summed_bytes),
                                .codes = (uint8_t *)(patches + room) + summed_bytes,
                                .room = room,
                                .directions = changes->light_directions,
                                .unsummed = changes->block_count};
    return true;
}

void hz_opening_batch_release(hz_opening_batch *batch, const hz_allocator *allocator) {
    hz_release(allocator, batch->patches);
    *batch = (hz_opening_batch){0};
}

static void take(hz_opening_batch *batch, const hz_land *land, int32_t block) {
    const size_t code_bytes = (size_t)batch->directions * HZ_EDIT_AREA;
    hz_opening_patch *patch = &batch->patches[batch->count];
    patch->rect = hz_block_rect(land->changes, block);
    for (int32_t row = 0; row < HZ_PATCH_SIDE; row++)
        hz_ground_read_row(&land->ground, patch->rect.column - 1, patch->rect.row - 1 + row,
                           HZ_PATCH_SIDE, patch->heights_m + (ptrdiff_t)row * HZ_PATCH_SIDE);
    memcpy(batch->codes + (size_t)batch->count++ * code_bytes, hz_block_codes(land->changes, block),
           code_bytes);
    batch->unsummed -= !batch->summed[block];
    batch->summed[block] = land->changes->lights.latest;
}

void hz_opening_batch_fill(hz_opening_batch *batch, const hz_land *land) {
    const hz_changes *changes = land->changes;
    batch->count = 0;
    if (batch->revision == changes->lights.latest)
        return;
    for (int32_t i = 0; i < changes->block_count; i++) {
        const int32_t block = batch->next_block;
        if (!batch->summed[block] || changes->lights.blocks[block] > batch->summed[block]) {
            if (batch->count == batch->room)
                return;
            take(batch, land, block);
        }
        batch->next_block = (block + 1) % changes->block_count;
    }
    batch->revision = changes->lights.latest;
}
