#include "bake/map/map.h"

#include <math.h>

#include "bake/core/parallel.h"
#include "bake/heightmap/grid.h"
#include "bake/heightmap/heightmap.h"
#include "bake/map/hzm_writer.h"

hz_map_info hz_map_info_for(const hz_heightmap *heightmap, hz_rect region, int32_t directions,
                            hz_range range_m) {
    return (hz_map_info){.grid = hz_grid_crop(&heightmap->grid, region),
                         .directions = directions,
                         .is_region =
                             hz_rect_area(region) < hz_rect_area(hz_grid_rect(&heightmap->grid)),
                         .lowest_m = range_m.lowest,
                         .highest_m = range_m.highest,
                         .height_base_m = heightmap->height_base_m,
                         .height_step_m = heightmap->height_step_m,
                         .georeference = hz_georeference_crop(&heightmap->georeference, region)};
}

hz_map *hz_map_create(const hz_hooks *hooks, hz_error *error) {
    const hz_hooks kept = hooks ? *hooks : (hz_hooks){0};
    hz_map *map = hz_allocate(&kept.allocator, 1, sizeof *map, error);
    if (map)
        *map = (hz_map){.hooks = kept};
    return map;
}

bool hz_map_set_info(hz_map *map, const hz_map_info *info, hz_error *error) {
    const char *crs_wkt = info->georeference.crs_wkt;
    map->crs_wkt = crs_wkt ? hz_copy_text(&map->hooks.allocator, crs_wkt, error) : NULL;
    map->info = *info;
    map->info.georeference.crs_wkt = map->crs_wkt;
    return map->crs_wkt || !crs_wkt;
}

void hz_map_destroy(hz_map *map) {
    if (!map)
        return;
    const hz_allocator allocator = map->hooks.allocator;
    hz_input_close(&map->input);
    hz_release(&allocator, map->crs_wkt);
    hz_release(&allocator, map->tiles);
    hz_release(&allocator, map->name);
    hz_release(&allocator, map->index);
    hz_release(&allocator, map);
}

const hz_map_info *hz_map_describe(const hz_map *map) {
    return &map->info;
}

float hz_horizon_code_to_deg(float code) {
    return (float)(atan2(HZ_CODE_TANGENT * code, 255 - code) / HZ_RAD_PER_DEG);
}

// The bytes that a vertex takes in the layers before this one.
static size_t bytes_before(int32_t layer) {
    size_t bytes = (size_t)hz_max(layer - HZ_LAYER_HORIZONS, 0);
    for (int32_t earlier = 0; earlier < hz_min(layer, HZ_LAYER_HORIZONS); earlier++)
        bytes += hz_layer_value_bytes(earlier);
    return bytes;
}

uint64_t hz_map_tile_bytes(hz_rect rect, int32_t directions) {
    return (uint64_t)hz_rect_area(rect) * bytes_before(HZ_LAYER_HORIZONS + directions);
}

bool hz_map_allocate_tiles(hz_map *map, hz_error *error) {
    const size_t area = hz_rect_area(hz_grid_rect(&map->info.grid));
    const size_t vertex_bytes = bytes_before(HZ_LAYER_HORIZONS + map->info.directions);
    map->tiles = hz_allocate_large(&map->hooks.allocator, area, vertex_bytes, error);
    return map->tiles != NULL;
}

void *hz_map_tile_memory(const hz_map *map, hz_tile_id id) {
    const hz_grid *grid = &map->info.grid;
    const hz_rect rect = hz_tile_rect(grid, id.tile);
    const size_t earlier =
        (size_t)rect.row * (size_t)grid->columns + (size_t)rect.column * (size_t)rect.rows;
    return map->tiles + bytes_before(id.layer) * hz_rect_area(hz_grid_rect(grid)) +
           earlier * hz_layer_value_bytes(id.layer);
}

static const void *tile_values(const void *user, hz_tile_id id, hz_codec *codec, hz_error *error) {
    const hz_map *map = user;
    if (map->tiles)
        return hz_map_tile_memory(map, id);
    return hz_map_decode_tile(map, (hz_chunk_id){0, id.layer, id.tile}, codec, error)
               ? codec->values
               : NULL;
}

hz_map hz_map_level(const hz_map *whole, int32_t level) {
    return (hz_map){.info = hz_level_info(&whole->info, level),
                    .hooks = whole->hooks,
                    .whole = whole,
                    .level = level};
}

static int32_t stored_level_count(const hz_map *map) {
    return map->tiles ? 1 : hz_stored_level_count(&map->info.grid);
}

typedef struct visiting {
    const hz_map *map;
    int32_t stored_level, further_levels;
    hz_grid grid; // of the stored level
    int32_t layer;
    hz_rect tiles;
    hz_tile_visitor *visit;
    void *user;
    hz_codec *codecs;
    const hz_hooks *hooks;
} visiting;

static bool visit_tile(void *context, int32_t index, int32_t worker, hz_error *error) {
    const visiting *job = context;
    const hz_map *map = job->map;
    const hz_chunk_id id = {job->stored_level, job->layer,
                            hz_nth_tile(&job->grid, job->tiles, index)};
    hz_codec *codec = &job->codecs[worker];
    if (((!map->tiles || job->further_levels) &&
         !hz_codec_prepare(codec, &map->info.grid, &job->hooks->allocator, error)) ||
        (!map->tiles && !hz_map_decode_tile(map, id, codec, error)))
        return false;
    const hz_swatch stored = {hz_tile_rect(&job->grid, id.tile),
                              map->tiles ? hz_map_tile_memory(map, (hz_tile_id){id.layer, id.tile})
                                         : codec->values};
    const hz_swatch given = hz_coarsen(&job->grid, id.layer, stored, job->further_levels,
                                       (void *const[]){codec->numbers, codec->planes});
    job->visit(job->user, given.rect, given.values);
    return true;
}

bool hz_map_visit_tiles(const hz_map *map, const hz_hooks *hooks, int32_t layer, hz_rect rect,
                        hz_tile_visitor *visit, void *user, hz_error *error) {
    if (!hz_check_rect(rect, &map->info.grid, error))
        return false;
    visiting job = {map->whole ? map->whole : map,
                    .layer = layer,
                    .visit = visit,
                    .user = user,
                    .codecs = hz_codecs_create(hooks, error),
                    .hooks = hooks};
    job.stored_level =
        HZ_LEVELS_APART * hz_min(map->level / HZ_LEVELS_APART, stored_level_count(job.map) - 1);
    job.further_levels = map->level - job.stored_level;
    job.grid = hz_level_info(&job.map->info, job.stored_level).grid;
    job.tiles = hz_tiles_under(&job.grid, rect, job.further_levels);
    const bool ok =
        job.codecs && hz_run_jobs(hooks, visit_tile, &job, (int32_t)hz_rect_area(job.tiles), error);
    hz_codecs_destroy(job.codecs, hooks);
    return ok;
}

typedef struct copying {
    void *values;
    hz_rect rect;
    size_t value_bytes;
} copying;

static void copy_tile(void *user, hz_rect rect, const void *values) {
    const copying *to = user;
    hz_copy_overlap(to->values, to->rect, values, rect, to->value_bytes);
}

bool hz_map_read_layer(const hz_map *map, const hz_hooks *hooks, int32_t layer, hz_rect rect,
                       void *values, hz_error *error) {
    return hz_map_visit_tiles(map, hooks, layer, rect, copy_tile,
                              &(copying){values, rect, hz_layer_value_bytes(layer)}, error);
}

typedef struct surveying {
    const hz_map *map;
    const hz_allocator *allocator;
    hz_codec *codecs;
    hz_relief *reliefs;
} surveying;

static bool find_relief(void *context, int32_t tile, int32_t worker, hz_error *error) {
    const surveying *job = context;
    const hz_map *map = job->map;
    hz_codec *codec = &job->codecs[worker];
    return hz_codec_prepare(codec, &map->info.grid, job->allocator, error) &&
           (stored_level_count(map) > 1
                ? hz_map_decode_relief(map, tile, codec, &job->reliefs[tile], error)
                : hz_relief_measure(&job->reliefs[tile], &map->info, tile, tile_values, map, codec,
                                    error));
}

hz_relief *hz_map_reliefs(const hz_map *map, const hz_hooks *hooks, hz_error *error) {
    const int32_t tiles = hz_tile_count(&map->info.grid);
    surveying job = {map, &hooks->allocator, hz_codecs_create(hooks, error),
                     hz_allocate(&hooks->allocator, (size_t)tiles, sizeof(hz_relief), error)};
    const bool ok =
        job.codecs && job.reliefs && hz_run_jobs(hooks, find_relief, &job, tiles, error);
    hz_codecs_destroy(job.codecs, hooks);
    if (!ok)
        hz_release(&hooks->allocator, job.reliefs);
    return ok ? job.reliefs : NULL;
}

bool hz_map_read_heights(const hz_map *map, hz_rect rect, float *heights_m, hz_error *error) {
    return hz_map_read_layer(map, &map->hooks, HZ_LAYER_HEIGHTS, rect, heights_m, error);
}

bool hz_map_read_sky(const hz_map *map, hz_rect rect, uint16_t *visibility, hz_error *error) {
    return hz_map_read_layer(map, &map->hooks, HZ_LAYER_SKY, rect, visibility, error);
}

bool hz_map_read_horizons(const hz_map *map, int32_t direction, hz_rect rect, uint8_t *codes,
                          hz_error *error) {
    if (direction < 0 || direction >= map->info.directions)
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT, "there is no direction %d in a map of %d",
                       direction, map->info.directions);
    return hz_map_read_layer(map, &map->hooks, HZ_LAYER_HORIZONS + direction, rect, codes, error);
}

static bool copy_heights(const hz_map *map, const hz_plane *heights_m, hz_error *error) {
    const hz_rect whole = hz_grid_rect(&map->info.grid);
    if (heights_m->values)
        return hz_map_read_heights(map, whole, heights_m->values, error);
    hz_window window = {.plane = heights_m, .hooks = &map->hooks};
    bool ok = true;
    for (int32_t n = 0; ok && n < hz_slab_count(whole); n++)
        ok = hz_window_move(&window, hz_nth_slab(whole, n), HZ_WRITE, error) &&
             hz_map_read_heights(map, window.rect, window.values, error) &&
             hz_window_store(&window, error);
    hz_window_release(&window);
    return ok;
}

hz_heightmap *hz_map_copy_heights(const hz_map *map, bool is_in_memory, const char *scratch_folder,
                                  hz_error *error) {
    const hz_map_info *info = &map->info;
    const hz_allocator *allocator = &map->hooks.allocator;
    hz_plane heights_m = hz_plane_over(NULL, info->grid.columns, info->grid.rows, sizeof(float));
    if (!hz_plane_allocate(&heights_m, is_in_memory, scratch_folder, allocator, error) ||
        !copy_heights(map, &heights_m, error)) {
        hz_plane_release(&heights_m, allocator);
        return NULL;
    }
    const hz_heightmap shape = {.grid = info->grid,
                                .height_base_m = info->height_base_m,
                                .height_step_m = info->height_step_m,
                                .georeference = info->georeference};
    return hz_heightmap_adopt_plane(&shape, &heights_m, allocator, error);
}

hz_heightmap *hz_map_heightmap(const hz_map *map, hz_error *error) {
    return hz_map_copy_heights(map, true, NULL, error);
}

bool hz_map_save(const hz_map *map, const char *path, hz_error *error) {
    hz_writer *writer = hz_writer_open(path, &map->info, &map->hooks, tile_values, map, error);
    bool ok = writer != NULL;
    for (int32_t layer = 0; ok && layer < HZ_LAYER_HORIZONS + map->info.directions; layer++)
        ok = hz_writer_add(writer, layer, hz_tiles_over(hz_grid_rect(&map->info.grid)), error);
    ok = ok && hz_writer_commit(writer, error);
    hz_writer_destroy(writer);
    return ok;
}
