// Picks the reader for a file.
#include <ctype.h>
#include <png.h>

#include "bake/core/support.h"
#include "bake/heightmap/raster.h"

bool hz_has_extension(const char *path, const char *lower_case_extension) {
    const size_t length = strlen(path);
    const size_t wanted = strlen(lower_case_extension);
    for (size_t i = 0; length >= wanted && i < wanted; i++)
        if (tolower((unsigned char)path[length - wanted + i]) != lower_case_extension[i])
            return false;
    return length >= wanted;
}

hz_raster_reader *hz_raster_reader_for(const hz_input *input) {
    static const char *const raw_extensions[] = {".raw", ".r8", ".r16", ".r32", ".f32"};
    uint8_t start[8];
    if (hz_input_read_at(input, 0, start, sizeof start, NULL) &&
        png_sig_cmp(start, 0, sizeof start) == 0)
        return hz_read_png;
    for (int32_t i = 0; i < HZ_COUNT(raw_extensions); i++)
        if (hz_has_extension(input->path, raw_extensions[i]))
            return hz_read_raw;
    return NULL;
}

bool hz_check_raw_options(hz_raster_reader *reader, const hz_load_options *options,
                          const char *path, hz_error *error) {
    return reader == hz_read_raw ||
           !(options->columns || options->big_endian || options->is_signed) ||
           HZ_FAIL(error, HZ_ERROR_ARGUMENT,
                   "--size, --big-endian and --signed are for RAW files, and %s has a header of "
                   "its own",
                   path);
}

hz_heightmap *hz_heightmap_load(const char *path, const hz_load_options *options, hz_error *error) {
    hz_input input;
    if (!hz_load_options_check(options, error) || !hz_input_open(&input, path, error))
        return NULL;
    hz_raster_reader *reader = hz_raster_reader_for(&input);
    hz_raster raster = {0};
    const bool ok = reader ? hz_check_raw_options(reader, options, path, error) &&
                                 reader(&input, options, &raster, error)
                           : HZ_FAIL(error, HZ_ERROR_FORMAT,
                                     "%s is not a PNG, nor named .raw, .r8, .r16 or .r32", path);
    hz_input_close(&input);
    if (ok)
        return hz_raster_to_heightmap(&raster, path, options, error);
    hz_plane_release(&raster.values, &options->hooks.allocator);
    return NULL;
}
