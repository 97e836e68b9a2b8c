// A land that holds only some of its tiles answers as one that holds them all, which test_land.c
// checks against geometry.
#include "bake/core/parallel.h"
#include "bake/map/map.h"
#include "hz_land.h"
#include "tests/support/files.h"
#include "tests/support/ledger.h"
#include "tools/common/random.h"

enum { COLUMNS = 770, ROWS = 513, TWO_TILES_BYTES = 1 << 20 };

typedef struct pair {
    hz_land *whole, *paged;
} pair;

static pair open_pair(const hz_map *map, hz_land_options options) {
    hz_error error;
    pair lands = {.whole = hz_land_of_map(map, &options, &error)};
    options.memory_bytes = TWO_TILES_BYTES;
    lands.paged = hz_land_of_map(map, &options, &error);
    assert_ok(lands.whole && lands.paged, error);
    assert_true(hz_land_heights(lands.whole) && !hz_land_heights(lands.paged));
    return lands;
}

static bool is_same(double a, double b) {
    return fabs(a - b) < 1e-4 || (isnan(a) && isnan(b));
}

// A quarter of the places are on a border between tiles, and of the rays along one.
static bool ask_both(void *context, int32_t index, int32_t worker, hz_error *error) {
    (void)worker;
    const pair *lands = context;
    uint64_t seed = (uint64_t)index;
    const bool is_on_border = index % 4 == 0;
    const double at_m[3] = {is_on_border ? 2560 : 7900 * random_share(&seed) - 100,
                            150 + 200 * random_share(&seed), 5320 * random_share(&seed) - 100};
    const hz_sun sun = {is_on_border ? 45.0 * (index >> 2 & 7) : 360.0 * random_share(&seed), 2, 3};
    const double azimuth = sun.azimuth_deg * HZ_RAD_PER_DEG;
    const hz_land_ray ray = {
        {at_m[0], at_m[1], at_m[2]},
        {(float)sin(azimuth), 0.01F - 0.05F * random_share(&seed), (float)-cos(azimuth)},
        index % 3 ? INFINITY : 2000};
    float answers[2][8];
    for (int32_t i = 0; i < 2; i++) {
        const hz_land *land = i ? lands->paged : lands->whole;
        const hz_hit hit = hz_land_cast_ray(land, &ray);
        hz_land_heights_at(land, at_m, 1, &answers[i][0]);
        hz_land_normals_at(land, at_m, 1, &answers[i][1]);
        answers[i][4] = hz_land_sky_visibility(land, at_m);
        answers[i][5] = hz_land_sun_visibility(land, at_m, &sun);
        answers[i][6] = hit.is_hit ? hit.distance_m : -1;
        answers[i][7] = hit.normal[0];
    }
    for (int32_t k = 0; k < HZ_COUNT(answers[0]); k++)
        if (!is_same(answers[0][k], answers[1][k]))
            return HZ_FAIL(error, HZ_ERROR_ARGUMENT, "answer %d at place %d is %g, not %g", k,
                           index, answers[1][k], answers[0][k]);
    return true;
}

TEST(a_paged_land_answers_as_a_whole_one_from_many_threads) {
    for (int32_t wraps = 0; wraps < 2; wraps++) {
        ground land = hills(COLUMNS, ROWS, 5);
        uint8_t *cut = keep((size_t)COLUMNS * ROWS, 1);
        land.map.grid.wraps = wraps;
        EACH_VERTEX (land) {
            cut[row * (COLUMNS - 1) + column] = row > 230 && row < 300 && column / 64 % 2;
            if (abs(column - 512) < 40 && row < 90)
                HEIGHT(land, column, row) = NAN;
            if (row == ROWS - 1)
                HEIGHT(land, column, row) = HEIGHT(land, column, 0);
        }
        hz_map *map = bake_map(&land.map, 4);
        pair lands =
            open_pair(map, (hz_land_options){.diagonal = (hz_diagonal)wraps, .holes = cut});
        hz_error error;
        assert_ok(hz_run_jobs(&(hz_hooks){.thread_count = 4}, ask_both, &lands, 120, &error),
                  error);
        float corner_m[4];
        assert_ok(hz_land_read_heights(lands.paged, (hz_rect){255, 255, 2, 2}, corner_m, &error) &&
                      hz_land_check(lands.paged, &error),
                  error);
        assert_near(corner_m[3], HEIGHT(land, 256, 256), 0);
        hz_land_destroy(lands.paged);
        hz_land_destroy(lands.whole);
        hz_map_destroy(map);
    }
}

static bytes long_file(void) {
    ground land = level_ground(4400, 60, 10);
    EACH_VERTEX (land)
        HEIGHT(land, column, row) = (float)column;
    hz_error error;
    assert_ok(hz_bake_to_file(&land.map, &(hz_bake_options){.directions = 4}, "long.hzm", &error),
              error);
    return read_file("long.hzm");
}

TEST(a_paged_land_keeps_no_more_tiles_than_fit) {
    const bytes file = long_file();
    ledger books = {0};
    hz_error error;
    const hz_land_options options = {.memory_bytes = TWO_TILES_BYTES,
                                     .hooks = ledger_hooks(&books)};
    hz_land *land = hz_land_open_memory(file.data, file.count, &options, &error);
    assert_ok(land, error);
    const int32_t fitting = (int32_t)(TWO_TILES_BYTES / (257 * 60 * 5.4));
    int32_t live_when_full = 0;
    for (int32_t tile = 0; tile < 18; tile++) {
        assert_near(hz_land_height_m(land, 2560.0 * tile + 5, 300), 256 * tile + 0.5, 1e-3);
        live_when_full = tile + 1 == fitting ? books.live : live_when_full;
    }
    assert_int_equal(books.live, live_when_full);
    hz_land_destroy(land);
    assert_int_equal(books.live, 0);
    assert_null(
        hz_land_open_memory(file.data, file.count, &(hz_land_options){.memory_bytes = 9}, &error));
    assert_contains(error.message, "at least 1 MiB");
}

TEST(a_batch_reads_each_tile_once) {
    enum { COUNT = 170 };
    const bytes file = long_file();
    ledger books = {0};
    hz_error error;
    hz_land *land = hz_land_open_memory(
        file.data, file.count,
        &(hz_land_options){.memory_bytes = TWO_TILES_BYTES, .hooks = ledger_hooks(&books)}, &error);
    assert_ok(land, error);
    double positions_m[COUNT][3] = {{0}};
    float heights_m[COUNT];
    for (int32_t i = 0; i < COUNT; i++)
        positions_m[i][0] = 2560.0 * (i % 17) + 10 * i;
    books.asked = 0;
    assert_near(hz_land_height_m(land, 43990, 0), 4399, 1e-3);
    const int32_t for_a_tile = books.asked;
    hz_land_heights_at(land, positions_m[0], COUNT, heights_m);
    for (int32_t i = 0; i < COUNT; i++)
        assert_near(heights_m[i], positions_m[i][0] / 10, 1e-3);
    assert_true(books.asked <= 18 * for_a_tile + 1);
    hz_land_destroy(land);
}

TEST(a_damaged_tile_is_a_hole_and_an_error) {
    const bytes file = long_file();
    hz_error error;
    hz_map *map = hz_map_open_memory(file.data, file.count, NULL, &error);
    assert_ok(map, error);
    const hz_chunk_id id = {0, HZ_LAYER_HEIGHTS, 9};
    file.data[hz_index_get(map->index, hz_chunk_number(&map->info, id)).offset + 3] ^= 1;
    hz_land *land =
        hz_land_of_map(map, &(hz_land_options){.memory_bytes = TWO_TILES_BYTES}, &error);
    assert_ok(land, error);
    assert_near(hz_land_height_m(land, 10000, 300), 1000, 1e-3);
    assert_ok(hz_land_check(land, &error), error);
    assert_true(isnan(hz_land_height_m(land, 24000, 300)));
    assert_false(
        hz_land_cast_ray(land, &(hz_land_ray){{24000, 3000, 300}, {0, -1, 0}, 9000}).is_hit);
    assert_near(hz_land_sky_visibility(land, (double[]){24000, 0, 300}), 1, 0);
    assert_false(hz_land_check(land, &error));
    assert_contains(error.message, "damaged");
    assert_near(hz_land_height_m(land, 30000, 300), 3000, 1e-3);
    hz_land_destroy(land);
    hz_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_paged_land_answers_as_a_whole_one_from_many_threads),
        cmocka_unit_test(a_paged_land_keeps_no_more_tiles_than_fit),
        cmocka_unit_test(a_batch_reads_each_tile_once),
        cmocka_unit_test(a_damaged_tile_is_a_hole_and_an_error),
    };
    return cmocka_run_group_tests_name("paged land", tests, enter_scratch_folder,
                                       leave_scratch_folder);
}
