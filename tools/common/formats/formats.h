// Every heightmap that the tools read: the library's formats, EXR, GDAL's formats and tile sets.
#ifndef HZ_TOOLS_FORMATS_H
#define HZ_TOOLS_FORMATS_H

#include <sys/stat.h>

#include "bake/heightmap/raster.h"

// The files that a heightmap came from, so that no output replaces one. Release `items` with free.
typedef struct file_list {
    struct stat *items;
    size_t count;
} file_list;

bool file_list_add(file_list *files, const char *path, hz_error *error);
bool file_list_holds(const file_list *files, const char *path);

// What the user says of a tile set: a place in each option's list of choices, or -1 to go by the
// seams.
typedef struct tile_hints {
    int32_t y_grows_north, shares_borders;
} tile_hints;

#define NO_TILE_HINTS ((tile_hints){-1, -1})

// How a map was cut into files. Zeroes mean that it was not.
typedef struct tile_layout {
    int32_t across, down;
    int32_t columns, rows; // of each tile
    int32_t overlap;       // 1 where neighbours share their border
    int32_t first_x;       // the numbers in the north-western tile's name
    int32_t first_y, y_step;
    int32_t digits[2]; // to which the numbers are padded
} tile_layout;

// Any heightmap or tile pattern.
hz_heightmap *load_heightmap(const char *path, const hz_load_options *options, tile_hints hints,
                             hz_gate gate, file_list *files, tile_layout *tiles, hz_error *error);

// Each fills a raster that has only a gate. Release it with raster_release, whatever the result.
bool read_raster(const char *path, const hz_load_options *options, hz_raster *raster,
                 file_list *files, hz_error *error);
bool read_tile_set(const char *pattern, const hz_load_options *options, tile_hints hints,
                   hz_raster *raster, file_list *files, tile_layout *tiles, hz_error *error);
bool read_with_gdal(const hz_input *input, const hz_load_options *options, hz_raster *raster,
                    file_list *files, hz_error *error);
hz_raster_reader read_exr;

void raster_release(hz_raster *raster);

bool is_tile_pattern(const char *path);

#endif
