// Headerless samples. Nothing in such a file says what it is, so its length and its look are
// checked against what the options claim.
#include <inttypes.h>
#include <math.h>

#include "bake/core/support.h"
#include "bake/heightmap/grid.h"
#include "bake/heightmap/raster.h"

typedef struct layout {
    int64_t columns, rows;
    int32_t sample_bytes; // 4 is a float
    bool big_endian, is_signed;
} layout;

static const char *sample_name(int32_t sample_bytes) {
    return sample_bytes == 1 ? "8-bit" : sample_bytes == 2 ? "16-bit" : "float";
}

// Zero where the name does not say.
static int32_t named_sample_bytes(const char *path) {
    if (hz_has_extension(path, ".r32") || hz_has_extension(path, ".f32"))
        return 4;
    return hz_has_extension(path, ".r16") ? 2 : hz_has_extension(path, ".r8") ? 1 : 0;
}

static layout nearest_layout(const hz_input *input, const hz_load_options *options,
                             int32_t sample_bytes) {
    const int64_t side = llround(sqrt((double)input->bytes / sample_bytes));
    const bool is_sized = options->columns || options->rows;
    return (layout){is_sized ? options->columns : side, is_sized ? options->rows : side,
                    sample_bytes, options->big_endian, options->is_signed};
}

static int64_t bytes_of(layout shape) {
    return shape.columns * shape.rows * shape.sample_bytes;
}

static bool infer_layout(const hz_input *input, const hz_load_options *options, layout *best,
                         hz_error *error) {
    if ((options->columns || options->rows) &&
        !hz_check_size(options->columns, options->rows, input->path, error))
        return false;
    const int64_t bytes = (int64_t)input->bytes;
    const int32_t named = named_sample_bytes(input->path);
    *best = nearest_layout(input, options, named ? named : 2);
    for (int32_t sample_bytes = 1; !named && sample_bytes <= 4; sample_bytes *= 4) {
        const layout other = nearest_layout(input, options, sample_bytes);
        if (bytes && bytes_of(other) == bytes && bytes_of(*best) == bytes)
            return HZ_FAIL(error, HZ_ERROR_FORMAT,
                           "%s could be %s or %s samples; give --size %" PRId64 "x%" PRId64
                           " for the first, or --size %" PRId64 "x%" PRId64,
                           input->path, sample_name(best->sample_bytes), sample_name(sample_bytes),
                           best->columns, best->rows, other.columns, other.rows);
        if (llabs(bytes_of(other) - bytes) < llabs(bytes_of(*best) - bytes))
            *best = other;
    }
    return bytes_of(*best) == bytes ||
           HZ_FAIL(error, HZ_ERROR_FORMAT,
                   "%s is %" PRId64 " bytes, but %" PRId64 " x %" PRId64 " %s samples take %" PRId64
                   "; it is cut short, or needs %s--size WxH",
                   input->path, bytes, best->columns, best->rows, sample_name(best->sample_bytes),
                   bytes_of(*best), options->columns ? "another " : "");
}

HZ_INLINE void decode_run(float *restrict values, const uint8_t *restrict bytes, size_t count,
                          int32_t sample_bytes, bool big_endian, bool is_signed) {
    const uint32_t sign = is_signed ? 1U << (8 * sample_bytes - 1) : 0;
    for (size_t i = 0; i < count; i++, bytes += sample_bytes) {
        uint32_t bits = 0;
        for (int32_t b = 0; b < sample_bytes; b++)
            bits |= (uint32_t)bytes[big_endian ? sample_bytes - 1 - b : b] << 8 * b;
        if (sample_bytes == 4)
            memcpy(&values[i], &bits, sizeof bits);
        else
            values[i] = (float)((int32_t)(bits ^ sign) - (int32_t)sign);
    }
}

// Constants in each call let the compiler use vectors.
static void decode(float *values, const uint8_t *bytes, size_t count, layout shape) {
    if (shape.sample_bytes == 1)
        decode_run(values, bytes, count, 1, false, shape.is_signed);
    else if (shape.sample_bytes == 2 && shape.big_endian)
        decode_run(values, bytes, count, 2, true, shape.is_signed);
    else if (shape.sample_bytes == 2)
        decode_run(values, bytes, count, 2, false, shape.is_signed);
    else if (shape.big_endian)
        decode_run(values, bytes, count, 4, true, false);
    else
        memcpy(values, bytes, count * sizeof *values);
}

// ---- Does it look like ground?

enum { LOOK_SAMPLES = 1 << 14, LOOK_RUNS = 4, READ_BYTES = 1 << 15 };

typedef struct look {
    double roughness;        // mean square step between neighbours, over the variance
    int32_t spikes;          // steps of over half the 16-bit range
    int32_t negative_levels; // changes from one negative value to another
} look;

// `values` are whole rows.
static look look_at(const float *values, size_t count, size_t columns, float no_data) {
    look result = {0};
    double sum = 0;
    double squares = 0;
    double steps = 0;
    double used = 0;
    float last_negative = 0;
    for (size_t i = 0, column = 0; i < count; i++, column = column + 1 < columns ? column + 1 : 0) {
        const double value = values[i];
        if (values[i] == no_data)
            continue;
        sum += value, squares += value * value, used++;
        result.negative_levels += value < 0 && values[i] != last_negative;
        last_negative = value < 0 ? values[i] : last_negative;
        const float neighbours[2] = {column ? values[i - 1] : no_data,
                                     i >= columns ? values[i - columns] : no_data};
        for (int32_t n = 0; n < 2; n++) {
            const double step =
                neighbours[n] != no_data && !isnan(neighbours[n]) ? value - neighbours[n] : 0;
            steps += step * step;
            result.spikes += fabs(step) > 32768;
        }
    }
    const double spread = squares - sum * sum / fmax(used, 1);
    result.roughness = spread > 0 ? steps / spread : 0;
    return result;
}

// What tells against one way of reading the samples: floats that no height has, or steps of over
// half the 16-bit range along the rows or down them. This much is cheap.
static int32_t count_faults(const float *values, size_t count, layout shape, float no_data) {
    const size_t columns = (size_t)shape.columns;
    int32_t faults = 0;
    for (size_t i = 0; shape.sample_bytes == 4 && i < count; i++) {
        const float size = fabsf(values[i]);
        faults += ((size > 0) & (size <= 1e-12F)) |
                  ((size > (float)HZ_MAX_HEIGHT_M) & (values[i] > -1e38F) & (values[i] != no_data));
    }
    for (size_t i = 1; shape.sample_bytes == 2 && i < count; i++)
        faults += fabsf(values[i] - values[i - 1]) > 32768;
    for (size_t i = columns; shape.sample_bytes == 2 && i < count; i++)
        faults += fabsf(values[i] - values[i - columns]) > 32768;
    return faults;
}

static int32_t many_spikes(size_t count) {
    return (int32_t)sqrt((double)count) / 2;
}

// Two levels look alike whichever way they are read, and one tower makes few spikes, so neither
// counts as evidence.
static bool is_far_worse(look given, look other, size_t count) {
    return given.spikes >= many_spikes(count) && given.spikes > 4 * other.spikes &&
           given.roughness > 8 * other.roughness;
}

static bool refuse_byte_order(const char *path, layout shape, hz_error *error) {
    return HZ_FAIL(
        error, HZ_ERROR_FORMAT,
        "%s is a field of spikes as read, and smooth in the other byte order; %s --big-endian",
        path, shape.big_endian ? "leave out" : "give");
}

static layout read_otherwise(layout shape, bool swaps_bytes, bool is_signed) {
    shape.big_endian ^= swaps_bytes;
    shape.is_signed |= is_signed;
    return shape;
}

static bool check_floats(const char *path, const uint8_t *bytes, float *scratch, size_t count,
                         layout shape, float no_data, hz_error *error) {
    decode(scratch, bytes, count, shape);
    const int32_t faults = count_faults(scratch, count, shape, no_data);
    if ((size_t)faults <= count / 8)
        return true;
    decode(scratch, bytes, count, read_otherwise(shape, true, false));
    return faults <= 4 * count_faults(scratch, count, shape, no_data) ||
           refuse_byte_order(path, shape, error);
}

// Reads some rows in each other way that the options allow.
static bool check_words(const char *path, const uint8_t *bytes, float *scratch, size_t count,
                        layout shape, float no_data, hz_error *error) {
    bool is_suspect = false;
    for (int32_t is_signed = 0; is_signed < 2; is_signed++) {
        decode(scratch, bytes, count, read_otherwise(shape, false, is_signed));
        is_suspect |= count_faults(scratch, count, shape, no_data) >= many_spikes(count);
    }
    if (!is_suspect)
        return true;
    look looks[2][2];
    for (int32_t variant = 0; variant < 4; variant++) {
        decode(scratch, bytes, count, read_otherwise(shape, variant & 1, variant >> 1));
        looks[variant >> 1][variant & 1] = look_at(scratch, count, (size_t)shape.columns, no_data);
    }
    if (is_far_worse(looks[0][0], looks[0][1], count) ||
        (!shape.is_signed && is_far_worse(looks[1][0], looks[1][1], count)))
        return refuse_byte_order(path, shape, error);
    return shape.is_signed || looks[1][0].negative_levels <= 2 ||
           !is_far_worse(looks[0][0], looks[1][0], count) ||
           HZ_FAIL(error, HZ_ERROR_FORMAT,
                   "%s has cliffs where its values would pass below zero; give --signed", path);
}

// NaN if it cannot be read, which only loses a vote.
static double value_at(const hz_plane *plane, size_t index) {
    if (plane->values)
        return ((const float *)plane->values)[index];
    const size_t side = (size_t)plane->columns;
    const hz_rect place = {(int32_t)(index % side), (int32_t)(index / side), 1, 1};
    float value;
    return hz_plane_read(plane, place, &value, 1, NULL) ? value : NAN;
}

// How many times smaller the steps down are at another width. Zero unless most steps agree, so that
// one wall or one pit cannot decide.
static double gain_at_width(const hz_plane *values, size_t side, size_t width) {
    const size_t count = side * side;
    double sums[2] = {0, 0};
    int32_t votes = 0;
    for (size_t i = 0; i + side + width < count; i += count / 1024 + 1) {
        const double value = value_at(values, i);
        const double as_square = fabs(value_at(values, i + side) - value);
        const double as_oblong = fabs(value_at(values, i + width) - value);
        if (as_square + as_oblong <= HZ_MAX_HEIGHT_M) {
            sums[0] += as_square;
            sums[1] += as_oblong;
            votes += 2 * as_oblong < as_square ? 1 : -1;
        }
    }
    return votes > 0 && sums[1] > 0 ? sums[0] / sums[1] : 0;
}

// A map of 4 to 1, or 9 to 4, has the length of a square. Read as one, its rows do not line up.
static bool check_square(const char *path, const hz_plane *values, size_t side, hz_error *error) {
    const size_t count = side * side;
    double best_gain = 4;
    size_t best = side;
    for (size_t width = side / 2 + 1; side >= 16 && width <= 4 * side; width++) {
        const double gain = count % width ? 0 : gain_at_width(values, side, width);
        best = gain > best_gain ? width : best;
        best_gain = fmax(gain, best_gain);
    }
    return best == side || HZ_FAIL(error, HZ_ERROR_FORMAT,
                                   "%s has the length of %zu x %zu samples, but looks like %zu x "
                                   "%zu; say which with --size WxH",
                                   path, side, side, best, count / best);
}

typedef struct reading {
    const hz_input *input;
    layout shape;
    size_t run;     // samples, in whole rows
    uint8_t *bytes; // of a run
} reading;

static bool read_samples(const reading *job, size_t first, size_t count, void *to,
                         hz_error *error) {
    const size_t sample_bytes = (size_t)job->shape.sample_bytes;
    return hz_input_read_at(job->input, (uint64_t)first * sample_bytes, to, count * sample_bytes,
                            error);
}

static bool check_look(const reading *job, float *scratch, float no_data, hz_error *error) {
    const size_t runs = (size_t)(job->shape.columns * job->shape.rows) / job->run;
    const layout shape = job->shape;
    bool ok = true;
    for (size_t i = runs / LOOK_RUNS / 2; ok && shape.sample_bytes > 1 && i < runs;
         i += runs / LOOK_RUNS + 1)
        ok = read_samples(job, i * job->run, job->run, job->bytes, error) &&
             (shape.sample_bytes == 4 ? check_floats : check_words)(
                 job->input->path, job->bytes, scratch, job->run, shape, no_data, error);
    return ok;
}

static bool read_band(void *user, hz_rect rect, void *values, size_t count, hz_error *error) {
    const reading *job = user;
    const size_t first = (size_t)rect.row * (size_t)rect.columns;
    if (job->shape.sample_bytes == 4 && !job->shape.big_endian)
        return read_samples(job, first, count, values, error);
    uint8_t bytes[READ_BYTES];
    const size_t most = READ_BYTES / (size_t)job->shape.sample_bytes;
    for (size_t done = 0; done < count; done += most) {
        const size_t length = count - done < most ? count - done : most;
        if (!read_samples(job, first + done, length, bytes, error))
            return false;
        decode((float *)values + done, bytes, length, job->shape);
    }
    return true;
}

bool hz_read_raw(const hz_input *input, const hz_load_options *options, hz_raster *raster,
                 hz_error *error) {
    layout shape;
    if (options->encoding != HZ_ENCODING_GREY)
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT, "--encoding is for PNG images, and %s is RAW",
                       input->path);
    if (!infer_layout(input, options, &shape, error) ||
        !hz_check_size(shape.columns, shape.rows, input->path, error))
        return false;
    raster->is_whole = shape.sample_bytes < 4;
    const double levels = raster->is_whole ? 1 << 8 * shape.sample_bytes : 2;
    raster->lowest = raster->is_whole && shape.is_signed ? -levels / 2 : 0;
    raster->highest = raster->lowest + levels - 1;

    const int32_t run_rows = hz_clamp(LOOK_SAMPLES / LOOK_RUNS / hz_max((int32_t)shape.columns, 2),
                                      2, (int32_t)shape.rows);
    reading job = {input, shape, (size_t)(shape.columns * run_rows), NULL};
    const size_t floats = 2 * job.run;
    if (!hz_raster_allocate(raster, shape.columns, shape.rows, floats * sizeof(float), input->path,
                            options, error))
        return false;
    float *scratch = hz_allocate(&options->hooks.allocator, floats, sizeof *scratch, error);
    if (!scratch)
        return false;
    job.bytes = (uint8_t *)(scratch + job.run);
    const bool ok =
        check_look(&job, scratch, (float)options->no_data, error) &&
        hz_plane_share_out(&raster->values, HZ_WRITE, &options->hooks, read_band, &job, error) &&
        (options->columns ||
         check_square(input->path, &raster->values, (size_t)shape.columns, error));
    hz_release(&options->hooks.allocator, scratch);
    return ok;
}
