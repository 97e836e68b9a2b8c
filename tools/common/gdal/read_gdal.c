// Rasters through GDAL, from a fixed list of drivers.
#include <ctype.h>
#include <math.h>

#include "bake/heightmap/grid.h"
#include "tools/common/formats/netcdf_length.h"
#include "tools/common/formats/text_grid.h"
#include "tools/common/gdal/ground_scale.h"
#include "tools/common/gdal/reading.h"

static const char grid_in_memory[] = "/vsimem/grid.asc";
static const char crs_in_memory[] = "/vsimem/grid.prj";

static bool is_remote(const char *text) {
    return strstr(text, "://") || strstr(text, "/vsicurl") || strstr(text, "/vsis3") ||
           strstr(text, "/vsigs") || strstr(text, "/vsiaz");
}

bool check_reading(const reading *job, bool ok, hz_error *error) {
    const char *failure = gdal_take_failure();
    return (ok && !failure) ||
           HZ_FAIL(error, HZ_ERROR_FORMAT,
                   "cannot read %s, which may be cut short or damaged: %s%s", job->input->path,
                   failure ? failure : "GDAL gives no reason",
                   failure && is_remote(failure) ? " (Horizon opens no network connection)" : "");
}

static bool uses_driver(const reading *job, const char *name) {
    return strcmp(gdal.GDALGetDriverShortName(gdal.GDALGetDatasetDriver(job->dataset)), name) == 0;
}

static bool list_files(const reading *job, hz_error *error) {
    char **names = gdal.GDALGetFileList(job->dataset);
    bool ok = true;
    for (char **name = names; ok && name && *name; name++)
        ok =
            name > names && is_remote(*name)
                ? HZ_FAIL(
                      error, HZ_ERROR_FORMAT,
                      "%s refers to %s, and Horizon opens no network connection; download it first",
                      job->input->path, *name)
                : file_list_add(job->files, *name, error);
    gdal.CSLDestroy(names);
    return ok;
}

static bool choose_bands(reading *job, hz_error *error) {
    const char *path = job->input->path;
    int32_t count = gdal.GDALGetRasterCount(job->dataset);
    const char *part = gdal.GDALGetMetadataItem(job->dataset, "SUBDATASET_1_NAME", "SUBDATASETS");
    if (!count)
        return HZ_FAIL(error, HZ_ERROR_FORMAT,
                       "%s holds %s; take the heights out with gdal_translate%s%s", path,
                       part ? "several grids" : "no grid", part ? ", by a name such as " : "",
                       part ? part : "");
    count -= count > 1 && gdal.GDALGetRasterColorInterpretation(
                              gdal.GDALGetRasterBand(job->dataset, count)) == GCI_AlphaBand;
    GDALRasterBandH first = gdal.GDALGetRasterBand(job->dataset, 1);
    const GDALDataType type = gdal.GDALGetRasterDataType(first);
    job->colours = count;
    if (count != 1 && (count != 3 || gdal.GDALGetRasterColorInterpretation(first) != GCI_RedBand))
        return HZ_FAIL(error, HZ_ERROR_FORMAT,
                       "%s has %d bands; take the heights out with gdal_translate -b BAND", path,
                       count);
    if (job->options->encoding != HZ_ENCODING_GREY && (count != 3 || type != GDT_Byte))
        return HZ_FAIL(error, HZ_ERROR_FORMAT,
                       "--encoding is for 8-bit colour images, and %s is not one", path);
    return !gdal.GDALDataTypeIsComplex(type) ||
           HZ_FAIL(error, HZ_ERROR_FORMAT, "%s holds complex numbers, not heights", path);
}

// The third number of a PGM's header, which GDAL keeps to itself.
static double pgm_highest(const hz_input *input) {
    char header[1024] = "";
    (void)hz_input_read_at(input, 0, header,
                           input->bytes < sizeof header ? (size_t)input->bytes : sizeof header - 1,
                           NULL);
    char *next = header + 2;
    long value = 0;
    for (int32_t found = 0; found < 3 && *next;) {
        if (isdigit((unsigned char)*next))
            value = strtol(next, &next, 10), found++;
        else
            next += *next == '#' ? strcspn(next, "\r\n") : 1;
    }
    return (double)value;
}

static void describe_values(const reading *job) {
    hz_raster *raster = job->raster;
    GDALRasterBandH band = gdal.GDALGetRasterBand(job->dataset, 1);
    const GDALDataType type = gdal.GDALGetRasterDataType(band);
    const char *bits = gdal.GDALGetMetadataItem(band, "NBITS", "IMAGE_STRUCTURE");
    raster->is_whole = gdal.GDALDataTypeIsInteger(type);
    const double levels =
        !raster->is_whole ? 2
                          : exp2(bits ? strtod(bits, NULL) : gdal.GDALGetDataTypeSizeBits(type));
    raster->lowest = raster->is_whole && gdal.GDALDataTypeIsSigned(type) ? -levels / 2 : 0;
    raster->highest =
        uses_driver(job, "PNM") ? pgm_highest(job->input) : raster->lowest + levels - 1;
}

static bool read_dataset(reading *job, hz_error *error) {
    hz_raster *raster = job->raster;
    hz_grid *grid = &raster->known.grid;
    const hz_hooks *hooks = &job->options->hooks;
    grid->columns = gdal.GDALGetRasterXSize(job->dataset);
    grid->rows = gdal.GDALGetRasterYSize(job->dataset);
    raster_turns turns;
    if (!list_files(job, error) || !choose_bands(job, error) ||
        !hz_check_size(grid->columns, grid->rows, job->input->path, error) ||
        !read_ground_scale(job->dataset, job->input->path, job->options, raster, &turns, error))
        return false;
    (void)gdal_take_failure(); // of metadata that turned out not to matter
    describe_values(job);
    hz_raster_set_encoding(raster, job->options->encoding);
    const bool has_values = raster->values.rows != 0; // as a text grid does
    return (has_values || read_gdal_values(job, error)) &&
           (!turns.flips_rows || hz_raster_flip(raster, true, hooks, error)) &&
           (!turns.flips_columns || hz_raster_flip(raster, false, hooks, error));
}

// A text grid's header lies in GDAL's memory, so the CRS must lie beside it there.
static bool copy_grid_crs(const reading *job, char *text, size_t room, hz_error *error) {
    const char *path = job->input->path;
    const char *dot = strrchr(path, '.');
    for (int32_t i = 0; i < 2; i++) {
        char name[HZ_MAX_PATH_BYTES];
        (void)snprintf(name, sizeof name, "%.*s.%s",
                       (int)(dot && !strchr(dot, '/') ? (size_t)(dot - path) : strlen(path)), path,
                       i ? "PRJ" : "prj");
        FILE *file = fopen(name, "rb");
        if (!file)
            continue;
        const size_t length = fread(text, 1, room, file);
        const size_t mark = length > 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
        (void)fclose(file);
        gdal.VSIFCloseL(
            gdal.VSIFileFromMemBuffer(crs_in_memory, (GByte *)text + mark, length - mark, FALSE));
        return file_list_add(job->files, name, error);
    }
    return true;
}

static bool read_offline(void *context, hz_error *error) {
    reading *job = context;
    const char *path = job->input->path;
    const bool is_text = is_text_grid(job->input);
    text_grid grid;
    char crs_text[16384];
    bool ok = is_text ? text_grid_read(job->input, job->options, job->raster, &grid, error) &&
                            copy_grid_crs(job, crs_text, sizeof crs_text, error)
                      : netcdf_check_length(job->input, error);
    if (ok && is_text)
        gdal.VSIFCloseL(gdal.VSIFileFromMemBuffer(grid_in_memory, (GByte *)grid.header,
                                                  grid.header_length, FALSE));

    // With "./" in front, no name is taken for a driver's own syntax.
    char name[HZ_MAX_PATH_BYTES + 2];
    (void)snprintf(name, sizeof name, "%s%s", *path == '/' ? "" : "./", path);
    job->dataset =
        ok ? gdal.GDALOpenEx(is_text ? grid_in_memory : name, GDAL_OF_RASTER, NULL, NULL, NULL)
           : NULL;
    const char *failure = gdal_take_failure();
    if (ok && !job->dataset)
        ok = failure
                 ? HZ_FAIL(error, HZ_ERROR_FORMAT, "cannot read %s: %s", path, failure)
                 : HZ_FAIL(error, HZ_ERROR_FORMAT,
                           "%s is %s. Horizon reads PNG, EXR, GeoTIFF, SRTM .hgt (named as "
                           "N42E001.hgt), ASCII grid, BT, binary PGM, "
                           "netCDF, Erdas, Terragen and VRT, and headerless files named .raw, .r8, "
                           ".r16 or .r32",
                           path, job->input->bytes ? "damaged, or in an unknown format" : "empty");
    ok = ok && read_dataset(job, error);
    if (job->dataset)
        gdal.GDALClose(job->dataset);
    (void)gdal.VSIUnlink(grid_in_memory);
    (void)gdal.VSIUnlink(crs_in_memory);
    return ok;
}

bool read_with_gdal(const hz_input *input, const hz_load_options *options, hz_raster *raster,
                    file_list *files, hz_error *error) {
    reading job = {.input = input, .options = options, .raster = raster, .files = files};
    return gdal_load(input->path, error) && gdal_run_offline(read_offline, &job, error);
}
