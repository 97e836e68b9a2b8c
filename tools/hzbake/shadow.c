// hzbake shadow
#include <math.h>

#include "bake/core/parallel.h"
#include "bake/heightmap/grid.h"
#include "tools/common/geotiff.h"
#include "tools/common/memory.h"
#include "tools/common/png_write.h"
#include "tools/hzbake/commands.h"

// Reuses the mask's memory.
static bool mark_voids(geotiff *file, const source *input, uint8_t *mask, hz_error *error) {
    const hz_rect region = input->bake.region;
    uint8_t *next = mask;
    for (ptrdiff_t row = region.row; row < region.row + region.rows; row++)
        for (int32_t column = region.column; column < region.column + region.columns; column++)
            *next++ =
                isnan(input->heightmap->heights_m[row * input->heightmap->grid.columns + column])
                    ? 0
                    : UINT8_MAX;
    return !memchr(mask, 0, hz_rect_area(region)) || geotiff_write_mask(file, mask, error);
}

static bool write_geotiff(const source *input, const char *path, const hz_sun *sun, uint8_t *mask,
                          hz_error *error) {
    char name[96];
    (void)snprintf(name, sizeof name, "sun visibility at azimuth %.10g, elevation %.10g",
                   sun->azimuth_deg, sun->elevation_deg);
    hz_output output;
    geotiff file = {0};
    bool ok = hz_output_open(&output, path, error) &&
              geotiff_open(&file, &output, &input->info, hz_grid_rect(&input->info.grid), 1, true,
                           hz_worker_count(&input->bake.hooks), error) &&
              geotiff_write(&file, 0, name, "", mask, error) &&
              mark_voids(&file, input, mask, error);
    ok = geotiff_close(&file, ok, error) && hz_output_commit(&output, error);
    hz_output_discard(&output);
    return ok;
}

static bool find_sun(const source *input, const moment *when, hz_sun *sun, hz_error *error) {
    hz_heavens heavens;
    if (!moment_heavens(when, &input->info.georeference, &heavens, error))
        return false;
    *sun = heavens.sun;
    cli_note("the sun is at azimuth %.3f, elevation %.3f%s", sun->azimuth_deg, sun->elevation_deg,
             sun->elevation_deg < 0 ? ", below level" : "");
    return true;
}

bool run_shadow(source *input, const request *asked, hz_error *error) {
    hz_sun sun = asked->sun;
    if (asked->when.has_time && !find_sun(input, &asked->when, &sun, error))
        return false;
    if (!source_check_output(input, asked->output, error) || !source_need_heightmap(input, error))
        return false;
    const hz_rect region = input->bake.region;
    const bool is_tiff =
        hz_has_extension(asked->output, ".tif") || hz_has_extension(asked->output, ".tiff");
    uint8_t *mask = allocate(hz_rect_area(region), 1, error);
    const bool ok = mask && hz_sun_mask(input->heightmap, &input->bake, &sun, mask, error) &&
                    (is_tiff ? write_geotiff(input, asked->output, &sun, mask, error)
                             : png_write_file(asked->output,
                                              &(image){IMAGE_GREY8, region.columns, region.rows,
                                                       mask, region.columns},
                                              error));
    free(mask);
    return ok;
}
