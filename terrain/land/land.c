// Makes a land from a map.
#include "terrain/land/land.h"

#include "bake/core/parallel.h"
#include "bake/map/map.h"
#include "bake/map/voids.h"
#include "terrain/edit/changes.h"
#include "terrain/land/baked_horizons.h"
#include "terrain/land/pager.h"

enum { RAY_BLOCK_SHIFT = 2, LEAST_MEMORY_BYTES = 1 << 20, DEFAULT_MEMORY_BYTES = 512 << 20 };

hz_land_options hz_land_defaults(void) {
    return (hz_land_options){.diagonal = HZ_DIAGONAL_NORTH_WEST};
}

double hz_land_bytes(hz_rect rect) {
    const double top_bytes = sizeof(float) * 4.0 / 3 / (1 << 2 * RAY_BLOCK_SHIFT);
    return (double)hz_rect_area(rect) * (sizeof(float) + sizeof(uint8_t) + top_bytes);
}

typedef struct holding {
    hz_land *land;
    hz_rect rect; // of the map
} holding;

static void keep_sky(void *user, hz_rect tile, const void *values) {
    const holding *job = user;
    for (hz_rect part = hz_rect_overlap(tile, job->rect); part.rows > 0; part.row++, part.rows--) {
        const uint16_t *from = (const uint16_t *)values + hz_rect_offset(tile, part);
        uint8_t *to = job->land->sky + hz_rect_offset(job->rect, part);
        for (int32_t i = 0; i < part.columns; i++)
            to[i] = hz_sky_byte(from[i]);
    }
}

bool hz_land_keep_cuts(hz_land *land, hz_error *error) {
    const size_t count = (size_t)(land->columns - 1) * (size_t)(land->rows - 1);
    land->cuts = hz_allocate(&land->hooks.allocator, count, 1, error);
    if (land->cuts)
        memcpy(land->cuts, land->holes, count);
    return land->cuts != NULL;
}

// `cut` has the host's holes for the whole map, or is NULL.
static bool find_holes(hz_land *land, hz_rect rect, const uint8_t *cut, hz_error *error) {
    const ptrdiff_t across = land->columns - 1;
    const ptrdiff_t cut_across = land->info->grid.columns - 1;
    cut = cut ? cut + rect.row * cut_across + rect.column : NULL;
    uint8_t any_cut = 0;
    for (ptrdiff_t row = 0; cut && row < land->rows - 1; row++)
        for (ptrdiff_t i = 0; i < across; i++)
            any_cut |= cut[row * cut_across + i];
    if (!land->has_voids && !any_cut)
        return true;
    const size_t count = (size_t)across * ((size_t)land->rows - 1);
    land->holes = hz_allocate(&land->hooks.allocator, count, 1, error);
    if (!land->holes)
        return false;
    for (ptrdiff_t row = 0; row < land->rows - 1; row++)
        for (ptrdiff_t i = 0; i < across; i++)
            land->holes[row * across + i] = cut && cut[row * cut_across + i];
    if (land->has_voids && any_cut && !hz_land_keep_cuts(land, error))
        return false;
    for (int32_t row = 0; land->has_voids && row < land->rows - 1; row++)
        for (int32_t i = 0; i < across; i++)
            land->holes[row * across + i] |= hz_land_cell_has_void(land, i, row);
    return true;
}

static bool hold(hz_land *land, hz_rect rect, const uint8_t *cut, hz_error *error) {
    const hz_allocator *allocator = &land->hooks.allocator;
    const hz_map_info *info = land->info;
    const hz_heightmap shape = {.grid = hz_grid_crop(&info->grid, rect),
                                .height_base_m = info->height_base_m,
                                .height_step_m = info->height_step_m,
                                .georeference = hz_georeference_crop(&info->georeference, rect)};
    float *heights_m = hz_allocate_large(allocator, hz_rect_area(rect), sizeof *heights_m, error);
    land->heightmap = heights_m ? hz_heightmap_adopt(&shape, heights_m, allocator, error) : NULL;
    if (!land->heightmap ||
        !hz_map_read_layer(land->map, &land->hooks, HZ_LAYER_HEIGHTS, rect, heights_m, error))
        return false;
    land->heights_m = heights_m;
    land->has_voids = hz_count_voids(heights_m, hz_rect_area(rect)) > 0;
    land->ground = hz_ground_of(land->heightmap);
    land->sky = hz_allocate_large(allocator, hz_rect_area(rect), 1, error);
    return land->sky &&
           hz_map_visit_tiles(land->map, &land->hooks, HZ_LAYER_SKY, rect, keep_sky,
                              &(holding){land, rect}, error) &&
           find_holes(land, rect, cut, error) &&
           hz_tops_init(&land->tops, land->heightmap, RAY_BLOCK_SHIFT, &land->hooks, error);
}

hz_land *hz_land_part(const hz_land *land, hz_rect rect, hz_error *error) {
    hz_land *part = hz_allocate(&land->hooks.allocator, 1, sizeof *part, error);
    if (!part)
        return NULL;
    *part = *land;
    part->owned_map = NULL;
    part->pager = NULL;
    part->horizon_tiles = NULL;
    part->holes = NULL;
    part->hooks = hz_query_hooks(land);
    part->columns = rect.columns;
    part->rows = rect.rows;
    if (hold(part, rect, land->holes, error))
        return part;
    hz_land_destroy(part);
    return NULL;
}

static bool load(hz_land *land, const hz_land_options *options, hz_error *error) {
    const hz_map_info *info = land->info = &land->described;
    land->described = *hz_map_describe(land->map);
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

    const hz_rect all = hz_grid_rect(&info->grid);
    const size_t memory_bytes =
        options->memory_bytes ? options->memory_bytes : DEFAULT_MEMORY_BYTES;
    if (info->is_region) {
        land->horizon_tiles = hz_horizon_tiles_create(land, memory_bytes / 4, error);
        if (!land->horizon_tiles)
            return false;
    }
    if (hz_land_bytes(all) <= (double)memory_bytes)
        return hold(land, all, options->holes, error);
    if (memory_bytes < LEAST_MEMORY_BYTES)
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT,
                       "a land of %d x %d needs at least %d MiB of memory", land->columns,
                       land->rows, LEAST_MEMORY_BYTES >> 20);
    return find_holes(land, all, options->holes, error) &&
           hz_pager_create(land, memory_bytes, error);
}

hz_land *hz_land_of_map(const hz_map *map, const hz_land_options *options, hz_error *error) {
    if (!map) // the error is that of whatever made the map
        return NULL;
    const hz_land_options chosen = options ? *options : hz_land_defaults();
    hz_land *land =
        hz_allocate(&chosen.hooks.allocator, 1, sizeof *land + sizeof(atomic_int), error);
    if (!land)
        return NULL;
    *land = (hz_land){.map = map, .hooks = chosen.hooks, .streams = (void *)(land + 1)};
    atomic_init(land->streams, 0);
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
    hz_changes_release(land);
    hz_pager_destroy(land);
    hz_shelves_destroy(land->horizon_tiles, &hooks.allocator);
    hz_tops_release(&land->tops, &hooks);
    hz_release(&hooks.allocator, land->sky);
    hz_release(&hooks.allocator, land->holes);
    hz_release(&hooks.allocator, land->cuts);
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
    return land->heights_m;
}

bool hz_land_read_heights(const hz_land *land, hz_rect rect, float *heights_m, hz_error *error) {
    const hz_hooks hooks = hz_query_hooks(land);
    if (land->pager)
        return hz_map_read_layer(land->map, &hooks, HZ_LAYER_HEIGHTS, rect, heights_m, error);
    if (!hz_check_rect(rect, &land->info->grid, error))
        return false;
    hz_copy_overlap(heights_m, rect, land->heights_m, hz_grid_rect(&land->info->grid),
                    sizeof(float));
    return true;
}

const uint8_t *hz_land_holes(const hz_land *land) {
    return land->holes;
}
