// ASCII grids as people save them. GDAL would read a stray word as zero, and stops at a byte-order
// mark, so the values are read here and only a clean header goes to GDAL.
#ifndef HZ_TOOLS_TEXT_GRID_H
#define HZ_TOOLS_TEXT_GRID_H

#include "bake/heightmap/raster.h"

typedef struct text_grid {
    char header[2048]; // ends with one value, of the kind that the grid has
    size_t header_length;
    float no_data; // NaN for none
} text_grid;

bool is_text_grid(const hz_input *input);

// Allocates the raster's values and fills them. The rest of it is for GDAL to describe.
bool text_grid_read(const hz_input *input, const hz_load_options *options, hz_raster *raster,
                    text_grid *grid, hz_error *error);

#endif
