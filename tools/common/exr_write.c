#include "tools/common/exr_write.h"

#include "tools/common/memory.h"

#if HZ_WITH_EXR
#include <openexr.h>

// The file is put together in memory, because OpenEXR goes back to fill in its table of rows, and
// the output may be a pipe.
typedef struct exr_bytes {
    uint8_t *data;
    size_t count, room;
} exr_bytes;

static int64_t on_write(exr_const_context_t file, void *user, const void *from, uint64_t count,
                        uint64_t offset, exr_stream_error_func_ptr_t complain) {
    (void)file, (void)complain;
    exr_bytes *bytes = user;
    if (offset + count > bytes->room)
        return -1;
    memcpy(bytes->data + offset, from, count);
    bytes->count = offset + count > bytes->count ? offset + count : bytes->count;
    return (int64_t)count;
}

// In place of OpenEXR's own handler, which prints.
static void on_error(exr_const_context_t file, exr_result_t code, const char *message) {
    (void)file, (void)code, (void)message;
}

static exr_result_t write_header(exr_context_t file, int32_t columns, int32_t rows) {
    static const char *const names[] = {"B", "G", "R"};
    int part = 0;
    exr_result_t result = exr_add_part(file, NULL, EXR_STORAGE_SCANLINE, &part);
    if (result == EXR_ERR_SUCCESS)
        result =
            exr_initialize_required_attr_simple(file, part, columns, rows, EXR_COMPRESSION_ZIPS);
    for (int32_t i = 0; result == EXR_ERR_SUCCESS && i < HZ_COUNT(names); i++)
        result = exr_add_channel(file, part, names[i], EXR_PIXEL_FLOAT,
                                 EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1);
    return result == EXR_ERR_SUCCESS ? exr_write_header(file) : result;
}

static exr_result_t write_row(exr_context_t file, exr_encode_pipeline_t *pipeline, int32_t row,
                              const float *rgb) {
    exr_chunk_info_t info;
    exr_result_t result = exr_write_scanline_chunk_info(file, 0, row, &info);
    if (result == EXR_ERR_SUCCESS)
        result = (row ? exr_encoding_update : exr_encoding_initialize)(file, 0, &info, pipeline);
    if (result != EXR_ERR_SUCCESS)
        return result;
    for (int32_t i = 0; i < pipeline->channel_count; i++) {
        exr_coding_channel_info_t *channel = &pipeline->channels[i];
        channel->encode_from_ptr = (const uint8_t *)(rgb + 2 - i);
        channel->user_pixel_stride = sizeof(float[3]);
        channel->user_line_stride = info.width * channel->user_pixel_stride;
    }
    result = exr_encoding_choose_default_routines(file, 0, pipeline);
    return result == EXR_ERR_SUCCESS ? exr_encoding_run(file, 0, pipeline) : result;
}

static bool encode(const char *path, const float *rgb, int32_t columns, int32_t rows,
                   exr_bytes *bytes, hz_error *error) {
    exr_context_initializer_t settings = EXR_DEFAULT_CONTEXT_INITIALIZER;
    settings.error_handler_fn = on_error;
    settings.write_fn = on_write;
    settings.user_data = bytes;
    exr_context_t file = NULL;
    exr_encode_pipeline_t pipeline = {0};
    exr_result_t result = exr_start_write(&file, path, EXR_WRITE_FILE_DIRECTLY, &settings);
    if (result == EXR_ERR_SUCCESS)
        result = write_header(file, columns, rows);
    for (int32_t row = 0; result == EXR_ERR_SUCCESS && row < rows; row++)
        result = write_row(file, &pipeline, row, rgb + (ptrdiff_t)(rows - 1 - row) * columns * 3);
    if (pipeline.channels)
        exr_encoding_destroy(file, &pipeline);
    exr_finish(&file);
    return result == EXR_ERR_SUCCESS || HZ_FAIL(error, HZ_ERROR_IO, "cannot write %s: %s", path,
                                                exr_get_default_error_message(result));
}

bool exr_write_file(const char *path, const float *rgb, int32_t columns, int32_t rows,
                    hz_error *error) {
    // A row that would grow by compression is stored as it is.
    const size_t header_bytes = 4096;
    const size_t row_index_bytes = 16;
    exr_bytes bytes = {.room = header_bytes + (size_t)rows * (row_index_bytes +
                                                              (size_t)columns * sizeof(float[3]))};
    bytes.data = allocate(bytes.room, 1, error);
    hz_output output = {0};
    const bool ok = bytes.data && hz_output_open(&output, path, error) &&
                    encode(path, rgb, columns, rows, &bytes, error) &&
                    hz_output_write(&output, bytes.data, bytes.count, error) &&
                    hz_output_commit(&output, error);
    hz_output_discard(&output);
    free(bytes.data);
    return ok;
}
#else
bool exr_write_file(const char *path, const float *rgb, int32_t columns, int32_t rows,
                    hz_error *error) {
    (void)rgb, (void)columns, (void)rows;
    return HZ_FAIL(error, HZ_ERROR_FORMAT,
                   "cannot write %s: this Horizon was built without OpenEXR", path);
}
#endif
