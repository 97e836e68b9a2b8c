// Writes compressed GeoTIFFs, through GDAL.
#ifndef HZ_TOOLS_GEOTIFF_H
#define HZ_TOOLS_GEOTIFF_H

#include "bake/core/plane.h"
#include "bake/sweep/plan.h"

typedef struct geotiff {
    void *dataset;
    hz_output *output;
    hz_rect part;     // of the map
    bool holds_bytes; // or floats, with NaN for voids
} geotiff;

// The file covers `part` of the map, on the map's own grid. Close it whatever the result.
bool geotiff_open(geotiff *file, hz_output *output, const hz_map_info *info, hz_rect part,
                  int32_t bands, bool holds_bytes, int32_t threads, hz_error *error);

// Fills a rectangle of the map, with no gaps between its rows.
typedef struct geotiff_values {
    bool (*read)(const void *user, hz_rect rect, void *to, hz_error *error);
    const void *user;
} geotiff_values;

static inline bool geotiff_read_plane(const void *plane, hz_rect rect, void *to, hz_error *error) {
    return hz_plane_read(plane, rect, to, rect.columns, error);
}

// Bands count from 0.
bool geotiff_write(geotiff *file, int32_t band, const char *name, const char *unit,
                   geotiff_values values, hz_error *error);

// For bytes, which have no value to spare for voids: 0 in `validity` marks them.
bool geotiff_write_mask(geotiff *file, geotiff_values validity, hz_error *error);

// The memory that so many open files of that size take.
hz_overhead geotiff_overhead(int32_t files, hz_rect part, int32_t bands);

// Leaves the output ready to commit, if `ok`. Harmless on zeroes.
bool geotiff_close(geotiff *file, bool ok, hz_error *error);

#endif
