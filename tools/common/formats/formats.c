#include "tools/common/formats/formats.h"

#include "bake/core/support.h"

bool file_list_add(file_list *files, const char *path, hz_error *error) {
    struct stat *items = realloc(files->items, (files->count + 1) * sizeof *items);
    if (!items)
        return HZ_FAIL(error, HZ_ERROR_MEMORY, "out of memory while reading %s", path);
    files->items = items;
    files->count += stat(path, &items[files->count]) == 0;
    return true;
}

bool file_list_holds(const file_list *files, const char *path) {
    struct stat status;
    for (size_t i = 0, count = stat(path, &status) == 0 ? files->count : 0; i < count; i++)
        if (files->items[i].st_dev == status.st_dev && files->items[i].st_ino == status.st_ino)
            return true;
    return false;
}

void raster_release(hz_raster *raster) {
    hz_plane_release(&raster->values, &(hz_allocator){0});
    free(raster->crs_wkt);
    *raster = (hz_raster){0};
}

static bool is_exr(const hz_input *input) {
    static const uint8_t magic[] = {0x76, 0x2F, 0x31, 0x01};
    uint8_t start[sizeof magic];
    return hz_input_read_at(input, 0, start, sizeof start, NULL) &&
           memcmp(start, magic, sizeof magic) == 0;
}

bool read_raster(const char *path, const hz_load_options *options, hz_raster *raster,
                 file_list *files, hz_error *error) {
    hz_input input;
    if (!hz_input_open(&input, path, error))
        return false;
    hz_raster_reader *reader = is_exr(&input) ? read_exr : hz_raster_reader_for(&input);
    const bool ok = file_list_add(files, path, error) &&
                    (reader ? reader(&input, options, raster, error)
                            : read_with_gdal(&input, options, raster, files, error)) &&
                    hz_check_raw_options(reader, options, path, error);
    hz_input_close(&input);
    return ok;
}

hz_heightmap *load_heightmap(const char *path, const hz_load_options *options, tile_hints hints,
                             hz_gate gate, file_list *files, tile_layout *tiles, hz_error *error) {
    hz_raster raster = {.gate = gate};
    const bool ok =
        hz_load_options_check(options, error) &&
        (is_tile_pattern(path) ? read_tile_set(path, options, hints, &raster, files, tiles, error)
                               : read_raster(path, options, &raster, files, error));
    hz_heightmap *heightmap = ok ? hz_raster_to_heightmap(&raster, path, options, error) : NULL;
    raster_release(&raster);
    return heightmap;
}
