#include "terrain/stream/packer.h"

#include "bake/map/map.h"
#include "bake/map/voids.h"
#include "terrain/surface/surface.h"

enum { KINDS = HZ_LAYER_HORIZONS + 1, MOST_KEPT = 256, TILE_VALUES = HZ_TILE_SIDE * HZ_TILE_SIDE };
enum { IS_VOID = 1, IS_HOLE = 2 };

typedef struct kept_tile {
    hz_chunk_id id;
    uint64_t last_use; // 0 for none
} kept_tile;

struct hz_packer {
    const hz_land *land;
    uint64_t uses;
    int32_t counts[KINDS];
    kept_tile tiles[KINDS][MOST_KEPT];
    uint8_t *values[KINDS];
    uint16_t sky[HZ_PAGE_TEXELS];
    uint8_t gaps[HZ_PAGE_TEXELS];
};

hz_packer *hz_packer_create(const hz_land *land, int32_t berth_count, const hz_allocator *allocator,
                            hz_error *error) {
    hz_packer *packer = hz_allocate_zeroed(allocator, 1, sizeof *packer, error);
    if (!packer)
        return NULL;
    packer->land = land;
    for (int32_t kind = 0; kind < KINDS; kind++) {
        packer->counts[kind] = hz_clamp(berth_count / 4, 12, MOST_KEPT / 2)
                               << (kind == HZ_LAYER_HORIZONS);
        packer->values[kind] = hz_allocate(allocator, (size_t)packer->counts[kind],
                                           TILE_VALUES * hz_layer_value_bytes(kind), error);
        if (!packer->values[kind]) {
            hz_packer_destroy(packer, allocator);
            return NULL;
        }
    }
    return packer;
}

void hz_packer_destroy(hz_packer *packer, const hz_allocator *allocator) {
    for (int32_t kind = 0; packer && kind < KINDS; kind++)
        hz_release(allocator, packer->values[kind]);
    hz_release(allocator, packer);
}

static const void *read_tile(hz_packer *packer, const hz_map *level, hz_chunk_id id,
                             const hz_hooks *hooks, hz_error *error) {
    const int32_t kind = hz_min(id.layer, HZ_LAYER_HORIZONS);
    kept_tile *tiles = packer->tiles[kind];
    int32_t place = 0;
    bool is_kept = false;
    for (int32_t i = 0; !is_kept && i < packer->counts[kind]; i++) {
        is_kept = tiles[i].last_use && memcmp(&tiles[i].id, &id, sizeof id) == 0;
        place = is_kept || tiles[i].last_use < tiles[place].last_use ? i : place;
    }
    void *values = packer->values[kind] + (size_t)place * TILE_VALUES * hz_layer_value_bytes(kind);
    const bool ok =
        is_kept || hz_map_read_layer(level, hooks, id.layer,
                                     hz_tile_rect(&level->info.grid, id.tile), values, error);
    tiles[place] = (kept_tile){id, ok ? ++packer->uses : 0};
    return ok ? values : NULL;
}

// Fills a square with the nearest values of the part of it that is known.
static void extend(uint8_t *texels, hz_rect square, hz_rect known, size_t bytes) {
    const size_t stride = HZ_PAGE_SIDE * bytes;
    const int32_t west = known.column - square.column;
    const int32_t north = known.row - square.row;
    for (int32_t row = north; row < north + known.rows; row++) {
        uint8_t *line = texels + (size_t)row * stride;
        for (int32_t i = 0; i < west; i++)
            memcpy(line + (size_t)i * bytes, line + (size_t)west * bytes, bytes);
        for (int32_t i = west + known.columns; i < HZ_PAGE_SIDE; i++)
            memcpy(line + (size_t)i * bytes, line + (size_t)(i - 1) * bytes, bytes);
    }
    for (int32_t row = 0; row < HZ_PAGE_SIDE; row++) {
        const int32_t from = hz_clamp(row, north, north + known.rows - 1);
        if (from != row)
            memcpy(texels + (size_t)row * stride, texels + (size_t)from * stride, stride);
    }
}

static hz_rect square_of(const hz_page *page) {
    return (hz_rect){page->x * HZ_TILE_SIDE - HZ_PAGE_APRON, page->y * HZ_TILE_SIDE - HZ_PAGE_APRON,
                     HZ_PAGE_SIDE, HZ_PAGE_SIDE};
}

// Only normals look back across the page's edge, which spares the other layers five tiles of nine.
static bool read_square(hz_packer *packer, const hz_page *page, int32_t layer, void *texels,
                        const hz_hooks *hooks, hz_error *error) {
    const hz_map level = hz_map_level(packer->land->map, page->level);
    const hz_grid *grid = &level.info.grid;
    const hz_rect square = square_of(page);
    const int32_t skipped = layer == HZ_LAYER_HEIGHTS ? 0 : HZ_PAGE_APRON;
    const hz_rect known = hz_rect_overlap((hz_rect){square.column + skipped, square.row + skipped,
                                                    HZ_PAGE_SIDE - skipped, HZ_PAGE_SIDE - skipped},
                                          hz_grid_rect(grid));
    const hz_rect tiles = hz_tiles_over(known);
    for (int32_t n = 0; n < tiles.columns * tiles.rows; n++) {
        const hz_chunk_id id = {page->level, layer, hz_nth_tile(grid, tiles, n)};
        const void *values = read_tile(packer, &level, id, hooks, error);
        if (!values)
            return false;
        hz_copy_overlap(texels, square, values, hz_tile_rect(grid, id.tile),
                        hz_layer_value_bytes(layer));
    }
    extend(texels, square, known, hz_layer_value_bytes(layer));
    return true;
}

static void find_gaps(uint8_t *gaps, const hz_land *land, const hz_page *page,
                      const float *heights_m) {
    const hz_rect square = square_of(page);
    for (int32_t row = HZ_PAGE_APRON; row < HZ_PAGE_SIDE - 1; row++) {
        const int32_t cell_row = hz_min((square.row + row) << page->level, land->rows - 2);
        for (int32_t i = row * HZ_PAGE_SIDE + HZ_PAGE_APRON; i < (row + 1) * HZ_PAGE_SIDE - 1;
             i++) {
            const int32_t cell_column =
                hz_min((square.column + i % HZ_PAGE_SIDE) << page->level, land->columns - 2);
            const bool is_hole =
                isnan(heights_m[i] + heights_m[i + 1] + heights_m[i + HZ_PAGE_SIDE] +
                      heights_m[i + HZ_PAGE_SIDE + 1]) ||
                hz_land_is_hole(land, cell_column, cell_row);
            gaps[i] = (uint8_t)((isnan(heights_m[i]) ? IS_VOID : 0) | (is_hole ? IS_HOLE : 0));
        }
    }
}

// One over the cells between a vertex's neighbours: central differences are one-sided at a border.
static float per_run(int32_t vertex, int32_t side) {
    return vertex > 0 && vertex < side - 1 ? 0.5F : 1;
}

static void pack_words(hz_page_ground *ground, const hz_packer *packer, const hz_page *page) {
    const hz_grid grid = hz_level_info(packer->land->info, page->level).grid;
    const hz_rect square = square_of(page);
    float per_runs[HZ_PAGE_SIDE];
    for (int32_t i = 0; i < HZ_PAGE_SIDE; i++)
        per_runs[i] = per_run(square.column + i, grid.columns);
    memset(ground->words, 0, sizeof ground->words);
    for (ptrdiff_t row = 1; row < HZ_PAGE_SIDE - 1; row++) {
        const int32_t map_row = hz_min(square.row + (int32_t)row, grid.rows - 1);
        const hz_spacing cell = hz_grid_spacing(&grid, map_row);
        const float per_east_m = (float)(1 / cell.east_m);
        const float per_south_m = per_run(map_row, grid.rows) / (float)cell.south_m;
        const float *heights_m = ground->heights_m + row * HZ_PAGE_SIDE;
        const uint16_t *sky = packer->sky + row * HZ_PAGE_SIDE;
        const uint8_t *gaps = packer->gaps + row * HZ_PAGE_SIDE;
        uint32_t *restrict words = ground->words + row * HZ_PAGE_SIDE;
        for (ptrdiff_t i = 1; i < HZ_PAGE_SIDE - 1; i++)
            words[i] =
                (uint32_t)sky[i] >> 6 | (uint32_t)gaps[i] << 30 |
                hz_pack_lean((heights_m[i + 1] - heights_m[i - 1]) * per_runs[i] * per_east_m,
                             (heights_m[i + HZ_PAGE_SIDE] - heights_m[i - HZ_PAGE_SIDE]) *
                                 per_south_m)
                    << 10;
    }
}

bool hz_pack(hz_packer *packer, const hz_parcel *parcel, void *texels, const hz_hooks *hooks,
             hz_error *error) {
    const hz_page *page = parcel->page;
    if (parcel->part != HZ_GROUND_PART)
        return read_square(packer, page, HZ_LAYER_HORIZONS + parcel->direction, texels, hooks,
                           error);
    hz_page_ground *ground = texels;
    if (!read_square(packer, page, HZ_LAYER_HEIGHTS, ground->heights_m, hooks, error) ||
        !read_square(packer, page, HZ_LAYER_SKY, packer->sky, hooks, error))
        return false;
    memset(packer->gaps, 0, sizeof packer->gaps);
    if (packer->land->holes || hz_count_voids(ground->heights_m, HZ_PAGE_TEXELS)) {
        find_gaps(packer->gaps, packer->land, page, ground->heights_m);
        hz_fill_voids(ground->heights_m, HZ_PAGE_SIDE, HZ_PAGE_SIDE, packer->land->info);
    }
    pack_words(ground, packer, page);
    return true;
}
