// Greyscale images for game engines, and the JSON that describes them.
#include <math.h>

#include "bake/core/parallel.h"
#include "bake/heightmap/grid.h"
#include "tools/common/memory.h"
#include "tools/common/png_write.h"
#include "tools/common/text.h"
#include "tools/hzbake/export.h"

static const char *const compass_names[] = {"north", "east", "south", "west"};

// The layers that come together compress side by side, in two jobs for each part: one for 16 bits
// and one for 8.
typedef struct exporter {
    export_folder *folder;
    const hz_baked_layer *layers;
    int32_t count;
    uint8_t code_of[UINT16_MAX + 1];
} exporter;

typedef struct converter {
    hz_window band;
    hz_rect part;
    float highest, at_void;
    const uint8_t *code_of; // NULL for 16 bits
    uint16_t *levels;       // a row of them, and then one of codes
} converter;

static const void *convert_row(void *user, int32_t row, hz_error *error) {
    converter *state = user;
    const float *values = hz_window_row(&state->band, state->part, row, error);
    const int32_t count = state->part.columns;
    const float scale = UINT16_MAX / state->highest;
    const float at_void = state->at_void;
    const uint8_t *code_of = state->code_of;
    uint16_t *levels = state->levels;
    uint8_t *codes = (uint8_t *)(levels + count);
    if (!values)
        return NULL;
    for (int32_t i = 0; i < count; i++) {
        const float value = isnan(values[i]) ? at_void : values[i];
        levels[i] = (uint16_t)(int32_t)((value > 0 ? value : 0) * scale + 0.5F);
    }
    for (int32_t i = 0; code_of && i < count; i++)
        codes[i] = code_of[levels[i]];
    return code_of ? (const void *)codes : levels;
}

// False where there is no such image.
static bool name_image(char name[32], int32_t direction, int32_t directions, image_kind kind) {
    const int32_t quarter = directions / 4;
    if (direction == HZ_SKY_DIRECTION)
        return kind == IMAGE_GREY16 && snprintf(name, 32, "sky");
    if (kind == IMAGE_GREY8)
        return snprintf(name, 32, "horizon_%03d", direction);
    return direction % quarter == 0 && snprintf(name, 32, "%s", compass_names[direction / quarter]);
}

static bool write_image(void *context, int32_t index, int32_t worker, hz_error *error) {
    (void)worker;
    const exporter *state = context;
    const hz_baked_layer *layer = &state->layers[index / 2 % state->count];
    const image_kind kind = index % 2 ? IMAGE_GREY8 : IMAGE_GREY16;
    char name[32];
    if (!name_image(name, layer->direction, state->folder->input->info.directions, kind))
        return true;
    const bool is_sky = layer->direction == HZ_SKY_DIRECTION;
    converter rows = {.band = {.plane = layer->values, .hooks = &(hz_hooks){.thread_count = 1}},
                      .highest = is_sky ? 1 : 90,
                      .at_void = is_sky ? 1 : 0,
                      .code_of = kind == IMAGE_GREY8 ? state->code_of : NULL};
    hz_output *output =
        export_create_part(state->folder, name, "png", index / 2 / state->count, &rows.part, error);
    rows.levels = output ? allocate((size_t)rows.part.columns, 3, error) : NULL;
    const bool ok =
        rows.levels &&
        png_write_from(output, &(image){kind, rows.part.columns, rows.part.rows, NULL, 0},
                       convert_row, &rows, error) &&
        export_set_aside(state->folder, output, error);
    free(rows.levels);
    hz_window_release(&rows.band);
    return ok;
}

static bool write_layers(void *user, const hz_baked_layer *layers, int32_t count,
                         const hz_hooks *hooks, hz_error *error) {
    exporter *state = user;
    state->layers = layers;
    state->count = count;
    return hz_run_jobs(hooks, write_image, state, 2 * count * export_part_count(state->folder),
                       error);
}

static void print_pair(FILE *json, const char *key, double first, double second) {
    (void)fprintf(json, "  \"%s\": [", key);
    text_print_json_number(json, first);
    (void)fputs(", ", json);
    text_print_json_number(json, second);
    (void)fputs("],\n", json);
}

// `tile` follows each layer's name.
static void print_horizons(FILE *json, int32_t directions, const char *tile) {
    (void)fputs(",\n  \"compass\": {\n    \"files\": {", json);
    for (int32_t i = 0; i < HZ_COUNT(compass_names); i++)
        (void)fprintf(json, "%s\"%s\": \"%s%s.png\"", i ? ", " : "", compass_names[i],
                      compass_names[i], tile);
    (void)fprintf(json,
                  "},\n    \"bits\": 16,\n    \"encoding\": \"degrees = 90 * v\"\n  },\n"
                  "  \"directions\": %d,\n  \"horizons\": {\n    \"bits\": 8,\n"
                  "    \"encoding\": \"radians = atan2(tangent_scale * v, 1 - v)\",\n"
                  "    \"tangent_scale\": %g,\n    \"layers\": [\n",
                  directions, HZ_CODE_TANGENT);
    for (int32_t k = 0; k < directions; k++)
        (void)fprintf(json, "      {\"file\": \"horizon_%03d%s.png\", \"azimuth_deg\": %.10g}%s\n",
                      k, tile, 360.0 * k / directions, k + 1 < directions ? "," : "");
    (void)fputs("    ]\n  }", json);
}

static void print_tiles(FILE *json, const tile_layout *tiles) {
    (void)fprintf(json,
                  "  \"tiles\": {\"count\": [%d, %d], \"size\": [%d, %d], \"shared_border\": %s, "
                  "\"north_west\": [%d, %d], \"y_grows\": \"%s\"},\n",
                  tiles->across, tiles->down, tiles->columns, tiles->rows,
                  tiles->overlap ? "true" : "false", tiles->first_x, tiles->first_y,
                  tiles->y_step > 0 ? "south" : "north");
}

static bool write_json(export_folder *folder, hz_error *error) {
    const hz_map_info *info = &folder->input->info;
    const hz_grid *grid = &info->grid;
    hz_output *output = export_create(folder, "horizon.json", error);
    if (!output)
        return false;
    FILE *json = output->stream;
    (void)fprintf(json,
                  "{\n  \"generator\": \"Horizon " HZ_VERSION "\",\n"
                  "  \"conventions\": \"v is a linear texel value from 0 to 1; the top row is "
                  "north; azimuths are clockwise from north\",\n"
                  "  \"width\": %d,\n  \"height\": %d,\n  \"wrap\": %s,\n",
                  grid->columns, grid->rows, grid->wraps ? "true" : "false");
    print_pair(json, "cell_size_m", grid->cell.east_m, grid->cell.south_m);
    print_pair(json, "extent_m", grid->cell.east_m * (grid->columns - 1),
               grid->cell.south_m * (grid->rows - 1));
    print_pair(json, "height_range_m", info->lowest_m, info->highest_m);
    const tile_layout *tiles = &folder->input->tiles;
    const char *tile = tiles->across ? "_x{x}_y{y}" : "";
    const double columns = tiles->across ? tiles->columns : grid->columns;
    const double rows = tiles->across ? tiles->rows : grid->rows;
    if (tiles->across) {
        print_tiles(json, tiles);
        print_pair(json, "tile_extent_m", grid->cell.east_m * (columns - 1),
                   grid->cell.south_m * (rows - 1));
    }
    print_pair(json, "uv_scale", (columns - 1) / columns, (rows - 1) / rows);
    print_pair(json, "uv_offset", 0.5 / columns, 0.5 / rows);
    (void)fprintf(
        json,
        "  \"sky\": {\"file\": \"sky%s.png\", \"bits\": 16, \"encoding\": \"visibility = v\"}",
        tile);
    if (folder->has_horizons)
        print_horizons(json, info->directions, tile);
    (void)fputs("\n}\n", json);
    return hz_output_finish(output, error);
}

bool export_png(export_folder *folder, hz_error *error) {
    exporter state = {.folder = folder};
    for (int32_t code = 0, level = 0; code <= UINT8_MAX; code++)
        for (const float end = hz_horizon_code_to_deg((float)code + 0.5F) * (UINT16_MAX / 90.0F);
             level <= UINT16_MAX && (float)level < end; level++)
            state.code_of[level] = (uint8_t)code;
    return write_json(folder, error) &&
           source_read_layers(folder->input, folder->has_horizons,
                              (hz_layer_sink){.take = write_layers, .user = &state}, error);
}
