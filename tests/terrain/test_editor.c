// Edits with no GL, as on a server: against a land that is made afresh from the same heights.
#include "bake/map/voids.h"
#include "terrain/edit/changes.h"
#include "tests/support/files.h"
#include "tests/support/ledger.h"
#include "tests/support/strokes.h"

typedef struct workshop {
    ground copy;
    hz_land_options options;
    hz_map *map;
    hz_land *land;
    hz_editor *editor;
} workshop;

static workshop open_workshop(ground copy, int32_t directions, hz_land_options options) {
    workshop shop = {copy, options, bake_map(&copy.map, directions), NULL, NULL};
    hz_error error;
    shop.land = hz_land_of_map(shop.map, &options, &error);
    shop.editor = hz_editor_create(shop.land, NULL, &error);
    assert_ok(shop.editor, error);
    return shop;
}

static void close_workshop(workshop *shop) {
    hz_editor_destroy(shop->editor);
    hz_land_destroy(shop->land);
    hz_map_destroy(shop->map);
}

static void update(hz_editor *editor, float elapsed_s) {
    hz_error error;
    assert_ok(hz_editor_update(editor, elapsed_s, &error), error);
    pause_briefly();
}

static void compare_with_fresh(const workshop *shop, bool has_sky) {
    const hz_land *land = shop->land;
    const size_t count = (size_t)land->columns * (size_t)land->rows;
    hz_map *map = bake_map(&shop->copy.map, has_sky ? land->info->directions : 4);
    hz_land *fresh = hz_land_of_map(map, &shop->options, NULL);
    float *drawn_m = keep(count, sizeof *drawn_m);
    EACH_VERTEX (*land) {
        const float found_m = *hz_land_corner(land, column, row);
        const float expected_m = drawn_m[row * land->columns + column] =
            HEIGHT(shop->copy, column, row);
        assert_true(found_m == expected_m || (isnan(found_m) && isnan(expected_m)));
    }
    hz_fill_voids(drawn_m, land->columns, land->rows, fresh->info);
    assert_memory_equal(hz_land_drawn_m(land), drawn_m, count * sizeof *drawn_m);
    assert_memory_equal(&hz_land_describe(land)->lowest_m, &fresh->info->lowest_m,
                        2 * sizeof(float));
    assert_memory_equal(land->tops.heights_m[0], fresh->tops.heights_m[0],
                        fresh->tops.count * sizeof(float));
    assert_int_equal(land->ground.column_period, fresh->ground.column_period);
    assert_int_equal(!hz_land_holes(land), !hz_land_holes(fresh));
    if (fresh->holes)
        assert_memory_equal(land->holes, fresh->holes,
                            (size_t)(land->columns - 1) * (size_t)(land->rows - 1));
    if (has_sky)
        assert_memory_equal(land->sky, fresh->sky, count);
    hz_land_destroy(fresh);
    hz_map_destroy(map);
}

static void compare_at_once(void *user) {
    const workshop *shop = user;
    update(shop->editor, 0.016F);
    compare_with_fresh(shop, false);
}

TEST(queries_change_at_once_and_the_sky_follows) {
    static uint8_t cuts[130][130];
    cuts[51][45] = cuts[3][3] = 1;
    for (int32_t kind = 0; kind < 3; kind++) {
        ground copy = hills(131, 131, 1);
        copy.map.grid.wraps = kind == 1;
        EACH_VERTEX (copy)
            HEIGHT(copy, column, row) = kind == 2 && column == 45 && row > 45 && row < 55
                                            ? NAN
                                            : HEIGHT(copy, column % 130, row % 130);
        workshop shop =
            open_workshop(copy, kind ? 8 : 36, (hz_land_options){.holes = kind ? cuts[0] : NULL});
        stroke_all_over(shop.editor, &copy, compare_at_once, &shop);
        assert_false(hz_editor_is_settled(shop.editor));
        while (!hz_editor_is_settled(shop.editor))
            update(shop.editor, kind ? HZ_SETTLE : 0.016F);
        compare_with_fresh(&shop, true);
        close_workshop(&shop);
    }
}

TEST(a_ray_meets_a_new_tower_and_falls_through_a_new_void) {
    workshop shop = open_workshop(level_ground(40, 40, 10), 4, hz_land_defaults());
    const hz_land_ray level = {{0, 50, 200}, {1, 0, 0}, INFINITY};
    assert_false(hz_land_cast_ray(shop.land, &level).is_hit);
    assert_true(hz_editor_replace(shop.editor, (hz_rect){20, 20, 1, 1}, &(float){100}, NULL));
    assert_near(hz_land_cast_ray(shop.land, &level).distance_m, 195, 1e-3);
    assert_true(hz_editor_replace(shop.editor, (hz_rect){20, 20, 1, 1}, &(float){NAN}, NULL));
    assert_true(isnan(hz_land_height_m(shop.land, 195, 195)));
    assert_true(hz_editor_replace(shop.editor, (hz_rect){20, 20, 1, 1}, &(float){0}, NULL));
    assert_near(hz_land_height_m(shop.land, 195, 195), 0, 0);
    assert_null(hz_land_holes(shop.land));
    close_workshop(&shop);
}

TEST(strokes_that_never_stop_still_show_and_take_no_more_memory) {
    ledger books = {0};
    workshop shop = open_workshop(level_ground(70, 70, 10), 8,
                                  (hz_land_options){.hooks = ledger_hooks(&books)});
    const double foot_m[3] = {280, 0, 350};
    int asked = 0;
    for (int32_t i = 0, bakes = 0; i < 2000 || bakes < 6; i++) {
        const uint32_t before = shop.land->changes->baked;
        stroke(shop.editor, &shop.copy, (hz_rect){30, 30, 9, 9}, (float)(i ? i % 2 * 2 - 1 : 200));
        update(shop.editor, 0.016F);
        bakes += shop.land->changes->baked != before;
        asked = bakes < 3 ? books.asked : asked;
    }
    assert_true(hz_land_sky_visibility(shop.land, foot_m) < 0.9F);
    assert_int_equal(books.asked, asked);
    close_workshop(&shop);
    assert_int_equal(books.live, 0);
}

TEST(a_save_is_a_fresh_bake_and_may_replace_the_open_file) {
    ground copy = hills(100, 70, 2);
    copy.map.height_step_m = 0.25;
    const hz_bake_options options = {.directions = 12};
    hz_error error;
    assert_true(hz_bake_to_file(&copy.map, &options, "land.hzm", NULL));
    hz_land *land = hz_land_open("land.hzm", NULL, &error);
    hz_editor *editor = hz_editor_create(land, NULL, &error);
    assert_ok(editor, error);
    stroke_all_over(editor, &copy, NULL, NULL);
    assert_false(hz_editor_save(editor, "nowhere/land.hzm", &error));
    assert_int_equal(error.status, HZ_ERROR_IO);
    assert_ok(hz_editor_save(editor, "land.hzm", &error), error);
    assert_true(hz_bake_to_file(&copy.map, &options, "fresh.hzm", NULL));
    assert_same_file("land.hzm", read_file("fresh.hzm"));
    hz_editor_destroy(editor);
    hz_land_destroy(land);
}

static void expect_no_editor(hz_land *land, const char *words) {
    hz_error error;
    assert_non_null(land);
    assert_null(hz_editor_create(land, NULL, &error));
    assert_contains(error.message, words);
}

TEST(what_cannot_be_edited_is_refused) {
    workshop shop = open_workshop(hills(40, 40, 3), 4, hz_land_defaults());
    update(shop.editor, HZ_SETTLE);
    const float heights_m[] = {1, 2, 3, INFINITY};
    hz_error error;
    assert_false(hz_editor_replace(shop.editor, (hz_rect){39, 0, 2, 1}, heights_m, &error));
    assert_contains(error.message, "inside the 40 x 40");
    assert_false(hz_editor_replace(shop.editor, (hz_rect){0, 0, 0, 1}, heights_m, &error));
    assert_false(hz_editor_replace(shop.editor, (hz_rect){0, 0, 1, 1}, NULL, &error));
    assert_false(hz_editor_replace(shop.editor, (hz_rect){0, 0, 2, 2}, heights_m, &error));
    assert_contains(error.message, "height of inf");
    assert_false(hz_editor_update(shop.editor, NAN, &error));
    assert_true(hz_editor_is_settled(shop.editor));
    compare_with_fresh(&shop, true);
    expect_no_editor(shop.land, "an editor already");
    close_workshop(&shop);

    const ground wide = level_ground(600, 400, 10);
    hz_map *maps[] = {
        bake_map(&wide.map, 4),
        hz_bake(&wide.map, &(hz_bake_options){.directions = 4, .region = {1, 1, 9, 9}}, NULL)};
    for (int32_t i = 0; i < HZ_COUNT(maps); i++) {
        hz_land *land = hz_land_of_map(maps[i], &(hz_land_options){.memory_bytes = 1 << 20}, NULL);
        expect_no_editor(land, i ? "a region" : "paged");
        hz_land_destroy(land);
        hz_map_destroy(maps[i]);
    }
}

TEST(every_allocation_may_fail) {
    const ground copy = hills(40, 36, 4);
    hz_map *map = bake_map(&copy.map, 4);
    bool has_failed = true;
    for (int32_t turn = 1; has_failed; turn++) {
        ledger books = {0};
        hz_land *land =
            hz_land_of_map(map, &(hz_land_options){.hooks = ledger_hooks(&books)}, NULL);
        books.refused = books.asked + turn;
        hz_error error;
        hz_editor *editor = hz_editor_create(land, NULL, &error);
        has_failed =
            !editor || !hz_editor_replace(editor, (hz_rect){5, 5, 1, 1}, &(float){NAN}, &error);
        assert_int_equal(isnan(hz_land_height_m(land, 50, 50)) != 0, !has_failed);
        has_failed = has_failed || !hz_editor_update(editor, HZ_SETTLE, &error);
        assert_true(!has_failed || error.status == HZ_ERROR_MEMORY);
        if (editor)
            update(editor, HZ_SETTLE);
        hz_editor_destroy(editor);
        hz_land_destroy(land);
        assert_int_equal(books.live, 0);
    }
    hz_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queries_change_at_once_and_the_sky_follows),
        cmocka_unit_test(a_ray_meets_a_new_tower_and_falls_through_a_new_void),
        cmocka_unit_test(strokes_that_never_stop_still_show_and_take_no_more_memory),
        cmocka_unit_test(a_save_is_a_fresh_bake_and_may_replace_the_open_file),
        cmocka_unit_test(what_cannot_be_edited_is_refused),
        cmocka_unit_test(every_allocation_may_fail)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
