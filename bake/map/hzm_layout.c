#include "bake/map/hzm_layout.h"

#include <math.h>
#include <zlib.h>

#include "bake/heightmap/grid.h"

static const uint8_t magic[HZ_MAGIC_BYTES] = {0x89, 'H', 'Z', 'M', '\r', '\n', 0x1A, '\n'};

enum { VERSION, HEADER_BYTES, COLUMNS, ROWS, DIRECTIONS, TILE_SIDE, LEVELS, FLAGS, WORD_COUNT };
enum { WRAPS = 1, IS_REGION = 2, HAS_TRANSFORM = 4, HAS_PLACE = 8 };
enum { REAL_COUNT = 20 };

_Static_assert(HZ_MAGIC_BYTES + 4 * WORD_COUNT + 8 * REAL_COUNT == HZ_HEADER_FIXED_BYTES, "header");

void hz_put_bytes(uint8_t *to, uint64_t value, int32_t bytes) {
    for (int32_t i = 0; i < bytes; i++)
        to[i] = (uint8_t)(value >> 8 * i);
}

uint64_t hz_get_bytes(const uint8_t *from, int32_t bytes) {
    uint64_t value = 0;
    for (int32_t i = 0; i < bytes; i++)
        value |= (uint64_t)from[i] << 8 * i;
    return value;
}

static size_t word_offset(int32_t word) {
    return HZ_MAGIC_BYTES + 4 * (size_t)word;
}

static uint32_t get_word(const uint8_t *header, int32_t word) {
    return (uint32_t)hz_get_bytes(header + word_offset(word), 4);
}

// The header's doubles, in their order. Both directions go through here.
static void copy_reals(uint8_t *header, hz_map_info *info, bool to_header) {
    hz_grid *grid = &info->grid;
    hz_georeference *place = &info->georeference;
    double lowest_m = info->lowest_m;
    double highest_m = info->highest_m;
    double *const reals[REAL_COUNT] = {&grid->cell.east_m,
                                       &grid->cell.south_m,
                                       &grid->north_cell.east_m,
                                       &grid->north_cell.south_m,
                                       &grid->south_cell.east_m,
                                       &grid->south_cell.south_m,
                                       &grid->planet_radius_m,
                                       &info->height_base_m,
                                       &info->height_step_m,
                                       &lowest_m,
                                       &highest_m,
                                       &place->transform[0],
                                       &place->transform[1],
                                       &place->transform[2],
                                       &place->transform[3],
                                       &place->transform[4],
                                       &place->transform[5],
                                       &place->latitude_deg,
                                       &place->longitude_deg,
                                       &place->true_north_deg};
    uint8_t *next = header + word_offset(WORD_COUNT);
    for (int32_t i = 0; i < REAL_COUNT; i++, next += sizeof(double)) {
        uint64_t bits;
        if (to_header) {
            memcpy(&bits, reals[i], sizeof bits);
            hz_put_bytes(next, bits, sizeof bits);
        } else {
            bits = hz_get_bytes(next, sizeof bits);
            memcpy(reals[i], &bits, sizeof bits);
        }
    }
    info->lowest_m = (float)lowest_m;
    info->highest_m = (float)highest_m;
}

bool hz_has_hzm_magic(const uint8_t *bytes, size_t count) {
    return count >= sizeof magic && memcmp(bytes, magic, sizeof magic) == 0;
}

uint32_t hz_checksum(const void *bytes, size_t count) {
    return (uint32_t)crc32_z(0, bytes, count);
}

void hz_seal(uint8_t *bytes, size_t count) {
    count -= HZ_CHECKSUM_BYTES;
    hz_put_bytes(bytes + count, hz_checksum(bytes, count), HZ_CHECKSUM_BYTES);
}

bool hz_is_sealed(const uint8_t *bytes, size_t count) {
    count -= HZ_CHECKSUM_BYTES;
    return hz_get_bytes(bytes + count, HZ_CHECKSUM_BYTES) == hz_checksum(bytes, count);
}

size_t hz_header_bytes(const hz_map_info *info) {
    const char *crs_wkt = info->georeference.crs_wkt;
    return HZ_HEADER_FIXED_BYTES + (crs_wkt ? strlen(crs_wkt) : 0) + HZ_CHECKSUM_BYTES;
}

void hz_header_write(uint8_t *header, const hz_map_info *info) {
    const size_t bytes = hz_header_bytes(info);
    const hz_georeference *place = &info->georeference;
    const int32_t words[WORD_COUNT] = {
        [VERSION] = HZ_FORMAT_VERSION,
        [HEADER_BYTES] = (int32_t)bytes,
        [COLUMNS] = info->grid.columns,
        [ROWS] = info->grid.rows,
        [DIRECTIONS] = info->directions,
        [TILE_SIDE] = HZ_TILE_SIDE,
        [LEVELS] = hz_stored_level_count(&info->grid),
        [FLAGS] = info->grid.wraps * WRAPS | info->is_region * IS_REGION |
                  place->has_transform * HAS_TRANSFORM | place->has_place * HAS_PLACE};
    memcpy(header, magic, sizeof magic);
    for (int32_t i = 0; i < WORD_COUNT; i++)
        hz_put_bytes(header + word_offset(i), (uint32_t)words[i], 4);
    hz_map_info copy = *info;
    copy_reals(header, &copy, true);
    if (place->crs_wkt)
        memcpy(header + HZ_HEADER_FIXED_BYTES, place->crs_wkt,
               bytes - HZ_HEADER_FIXED_BYTES - HZ_CHECKSUM_BYTES);
    hz_seal(header, bytes);
}

static bool fail_damaged(const char *name, hz_error *error) {
    return HZ_FAIL(error, HZ_ERROR_FORMAT, "%s has a damaged header; bake it again", name);
}

bool hz_header_measure(const uint8_t *start, size_t available, const char *name, size_t *bytes,
                       hz_error *error) {
    if (!hz_has_hzm_magic(start, available))
        return HZ_FAIL(error, HZ_ERROR_FORMAT, "%s is not a .hzm file, or its start is damaged",
                       name);
    if (available < HZ_HEADER_FIXED_BYTES)
        return HZ_FAIL(error, HZ_ERROR_FORMAT, "%s is cut short", name);
    const uint32_t version = get_word(start, VERSION);
    if (version > HZ_FORMAT_VERSION)
        return HZ_FAIL(error, HZ_ERROR_FORMAT,
                       "%s is in .hzm format version %u, and Horizon " HZ_VERSION
                       " reads up to version %d; use a newer Horizon",
                       name, version, HZ_FORMAT_VERSION);
    const size_t least = HZ_HEADER_FIXED_BYTES + HZ_CHECKSUM_BYTES;
    *bytes = get_word(start, HEADER_BYTES);
    return (version && *bytes >= least && *bytes <= least + HZ_MAX_CRS_BYTES) ||
           fail_damaged(name, error);
}

static bool has_usable_range(const hz_map_info *info) {
    return (isnan(info->lowest_m) && isnan(info->highest_m)) ||
           (info->lowest_m >= -HZ_MAX_HEIGHT_M && info->lowest_m <= info->highest_m &&
            info->highest_m <= HZ_MAX_HEIGHT_M);
}

static bool is_finite(const hz_map_info *info) {
    const hz_georeference *place = &info->georeference;
    double sum = info->height_base_m + info->height_step_m + place->latitude_deg +
                 place->longitude_deg + place->true_north_deg;
    for (int32_t i = 0; i < HZ_COUNT(place->transform); i++)
        sum += place->transform[i];
    return isfinite(sum);
}

bool hz_header_read(uint8_t *header, size_t bytes, const char *name, hz_map_info *info,
                    hz_error *error) {
    if (!hz_is_sealed(header, bytes))
        return fail_damaged(name, error);
    if (!hz_check_size(get_word(header, COLUMNS), get_word(header, ROWS), name, error))
        return false;
    const uint32_t flags = get_word(header, FLAGS);
    header[bytes - HZ_CHECKSUM_BYTES] = '\0';
    const char *crs_wkt = (const char *)header + HZ_HEADER_FIXED_BYTES;
    *info = (hz_map_info){.grid = {.columns = (int32_t)get_word(header, COLUMNS),
                                   .rows = (int32_t)get_word(header, ROWS),
                                   .wraps = flags & WRAPS},
                          .directions = (int32_t)get_word(header, DIRECTIONS),
                          .is_region = flags & IS_REGION,
                          .georeference = {.has_transform = flags & HAS_TRANSFORM,
                                           .has_place = flags & HAS_PLACE,
                                           .crs_wkt = *crs_wkt ? crs_wkt : NULL}};
    copy_reals(header, info, false);

    return (hz_grid_check(&info->grid, name, NULL) && hz_check_directions(info->directions, NULL) &&
            get_word(header, TILE_SIDE) == HZ_TILE_SIDE &&
            (int32_t)get_word(header, LEVELS) == hz_stored_level_count(&info->grid) &&
            has_usable_range(info) && is_finite(info)) ||
           fail_damaged(name, error);
}

static size_t tiles_at(const hz_map_info *info, int32_t level) {
    const hz_grid grid = hz_level_info(info, level).grid;
    return (size_t)hz_tile_count(&grid);
}

size_t hz_tile_chunk_count(const hz_map_info *info, int32_t levels) {
    size_t tiles = 0;
    for (int32_t i = 0; i < levels; i++)
        tiles += tiles_at(info, HZ_LEVELS_APART * i);
    return tiles * (size_t)(HZ_LAYER_HORIZONS + info->directions);
}

size_t hz_chunk_count(const hz_map_info *info) {
    const int32_t levels = hz_stored_level_count(&info->grid);
    return hz_tile_chunk_count(info, levels) + (levels > 1 ? tiles_at(info, 0) : 0);
}

size_t hz_chunk_number(const hz_map_info *info, hz_chunk_id id) {
    if (id.layer == HZ_LAYER_RELIEF)
        return hz_tile_chunk_count(info, hz_stored_level_count(&info->grid)) + (size_t)id.tile;
    return hz_tile_chunk_count(info, id.level / HZ_LEVELS_APART) +
           (size_t)id.layer * tiles_at(info, id.level) + (size_t)id.tile;
}

void hz_index_put(uint8_t *index, size_t number, hz_chunk chunk) {
    uint8_t *entry = index + number * HZ_INDEX_ENTRY_BYTES;
    hz_put_bytes(entry, chunk.offset, 8);
    hz_put_bytes(entry + 8, chunk.bytes, 4);
    hz_put_bytes(entry + 12, chunk.checksum, 4);
}

hz_chunk hz_index_get(const uint8_t *index, size_t number) {
    const uint8_t *entry = index + number * HZ_INDEX_ENTRY_BYTES;
    return (hz_chunk){hz_get_bytes(entry, 8), (uint32_t)hz_get_bytes(entry + 8, 4),
                      (uint32_t)hz_get_bytes(entry + 12, 4)};
}
