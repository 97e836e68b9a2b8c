// Float GeoTIFFs for GIS.
#include "bake/core/parallel.h"
#include "bake/heightmap/grid.h"
#include "tools/common/geotiff.h"
#include "tools/common/memory.h"
#include "tools/hzbake/export.h"

// One layer's files, one for each part of the map.
typedef struct layer {
    export_folder *folder;
    geotiff *files;
} layer;

static bool open_layer(layer *state, const char *name, int32_t bands, const hz_hooks *hooks,
                       hz_error *error) {
    const source *input = state->folder->input;
    bool ok = true;
    for (int32_t i = 0; ok && i < export_part_count(state->folder); i++) {
        hz_rect part;
        hz_output *output = export_create_part(state->folder, name, "tif", i, &part, error);
        ok = output && geotiff_open(&state->files[i], output, &input->info, part, bands, false,
                                    hz_worker_count(hooks), error);
    }
    return ok;
}

static bool write_band(const layer *state, int32_t band, const char *name, const char *unit,
                       geotiff_values values, hz_error *error) {
    bool ok = true;
    for (int32_t i = 0; ok && i < export_part_count(state->folder); i++)
        ok = geotiff_write(&state->files[i], band, name, unit, values, error);
    return ok;
}

static bool close_layer(const layer *state, bool ok, hz_error *error) {
    for (int32_t i = 0; i < export_part_count(state->folder); i++) {
        geotiff *file = &state->files[i];
        ok = geotiff_close(file, ok, error) &&
             (!file->output || export_set_aside(state->folder, file->output, error));
    }
    return ok;
}

static bool write_single(layer *state, const char *file, const char *name, const char *unit,
                         geotiff_values values, const hz_hooks *hooks, hz_error *error) {
    return close_layer(state,
                       open_layer(state, file, 1, hooks, error) &&
                           write_band(state, 0, name, unit, values, error),
                       error);
}

static bool write_layers(void *user, const hz_baked_layer *layers, int32_t count,
                         const hz_hooks *hooks, hz_error *error) {
    layer *state = user;
    const int32_t directions = state->folder->input->info.directions;
    if (layers->direction == HZ_SKY_DIRECTION)
        return close_layer(state, true, error) &&
               write_single(state, "sky", "sky visibility", "",
                            (geotiff_values){geotiff_read_plane, layers->values}, hooks, error);
    bool ok = state->files->dataset || open_layer(state, "horizon", directions, hooks, error);
    for (int32_t i = 0; ok && i < count; i++) {
        char name[32];
        (void)snprintf(name, sizeof name, "azimuth %.10g",
                       360.0 * layers[i].direction / directions);
        ok = write_band(state, layers[i].direction, name, "degree",
                        (geotiff_values){geotiff_read_plane, layers[i].values}, error);
    }
    return ok;
}

static bool read_heights(const void *input, hz_rect rect, void *to, hz_error *error) {
    return source_read_heights(input, rect, to, error);
}

bool export_tiff(export_folder *folder, hz_error *error) {
    const source *input = folder->input;
    layer state = {folder,
                   allocate_zeroed((size_t)export_part_count(folder), sizeof(geotiff), error)};
    if (!state.files)
        return false;
    bool ok = write_single(&state, "height", "height", "m", (geotiff_values){read_heights, input},
                           &input->bake.hooks, error) &&
              source_read_layers(input, folder->has_horizons,
                                 (hz_layer_sink){.take = write_layers, .user = &state}, error);
    ok = close_layer(&state, ok, error);
    free(state.files);
    return ok;
}
