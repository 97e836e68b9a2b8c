#include "tools/common/geotiff.h"

#include <math.h>

#include "bake/map/tiles.h"
#include "tools/common/gdal/gdal_api.h"
#include "tools/common/memory.h"

static bool check_gdal(const geotiff *file, bool ok, hz_error *error) {
    const char *failure = gdal_take_failure();
    return (ok && !failure) ||
           HZ_FAIL(error, HZ_ERROR_IO, "cannot write %s: %s", file->output->target,
                   failure ? failure : "GDAL gives no reason");
}

// A map with no place gets one of its own, so that the file still has its scale.
static void georeference(const geotiff *file, const hz_map_info *info) {
    const hz_spacing cell = info->grid.cell;
    const hz_georeference own = {
        .transform = {-cell.east_m / 2, cell.east_m, 0, cell.south_m / 2, 0, -cell.south_m}};
    hz_georeference place = hz_georeference_crop(
        info->georeference.has_transform ? &info->georeference : &own, file->part);
    gdal.GDALSetGeoTransform(file->dataset, place.transform);
    OGRSpatialReferenceH crs = place.crs_wkt ? gdal.OSRNewSpatialReference(place.crs_wkt) : NULL;
    if (crs) {
        gdal.OSRSetAxisMappingStrategy(crs, OAMS_TRADITIONAL_GIS_ORDER);
        gdal.GDALSetSpatialRef(file->dataset, crs);
        gdal.OSRRelease(crs);
    }
}

bool geotiff_open(geotiff *file, hz_output *output, const hz_map_info *info, hz_rect part,
                  int32_t bands, bool holds_bytes, int32_t threads, hz_error *error) {
    *file = (geotiff){NULL, output, part, holds_bytes};
    if (!*output->temporary)
        return HZ_FAIL(error, HZ_ERROR_IO, "cannot write a GeoTIFF to %s, which is not a file",
                       output->target);
    if (!gdal_load(output->target, error))
        return false;
    // A file beside the temporary one would be left behind.
    gdal.CPLSetConfigOption("GDAL_PAM_ENABLED", "NO");
    struct {
        char text[24];
    } settings[] = {{"TILED=YES"},
                    {"INTERLEAVE=BAND"},
                    {"PHOTOMETRIC=MINISBLACK"},
                    {"BIGTIFF=IF_SAFER"},
                    {"COMPRESS=DEFLATE"},
                    {"ZLEVEL=1"},
                    {""},
                    {""},
                    {""},
                    {""}};
    (void)snprintf(settings[6].text, sizeof settings[6].text, "PREDICTOR=%d", holds_bytes ? 2 : 3);
    (void)snprintf(settings[7].text, sizeof settings[7].text, "NUM_THREADS=%d", threads);
    // A thin map would be mostly padding in whole blocks. TIFF's are multiples of 16.
    for (int32_t axis = 0; axis < 2; axis++)
        (void)snprintf(settings[8 + axis].text, sizeof settings[0].text, "BLOCK%cSIZE=%d",
                       "XY"[axis],
                       hz_min(hz_round_up(axis ? part.rows : part.columns, 16), HZ_TILE_SIDE));
    char *list[HZ_COUNT(settings) + 1] = {0};
    for (int32_t i = 0; i < HZ_COUNT(settings); i++)
        list[i] = settings[i].text;
    char name[sizeof output->temporary + 2];
    (void)snprintf(name, sizeof name, "%s%s", *output->temporary == '/' ? "" : "./",
                   output->temporary);
    file->dataset = gdal.GDALCreate(gdal.GDALGetDriverByName("GTiff"), name, part.columns,
                                    part.rows, bands, holds_bytes ? GDT_Byte : GDT_Float32, list);
    if (file->dataset)
        georeference(file, info);
    for (int32_t band = 1; file->dataset && !holds_bytes && band <= bands; band++)
        gdal.GDALSetRasterNoDataValue(gdal.GDALGetRasterBand(file->dataset, band), NAN);
    return check_gdal(file, file->dataset != NULL, error);
}

// A slab is whole blocks of the file, so their order in it does not depend on GDAL's cache.
static bool write_band(const geotiff *file, GDALRasterBandH band, geotiff_values values,
                       hz_error *error) {
    const hz_rect part = file->part;
    void *buffer =
        allocate(hz_rect_area(hz_nth_slab(part, 0)), file->holds_bytes ? 1 : sizeof(float), error);
    bool ok = buffer != NULL;
    for (int32_t n = 0; ok && n < hz_slab_count(part); n++) {
        const hz_rect slab = hz_nth_slab(part, n);
        ok = values.read(values.user, slab, buffer, error) &&
             check_gdal(
                 file,
                 gdal.GDALRasterIO(band, GF_Write, slab.column - part.column, slab.row - part.row,
                                   slab.columns, slab.rows, buffer, slab.columns, slab.rows,
                                   file->holds_bytes ? GDT_Byte : GDT_Float32, 0, 0) == CE_None &&
                     gdal.GDALFlushRasterCache(band) == CE_None,
                 error);
    }
    free(buffer);
    return ok;
}

hz_overhead geotiff_overhead(int32_t files, hz_rect part, int32_t bands) {
    const uint64_t block_bytes = sizeof(float) * HZ_TILE_SIDE * HZ_TILE_SIDE;
    const uint64_t blocks = (uint64_t)hz_piece_count(part, HZ_TILE_SIDE, HZ_TILE_SIDE);
    const uint64_t slab_bytes =
        (uint64_t)hz_divide_up(hz_nth_slab(part, 0).columns, HZ_TILE_SIDE) * block_bytes;
    const uint64_t tables_bytes = (uint64_t)bands * (blocks * 4 * sizeof(uint64_t) + 8192);
    return (hz_overhead){hz_large_bytes(slab_bytes) + slab_bytes +
                             (uint64_t)files * (6 * block_bytes + tables_bytes),
                         (uint64_t)(2 * files + 4) * block_bytes};
}

bool geotiff_write(geotiff *file, int32_t band, const char *name, const char *unit,
                   geotiff_values values, hz_error *error) {
    GDALRasterBandH target = gdal.GDALGetRasterBand(file->dataset, band + 1);
    gdal.GDALSetDescription(target, name);
    gdal.GDALSetRasterUnitType(target, unit);
    return write_band(file, target, values, error);
}

bool geotiff_write_mask(geotiff *file, geotiff_values validity, hz_error *error) {
    gdal.GDALFlushCache(file->dataset); // or threads would still be writing the band
    return check_gdal(file,
                      gdal.GDALCreateDatasetMaskBand(file->dataset, GMF_PER_DATASET) == CE_None,
                      error) &&
           write_band(file, gdal.GDALGetMaskBand(gdal.GDALGetRasterBand(file->dataset, 1)),
                      validity, error);
}

bool geotiff_close(geotiff *file, bool ok, hz_error *error) {
    if (!file->dataset)
        return ok;
    gdal.GDALClose(file->dataset);
    file->dataset = NULL;
    return check_gdal(file, true, ok ? error : NULL) && ok && hz_output_finish(file->output, error);
}
