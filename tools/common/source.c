#include "tools/common/source.h"

#include <math.h>

#include "bake/core/parallel.h"
#include "bake/heightmap/heightmap.h"
#include "bake/heightmap/raster.h"
#include "bake/map/hzm_layout.h"
#include "bake/map/map.h"
#include "tools/common/memory.h"

static bool is_hzm(const char *path) {
    uint8_t start[HZ_MAGIC_BYTES];
    hz_input file;
    const bool has_magic = hz_input_open(&file, path, NULL) &&
                           hz_input_read_at(&file, 0, start, sizeof start, NULL) &&
                           hz_has_hzm_magic(start, sizeof start);
    hz_input_close(&file);
    return has_magic || hz_has_extension(path, ".hzm");
}

static bool describes_a_file(const hz_load_options *load) {
    return !isnan(load->cell.east_m) || !isnan(load->extent.east_m) ||
           !isnan(load->height_range_m[0]) || !isnan(load->height_scale) || !isnan(load->no_data) ||
           load->encoding != HZ_ENCODING_GREY || load->columns || load->big_endian ||
           load->is_signed || load->flip_y;
}

bool source_changes_the_ground(const source_settings *settings) {
    return describes_a_file(&settings->load) || settings->load.wraps ||
           !isnan(settings->load.planet_radius_m);
}

static void take_options(source *input, const source_settings *settings,
                         int32_t default_directions) {
    input->bake = settings->bake;
    input->bake.hooks.progress.report = cli_progress;
    if (!input->bake.directions)
        input->bake.directions = default_directions;
}

static bool describe_heightmap(source *input, hz_error *error) {
    if (!input->bake.region.columns)
        input->bake.region = hz_grid_rect(&input->heightmap->grid);
    if (!hz_grid_check(&input->heightmap->grid, input->path, error) ||
        !hz_check_rect(input->bake.region, &input->heightmap->grid, error))
        return false;
    // On a small map, more threads than this only wait for each other.
    const size_t useful_threads = 1 + hz_rect_area(hz_grid_rect(&input->heightmap->grid)) / 65536;
    if (!input->bake.hooks.thread_count &&
        useful_threads < (size_t)hz_worker_count(&input->bake.hooks))
        input->bake.hooks.thread_count = (int32_t)useful_threads;
    input->info = hz_map_info_for(input->heightmap, input->bake.region, input->bake.directions);
    return true;
}

bool source_adopt(source *input, hz_heightmap *heightmap, const source_settings *settings,
                  hz_error *error) {
    input->heightmap = heightmap;
    take_options(input, settings, hz_bake_defaults().directions);
    return heightmap && describe_heightmap(input, error);
}

static bool open_map(source *input, const source_settings *settings, hz_error *error) {
    const hz_load_options *load = &settings->load;
    if (describes_a_file(load))
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT,
                       "%s has its own scale and layout; those options are for heightmaps",
                       input->path);
    input->map = hz_map_open(input->path, &settings->bake.hooks, error);
    if (!input->map || !hz_map_check(input->map, error))
        return false;
    input->info = *hz_map_describe(input->map);
    take_options(input, settings, input->info.directions);

    hz_grid grid = input->info.grid;
    grid.wraps |= load->wraps;
    grid.planet_radius_m =
        isnan(load->planet_radius_m) ? grid.planet_radius_m : load->planet_radius_m;
    if (!input->bake.region.columns && input->bake.directions == input->info.directions &&
        grid.wraps == input->info.grid.wraps &&
        grid.planet_radius_m == input->info.grid.planet_radius_m) {
        input->bake.region = hz_grid_rect(&grid);
        return true;
    }
    // The options ask for another bake than the one in the file.
    if (!source_need_heightmap(input, error))
        return false;
    hz_map_destroy(input->map);
    input->map = NULL;
    input->heightmap->grid = grid;
    return describe_heightmap(input, error);
}

bool source_open(source *input, const char *path, const source_settings *settings,
                 hz_error *error) {
    *input = (source){.path = path};
    if (is_hzm(path))
        return file_list_add(&input->files, path, error) && open_map(input, settings, error);
    const bool ok = source_adopt(
        input,
        load_heightmap(path, &settings->load, settings->tiles, &input->files, &input->tiles, error),
        settings, error);
    if (input->info.is_region)
        input->tiles = (tile_layout){0};
    return ok;
}

bool source_need_heightmap(source *input, hz_error *error) {
    if (input->heightmap)
        return true;
    if (input->info.is_region)
        return HZ_FAIL(
            error, HZ_ERROR_FORMAT,
            "%s was baked with --region and lacks the ground around it, which this needs; "
            "give the original heightmap with --region instead",
            input->path);
    input->heightmap = hz_map_heightmap(input->map, error);
    return input->heightmap != NULL;
}

bool source_read_heights(const source *input, float *heights_m, hz_error *error) {
    if (!input->heightmap)
        return hz_map_read_heights(input->map, input->bake.region, heights_m, error);
    hz_copy_overlap(heights_m, input->bake.region, input->heightmap->heights_m,
                    hz_grid_rect(&input->heightmap->grid), sizeof *heights_m);
    return true;
}

static bool read_map_floats(const source *input, const float *heights_m, uint16_t *stored,
                            const hz_angle_sink *horizons, float *sky, hz_error *error) {
    const hz_rect rect = input->bake.region;
    const size_t count = hz_rect_area(rect);
    float degrees_of[UINT8_MAX + 1];
    for (int32_t code = 0; code <= UINT8_MAX; code++)
        degrees_of[code] = hz_horizon_code_to_deg((float)code);
    for (int32_t direction = 0; horizons && direction < input->info.directions; direction++) {
        uint8_t *codes = (uint8_t *)stored;
        if (!hz_report_progress(&input->bake.hooks, (double)direction / input->info.directions,
                                error) ||
            !hz_map_read_horizons(input->map, direction, rect, codes, error))
            return false;
        float *degrees = horizons->begin(direction, horizons->user, error);
        for (size_t i = 0; degrees && i < count; i++)
            degrees[i] = isnan(heights_m[i]) ? NAN : degrees_of[codes[i]];
        if (!degrees || !horizons->end(direction, degrees, horizons->user, error))
            return false;
    }
    if (sky && !hz_map_read_sky(input->map, rect, stored, error))
        return false;
    for (size_t i = 0; sky && i < count; i++)
        sky[i] = isnan(heights_m[i]) ? NAN : (float)stored[i] / UINT16_MAX;
    return true;
}

bool source_read_floats(const source *input, const hz_angle_sink *horizons, float *sky,
                        hz_error *error) {
    if (!input->map)
        return hz_bake_floats(input->heightmap, &input->bake, horizons, sky, error);
    const size_t count = hz_rect_area(input->bake.region);
    float *heights_m = allocate(count, sizeof *heights_m, error);
    uint16_t *stored = allocate(count, sizeof *stored, error);
    const bool ok = heights_m && stored && source_read_heights(input, heights_m, error) &&
                    read_map_floats(input, heights_m, stored, horizons, sky, error);
    free(heights_m);
    free(stored);
    return ok;
}

bool source_check_output(const source *input, const char *path, hz_error *error) {
    if (file_list_holds(&input->files, path))
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT,
                       "writing %s would replace the input; choose another place", path);
    return true;
}

static void advise_on_scale(const char *message) {
    const bool needs_cells = strstr(message, "--cell-size") != NULL;
    const bool needs_heights = strstr(message, "--height-range") != NULL;
    (void)fputs("Put your own metres in place of the capitals, and type:\n", stderr);
    cli_print_command(!needs_heights ? "--cell-size SPACING"
                      : needs_cells  ? "--cell-size SPACING --height-range LOW,HIGH"
                                     : "--height-range LOW,HIGH");
    (void)fputs(
        "Where the numbers come from:\n"
        "  Unreal         scale 100,100,100 is --cell-size 1 --height-range -256,256; both grow in "
        "proportion\n"
        "  Unity          --extent WIDTH,LENGTH --height-range 0,HEIGHT --flip-y (its RAW starts "
        "in the south)\n"
        "  Gaea           --extent SCALE --height-range 0,HEIGHT, from the terrain definition\n"
        "  World Machine  --extent WIDTH --height-range BASE,MAXIMUM, from the project settings\n"
        "  Map tiles      --encoding terrain-rgb or terrarium, and --cell-size of\n"
        "                 40075017 x cos(latitude) / (2^zoom x the tile's pixels)\n"
        "  Surveys        --cell-size SPACING --height-scale 1, if the values are metres\n",
        stderr);
}

void source_close(source *input) {
    hz_map_destroy(input->map);
    hz_heightmap_destroy(input->heightmap);
    free(input->files.items);
    *input = (source){0};
}

int source_end(source *input, bool ok, const hz_error *error) {
    source_close(input);
    const int status = cli_end(ok, error);
    if (!ok && error->status == HZ_ERROR_NO_SCALE)
        advise_on_scale(error->message);
    return status;
}
