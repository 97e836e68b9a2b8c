// What the terrain draws, against geometry.
#include "tests/support/screen.h"

static ground walled(int32_t columns, int32_t rows, int32_t wall_column, float wall_m) {
    const ground land = level_ground(columns, rows, 10);
    for (int32_t row = 0; row < rows; row++)
        HEIGHT(land, wall_column, row) = wall_m;
    return land;
}

TEST(a_plan_has_a_pixel_for_each_vertex_of_any_map) {
    const int32_t sizes[][2] = {{2, 2}, {2, 900}, {33, 33}, {257, 130}};
    for (int32_t i = 0; i < HZ_COUNT(sizes); i++) {
        ground land = hills(sizes[i][0], sizes[i][1], 1);
        land.map.grid.cell.south_m = 17;
        land.heights_m[land.columns * land.rows / 2] = NAN;
        const baked exact = bake(&land.map, 8);
        hz_map *map = bake_map(&land.map, 8);
        const picture sky = shoot_plan(map, HZ_VIEW_SKY, 0, 10);
        const picture night = shoot_plan(map, HZ_VIEW_SHADOW, 0, -10);
        EACH_VERTEX (land) {
            const bool is_void = isnan(HEIGHT(land, column, row));
            assert_near(PIXEL(sky, column, row), is_void ? 255 : 255 * SKY(exact, column, row),
                        1.2);
            assert_int_equal(PIXEL(night, column, row), is_void ? 255 : 0);
        }
        hz_map_destroy(map);
    }
}

// The sun is 10 degrees up, behind a side that rises at 30 to a rim 32 cells from the floor.
TEST(four_directions_shade_a_valley_from_across_it) {
    for (int32_t quarter = 0; quarter < 4; quarter++) {
        const ground land = level_ground(65, 65, 10);
        EACH_VERTEX (land)
            HEIGHT(land, column, row) =
                (float)(10 * tan_deg(30) * abs((quarter % 2 ? column : row) - 32));
        hz_map *map = bake_map(&land.map, 4);
        const picture across = shoot_plan(map, HZ_VIEW_SHADOW, 90 * quarter, 10);
        const picture along = shoot_plan(map, HZ_VIEW_SHADOW, 90 * quarter + 90, 10);
        EACH_VERTEX (land) {
            const int32_t line = quarter % 2 ? column : row;
            const int32_t from_rim = quarter == 0 || quarter == 3 ? line : 64 - line;
            const double horizon_deg =
                from_rim ? atan_deg(tan_deg(30) * (32 - abs(line - 32)) / from_rim) : 0;
            if (fabs(horizon_deg - 10) > 0.5)
                assert_int_equal(PIXEL(across, column, row), horizon_deg < 10 ? 255 : 0);
            assert_int_equal(PIXEL(along, column, row), 255);
        }
        hz_map_destroy(map);
    }
}

TEST(a_sun_between_baked_directions_blends_them) {
    const ground land = walled(80, 200, 79, 60);
    hz_map *map = bake_map(&land.map, 32);
    const double azimuths_deg[] = {50.6, 95.6, 130, 490, -230};
    for (int32_t i = 0; i < HZ_COUNT(azimuths_deg); i++) {
        const picture image = shoot_plan(map, HZ_VIEW_SHADOW, azimuths_deg[i], 8);
        const double reach_cells = 6 / tan_deg(8) * sin(azimuths_deg[i] * HZ_RAD_PER_DEG);
        int32_t shaded = 0;
        for (int32_t column = 0; column < 79; column++)
            shaded += PIXEL(image, column, 100) < 128;
        assert_near(shaded, reach_cells - 0.5, 1.3);
    }
    hz_map_destroy(map);
}

TEST(the_penumbra_is_as_wide_as_the_sun) {
    const ground land = walled(400, 4, 399, 300);
    hz_map *map = bake_map(&land.map, 4);
    scene shown = scene_defaults();
    shown.eye.is_top = true;
    shown.terrain.view = HZ_VIEW_SHADOW;
    for (int32_t radius_deg = 1; radius_deg <= 2; radius_deg++) {
        shown.sun = (hz_sun){90, 8, radius_deg};
        const picture image = shoot(map, &shown, 400, 4);
        for (int32_t column = 0; column < 399; column++) {
            const float expected =
                hz_sun_visibility(&shown.sun, (float)atan_deg(30.0 / (399 - column)));
            assert_near(PIXEL(image, column, 2), 255 * expected,
                        1 + 255 * 0.75 * 0.115 / radius_deg); // half a code
        }
    }
    hz_map_destroy(map);
}

// A diagonal wall's shadow has a straight edge, which shading by vertex would turn into steps.
TEST(a_shadow_edge_does_not_show_the_cells) {
    const ground land = level_ground(32, 32, 10);
    EACH_VERTEX (land)
        HEIGHT(land, column, row) = column + row >= 40 ? 40 : 0;
    hz_map *map = bake_map(&land.map, 8);
    scene shown = scene_defaults();
    shown.eye.is_top = true;
    shown.terrain.view = HZ_VIEW_SHADOW;
    shown.sun = (hz_sun){90, 25, HZ_SUN_RADIUS_DEG};
    const picture image = shoot(map, &shown, 512, 512);
    double first_edge = NAN;
    for (int32_t row = 14 * 16; row < 24 * 16; row++) {
        double lit_pixels = 0;
        for (int32_t column = 0; column < 37 * 16 - row; column++)
            lit_pixels += PIXEL(image, column, row) / 255.0;
        first_edge = isnan(first_edge) ? lit_pixels + row : first_edge;
        assert_near(lit_pixels + row, first_edge, 0.5);
    }
    assert_near(first_edge, 16 * (41 - 4 / tan_deg(25)), 4);
    hz_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plan_has_a_pixel_for_each_vertex_of_any_map),
        cmocka_unit_test(four_directions_shade_a_valley_from_across_it),
        cmocka_unit_test(a_sun_between_baked_directions_blends_them),
        cmocka_unit_test(the_penumbra_is_as_wide_as_the_sun),
        cmocka_unit_test(a_shadow_edge_does_not_show_the_cells),
    };
    return cmocka_run_group_tests_name("picture", tests, open_screen, close_screen);
}
