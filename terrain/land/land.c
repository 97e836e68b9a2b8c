// Makes a land from a map.
#include "terrain/land/land.h"

#include "bake/core/parallel.h"
#include "bake/map/map.h"
#include "bake/map/voids.h"

enum { RAY_BLOCK_SHIFT = 2 };

hz_land_options hz_land_defaults(void) {
    return (hz_land_options){.diagonal = HZ_DIAGONAL_NORTH_WEST};
}

static void keep_sky(void *user, hz_rect rect, const void *values) {
    const hz_land *land = user;
    const uint16_t *from = values;
    for (ptrdiff_t row = 0; row < rect.rows; row++, from += rect.columns) {
        uint8_t *to = land->sky + (rect.row + row) * land->columns + rect.column;
        for (int32_t i = 0; i < rect.columns; i++)
            to[i] = (uint8_t)((from[i] * 255U + 0x8000) >> 16);
    }
}

static bool find_holes(hz_land *land, const uint8_t *cut, hz_error *error) {
    const ptrdiff_t across = land->columns - 1;
    const size_t cells = (size_t)across * (size_t)(land->rows - 1);
    land->has_voids =
        hz_count_voids(land->heights_m, (size_t)land->columns * (size_t)land->rows) > 0;
    uint8_t any_cut = 0;
    for (size_t i = 0; cut && i < cells; i++)
        any_cut |= cut[i];
    if (!land->has_voids && !any_cut)
        return true;
    land->holes = hz_allocate(&land->hooks.allocator, cells, 1, error);
    for (int32_t row = 0; land->holes && row < land->rows - 1; row++) {
        const float *north_m = hz_land_corner(land, 0, row);
        const float *south_m = north_m + land->columns;
        for (ptrdiff_t i = 0; i < across; i++)
            land->holes[row * across + i] =
                isnan(north_m[i] + north_m[i + 1] + south_m[i] + south_m[i + 1]) ||
                (cut && cut[row * across + i]);
    }
    return land->holes != NULL;
}

static bool load(hz_land *land, const hz_land_options *options, hz_error *error) {
    const hz_map_info *info = land->info = hz_map_describe(land->map);
    land->columns = info->grid.columns;
    land->rows = info->grid.rows;
    memcpy(land->origin_m, options->origin_m, sizeof land->origin_m);
    land->cells_per_metre[0] = 1 / info->grid.cell.east_m;
    land->cells_per_metre[1] = 1 / info->grid.cell.south_m;
    land->lowest_m = isnan(info->lowest_m) ? 0 : info->lowest_m;
    land->highest_m = isnan(info->highest_m) ? 0 : info->highest_m;
    land->diagonal = options->diagonal;
    if (!isfinite(land->origin_m[0] + land->origin_m[1] + land->origin_m[2]))
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT, "the land's origin is not finite");
    if ((unsigned)land->diagonal > HZ_DIAGONAL_NORTH_EAST)
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT, "the land's diagonal is not an hz_diagonal");

    land->heightmap = hz_map_heightmap(land->map, error);
    if (!land->heightmap)
        return false;
    land->heights_m = land->heightmap->heights_m;
    land->ground = hz_ground_of(land->heightmap);
    land->sky =
        hz_allocate_large(&land->hooks.allocator, (size_t)land->columns, (size_t)land->rows, error);
    return land->sky &&
           hz_map_visit_tiles(land->map, &land->hooks, HZ_LAYER_SKY, hz_grid_rect(&info->grid),
                              keep_sky, land, error) &&
           find_holes(land, options->holes, error) &&
           hz_tops_init(&land->tops, land->heightmap, RAY_BLOCK_SHIFT, &land->hooks, error);
}

hz_land *hz_land_of_map(const hz_map *map, const hz_land_options *options, hz_error *error) {
    if (!map) // the error is that of whatever made the map
        return NULL;
    const hz_land_options chosen = options ? *options : hz_land_defaults();
    hz_land *land = hz_allocate(&chosen.hooks.allocator, 1, sizeof *land, error);
    if (!land)
        return NULL;
    *land = (hz_land){.map = map, .hooks = chosen.hooks};
    land->hooks.progress = (hz_progress){0};
    if (load(land, &chosen, error))
        return land;
    hz_land_destroy(land);
    return NULL;
}

static hz_land *adopt(hz_map *map, const hz_land_options *options, hz_error *error) {
    hz_land *land = hz_land_of_map(map, options, error);
    if (land)
        land->owned_map = map;
    else
        hz_map_destroy(map);
    return land;
}

hz_land *hz_land_open(const char *path, const hz_land_options *options, hz_error *error) {
    return adopt(hz_map_open(path, options ? &options->hooks : NULL, error), options, error);
}

hz_land *hz_land_open_memory(const void *bytes, size_t size, const hz_land_options *options,
                             hz_error *error) {
    return adopt(hz_map_open_memory(bytes, size, options ? &options->hooks : NULL, error), options,
                 error);
}

hz_land *hz_land_bake(const hz_heightmap *heightmap, const hz_land_options *options,
                      hz_error *error) {
    hz_bake_options baking = hz_bake_defaults();
    if (options)
        baking.hooks = options->hooks;
    return adopt(hz_bake(heightmap, &baking, error), options, error);
}

void hz_land_destroy(hz_land *land) {
    if (!land)
        return;
    const hz_hooks hooks = land->hooks;
    hz_tops_release(&land->tops, &hooks);
    hz_release(&hooks.allocator, land->sky);
    hz_release(&hooks.allocator, land->holes);
    hz_heightmap_destroy(land->heightmap);
    hz_map_destroy(land->owned_map);
    hz_release(&hooks.allocator, land);
}

const hz_map_info *hz_land_describe(const hz_land *land) {
    return land->info;
}

void hz_land_size_m(const hz_land *land, double size_m[3]) {
    size_m[0] = land->info->grid.cell.east_m * (land->columns - 1);
    size_m[1] = land->highest_m - land->lowest_m;
    size_m[2] = land->info->grid.cell.south_m * (land->rows - 1);
}

const float *hz_land_heights(const hz_land *land) {
    return land->heightmap->heights_m;
}

const uint8_t *hz_land_holes(const hz_land *land) {
    return land->holes;
}
