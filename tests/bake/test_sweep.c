// The sweep against the brute-force reference, and against itself under every way of running it.
#include "tests/support/ground.h"
#include "tests/support/threads.h"
#include "tools/common/random.h"

// Exact where rays run through the vertices, and within the stated mean elsewhere.
static void compare_with_reference(const ground *land, int32_t directions, int32_t every) {
    const baked result = bake(&land->map, directions);
    const bool is_square = land->map.grid.cell.east_m == land->map.grid.cell.south_m;
    double sum = 0;
    double count = 0;
    for (int32_t place = 0; place < land->columns * land->rows; place += every) {
        const int32_t column = place % land->columns;
        const int32_t row = place / land->columns;
        for (int32_t k = 0; k < directions && !isnan(HEIGHT(*land, column, row)); k++) {
            const double expected =
                hz_reference_horizon_deg(&land->map, column, row, 360.0 * k / directions);
            const double found = HORIZON(result, k, column, row);
            if (k * (is_square ? 8 : 4) % directions == 0)
                assert_near(found, expected, 0.002);
            sum += fabs(fmax(found, -20) - fmax(expected, -20));
            count++;
        }
    }
    assert_near(sum / count, 0, 0.05);
}

static ground with_voids(ground land, uint64_t seed) {
    EACH_VERTEX (land)
        if (random_below(&seed, 200) == 0 || hypot(column - 30, row - 20) < 9)
            HEIGHT(land, column, row) = NAN;
    return land;
}

TEST(equals_the_reference_on_axes_and_diagonals_of_noise) {
    const int32_t sizes[][2] = {{2, 2}, {2, 900}, {300, 3}, {33, 33}, {16, 17}, {131, 70}};
    for (uint64_t i = 0, seed = 1; i < (uint64_t)HZ_COUNT(sizes); i++) {
        ground land = level_ground(sizes[i][0], sizes[i][1], 7);
        EACH_VERTEX (land)
            HEIGHT(land, column, row) = 90 * powf(random_share(&seed), 6);
        compare_with_reference(&land, 8, 1);
        land.map.grid.planet_radius_m = 3000;
        compare_with_reference(&land, 8, 1);
    }
}

TEST(is_near_the_reference_in_every_direction) {
    ground land = hills(150, 141, 2);
    compare_with_reference(&land, 32, 11);
    compare_with_reference(&land, 360, 101);
    land.map.grid.planet_radius_m = 20000;
    compare_with_reference(&land, 32, 11);
    land.map.grid.cell.south_m = 20;
    compare_with_reference(&land, 32, 11);
    land = with_voids(hills(150, 141, 3), 4);
    compare_with_reference(&land, 32, 11);
}

TEST(is_near_the_reference_on_a_map_that_wraps) {
    const int32_t sizes[][2] = {{96, 80}, {5, 300}, {2, 2}};
    for (int32_t i = 0; i < HZ_COUNT(sizes); i++) {
        ground land = level_ground(sizes[i][0], sizes[i][1], 10);
        land.map.grid.wraps = true;
        EACH_VERTEX (land)
            HEIGHT(land, column, row) =
                (float)(0.3 * land.columns * sin(2 * HZ_PI * column / land.columns) +
                        0.5 * land.rows * cos(2 * HZ_PI * row / land.rows)) *
                (land.rows > 2 ? 1.0F : 0.01F);
        compare_with_reference(&land, 32, 7);
    }
}

// Every point of a dome stays on its hull, until the wall takes them all off at once.
TEST(hulls_grow_and_collapse_on_a_walled_dome) {
    const ground land = level_ground(420, 420, 10);
    EACH_VERTEX (land) {
        const double reach = hypot(column - 210, row - 210);
        HEIGHT(land, column, row) = (float)(reach > 200 ? 900 : 600 - reach * reach / 70);
    }
    compare_with_reference(&land, 8, 53);
}

static void assert_same_bits(const baked *part, const baked *whole, hz_rect region) {
    for (int32_t row = 0; row < region.rows; row++) {
        const size_t bytes = (size_t)region.columns * sizeof(float);
        assert_memory_equal(&SKY(*part, 0, row), &SKY(*whole, region.column, region.row + row),
                            bytes);
        for (int32_t k = 0; k < whole->directions; k++)
            assert_memory_equal(&HORIZON(*part, k, 0, row),
                                &HORIZON(*whole, k, region.column, region.row + row), bytes);
    }
}

TEST(a_region_is_the_same_part_of_the_whole) {
    ground land = with_voids(hills(301, 283, 5), 6);
    const hz_rect regions[] = {
        {0, 0, 2, 2}, {299, 100, 2, 183}, {37, 141, 263, 45}, {150, 1, 17, 281}};
    for (int32_t wraps = 0; wraps < 2; wraps++) {
        land.map.grid.wraps = wraps;
        const baked whole = bake(&land.map, 16);
        for (int32_t i = 0; i < HZ_COUNT(regions); i++) {
            const baked part =
                bake_with(&land.map, &(hz_bake_options){.directions = 16, .region = regions[i]});
            assert_same_bits(&part, &whole, regions[i]);
        }
    }
}

TEST(threads_and_instruction_sets_change_no_bit) {
    ground land = with_voids(hills(290, 150, 7), 8);
    const hz_rect all = {0, 0, land.columns, land.rows};
    for (int32_t curved = 0; curved < 2; curved++) {
        land.map.grid.planet_radius_m = curved * 50000;
        const baked expected = bake_with(
            &land.map, &(hz_bake_options){16, all, HZ_ISA_PORTABLE, .hooks = {.thread_count = 1}});
        for (hz_instruction_set set = HZ_ISA_SSE2; set < HZ_ISA_COUNT; set++) {
            if (!hz_instruction_set_name(set))
                continue;
            const baked found =
                bake_with(&land.map, &(hz_bake_options){16, all, set,
                                                        .hooks = {.thread_count = (int32_t)set}});
            assert_same_bits(&found, &expected, all);
        }
        int32_t calls = 0;
        const hz_hooks hooks = {.parallel_for = {run_on_new_threads, &calls}, .thread_count = 3};
        const baked hosted =
            bake_with(&land.map, &(hz_bake_options){.directions = 16, .hooks = hooks});
        assert_same_bits(&hosted, &expected, all);
        assert_true(calls > 0);
    }
}

TEST(turning_or_mirroring_the_map_does_the_same_to_the_result) {
    const ground land = with_voids(hills(90, 61, 9), 10);
    const ground turned = level_ground(61, 90, 10);
    const ground mirrored = level_ground(90, 61, 10);
    EACH_VERTEX (land)
        HEIGHT(turned, 60 - row, column) = HEIGHT(mirrored, 89 - column, row) =
            HEIGHT(land, column, row);
    const baked plain = bake(&land.map, 32);
    const baked of_turned = bake(&turned.map, 32);
    const baked of_mirrored = bake(&mirrored.map, 32);
    EACH_VERTEX (land) {
        if (isnan(HEIGHT(land, column, row)))
            continue;
        assert_near(SKY(of_turned, 60 - row, column), SKY(plain, column, row), 1e-5);
        assert_near(SKY(of_mirrored, 89 - column, row), SKY(plain, column, row), 1e-5);
        for (int32_t k = 0; k < 32; k++) {
            assert_near(HORIZON(of_turned, (k + 8) % 32, 60 - row, column),
                        HORIZON(plain, k, column, row), 1e-4);
            assert_near(HORIZON(of_mirrored, (32 - k) % 32, 89 - column, row),
                        HORIZON(plain, k, column, row), 1e-4);
        }
    }
}

TEST(raising_the_whole_map_changes_nothing) {
    const ground land = hills(120, 100, 11);
    const baked before = bake(&land.map, 32);
    EACH_VERTEX (land)
        HEIGHT(land, column, row) += 8000.123F;
    const baked after = bake(&land.map, 32);
    EACH_VERTEX (land)
        for (int32_t k = 0; k < 32; k++)
            assert_near(HORIZON(after, k, column, row), HORIZON(before, k, column, row), 0.01);
}

TEST(raising_one_vertex_lowers_no_other_horizon) {
    const ground land = hills(80, 70, 12);
    baked before = bake(&land.map, 32);
    for (uint64_t round = 0, seed = 13; round < 8; round++) {
        const int32_t raised = random_below(&seed, 80 * 70);
        land.heights_m[raised] += 100 * powf(random_share(&seed), 3);
        const baked after = bake(&land.map, 32);
        for (int32_t i = 0; i < 32 * 80 * 70; i++)
            assert_true(i % (80 * 70) == raised || after.degrees[i] >= before.degrees[i] - 1e-4F);
        before = after;
    }
}

static bool stop_halfway(float share_done, void *user) {
    float *last = user;
    assert_true(share_done >= *last && share_done <= 1);
    *last = share_done;
    return share_done < 0.5F;
}

TEST(progress_rises_and_can_cancel) {
    const ground land = hills(40, 600, 14);
    float last = 0;
    hz_error error;
    assert_null(hz_bake(
        &land.map, &(hz_bake_options){.directions = 32, .hooks.progress = {stop_halfway, &last}},
        &error));
    assert_int_equal(error.status, HZ_ERROR_CANCELLED);
    assert_true(last >= 0.5F && last < 0.6F);
}

static void expect_refusal(const hz_heightmap *map, hz_bake_options options, const char *words) {
    hz_error error;
    assert_null(hz_bake(map, &options, &error));
    assert_contains(error.message, words);
    assert_null(hz_bake(map, &options, NULL));
}

TEST(bad_requests_name_their_cause) {
    const ground land = level_ground(4, 4, 1);
    const hz_bake_options usual = hz_bake_defaults();
    expect_refusal(&land.map, (hz_bake_options){.directions = 6}, "multiple of 4");
    expect_refusal(&land.map, (hz_bake_options){.directions = 364}, "from 4 to 360");
    expect_refusal(&land.map, (hz_bake_options){.directions = 4, .region = {2, 2, 3, 2}},
                   "inside the 4 x 4");
    expect_refusal(&land.map, (hz_bake_options){.directions = 4, .instruction_set = HZ_ISA_COUNT},
                   "instruction set");
    const struct {
        hz_heightmap map;
        const char *words;
    } cases[] = {{hz_heightmap_of(land.heights_m, 1, 1, 1), "at least 2 x 2"},
                 {hz_heightmap_of(land.heights_m, 65538, 2, 1), "the limit is 65537"},
                 {hz_heightmap_of(land.heights_m, 4, 4, 0), "cells of 0 x 0 m"},
                 {hz_heightmap_of(land.heights_m, 4, 4, NAN), "cells of"},
                 {hz_heightmap_of(NULL, 4, 4, 1), "no heights"}};
    for (int32_t i = 0; i < HZ_COUNT(cases); i++)
        expect_refusal(&cases[i].map, usual, cases[i].words);
    land.heights_m[5] = INFINITY;
    expect_refusal(&land.map, usual, "a height of inf");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equals_the_reference_on_axes_and_diagonals_of_noise),
        cmocka_unit_test(is_near_the_reference_in_every_direction),
        cmocka_unit_test(is_near_the_reference_on_a_map_that_wraps),
        cmocka_unit_test(hulls_grow_and_collapse_on_a_walled_dome),
        cmocka_unit_test(a_region_is_the_same_part_of_the_whole),
        cmocka_unit_test(threads_and_instruction_sets_change_no_bit),
        cmocka_unit_test(turning_or_mirroring_the_map_does_the_same_to_the_result),
        cmocka_unit_test(raising_the_whole_map_changes_nothing),
        cmocka_unit_test(raising_one_vertex_lowers_no_other_horizon),
        cmocka_unit_test(progress_rises_and_can_cancel),
        cmocka_unit_test(bad_requests_name_their_cause),
    };
    return cmocka_run_group_tests_name("sweep", tests, NULL, NULL);
}
