#include "terrain/land/baked_horizons.h"

#include "bake/map/map.h"

static void destroy_codes(const void *user, void *codes) {
    hz_release(&((const hz_land *)user)->hooks.allocator, codes);
}

// Numbered by direction, then by tile.
static void *read_codes(const void *user, int32_t number, hz_error *error) {
    const hz_land *land = user;
    const hz_hooks hooks = hz_query_hooks(land);
    const int32_t tiles = hz_tile_count(&land->info->grid);
    const hz_rect rect = hz_relief_rect(&land->info->grid, number % tiles);
    void *codes = hz_allocate(&hooks.allocator, hz_rect_area(rect), 1, error);
    if (codes && hz_map_read_layer(land->map, &hooks, HZ_LAYER_HORIZONS + number / tiles, rect,
                                   codes, error))
        return codes;
    destroy_codes(land, codes);
    return NULL;
}

// Room for two lights, each between two directions.
hz_shelves *hz_horizon_tiles_create(const hz_land *land, size_t memory_bytes, hz_error *error) {
    const hz_grid *grid = &land->info->grid;
    const int32_t tiles = hz_tile_count(grid);
    const double fitting = (double)memory_bytes / (double)hz_rect_area(hz_relief_rect(grid, 0));
    return hz_shelves_create(
        &(hz_stock){tiles * land->info->directions, read_codes, destroy_codes, land},
        (int32_t)fmin(4 * tiles, fitting), &land->hooks.allocator, error);
}

static double code_at(const hz_land *land, hz_spot spot, int32_t direction) {
    const hz_grid *grid = &land->info->grid;
    const int32_t tile = hz_land_tile_of(land, spot);
    const int32_t number = direction * hz_tile_count(grid) + tile;
    const hz_rect rect = hz_relief_rect(grid, tile);
    uint8_t *codes = hz_shelves_lend(land->horizon_tiles, number);
    const double code =
        codes ? hz_blend_bytes(codes + hz_rect_offset(rect, (hz_rect){spot.column, spot.row, 1, 1}),
                               rect.columns, spot)
              : 0;
    hz_shelves_take_back(land->horizon_tiles, number, codes);
    return code;
}

double hz_baked_tangent(const hz_land *land, hz_spot spot, double azimuth_deg) {
    const int32_t directions = land->info->directions;
    const double place = remainder(azimuth_deg, 360) / 360 * directions;
    const int32_t before = (int32_t)floor(place);
    const double code = (before + 1 - place) * code_at(land, spot, hz_modulo(before, directions)) +
                        (place - before) * code_at(land, spot, hz_modulo(before + 1, directions));
    return HZ_CODE_TANGENT * code / fmax(UINT8_MAX - code, 1e-3);
}
