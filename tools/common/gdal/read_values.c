// A raster's values, in pieces of whole blocks, so that no block is decoded twice and GDAL's small
// cache is enough.
#include <math.h>

#include "bake/heightmap/grid.h"
#include "tools/common/gdal/reading.h"
#include "tools/common/memory.h"

enum { PIECE_VALUES = 1 << 21, PIECE_ROWS = 32, MOSAIC_ROWS = 512 };

// The places of a mosaic's sources. Other files have none.
typedef struct mosaic {
    hz_rect *places;
    size_t count;
    uint64_t block_area; // of the largest block of any
} mosaic;

static int32_t attribute(const char *element, const char *name) {
    const double most = 1 << 29;
    const char *found = strstr(element, name);
    return found ? (int32_t)lround(fmin(fmax(strtod(found + strlen(name), NULL), -most), most)) : 0;
}

// As gdalbuildvrt notes it. GDAL tells only once it has opened a source.
static uint64_t largest_source_block(const hz_input *mosaic_file) {
    uint64_t largest = 0;
    for (char line[1024]; fgets(line, sizeof line, mosaic_file->stream);) {
        const uint64_t area = (uint64_t)hz_clamp(attribute(line, "BlockXSize=\""), 0, HZ_MAX_SIDE) *
                              (uint64_t)hz_clamp(attribute(line, "BlockYSize=\""), 0, HZ_MAX_SIDE);
        largest = area > largest ? area : largest;
    }
    return largest;
}

static bool find_sources(const reading *job, mosaic *sources, hz_error *error) {
    char **texts = gdal.GDALGetMetadata(gdal.GDALGetRasterBand(job->dataset, 1), "vrt_sources");
    while (texts && texts[sources->count])
        sources->count++;
    sources->block_area = sources->count ? largest_source_block(job->input) : 0;
    sources->places = allocate(sources->count, sizeof *sources->places, error);
    for (size_t i = 0; texts && sources->places && i < sources->count; i++) {
        const char *place = strstr(texts[i], "<DstRect");
        sources->places[i] =
            place ? (hz_rect){attribute(place, "xOff=\""), attribute(place, "yOff=\""),
                              attribute(place, "xSize=\""), attribute(place, "ySize=\"")}
                  : hz_grid_rect(&job->raster->known.grid);
    }
    return sources->places != NULL;
}

static void keep_valid(const hz_window *piece, const uint8_t *validity) {
    const hz_rect rect = piece->rect;
    for (int32_t row = rect.row; row < rect.row + rect.rows; row++, validity += rect.columns) {
        float *values = hz_window_at(piece, rect.column, row);
        for (int32_t i = 0; i < rect.columns; i++)
            values[i] = validity[i] ? values[i] : NAN;
    }
}

// GDAL fills the gaps of a mosaic that declares no void with zeroes, which would be pits.
static void void_gaps(const mosaic *sources, const hz_window *piece, uint8_t *covered) {
    memset(covered, 0, hz_rect_area(piece->rect));
    for (size_t i = 0; i < sources->count; i++)
        for (hz_rect part = hz_rect_overlap(piece->rect, sources->places[i]);
             part.rows > 0 && part.columns > 0; part.row++, part.rows--)
            memset(covered + hz_rect_offset(piece->rect, part), 1, (size_t)part.columns);
    keep_valid(piece, covered);
}

static bool read_rect(GDALRasterBandH band, hz_rect rect, GDALDataType type, void *to,
                      ptrdiff_t row_bytes) {
    return gdal.GDALRasterIO(band, GF_Read, rect.column, rect.row, rect.columns, rect.rows, to,
                             rect.columns, rect.rows, type, 0, (int)row_bytes) == CE_None;
}

// `spare` has room for two more colours, or for a mask.
static bool read_piece(const reading *job, const mosaic *sources, const hz_window *piece,
                       void *spare, hz_error *error) {
    const hz_rect rect = piece->rect;
    float *const others[] = {spare, job->colours == 3 ? (float *)spare + hz_rect_area(rect) : NULL};
    GDALRasterBandH first = gdal.GDALGetRasterBand(job->dataset, 1);
    bool ok = read_rect(first, rect, GDT_Float32, piece->values,
                        piece->stride * (ptrdiff_t)sizeof(float));
    for (int32_t i = 0; job->colours == 3 && i < 2; i++)
        ok = ok && read_rect(gdal.GDALGetRasterBand(job->dataset, i + 2), rect, GDT_Float32,
                             others[i], 0);
    for (int32_t row = 0; ok && job->colours == 3 && row < rect.rows; row++) {
        const ptrdiff_t start = (ptrdiff_t)row * rect.columns;
        if (!hz_merge_colours(hz_window_at(piece, rect.column, rect.row + row), others[0] + start,
                              others[1] + start, (size_t)rect.columns, job->options->encoding,
                              (float)job->raster->highest))
            return hz_refuse_colour(job->input->path, error);
    }
    if (ok && gdal.GDALGetMaskFlags(first) != GMF_ALL_VALID) {
        ok = read_rect(gdal.GDALGetMaskBand(first), rect, GDT_Byte, spare, 0);
        keep_valid(piece, spare);
    }
    if (sources->count)
        void_gaps(sources, piece, spare);
    else
        gdal.GDALFlushCache(job->dataset); // so that the next blocks take the same memory
    return check_reading(job, ok, error);
}

static bool read_pieces(const reading *job, const mosaic *sources, hz_error *error) {
    hz_raster *raster = job->raster;
    const hz_rect whole = hz_grid_rect(&raster->known.grid);
    GDALRasterBandH band = gdal.GDALGetRasterBand(job->dataset, 1);
    int block[2];
    gdal.GDALGetBlockSize(band, &block[0], &block[1]);
    const int32_t rows = hz_min(
        hz_round_up(sources->count ? MOSAIC_ROWS : PIECE_ROWS, hz_clamp(block[1], 1, whole.rows)),
        whole.rows);
    const int32_t columns = hz_min(
        hz_round_up(PIECE_VALUES / rows, hz_clamp(block[0], 1, whole.columns)), whole.columns);
    const size_t area = (size_t)columns * (size_t)rows;
    const size_t spare_bytes = job->colours == 3 ? 2 * sizeof(float) : 1;

    // A block is held as it is in the file, decoded, and split into its bands.
    const uint64_t value_bytes =
        (uint64_t)gdal.GDALGetRasterCount(job->dataset) *
        (uint64_t)gdal.GDALGetDataTypeSizeBits(gdal.GDALGetRasterDataType(band)) / 8;
    const uint64_t open_sources =
        sources->count < GDAL_OPEN_SOURCES ? sources->count : GDAL_OPEN_SOURCES;
    const uint64_t cache_bytes = (uint64_t)hz_rect_area(whole) * (value_bytes + 1);
    const uint64_t reader_bytes =
        hz_large_bytes(area * sizeof(float)) + hz_large_bytes(area * spare_bytes) +
        (3 * (uint64_t)block[0] * (uint64_t)block[1] + (2 + open_sources) * sources->block_area) *
            value_bytes +
        (cache_bytes < GDAL_CACHE_BYTES ? cache_bytes : GDAL_CACHE_BYTES) +
        (sources->count ? area * sizeof(double) + open_sources * GDAL_SOURCE_BYTES : 0);
    if (!hz_raster_allocate(raster, whole.columns, whole.rows, reader_bytes, job->input->path,
                            job->options, error))
        return false;
    // A file that is cut short fails here, at once.
    float last;
    if (!check_reading(job,
                       read_rect(band, (hz_rect){whole.columns - 1, whole.rows - 1, 1, 1},
                                 GDT_Float32, &last, 0),
                       error))
        return false;
    void *spare = allocate(area, spare_bytes, error);
    hz_window piece = {.plane = &raster->values, .hooks = &job->options->hooks};
    bool ok = spare != NULL;
    for (int32_t n = 0; ok && n < hz_piece_count(whole, columns, rows); n++)
        ok = hz_window_move(&piece, hz_nth_piece(whole, columns, rows, n), HZ_WRITE, error) &&
             read_piece(job, sources, &piece, spare, error) && hz_window_store(&piece, error);
    hz_window_release(&piece);
    free(spare);
    return ok;
}

bool read_gdal_values(const reading *job, hz_error *error) {
    mosaic sources = {0};
    const bool ok = find_sources(job, &sources, error) && read_pieces(job, &sources, error);
    free(sources.places);
    return ok;
}
