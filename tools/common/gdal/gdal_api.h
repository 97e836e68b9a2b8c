// GDAL, loaded when a file first needs it: linking it would add a tenth of a second to every start.
#ifndef HZ_TOOLS_GDAL_API_H
#define HZ_TOOLS_GDAL_API_H

#include <cpl_conv.h>
#include <cpl_string.h>
#include <gdal.h>
#include <ogr_srs_api.h>

#include "bake/core/support.h"
#include "tools/common/gdal_library.h"

// clang-format off
#define GDAL_FUNCTIONS(F)                                                                          \
    F(CPLSetConfigOption) F(CPLSetErrorHandler) F(CSLDestroy) F(GDALClose) F(GDALCreate)           \
    F(GDALCreateDatasetMaskBand) F(GDALFlushCache) F(GDALFlushRasterCache)                         \
    F(GDALGetBlockSize) F(GDALGetDataTypeSizeBits) F(OSRDemoteTo2D) F(GDALSetCacheMax64)            \
    F(GDALDataTypeIsComplex) F(GDALDataTypeIsInteger) F(GDALDataTypeIsSigned)                      \
    F(GDALGetDatasetDriver) F(GDALGetDriverByName) F(GDALGetDriverShortName) F(GDALGetFileList)    \
    F(GDALGetGeoTransform) F(GDALGetMaskBand) F(GDALGetMaskFlags) F(GDALGetMetadata)               \
    F(GDALGetMetadataItem) F(GDALGetRasterBand) F(GDALGetRasterColorInterpretation)                \
    F(GDALGetRasterCount) F(GDALGetRasterDataType) F(GDALGetRasterOffset) F(GDALGetRasterScale)    \
    F(GDALGetRasterUnitType) F(GDALGetRasterXSize) F(GDALGetRasterYSize) F(GDALGetSpatialRef)      \
    F(GDALOpenEx) F(GDALRasterIO) F(GDALSetDescription) F(GDALSetGeoTransform)                     \
    F(GDALSetRasterNoDataValue) F(GDALSetRasterUnitType) F(GDALSetSpatialRef)                      \
    F(OCTDestroyCoordinateTransformation) F(OCTNewCoordinateTransformation) F(OCTTransform)        \
    F(OSRClone) F(OSRCloneGeogCS) F(OSRExportToWktEx) F(OSRGetAngularUnits) F(OSRGetAttrValue)     \
    F(OSRGetLinearUnits) F(OSRGetSemiMajor) F(OSRGetSemiMinor) F(OSRGetTargetLinearUnits)          \
    F(OSRIsGeographic) F(OSRIsProjected) F(OSRIsVertical) F(OSRNewSpatialReference) F(OSRRelease)  \
    F(OSRSetAxisMappingStrategy) F(VSIFCloseL) F(VSIFileFromMemBuffer) F(VSIFree) F(VSIUnlink)
// clang-format on

// Its cache of blocks; and the sources of a mosaic that it keeps open, with what each takes.
enum { GDAL_CACHE_BYTES = 16 << 20, GDAL_OPEN_SOURCES = 8, GDAL_SOURCE_BYTES = 3 << 20 };

#define GDAL_MEMBER(name) __typeof__(name) *(name);

typedef struct gdal_api {
    GDAL_FUNCTIONS(GDAL_MEMBER)
} gdal_api;

// Valid after gdal_load.
extern gdal_api gdal;

// GDAL's first complaint since the last call here, or NULL. Valid until the next.
const char *gdal_take_failure(void);

// Runs `work` on a thread that the kernel lets open no socket. A file can name a URL in more ways
// than any list would catch: as a VRT's source, a netCDF link, a CRS or a grid of datum shifts.
bool gdal_run_offline(bool (*work)(void *context, hz_error *error), void *context, hz_error *error);

#endif
