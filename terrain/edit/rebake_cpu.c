#include "bake/map/map.h"
#include "terrain/edit/rebake.h"

_Static_assert(HZ_TILE_SIDE % HZ_EDIT_SIDE == 0, "a block lies in one tile");

bool hz_cpu_rebake_init(hz_cpu_rebake *rebake, hz_land *land, hz_error *error) {
    const hz_allocator *allocator = &land->hooks.allocator;
    rebake->land = land;
    rebake->differs =
        hz_allocate(allocator, (size_t)land->changes->block_count, sizeof(bool), error);
    rebake->record = hz_allocate(allocator, hz_record_bytes(land->changes), 1, error);
    return rebake->differs && rebake->record &&
           hz_still_take(&rebake->still, land, allocator, error);
}

// The map may be in the errand's memory, which only a running errand shares.
static void give_up(hz_cpu_rebake *rebake) {
    hz_errand_cancel(&rebake->errand);
    hz_map_destroy(rebake->map);
    rebake->map = NULL;
}

void hz_cpu_rebake_release(hz_cpu_rebake *rebake) {
    if (!rebake->land)
        return;
    const hz_allocator *allocator = &rebake->land->hooks.allocator;
    give_up(rebake);
    hz_errand_release(&rebake->errand);
    hz_still_release(&rebake->still, allocator);
    hz_release(allocator, rebake->differs);
    hz_release(allocator, rebake->record);
}

static const uint8_t *record_of(const hz_cpu_rebake *rebake, int32_t block) {
    const hz_changes *changes = rebake->still.land.changes;
    const hz_rect rect = hz_block_rect(changes, block);
    const hz_rect square = {rect.column, rect.row, HZ_EDIT_SIDE, HZ_EDIT_SIDE};
    const int32_t tile = hz_nth_tile(&changes->grid, hz_tiles_over(rect), 0);
    const hz_rect tile_rect = hz_tile_rect(&changes->grid, tile);
    const int32_t step = hz_light_step(rebake->map->info.directions);
    uint8_t *record = rebake->record;
    if (hz_rect_area(rect) < HZ_EDIT_AREA)
        memset(record, 0, hz_record_bytes(changes));
    const uint16_t *sky = hz_map_tile_memory(rebake->map, (hz_tile_id){HZ_LAYER_SKY, tile});
    sky += hz_rect_offset(tile_rect, rect);
    for (ptrdiff_t row = 0; row < rect.rows; row++)
        for (ptrdiff_t i = 0; i < rect.columns; i++)
            record[row * HZ_EDIT_SIDE + i] = hz_sky_byte(sky[row * tile_rect.columns + i]);
    for (int32_t k = 0; k < changes->light_directions; k++)
        hz_copy_overlap(
            record + (ptrdiff_t)(1 + k) * HZ_EDIT_AREA, square,
            hz_map_tile_memory(rebake->map, (hz_tile_id){HZ_LAYER_HORIZONS + k * step, tile}),
            tile_rect, 1);
    return record;
}

// It reads the land's skies and codes, which change only while it does not run.
static bool bake(void *user, const hz_hooks *hooks, hz_error *error) {
    hz_cpu_rebake *rebake = user;
    const hz_land *land = &rebake->still.land;
    const hz_bake_options options = {.directions = land->info->directions, .hooks = *hooks};
    rebake->next_block = 0;
    rebake->map = hz_bake(land->heightmap, &options, error);
    for (int32_t block = 0; rebake->map && block < land->changes->block_count; block++)
        rebake->differs[block] = !hz_changes_match(land, block, record_of(rebake, block));
    return rebake->map != NULL;
}

static void hand_over(hz_cpu_rebake *rebake, int32_t most_blocks) {
    hz_changes *changes = rebake->land->changes;
    for (; most_blocks && rebake->next_block < changes->block_count; rebake->next_block++) {
        if (!rebake->differs[rebake->next_block])
            continue;
        hz_changes_take(rebake->land, rebake->next_block, record_of(rebake, rebake->next_block));
        most_blocks--;
    }
    if (rebake->next_block < changes->block_count)
        return;
    changes->has_codes = true;
    changes->baked = rebake->still.revision;
    give_up(rebake);
}

bool hz_cpu_rebake_update(hz_cpu_rebake *rebake, bool settles, hz_error *error) {
    hz_land *land = rebake->land;
    const hz_changes *changes = land->changes;
    hz_errand *errand = &rebake->errand;
    // The host's threads are faster than waiting for the errand's one.
    if (settles && (rebake->still.revision != hz_land_revision(land) ||
                    (errand->is_running && !hz_errand_is_done(errand))))
        give_up(rebake);
    if (hz_errand_is_done(errand) && !hz_errand_finish(errand, error))
        return false;
    if (errand->is_running)
        return true;
    if (rebake->map)
        hand_over(rebake, settles ? INT32_MAX : hz_handed_blocks(changes) / 2 + 1);
    if (rebake->map || changes->baked == hz_land_revision(land))
        return true;
    if (!hz_still_take(&rebake->still, land, &land->hooks.allocator, error))
        return false;
    if (!settles)
        return hz_errand_start(errand, &land->hooks.allocator, bake, rebake, error);
    if (!bake(rebake, &land->hooks, error))
        return false;
    hand_over(rebake, INT32_MAX);
    return true;
}
