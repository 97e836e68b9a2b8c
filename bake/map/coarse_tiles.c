#include "bake/map/coarse_tiles.h"

bool hz_coarse_tiles_init(hz_coarse_tiles *coarse, const hz_map_info *info,
                          const hz_allocator *allocator, hz_error *error) {
    const int32_t stored = hz_stored_level_count(&info->grid);
    const size_t first = hz_tile_chunk_count(info, 1);
    const size_t count = hz_tile_chunk_count(info, stored) - first;
    hz_open_tile *tiles = hz_allocate_zeroed(allocator, count, sizeof *tiles, error);
    *coarse =
        (hz_coarse_tiles){info, allocator, HZ_LEVELS_APART * (stored - 1), first, count, tiles};
    return tiles != NULL;
}

void hz_coarse_tiles_release(hz_coarse_tiles *coarse) {
    for (size_t i = 0; coarse->tiles && i < coarse->count; i++)
        hz_release(coarse->allocator, coarse->tiles[i].values);
    hz_release(coarse->allocator, coarse->tiles);
}

static hz_open_tile *open_tile(const hz_coarse_tiles *coarse, hz_chunk_id id) {
    return &coarse->tiles[hz_chunk_number(coarse->info, id) - coarse->first];
}

bool hz_coarse_tiles_expect(hz_coarse_tiles *coarse, hz_chunk_id id, hz_chunk_id *completed,
                            int32_t *count, hz_error *error) {
    if (id.level == coarse->last_level || id.layer == HZ_LAYER_RELIEF)
        return true;
    const hz_grid fine = hz_level_info(coarse->info, id.level).grid;
    const hz_grid grid = hz_level_info(coarse->info, id.level + HZ_LEVELS_APART).grid;
    const hz_rect parents =
        hz_tiles_over(hz_coarser_rect(&fine, hz_tile_rect(&fine, id.tile), HZ_LEVELS_APART));
    for (int32_t n = 0; n < parents.columns * parents.rows; n++) {
        const hz_chunk_id parent = {id.level + HZ_LEVELS_APART, id.layer,
                                    hz_nth_tile(&grid, parents, n)};
        hz_open_tile *tile = open_tile(coarse, parent);
        if (!tile->values) {
            const hz_rect rect = hz_tile_rect(&grid, parent.tile);
            tile->missing = (int32_t)hz_rect_area(hz_tiles_under(&fine, rect, HZ_LEVELS_APART));
            tile->values = hz_allocate(coarse->allocator, hz_rect_area(rect),
                                       hz_layer_value_bytes(id.layer), error);
        }
        if (!tile->values)
            return false;
        if (!--tile->missing)
            completed[(*count)++] = parent;
    }
    return true;
}

void hz_coarse_tiles_take(const hz_coarse_tiles *coarse, hz_chunk_id id, const void *values,
                          void *const buffers[2]) {
    if (id.level == coarse->last_level)
        return;
    const hz_grid fine = hz_level_info(coarse->info, id.level).grid;
    const hz_grid grid = hz_level_info(coarse->info, id.level + HZ_LEVELS_APART).grid;
    const hz_swatch given =
        hz_coarsen(&fine, id.layer, (hz_swatch){hz_tile_rect(&fine, id.tile), values},
                   HZ_LEVELS_APART, buffers);
    const hz_rect parents = hz_tiles_over(given.rect);
    for (int32_t n = 0; n < parents.columns * parents.rows; n++) {
        const hz_chunk_id parent = {id.level + HZ_LEVELS_APART, id.layer,
                                    hz_nth_tile(&grid, parents, n)};
        hz_copy_overlap(open_tile(coarse, parent)->values, hz_tile_rect(&grid, parent.tile),
                        given.values, given.rect, hz_layer_value_bytes(id.layer));
    }
}

const void *hz_coarse_tile(const hz_coarse_tiles *coarse, hz_chunk_id id) {
    return open_tile(coarse, id)->values;
}

void hz_coarse_tile_drop(hz_coarse_tiles *coarse, hz_chunk_id id) {
    hz_release(coarse->allocator, open_tile(coarse, id)->values);
    open_tile(coarse, id)->values = NULL;
}
