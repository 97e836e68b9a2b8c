// OpenEXR images, in scan lines or tiles: one channel, or grey saved as RGB.
#include "tools/common/formats/formats.h"

#include "bake/core/support.h"

#if HZ_WITH_EXR
#include <math.h>
#include <openexr.h>

#include "bake/heightmap/grid.h"
#include "tools/common/memory.h"

typedef struct exr_reader {
    const char *path;
    const hz_load_options *options;
    hz_error *error;
    bool has_complained;
    exr_context_t file;
    exr_decode_pipeline_t pipeline;
    exr_attr_box2i_t window;
    int32_t chunk_columns, chunk_rows;
    bool is_tiled;
    const char *names[3]; // of the channels to read
    int32_t channel_count;
    float *chunk; // a plane for each of them, and a spare
} exr_reader;

static void on_error(exr_const_context_t file, exr_result_t code, const char *message) {
    void *user = NULL;
    exr_reader *state = file && exr_get_user_data(file, &user) == EXR_ERR_SUCCESS ? user : NULL;
    if (state && !state->has_complained)
        hz_set_error(state->error,
                     code == EXR_ERR_OUT_OF_MEMORY ? HZ_ERROR_MEMORY : HZ_ERROR_FORMAT,
                     "cannot read the EXR %s: %s", state->path, message);
    if (state)
        state->has_complained = true;
}

static bool succeeded(exr_reader *state, exr_result_t result) {
    if (result != EXR_ERR_SUCCESS && !state->has_complained)
        hz_set_error(state->error, HZ_ERROR_FORMAT, "cannot read the EXR %s: %s", state->path,
                     exr_get_default_error_message(result));
    return result == EXR_ERR_SUCCESS;
}

static bool choose_channels(exr_reader *state) {
    const exr_attr_chlist_t *list;
    if (!succeeded(state, exr_get_channels(state->file, 0, &list)))
        return false;
    int32_t colours = 0;
    bool is_subsampled = false;
    for (const exr_attr_chlist_entry_t *entry = list->entries;
         entry < list->entries + list->num_channels; entry++) {
        const char *dot = strrchr(entry->name.str, '.');
        const char *name = dot ? dot + 1 : entry->name.str;
        is_subsampled |= entry->x_sampling != 1 || entry->y_sampling != 1;
        colours += strlen(name) == 1 && strchr("RGB", *name);
        if (strcmp(name, "A") != 0 || list->num_channels == 1)
            state->names[state->channel_count++ % HZ_COUNT(state->names)] = entry->name.str;
    }
    return (!is_subsampled &&
            (state->channel_count == 1 || (state->channel_count == 3 && colours == 3))) ||
           HZ_FAIL(
               state->error, HZ_ERROR_FORMAT,
               "%s has %d channels, and it is not clear which is the height; save that one alone",
               state->path, list->num_channels);
}

static int32_t band_rows(const exr_reader *state) {
    return hz_round_up(HZ_BAND_ROWS, state->chunk_rows);
}

static bool read_layout(exr_reader *state, hz_raster *raster) {
    exr_storage_t storage;
    if (!succeeded(state, exr_get_storage(state->file, 0, &storage)) ||
        !succeeded(state, exr_get_data_window(state->file, 0, &state->window)))
        return false;
    if (storage != EXR_STORAGE_SCANLINE && storage != EXR_STORAGE_TILED)
        return HZ_FAIL(state->error, HZ_ERROR_FORMAT,
                       "%s is a deep EXR; a heightmap has one value for each pixel", state->path);
    const int64_t columns = (int64_t)state->window.max.x - state->window.min.x + 1;
    const int64_t rows = (int64_t)state->window.max.y - state->window.min.y + 1;
    if (!hz_check_size(columns, rows, state->path, state->error) || !choose_channels(state))
        return false;
    state->is_tiled = storage == EXR_STORAGE_TILED;
    // Asking for a chunk checks the file's table of them against its length, before any large
    // allocation.
    exr_chunk_info_t first;
    if (!succeeded(state,
                   state->is_tiled
                       ? exr_read_tile_chunk_info(state->file, 0, 0, 0, 0, 0, &first)
                       : exr_read_scanline_chunk_info(state->file, 0, state->window.min.y, &first)))
        return false;
    state->chunk_columns = first.width;
    state->chunk_rows = first.height;
    raster->highest = 1;
    // Beside our planes, OpenEXR holds a chunk packed, unpacked and twice more while it unpacks it.
    const size_t area = (size_t)first.width * (size_t)first.height;
    const uint64_t reader_bytes =
        hz_large_bytes(area * 4 * sizeof(float)) + 4 * first.unpacked_size +
        hz_large_bytes((uint64_t)band_rows(state) * (uint64_t)columns * sizeof(float)) +
        (uint64_t)(columns * rows) / area * 2 * sizeof(uint64_t);
    if (!hz_raster_allocate(raster, columns, rows, reader_bytes, state->path, state->options,
                            state->error))
        return false;
    state->chunk = allocate(area, 4 * sizeof(float), state->error);
    return state->chunk != NULL;
}

static bool decode_chunk(exr_reader *state, int32_t column, int32_t row, exr_chunk_info_t *info) {
    exr_decode_pipeline_t *pipeline = &state->pipeline;
    if (!succeeded(state, state->is_tiled ? exr_read_tile_chunk_info(
                                                state->file, 0, column / state->chunk_columns,
                                                row / state->chunk_rows, 0, 0, info)
                                          : exr_read_scanline_chunk_info(
                                                state->file, 0, state->window.min.y + row, info)) ||
        !succeeded(state, pipeline->channels
                              ? exr_decoding_update(state->file, 0, info, pipeline)
                              : exr_decoding_initialize(state->file, 0, info, pipeline)))
        return false;
    // Alpha goes to a spare plane, because OpenEXR 3.1 crashes when told to skip it.
    const ptrdiff_t plane = (ptrdiff_t)state->chunk_columns * state->chunk_rows;
    for (exr_coding_channel_info_t *channel = pipeline->channels;
         channel < pipeline->channels + pipeline->channel_count; channel++) {
        channel->decode_to_ptr = (uint8_t *)(state->chunk + state->channel_count * plane);
        for (ptrdiff_t i = 0; i < state->channel_count; i++)
            if (strcmp(channel->channel_name, state->names[i]) == 0)
                channel->decode_to_ptr = (uint8_t *)(state->chunk + i * plane);
        channel->user_data_type = EXR_PIXEL_FLOAT;
        channel->user_bytes_per_element = sizeof(float);
        channel->user_pixel_stride = sizeof(float);
        channel->user_line_stride = state->chunk_columns * (int32_t)sizeof(float);
    }
    return succeeded(state, exr_decoding_choose_default_routines(state->file, 0, pipeline)) &&
           succeeded(state, exr_decoding_run(state->file, 0, pipeline));
}

static bool read_chunk(exr_reader *state, const hz_window *band, hz_rect place) {
    const ptrdiff_t plane = (ptrdiff_t)state->chunk_columns * state->chunk_rows;
    exr_chunk_info_t info;
    if (!decode_chunk(state, place.column, place.row, &info))
        return false;
    for (int32_t y = 0; y < place.rows; y++) {
        const float *first = state->chunk + (ptrdiff_t)y * state->chunk_columns;
        float *values = hz_window_at(band, place.column, place.row + y);
        memcpy(values, first, (size_t)place.columns * sizeof *values);
        if (state->channel_count == 3 &&
            !hz_merge_colours(values, first + plane, first + 2 * plane, (size_t)place.columns,
                              HZ_ENCODING_GREY, 1))
            return HZ_FAIL(
                state->error, HZ_ERROR_FORMAT,
                "%s is a colour picture, not a grey heightmap; save the height channel alone",
                state->path);
    }
    return true;
}

static bool read_chunks(exr_reader *state, const hz_raster *raster) {
    const hz_rect whole = hz_grid_rect(&raster->known.grid);
    hz_window band = {.plane = &raster->values, .hooks = &state->options->hooks};
    bool ok = true;
    for (int32_t b = 0; ok && b < hz_divide_up(whole.rows, band_rows(state)); b++) {
        const hz_rect rect = hz_nth_piece(whole, whole.columns, band_rows(state), b);
        ok = hz_window_move(&band, rect, HZ_WRITE, state->error);
        for (int32_t n = 0; ok && n < hz_piece_count(rect, state->chunk_columns, state->chunk_rows);
             n++)
            ok = read_chunk(state, &band,
                            hz_nth_piece(rect, state->chunk_columns, state->chunk_rows, n));
        ok = ok && hz_window_store(&band, state->error);
    }
    hz_window_release(&band);
    return ok;
}

bool read_exr(const hz_input *input, const hz_load_options *options, hz_raster *raster,
              hz_error *error) {
    if (options->encoding != HZ_ENCODING_GREY)
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT,
                       "--encoding is for 8-bit colour images, and %s is an EXR", input->path);
    exr_reader state = {.path = input->path, .options = options, .error = error};
    exr_context_initializer_t settings = EXR_DEFAULT_CONTEXT_INITIALIZER;
    settings.error_handler_fn = on_error;
    settings.user_data = &state;
    const bool ok = succeeded(&state, exr_start_read(&state.file, input->path, &settings)) &&
                    read_layout(&state, raster) && read_chunks(&state, raster);
    if (state.pipeline.channels)
        exr_decoding_destroy(state.file, &state.pipeline);
    exr_finish(&state.file);
    free(state.chunk);
    return ok;
}
#else
bool read_exr(const hz_input *input, const hz_load_options *options, hz_raster *raster,
              hz_error *error) {
    (void)options, (void)raster;
    return HZ_FAIL(error, HZ_ERROR_FORMAT,
                   "%s is an EXR, and this Horizon was built without OpenEXR", input->path);
}
#endif
