// Any PNG, as stored integers. libpng's simplified API would convert gamma, so this uses the full
// one.
#include <math.h>
#include <png.h>

#include "bake/core/support.h"
#include "bake/heightmap/grid.h"
#include "bake/heightmap/raster.h"

enum { DEFLATE_MAX_RATIO = 1032, RUN = 256 }; // the ratio is from zlib's "Technical Details"
enum { ZLIB_BYTES = 128 << 10 };

typedef struct decoder {
    const hz_input *input;
    const hz_load_options *options;
    hz_raster *raster;
    hz_error *error;
    png_structp png;
    png_infop info;
    bool is_out_of_memory;
    uint8_t *row;
    hz_window band;
    int32_t channels;
    bool is_16_bit;
    int32_t transparent_grey; // or -1
    bool ignores_alpha;
    bool has_opaque;
} decoder;

static void on_error(png_structp png, png_const_charp message) {
    const decoder *state = png_get_error_ptr(png);
    const char *path = state->input->path;
    if (state->is_out_of_memory)
        hz_set_error(state->error, HZ_ERROR_MEMORY, "out of memory while reading %s", path);
    else if (feof(state->input->stream))
        hz_set_error(state->error, HZ_ERROR_FORMAT, "%s is cut short", path);
    else
        hz_set_error(state->error, HZ_ERROR_FORMAT, "%s is a damaged PNG: %s", path, message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png, (void)message;
}

// libpng never gets the stream itself: on Windows its DLL may use another C runtime.
static void on_read(png_structp png, png_bytep to, size_t bytes) {
    if (fread(to, 1, bytes, png_get_io_ptr(png)) != bytes)
        png_error(png, "the system cannot read it");
}

static png_voidp on_allocate(png_structp png, png_alloc_size_t bytes) {
    decoder *state = png_get_mem_ptr(png);
    void *memory = hz_allocate(&state->options->hooks.allocator, bytes, 1, state->error);
    state->is_out_of_memory |= !memory;
    return memory;
}

static void on_release(png_structp png, png_voidp memory) {
    const decoder *state = png_get_mem_ptr(png);
    hz_release(&state->options->hooks.allocator, memory);
}

static int32_t sample(const decoder *state, ptrdiff_t index) {
    return state->is_16_bit ? state->row[2 * index] << 8 | state->row[2 * index + 1]
                            : state->row[index];
}

// A run of pixels from `first` on.
static bool convert_run(decoder *state, ptrdiff_t first, int32_t count, float *values) {
    const ptrdiff_t channels = state->channels;
    float others[2][RUN];
    for (ptrdiff_t channel = 0; channel < (channels > 2 ? 3 : 1); channel++) {
        float *to = channel ? others[channel - 1] : values;
        for (ptrdiff_t i = 0; i < count; i++)
            to[i] = (float)sample(state, (first + i) * channels + channel);
    }
    const bool has_alpha = channels % 2 == 0;
    const bool may_be_clear = !state->ignores_alpha && (has_alpha || state->transparent_grey >= 0);
    state->has_opaque |= !may_be_clear;
    for (ptrdiff_t i = 0; may_be_clear && i < count; i++) {
        if (sample(state, (first + i + 1) * channels - 1) ==
            (has_alpha ? 0 : state->transparent_grey))
            values[i] = others[0][i] = others[1][i] = NAN;
        else
            state->has_opaque = true;
    }
    return channels < 3 ||
           hz_merge_colours(values, others[0], others[1], (size_t)count, state->options->encoding,
                            (float)state->raster->highest) ||
           hz_refuse_colour(state->input->path, state->error);
}

static bool convert_row(decoder *state, float *values, ptrdiff_t step, int32_t count) {
    for (int32_t done = 0; done < count; done += RUN) {
        float run[RUN];
        const int32_t length = hz_min(RUN, count - done);
        if (!convert_run(state, done, length, step == 1 ? values + done : run))
            return false;
        for (ptrdiff_t i = 0; step > 1 && i < length; i++)
            values[(done + i) * step] = run[i];
    }
    return true;
}

static bool describe_values(decoder *state, int32_t stored_bits) {
    hz_raster *raster = state->raster;
    const hz_encoding encoding = state->options->encoding;
    raster->is_whole = true;
    raster->highest = (1 << (state->channels > 2 ? hz_max(stored_bits, 8) : stored_bits)) - 1;
    hz_raster_set_encoding(raster, encoding);
    return encoding == HZ_ENCODING_GREY || (state->channels > 2 && !state->is_16_bit) ||
           HZ_FAIL(state->error, HZ_ERROR_FORMAT,
                   "--encoding is for 8-bit colour images, and %s is %d-bit %s", state->input->path,
                   stored_bits, state->channels > 2 ? "colour" : "grey");
}

static bool read_header(decoder *state) {
    png_structp png = state->png;
    png_infop info = state->info;
    const char *path = state->input->path;
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); // ours come with a better message
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    const uint32_t columns = png_get_image_width(png, info);
    const uint32_t rows = png_get_image_height(png, info);
    // Too small comes last, since being a colour picture is the more useful thing to hear.
    if ((columns > HZ_MAX_SIDE || rows > HZ_MAX_SIDE) &&
        !hz_check_size(columns, rows, path, state->error))
        return false;
    if ((uint64_t)png_get_rowbytes(png, info) * rows / DEFLATE_MAX_RATIO > state->input->bytes)
        return HZ_FAIL(state->error, HZ_ERROR_FORMAT,
                       "%s is cut short: %llu bytes cannot hold %u x %u samples", path,
                       (unsigned long long)state->input->bytes, columns, rows);

    const int32_t stored_bits = png_get_bit_depth(png, info);
    png_color_16p transparent = NULL;
    state->transparent_grey = -1;
    if (png_get_color_type(png, info) & PNG_COLOR_MASK_COLOR)
        png_set_expand(png);
    else if (png_get_tRNS(png, info, NULL, NULL, &transparent) && transparent)
        state->transparent_grey = transparent->gray;
    png_set_packing(png);
    png_read_update_info(png, info);
    state->channels = png_get_channels(png, info);
    state->is_16_bit = stored_bits == 16;

    const size_t row_bytes = png_get_rowbytes(png, info);
    const uint64_t reader_bytes = ZLIB_BYTES + 4 * (uint64_t)row_bytes; // libpng keeps rows too
    state->row = hz_allocate(&state->options->hooks.allocator, row_bytes, 1, state->error);
    hz_raster *raster = state->raster;
    const bool ok =
        state->row && describe_values(state, stored_bits) &&
        (raster->values.rows ||
         hz_raster_allocate(raster, hz_max((int32_t)columns, 2), hz_max((int32_t)rows, 2),
                            reader_bytes, path, state->options, state->error));
    raster->known.grid.columns = (int32_t)columns;
    raster->known.grid.rows = (int32_t)rows;
    return ok;
}

// The pixels of a pass: all of them, unless the image is interlaced.
typedef struct lattice {
    int32_t column, row, column_step, row_step;
} lattice;

static bool read_pass(decoder *state, lattice pass, hz_access access) {
    const hz_grid *grid = &state->raster->known.grid;
    const int32_t count = hz_divide_up(grid->columns - pass.column, pass.column_step);
    for (int32_t first = 0; count > 0 && first < grid->rows; first += HZ_BAND_ROWS) {
        const hz_rect band = {0, first, grid->columns, hz_min(HZ_BAND_ROWS, grid->rows - first)};
        if (!hz_window_move(&state->band, band, access, state->error))
            return false;
        for (int32_t row = first + pass.row; row < first + band.rows; row += pass.row_step) {
            png_read_row(state->png, state->row, NULL);
            if (!convert_row(state, hz_window_at(&state->band, pass.column, row), pass.column_step,
                             count))
                return false;
        }
        if (!hz_window_store(&state->band, state->error))
            return false;
    }
    return true;
}

// The passes of an interlaced image go straight to their places, so no second copy is needed.
static bool read_pixels(decoder *state) {
    _Static_assert(HZ_BAND_ROWS % 8 == 0, "every band has the same rows in a pass");
    const bool interlaced = png_get_interlace_type(state->png, state->info) != PNG_INTERLACE_NONE;
    bool ok = interlaced || read_pass(state, (lattice){0, 0, 1, 1}, HZ_WRITE);
    for (int32_t pass = 0; ok && interlaced && pass < PNG_INTERLACE_ADAM7_PASSES; pass++)
        ok = read_pass(state,
                       (lattice){PNG_PASS_START_COL(pass), PNG_PASS_START_ROW(pass),
                                 PNG_PASS_COL_OFFSET(pass), PNG_PASS_ROW_OFFSET(pass)},
                       HZ_UPDATE);
    if (ok)
        png_read_end(state->png, NULL);
    return ok;
}

static bool read_guarded(decoder *state) {
    if (setjmp(png_jmpbuf(state->png)))
        return false;
    png_set_read_fn(state->png, state->input->stream, on_read);
    return read_header(state) && read_pixels(state);
}

static bool decode(decoder *state) {
    rewind(state->input->stream);
    state->png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, state, on_error, on_warning, state,
                                          on_allocate, on_release);
    state->info = state->png ? png_create_info_struct(state->png) : NULL;
    const bool ok = state->info ? read_guarded(state)
                                : HZ_FAIL(state->error, HZ_ERROR_MEMORY,
                                          "out of memory while reading %s", state->input->path);
    png_destroy_read_struct(&state->png, &state->info, NULL);
    hz_release(&state->options->hooks.allocator, state->row);
    state->row = NULL;
    hz_window_release(&state->band);
    return ok;
}

bool hz_read_png(const hz_input *input, const hz_load_options *options, hz_raster *raster,
                 hz_error *error) {
    decoder state = {.input = input,
                     .options = options,
                     .raster = raster,
                     .error = error,
                     .band = {.plane = &raster->values, .hooks = &options->hooks}};
    if (!decode(&state) ||
        !hz_check_size(raster->known.grid.columns, raster->known.grid.rows, input->path, error))
        return false;
    // Transparent pixels are voids, as GIS tools write them. If all are, alpha was never filled in.
    state.ignores_alpha = true;
    return state.has_opaque || decode(&state);
}
