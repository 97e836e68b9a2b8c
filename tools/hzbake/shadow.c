// hzbake shadow
#include <math.h>

#include "bake/core/parallel.h"
#include "bake/heightmap/grid.h"
#include "tools/common/geotiff.h"
#include "tools/common/memory.h"
#include "tools/common/png_write.h"
#include "tools/hzbake/commands.h"

typedef struct mask_file {
    const source *input;
    const request *asked;
    hz_sun sun;
    hz_output output;
} mask_file;

static bool read_validity(const void *input, hz_rect rect, void *to, hz_error *error) {
    uint8_t *validity = to;
    float *heights_m = allocate(hz_rect_area(rect), sizeof *heights_m, error);
    const bool ok = heights_m && source_read_heights(input, rect, heights_m, error);
    for (size_t i = 0; ok && i < hz_rect_area(rect); i++)
        validity[i] = isnan(heights_m[i]) ? 0 : UINT8_MAX;
    free(heights_m);
    return ok;
}

static bool write_geotiff(mask_file *job, const hz_plane *mask, int32_t threads, hz_error *error) {
    const source *input = job->input;
    char name[96];
    (void)snprintf(name, sizeof name, "sun visibility at azimuth %.10g, elevation %.10g",
                   job->sun.azimuth_deg, job->sun.elevation_deg);
    geotiff file = {0};
    uint64_t voids;
    const bool ok =
        geotiff_open(&file, &job->output, &input->info, hz_grid_rect(&input->info.grid), 1, true,
                     threads, error) &&
        geotiff_write(&file, 0, name, "", (geotiff_values){geotiff_read_plane, mask}, error) &&
        source_count_voids(input, &voids, error) &&
        (!voids || geotiff_write_mask(&file, (geotiff_values){read_validity, input}, error));
    return geotiff_close(&file, ok, error);
}

static const void *mask_row(void *band, int32_t row, hz_error *error) {
    const hz_plane *mask = ((const hz_window *)band)->plane;
    return hz_window_row(band, (hz_rect){0, 0, mask->columns, mask->rows}, row, error);
}

static bool write_mask(void *user, const hz_baked_layer *layer, int32_t count,
                       const hz_hooks *hooks, hz_error *error) {
    (void)count;
    mask_file *job = user;
    const hz_plane *mask = layer->values;
    if (writes_geotiff(job->asked))
        return write_geotiff(job, mask, hz_worker_count(hooks), error);
    hz_window band = {.plane = mask, .hooks = hooks};
    const bool ok =
        png_write_from(&job->output, &(image){IMAGE_GREY8, mask->columns, mask->rows, NULL, 0},
                       mask_row, &band, error);
    hz_window_release(&band);
    return ok;
}

void demand_shadow(const source *input, const void *asked, hz_demand *demand) {
    (void)input;
    hz_demand_mask(demand);
    if (writes_geotiff(asked)) {
        demand->overhead = geotiff_overhead(1, demand->region, 2);
        demand->overhead.fixed_bytes += source_slab_bytes(demand->region);
    } else {
        demand->overhead.fixed_bytes = png_write_bytes(demand->region.columns);
    }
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
    mask_file job = {input, asked, asked->sun, {0}};
    const bool ok =
        (!asked->when.has_time || find_sun(input, &asked->when, &job.sun, error)) &&
        source_check_output(input, asked->output, error) && source_need_heightmap(input, error) &&
        hz_report_progress(&input->bake.hooks, 0, error) &&
        hz_output_open(&job.output, asked->output, error) &&
        hz_bake_mask(input->heightmap, &input->bake, &job.sun,
                     &(hz_layer_sink){write_mask, &job, input->overhead}, error) &&
        hz_report_progress(&input->bake.hooks, 1, error) && hz_output_commit(&job.output, error);
    hz_output_discard(&job.output);
    return ok;
}
