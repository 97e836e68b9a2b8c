// Takes the place of the rest of this folder in a build without GDAL.
#include "bake/core/support.h"
#include "tools/common/formats/formats.h"
#include "tools/common/gdal_library.h"
#include "tools/common/geotiff.h"

static bool refuse(const char *path, hz_error *error) {
    return HZ_FAIL(error, HZ_ERROR_FORMAT,
                   "%s needs GDAL, and this Horizon was built without it; it has PNG and RAW",
                   path);
}

bool gdal_load(const char *path, hz_error *error) {
    return refuse(path, error);
}

uint64_t gdal_resident_bytes(void) {
    return 0;
}

hz_overhead geotiff_overhead(int32_t files, hz_rect part, int32_t bands) {
    (void)files, (void)part, (void)bands;
    return (hz_overhead){0};
}

bool read_with_gdal(const hz_input *input, const hz_load_options *options, hz_raster *raster,
                    file_list *files, hz_error *error) {
    (void)options, (void)raster, (void)files;
    return refuse(input->path, error);
}

bool geotiff_open(geotiff *file, hz_output *output, const hz_map_info *info, hz_rect part,
                  int32_t bands, bool holds_bytes, int32_t threads, hz_error *error) {
    (void)info, (void)part, (void)bands, (void)holds_bytes, (void)threads;
    *file = (geotiff){.output = output};
    return refuse(output->target, error);
}

bool geotiff_write(geotiff *file, int32_t band, const char *name, const char *unit,
                   geotiff_values values, hz_error *error) {
    (void)band, (void)name, (void)unit, (void)values;
    return refuse(file->output->target, error);
}

bool geotiff_write_mask(geotiff *file, geotiff_values validity, hz_error *error) {
    (void)validity;
    return refuse(file->output->target, error);
}

bool geotiff_close(geotiff *file, bool ok, hz_error *error) {
    (void)file, (void)error;
    return ok;
}
