#include "tests/support/ground.h"

#include "tools/common/random.h"

typedef struct kept {
    struct kept *next;
    max_align_t memory[];
} kept;

static kept *all_kept;

void *keep(size_t count, size_t item_bytes) {
    kept *block = calloc(1, sizeof *block + count * item_bytes);
    check(block, "out of memory");
    block->next = all_kept;
    all_kept = block;
    return block->memory;
}

ground level_ground(int32_t columns, int32_t rows, double cell_m) {
    float *heights_m = keep((size_t)columns * (size_t)rows, sizeof *heights_m);
    return (ground){hz_heightmap_of(heights_m, columns, rows, cell_m), heights_m, columns, rows};
}

ground plane(int32_t side, double cell_m, double slope_deg, double azimuth_deg) {
    const ground land = level_ground(side, side, cell_m);
    const double azimuth = azimuth_deg * HZ_RAD_PER_DEG;
    EACH_VERTEX (land)
        HEIGHT(land, column, row) =
            (float)(tan_deg(slope_deg) * cell_m * (column * sin(azimuth) - row * cos(azimuth)));
    return land;
}

ground hills(int32_t columns, int32_t rows, uint64_t seed) {
    const ground land = level_ground(columns, rows, 10);
    for (int32_t wave = 0; wave < 12; wave++) {
        const float length = 6 + 12 * (float)wave;
        const float turn = 6.283F * random_share(&seed);
        const float phase = 6.283F * random_share(&seed);
        const float east = 6.283F * cosf(turn) / length;
        const float south = 6.283F * sinf(turn) / length;
        EACH_VERTEX (land)
            HEIGHT(land, column, row) +=
                0.18F * length * sinf(east * (float)column + south * (float)row + phase);
    }
    EACH_VERTEX (land)
        HEIGHT(land, column, row) =
            roundf(4 * (200 + HEIGHT(land, column, row) + random_share(&seed))) / 4;
    return land;
}

ground steep_hills(int32_t columns, int32_t rows, uint64_t seed) {
    const ground land = hills(columns, rows, seed);
    EACH_VERTEX (land)
        HEIGHT(land, column, row) = 4 * HEIGHT(land, column, row) - 600;
    return land;
}

static float *begin(int32_t direction, void *user, hz_error *error) {
    (void)error;
    return &HORIZON(*(baked *)user, direction, 0, 0);
}

// NOLINTNEXTLINE(readability-non-const-parameter): the sink's type is fixed
static bool end(int32_t direction, float *degrees, void *user, hz_error *error) {
    return degrees == begin(direction, user, error);
}

baked bake_with(const hz_heightmap *map, const hz_bake_options *options) {
    const bool is_region = options->region.columns != 0;
    baked result = {.columns = is_region ? options->region.columns : map->grid.columns,
                    .rows = is_region ? options->region.rows : map->grid.rows,
                    .directions = options->directions};
    const size_t count = (size_t)result.columns * (size_t)result.rows;
    result.degrees = keep(count * (size_t)result.directions, sizeof(float));
    result.sky = keep(count, sizeof(float));
    hz_error error;
    assert_ok(
        hz_bake_floats(map, options, &(hz_angle_sink){begin, end, &result}, result.sky, &error),
        error);
    return result;
}

baked bake(const hz_heightmap *map, int32_t directions) {
    return bake_with(map, &(hz_bake_options){.directions = directions});
}

hz_map *bake_map(const hz_heightmap *map, int32_t directions) {
    hz_error error;
    hz_map *result = hz_bake(map, &(hz_bake_options){.directions = directions}, &error);
    assert_ok(result, error);
    return result;
}

static bool read_heights(hz_rect rect, float *heights_m, ptrdiff_t stride, void *user,
                         hz_error *error) {
    return hz_heightmap_read(user, rect, heights_m, stride, error);
}

hz_heightmap behind_a_reader(ground *land) {
    hz_heightmap map = land->map;
    map.heights_m = NULL;
    map.reader = (hz_height_reader){read_heights, &land->map};
    return map;
}

hz_load_options stored_units(void) {
    hz_load_options options = hz_load_defaults();
    options.cell = (hz_spacing){1, 1};
    options.height_scale = 1;
    return options;
}
