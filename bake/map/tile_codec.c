// Values become whole numbers, each is predicted from three neighbours, and
// zstd codes what is left, one byte plane at a time.
#define ZSTD_STATIC_LINKING_ONLY
#include "bake/map/tile_codec.h"

#include <math.h>

#include "bake/core/parallel.h"

enum { AS_FLOAT_BITS = 0x10, PLANE_COUNT_MASK = 0x0F, ZERO_STEP = 1 << 30, VOID_STEP = 0 };

static size_t largest_area(const hz_grid *grid) {
    return hz_rect_area(hz_tile_rect(grid, 0));
}

size_t hz_chunk_bound(const hz_grid *grid) {
    return 1 + sizeof(uint32_t) * ZSTD_compressBound(largest_area(grid));
}

static size_t word_count(const hz_grid *grid) {
    return 4 * largest_area(grid) + 2UL * HZ_TILE_SIDE + 1;
}

uint64_t hz_codec_bytes(const hz_grid *grid) {
    const size_t zstd_bytes = (128 << 10) + 4 * largest_area(grid);
    return word_count(grid) * sizeof(uint32_t) + hz_chunk_bound(grid) + zstd_bytes;
}

bool hz_codec_prepare(hz_codec *codec, const hz_grid *grid, const hz_allocator *allocator,
                      hz_error *error) {
    if (codec->numbers)
        return true;
    const size_t area = largest_area(grid);
    const size_t words = word_count(grid);
    codec->numbers =
        hz_allocate(allocator, words * sizeof(uint32_t) + hz_chunk_bound(grid), 1, error);
    if (!codec->numbers)
        return false;
    codec->values = codec->numbers + area;
    codec->planes = (uint8_t *)(codec->numbers + 2 * area);
    codec->heights_m = (void *)(codec->numbers + 3 * area);
    codec->chunk = (uint8_t *)(codec->numbers + words);
    return true;
}

hz_codec *hz_codecs_create(const hz_hooks *hooks, hz_error *error) {
    return hz_allocate_zeroed(&hooks->allocator, (size_t)hz_worker_count(hooks), sizeof(hz_codec),
                              error);
}

void hz_codecs_destroy(hz_codec *codecs, const hz_hooks *hooks) {
    for (int32_t i = 0; codecs && i < hz_worker_count(hooks); i++) {
        ZSTD_freeCCtx(codecs[i].compressor);
        ZSTD_freeDCtx(codecs[i].decompressor);
        hz_release(&hooks->allocator, codecs[i].numbers);
    }
    hz_release(&hooks->allocator, codecs);
}

// ---- Prediction, in wrapping arithmetic. Neighbours outside the tile are zero.

enum { ROWS_TOGETHER = 4 };

// The median of west, north and the plane through those and north-west, as in LOCO-I (Weinberger,
// Seroussi and Sapiro 2000). It follows the cliffs in a field of horizons better than the plane.
#define DEFINE_PREDICTION(type)                                                                    \
    static inline type predict_##type(type west, type north, type north_west) {                    \
        const type low = west < north ? west : north;                                              \
        const type high = west < north ? north : west;                                             \
        const type raised = north_west < low ? low : north_west;                                   \
        return (type)(west + north - (raised < high ? raised : high));                             \
    }                                                                                              \
    static void to_residuals_##type(type residuals[restrict], const type values[restrict],         \
                                    hz_rect rect) {                                                \
        const ptrdiff_t width = rect.columns;                                                      \
        const ptrdiff_t area = width * rect.rows;                                                  \
        residuals[0] = values[0];                                                                  \
        for (ptrdiff_t i = 1; i < width; i++)                                                      \
            residuals[i] = (type)(values[i] - values[i - 1]);                                      \
        for (ptrdiff_t i = width + 1; i < area; i++)                                               \
            residuals[i] = (type)(values[i] - predict_##type(values[i - 1], values[i - width],     \
                                                             values[i - width - 1]));              \
        for (ptrdiff_t i = width; i < area; i += width)                                            \
            residuals[i] = (type)(values[i] - values[i - width]);                                  \
    }                                                                                              \
    static inline type restore_##type(type value[], ptrdiff_t width, type west) {                  \
        return *value = (type)(*value + predict_##type(west, value[-width], value[-width - 1]));   \
    }                                                                                              \
    static inline void restore_run_##type(type row[], ptrdiff_t width, ptrdiff_t first,            \
                                          ptrdiff_t end) {                                         \
        for (ptrdiff_t i = first; i < end; i++)                                                    \
            restore_##type(row + i, width, row[i - 1]);                                            \
    }                                                                                              \
    /* Each value waits for the one before it, so some rows go together, each a step behind. */    \
    static void restore_rows_##type(type rows[], ptrdiff_t width) {                                \
        type west[ROWS_TOGETHER];                                                                  \
        for (ptrdiff_t r = 0; r < ROWS_TOGETHER; r++) {                                            \
            restore_run_##type(rows + r * width, width, 1, ROWS_TOGETHER - r);                     \
            west[r] = rows[r * width + ROWS_TOGETHER - r - 1];                                     \
        }                                                                                          \
        for (ptrdiff_t i = ROWS_TOGETHER; i < width; i++) {                                        \
            HZ_UNROLL                                                                              \
            for (ptrdiff_t r = 0; r < ROWS_TOGETHER; r++)                                          \
                west[r] = restore_##type(rows + r * (width - 1) + i, width, west[r]);              \
        }                                                                                          \
        for (ptrdiff_t r = 1; r < ROWS_TOGETHER; r++)                                              \
            restore_run_##type(rows + r * width, width, width - r, width);                         \
    }                                                                                              \
    static void from_residuals_##type(type values[], hz_rect rect) {                               \
        const ptrdiff_t width = rect.columns;                                                      \
        for (ptrdiff_t i = 1; i < width; i++)                                                      \
            values[i] = (type)(values[i] + values[i - 1]);                                         \
        for (ptrdiff_t i = width; i < width * rect.rows; i += width)                               \
            values[i] = (type)(values[i] + values[i - width]);                                     \
        ptrdiff_t row = 1;                                                                         \
        for (; width >= ROWS_TOGETHER && row + ROWS_TOGETHER <= rect.rows; row += ROWS_TOGETHER)   \
            restore_rows_##type(values + row * width, width);                                      \
        for (; row < rect.rows; row++)                                                             \
            restore_run_##type(values + row * width, width, 1, width);                             \
    }
DEFINE_PREDICTION(uint8_t)
DEFINE_PREDICTION(uint32_t)

// ---- Heights and sky as whole numbers

static float height_of_step(const hz_map_info *info, uint32_t step) {
    const float height_m =
        (float)(info->height_base_m + (int32_t)(step - ZERO_STEP) * info->height_step_m);
    return step == VOID_STEP ? NAN : height_m;
}

static uint32_t bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

// False unless every height comes back with the same bits.
static bool heights_to_steps(uint32_t *steps, const float *heights_m, size_t area,
                             const hz_map_info *info) {
    if (!(info->height_step_m > 0))
        return false;
    const double per_metre = 1 / info->height_step_m;
    for (size_t i = 0; i < area; i++) {
        uint32_t step = VOID_STEP;
        if (!isnan(heights_m[i])) {
            const double exact = (heights_m[i] - info->height_base_m) * per_metre;
            if (!(fabs(exact) < ZERO_STEP - 1))
                return false;
            step = (uint32_t)(exact + (ZERO_STEP + 0.5));
            if (bits_of(height_of_step(info, step)) != bits_of(heights_m[i]))
                return false;
        }
        steps[i] = step;
    }
    return true;
}

// Float bits as numbers in the same order as the floats, and back.
static uint32_t to_order(uint32_t bits) {
    return bits >> 31 ? ~bits : bits ^ 0x80000000U;
}

static uint32_t from_order(uint32_t number) {
    return number >> 31 ? number ^ 0x80000000U : ~number;
}

static uint8_t to_numbers(uint32_t *numbers, const hz_map_info *info, int32_t layer,
                          const void *values, size_t area) {
    const float *heights_m = values;
    if (layer == HZ_LAYER_SKY) {
        for (size_t i = 0; i < area; i++)
            numbers[i] = ((const uint16_t *)values)[i] >> (16 - HZ_SKY_BITS);
    } else if (!heights_to_steps(numbers, heights_m, area, info)) {
        for (size_t i = 0; i < area; i++)
            numbers[i] = to_order(isnan(heights_m[i]) ? 0x7FC00000U : bits_of(heights_m[i]));
        return AS_FLOAT_BITS;
    }
    return 0;
}

static bool from_numbers(void *values, const hz_map_info *info, int32_t layer, uint32_t *numbers,
                         size_t area, bool are_float_bits) {
    if (layer == HZ_LAYER_SKY) {
        for (size_t i = 0; i < area; i++)
            ((uint16_t *)values)[i] = hz_sky_from_level(numbers[i] & ((1U << HZ_SKY_BITS) - 1));
        return true;
    }
    float *heights_m = values;
    if (are_float_bits) {
        for (size_t i = 0; i < area; i++)
            numbers[i] = from_order(numbers[i]);
        memcpy(heights_m, numbers, area * sizeof *numbers);
    } else {
        for (size_t i = 0; i < area; i++)
            heights_m[i] = height_of_step(info, numbers[i]);
    }
    int32_t outside = 0;
    for (size_t i = 0; i < area; i++)
        outside |= (heights_m[i] < info->lowest_m) | (heights_m[i] > info->highest_m);
    return !outside;
}

// ---- Byte planes

// Folds the sign into the lowest bit, so that small residuals have empty high bytes.
static int32_t split_planes(uint8_t *restrict planes, uint32_t *restrict residuals, size_t area) {
    uint32_t any = 0;
    for (size_t i = 0; i < area; i++) {
        residuals[i] = residuals[i] << 1 ^ (0U - (residuals[i] >> 31));
        any |= residuals[i];
    }
    int32_t count = 0;
    do {
        for (size_t i = 0; i < area; i++)
            *planes++ = (uint8_t)(residuals[i] >> 8 * count);
    } while (++count < 4 && any >> 8 * count);
    return count;
}

static void join_planes(uint32_t *restrict residuals, const uint8_t *restrict planes, int32_t count,
                        size_t area) {
    memset(residuals, 0, area * sizeof *residuals);
    for (int32_t plane = 0; plane < count; plane++)
        for (size_t i = 0; i < area; i++)
            residuals[i] |= (uint32_t)*planes++ << 8 * plane;
    for (size_t i = 0; i < area; i++)
        residuals[i] = residuals[i] >> 1 ^ (0U - (residuals[i] & 1));
}

// Residuals are noise with a narrow spread. Huffman codes do the work, so the search for matches
// is cut to what still finds flat ground. A search that skips would turn those codes off, unless
// zstd takes its experimental parameter.
static ZSTD_CCtx *create_compressor(void) {
    ZSTD_CCtx *compressor = ZSTD_createCCtx();
    if (!compressor)
        return NULL;
    ZSTD_CCtx_setParameter(compressor, ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(compressor, ZSTD_c_minMatch, 7);
    ZSTD_CCtx_setParameter(compressor, ZSTD_c_hashLog, 6);
    if (!ZSTD_isError(
            ZSTD_CCtx_setParameter(compressor, ZSTD_c_literalCompressionMode, ZSTD_ps_enable)))
        ZSTD_CCtx_setParameter(compressor, ZSTD_c_targetLength, 64);
    return compressor;
}

bool hz_tile_encode(hz_codec *codec, const hz_map_info *info, hz_tile_id id, const void *values,
                    uint8_t *chunk, size_t *chunk_bytes, hz_error *error) {
    const hz_rect rect = hz_tile_rect(&info->grid, id.tile);
    const size_t area = hz_rect_area(rect);
    int32_t planes = 1;
    chunk[0] = 0;
    if (id.layer >= HZ_LAYER_HORIZONS) {
        to_residuals_uint8_t(codec->planes, values, rect);
    } else {
        uint32_t *numbers = (uint32_t *)(void *)codec->planes;
        chunk[0] = to_numbers(numbers, info, id.layer, values, area);
        to_residuals_uint32_t(codec->numbers, numbers, rect);
        planes = split_planes(codec->planes, codec->numbers, area);
    }
    chunk[0] |= (uint8_t)planes;

    if (!codec->compressor)
        codec->compressor = create_compressor();
    *chunk_bytes = 1;
    for (int32_t plane = 0; plane < planes; plane++) {
        const size_t bytes =
            codec->compressor
                ? ZSTD_compress2(codec->compressor, chunk + *chunk_bytes, ZSTD_compressBound(area),
                                 codec->planes + (size_t)plane * area, area)
                : 0;
        if (!bytes || ZSTD_isError(bytes))
            return HZ_FAIL(error, HZ_ERROR_MEMORY, "out of memory while compressing");
        *chunk_bytes += bytes;
    }
    return true;
}

hz_status hz_tile_decode(hz_codec *codec, const hz_map_info *info, hz_tile_id id,
                         const uint8_t *chunk, size_t chunk_bytes, void *values) {
    const hz_rect rect = hz_tile_rect(&info->grid, id.tile);
    const size_t area = hz_rect_area(rect);
    const bool is_horizon = id.layer >= HZ_LAYER_HORIZONS;
    const int32_t planes = chunk_bytes ? chunk[0] & PLANE_COUNT_MASK : 0;
    if (planes < 1 || planes > (is_horizon ? 1 : 4))
        return HZ_ERROR_FORMAT;
    if (!codec->decompressor)
        codec->decompressor = ZSTD_createDCtx();
    if (!codec->decompressor)
        return HZ_ERROR_MEMORY;
    const size_t bytes = area * (size_t)planes;
    if (ZSTD_decompressDCtx(codec->decompressor, is_horizon ? values : codec->planes, bytes,
                            chunk + 1, chunk_bytes - 1) != bytes)
        return HZ_ERROR_FORMAT;
    if (is_horizon) {
        from_residuals_uint8_t(values, rect);
        return HZ_OK;
    }
    join_planes(codec->numbers, codec->planes, planes, area);
    from_residuals_uint32_t(codec->numbers, rect);
    return from_numbers(values, info, id.layer, codec->numbers, area, chunk[0] & AS_FLOAT_BITS)
               ? HZ_OK
               : HZ_ERROR_FORMAT;
}
