// Maps in memory and the .hzm file.
#include "bake/map/hzm_layout.h"
#include "tests/support/files.h"

static hz_map *open_map(const char *path) {
    hz_error error;
    hz_map *map = hz_map_open(path, NULL, &error);
    assert_ok(map, error);
    return map;
}

// Heights are lossless, and the rest is within half a step of the bake.
static void expect_contents(const hz_map *map, const ground *land, const baked *exact,
                            hz_rect rect) {
    const size_t count = hz_rect_area(rect);
    float *heights_m = keep(count, sizeof *heights_m);
    uint16_t *sky = keep(count, sizeof *sky);
    uint8_t *codes = keep(count, 1);
    hz_error error;
    assert_ok(hz_map_read_heights(map, rect, heights_m, &error) &&
                  hz_map_read_sky(map, rect, sky, &error),
              error);
    EACH_VERTEX (rect) {
        const float expected = SKY(*exact, rect.column + column, rect.row + row);
        assert_memory_equal(heights_m++, &HEIGHT(*land, rect.column + column, rect.row + row),
                            sizeof(float));
        assert_near(sky[row * rect.columns + column] / 65535.0, isnan(expected) ? 1 : expected,
                    1.5e-4);
    }
    for (int32_t k = 0; k < exact->directions; k++) {
        assert_ok(hz_map_read_horizons(map, k, rect, codes, &error), error);
        EACH_VERTEX (rect) {
            const float expected =
                fmaxf(HORIZON(*exact, k, rect.column + column, rect.row + row), 0);
            assert_near(hz_horizon_code_to_deg(codes[row * rect.columns + column]), expected,
                        expected < 1 ? 0.095 : 0.235);
        }
    }
}

TEST(a_map_holds_the_bake_in_memory_and_in_a_file) {
    const int32_t sizes[][2] = {{2, 2}, {2, 900}, {257, 256}, {530, 300}};
    for (int32_t i = 0; i < HZ_COUNT(sizes); i++) {
        ground land = hills(sizes[i][0], sizes[i][1], 1);
        land.map.height_step_m = 0.25;
        land.heights_m[1] = NAN;
        HEIGHT(land, land.columns - 1, land.rows - 1) = -0.1234F; // not a whole step
        const baked exact = bake(&land.map, 8);
        hz_map *in_memory = bake_map(&land.map, 8);
        hz_error error;
        assert_ok(
            hz_bake_to_file(&land.map, &(hz_bake_options){.directions = 8}, "baked.hzm", &error),
            error);
        assert_ok(hz_map_save(in_memory, "saved.hzm", &error), error);
        const bytes saved = read_file("saved.hzm");
        hz_map *maps[] = {in_memory, open_map("baked.hzm"),
                          hz_map_open_memory(saved.data, saved.count, NULL, &error)};
        for (int32_t m = 0; m < HZ_COUNT(maps); m++) {
            assert_ok(maps[m] && hz_map_check(maps[m], &error), error);
            expect_contents(maps[m], &land, &exact, hz_grid_rect(&land.map.grid));
            expect_contents(maps[m], &land, &exact,
                            (hz_rect){land.columns / 3, land.rows - 1, land.columns / 2, 1});
            assert_false(
                hz_map_read_horizons(maps[m], 8, (hz_rect){0, 0, 1, 1}, saved.data, &error));
            assert_false(hz_map_read_horizons(maps[m], 0, (hz_rect){0, 1, 1, land.rows}, saved.data,
                                              &error));
            hz_map_destroy(maps[m]);
        }
    }
}

TEST(a_file_has_the_same_bytes_at_every_thread_count) {
    const ground land = hills(600, 280, 2);
    bytes first = {0};
    for (int32_t threads = 1; threads <= 7; threads += 3) {
        hz_error error;
        assert_ok(
            hz_bake_to_file(&land.map,
                            &(hz_bake_options){.directions = 12, .hooks.thread_count = threads},
                            "a.hzm", &error),
            error);
        first = first.data ? first : read_file("a.hzm");
        assert_same_file("a.hzm", first);
    }
}

// Angles of one shape, for the small file and for the one kept in tests/data.
static ground walled_ground(void) {
    ground land = level_ground(260, 3, 10);
    EACH_VERTEX (land)
        HEIGHT(land, column, row) = column == 259 ? 150 : 50;
    HEIGHT(land, 0, 0) = NAN;
    land.map.height_step_m = 0.5;
    land.map.georeference =
        (hz_georeference){true, {500000, 10, 0, 4000000, 0, -10}, true, 36.1, -111,
                          1.5,  "LOCAL_CS[\"a \"\"test\"\"\"]"};
    return land;
}

static void expect_walled_ground(const char *path) {
    const ground land = walled_ground();
    hz_map *map = open_map(path);
    const hz_map_info *info = hz_map_describe(map);
    assert_true(info->grid.columns == 260 && info->grid.rows == 3 && info->directions == 4 &&
                !info->is_region);
    assert_true(info->grid.cell.east_m == 10 && info->lowest_m == 50 && info->highest_m == 150 &&
                info->height_step_m == 0.5);
    assert_true(info->georeference.has_transform && info->georeference.transform[3] == 4000000);
    assert_true(info->georeference.has_place && info->georeference.longitude_deg == -111 &&
                info->georeference.true_north_deg == 1.5);
    assert_string_equal(info->georeference.crs_wkt, land.map.georeference.crs_wkt);
    baked expected = {260, 3, 4, keep(260UL * 3 * 4, sizeof(float)),
                      keep(260UL * 3, sizeof(float))};
    EACH_VERTEX (land) {
        SKY(expected, column, row) = (float)hz_reference_sky(&land.map, column, row, 4);
        HORIZON(expected, 1, column, row) =
            column < 259 && (column || row) ? (float)atan_deg(10.0 / (259 - column)) : 0;
    }
    expect_contents(map, &land, &expected, hz_grid_rect(&info->grid));
    hz_map_destroy(map);
}

static bytes small_file(void) {
    const ground land = walled_ground();
    hz_error error;
    assert_ok(hz_bake_to_file(&land.map, &(hz_bake_options){.directions = 4}, "small.hzm", &error),
              error);
    return read_file("small.hzm");
}

TEST(scale_and_georeferencing_come_back) {
    small_file();
    expect_walled_ground("small.hzm");
}

TEST(a_file_of_format_version_1_opens_whole) {
    expect_walled_ground(project_path("tests/data/version-1.hzm"));
}

TEST(a_region_moves_its_georeferencing) {
    const ground land = walled_ground();
    hz_error error;
    hz_map *map =
        hz_bake(&land.map, &(hz_bake_options){.directions = 4, .region = {100, 1, 20, 2}}, &error);
    assert_ok(map, error);
    const hz_map_info *info = hz_map_describe(map);
    assert_true(info->is_region && info->grid.columns == 20 && info->highest_m == 50);
    assert_true(info->georeference.transform[0] == 501000 &&
                info->georeference.transform[3] == 3999990);
    hz_map_destroy(map);
}

static hz_error error_of(const uint8_t *data, size_t count) {
    hz_error error = {HZ_OK, ""};
    hz_map *map = hz_map_open_memory(data, count, &(hz_hooks){.thread_count = 1}, &error);
    if (map)
        (void)hz_map_check(map, &error);
    hz_map_destroy(map);
    return error;
}

TEST(every_cut_and_every_flipped_bit_is_reported) {
    const bytes file = small_file();
    assert_int_equal(error_of(file.data, file.count).status, HZ_OK);
    assert_int_equal(error_of(file.data, file.count + 1).status, HZ_ERROR_FORMAT);
    for (size_t count = 0; count < file.count; count++)
        assert_int_equal(error_of(file.data, count).status, HZ_ERROR_FORMAT);
    for (size_t bit = 0; bit < 8 * file.count; bit++) {
        file.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_int_equal(error_of(file.data, file.count).status, HZ_ERROR_FORMAT);
        file.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
}

TEST(a_damaged_tile_is_never_handed_out) {
    const bytes file = small_file();
    const size_t header_bytes = file.data[12] + 256U * file.data[13];
    file.data[header_bytes + 12] ^= 1; // heights come first
    hz_error error;
    hz_map *map = hz_map_open_memory(file.data, file.count, NULL, &error);
    assert_ok(map, error);
    assert_null(hz_map_heightmap(map, &error));
    assert_contains(error.message, "damaged");
    hz_map_destroy(map);
}

TEST(a_newer_version_is_refused_by_name) {
    const bytes file = small_file();
    file.data[8] = 2;
    const hz_error error = error_of(file.data, file.count);
    assert_contains(error.message, "format version 2");
}

TEST(a_header_that_promises_too_much_is_refused) {
    const bytes file = small_file();
    const uint8_t size_65537[8] = {1, 0, 1, 0, 1, 0, 1, 0};
    memcpy(file.data + 16, size_65537, sizeof size_65537);
    file.data[32] = 5; // the levels that go with that size
    hz_seal(file.data, file.data[12] + 256U * file.data[13]);
    const hz_error error = error_of(file.data, file.count);
    assert_contains(error.message, "cut short");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_holds_the_bake_in_memory_and_in_a_file),
        cmocka_unit_test(a_file_has_the_same_bytes_at_every_thread_count),
        cmocka_unit_test(scale_and_georeferencing_come_back),
        cmocka_unit_test(a_file_of_format_version_1_opens_whole),
        cmocka_unit_test(a_region_moves_its_georeferencing),
        cmocka_unit_test(every_cut_and_every_flipped_bit_is_reported),
        cmocka_unit_test(a_damaged_tile_is_never_handed_out),
        cmocka_unit_test(a_newer_version_is_refused_by_name),
        cmocka_unit_test(a_header_that_promises_too_much_is_refused),
    };
    return cmocka_run_group_tests_name("map", tests, enter_scratch_folder, leave_scratch_folder);
}
