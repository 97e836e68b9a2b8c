// A raster that is being read through GDAL.
#ifndef HZ_TOOLS_GDAL_READING_H
#define HZ_TOOLS_GDAL_READING_H

#include "tools/common/formats/formats.h"
#include "tools/common/gdal/gdal_api.h"

typedef struct reading {
    const hz_input *input;
    const hz_load_options *options;
    hz_raster *raster;
    file_list *files;
    GDALDatasetH dataset;
    int32_t colours; // 1, or 3 for RGB
} reading;

// False, with an error, unless `ok` and GDAL has had no complaint.
bool check_reading(const reading *job, bool ok, hz_error *error);

// Allocates the raster's values and fills them, a piece at a time.
bool read_gdal_values(const reading *job, hz_error *error);

#endif
