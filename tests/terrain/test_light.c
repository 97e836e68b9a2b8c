// Sky light, the bounce, light shafts, the moon and water, in the linear frame.
#include "tests/support/stage.h"
#include "tools/viewer/audit.h"

typedef struct studio {
    hz_map *map;
    viewer view;
    scene shown;
} studio;

static void open_studio(studio *set, const ground *land, int32_t directions) {
    hz_error error;
    set->map = bake_map(&land->map, directions);
    set->shown = scene_defaults();
    set->shown.post.anti_aliases = false;
    assert_ok(viewer_open(&set->view, screen_context(), set->map, &error), error);
}

static void close_studio(studio *set) {
    viewer_close(&set->view);
    hz_map_destroy(set->map);
}

static frame light_of(studio *set, int32_t width, int32_t height) {
    hz_error error;
    uint8_t *rgb = viewer_shoot(&set->view, &set->shown, width, height, &error);
    assert_ok(rgb, error);
    free(rgb);
    return download_frame(set->view.resolved, width, height);
}

TEST(sky_light_at_sunset_is_within_3_percent_of_the_integral) {
    ground land = steep_hills(120, 100, 4);
    land.map.grid.cell = (hz_spacing){14, 14};
    studio set;
    open_studio(&set, &land, 32);
    double errors[3];
    hz_error error;
    assert_ok(audit_sky_light(&set.view, &land.map, &(hz_sun){262, 0, HZ_SUN_RADIUS_DEG}, 150,
                              errors, &error),
              error);
    for (int32_t channel = 0; channel < 3; channel++)
        assert_near(errors[channel], 0, 3);
    close_studio(&set);
}

static void paint_grey(studio *set, const char *hook) {
    hz_material material = hz_material_defaults();
    material.hook.glsl = hook;
    assert_true(hz_terrain_set_material(set->view.terrain, &material, NULL));
}

// With a global of an everyday name, which must clash with none of ours.
#define GREY(level)                                                                                \
    "vec2 uv;"                                                                                     \
    "void hz_host_material(hz_point p, inout hz_material m) { m = hz_material(vec3(" #level        \
    "), p.normal, 1.0); }"

// Two valleys fall at 25 degrees from a plateau, one to the west and one to the east.
TEST(at_sunset_a_valley_open_to_the_west_is_warm_and_one_open_to_the_east_is_blue) {
    const ground land = level_ground(81, 41, 20);
    EACH_VERTEX (land)
        HEIGHT(land, column, row) =
            fminf(1500, (float)(1500 - 20 * tan_deg(25) * (abs(column - 40) - abs(row - 20))));
    studio set;
    open_studio(&set, &land, 32);
    paint_grey(&set, GREY(0.5));
    set.shown.eye.is_top = true;
    set.shown.sun = (hz_sun){270, -0.3, HZ_SUN_RADIUS_DEG};
    const frame dusk = light_of(&set, 81, 41);
    const float *west = AT_PIXEL(dusk, 20, 20);
    const float *east = AT_PIXEL(dusk, 60, 20);
    check(west[0] / west[2] > 1.3F * east[0] / east[2] && east[2] > 1.5F * east[0],
          "red over blue is %g and %g", west[0] / west[2], east[0] / east[2]);
    close_studio(&set);
}

// A floor in one wall's shade faces a sunlit wall.
TEST(a_sunlit_wall_lights_the_shade_across_from_it) {
    const ground land = level_ground(81, 41, 20);
    EACH_VERTEX (land)
        HEIGHT(land, column, row) = (float)(50 * hz_clamp(abs(row - 20) - 3, 0, 5));
    studio set;
    open_studio(&set, &land, 32);
    paint_grey(&set, GREY(0.5));
    set.shown.eye.is_top = true;
    set.shown.sun = (hz_sun){180, 45, HZ_SUN_RADIUS_DEG};
    const frame with = light_of(&set, 81, 41);
    set.shown.terrain.bounce = 0;
    const frame without = light_of(&set, 81, 41);
    const double hidden = 1 - hz_reference_sky(&land.map, 40, 20, 32);
    const double lit_wall = AT_PIXEL(without, 40, 27)[0];
    const double gained = AT_PIXEL(with, 40, 20)[0] - AT_PIXEL(without, 40, 20)[0];
    // Half of what hides the sky is the northern wall, most of which is lit.
    assert_near(gained / (0.5 * lit_wall * hidden / 2), 0.8, 0.4);
    assert_near(AT_PIXEL(with, 40, 2)[0], AT_PIXEL(without, 40, 2)[0],
                1e-3); // open ground sees no other
    close_studio(&set);
}

// A wall 1500 m high along the western side, with a gap in the middle.
static ground gate(void) {
    const ground land = level_ground(101, 101, 100);
    for (int32_t i = 0; i < 2 * 101; i++)
        HEIGHT(land, 2 + i % 2, i / 2) = abs(i / 2 - 50) < 10 ? 0 : 1500;
    return land;
}

TEST(haze_is_lit_only_where_the_sun_gets_through) {
    const ground land = gate();
    studio set;
    open_studio(&set, &land, 8);
    set.shown.sun = (hz_sun){270, 5, HZ_SUN_RADIUS_DEG};
    set.shown.sky.haze = 0.3F;
    paint_grey(&set, GREY(0.0));
    double shares[2];
    for (int32_t is_in_gap = 0; is_in_gap < 2; is_in_gap++) {
        set.shown.eye = (eye){
            .position_m = {6000, 300, is_in_gap ? 5000 : 2000}, .yaw_deg = 270, .pitch_deg = -4};
        set.shown.terrain.shadows = HZ_SHADOWS_OFF;
        const float plain = AT_PIXEL(light_of(&set, 33, 33), 16, 16)[0];
        set.shown.terrain.shadows = HZ_SHADOWS_HORIZON;
        shares[is_in_gap] = AT_PIXEL(light_of(&set, 33, 33), 16, 16)[0] / plain;
    }
    check(shares[0] < 0.25 && shares[1] > 0.9, "behind the wall %g is left, and in the gap %g",
          shares[0], shares[1]);
    close_studio(&set);
}

TEST(the_moon_casts_shadows_from_where_it_stands) {
    const ground land = level_ground(65, 65, 10);
    for (int32_t i = 0; i < 25; i++)
        HEIGHT(land, 30 + i % 5, 30 + i / 5) = 100;
    studio set;
    open_studio(&set, &land, 8);
    set.shown.eye.is_top = true;
    set.shown.when = (moment){.has_place = true, .latitude_deg = 46, .longitude_deg = 7};
    hz_error error;
    hz_heavens heavens;
    assert_ok(moment_read_time(&set.shown.when, "2024-04-23T23:30Z", &error) &&
                  scene_heavens(&set.shown, set.view.land, &heavens, &error),
              error); // a full moon
    assert_true(heavens.sun.elevation_deg < -20 && fabs(heavens.moon.azimuth_deg - 180) < 8);
    const frame night = light_of(&set, 65, 65);
    const float north = AT_PIXEL(night, 32, 40)[1];
    const float south = AT_PIXEL(night, 32, 24)[1];
    check(north > 0 && north < 0.6F * south, "north of the tower is %g, and south %g", north,
          south);
    close_studio(&set);
}

// A lake 30 m deep before a wall of 200 m to the west, with a beach to the east.
static ground lake(void) {
    const ground land = level_ground(101, 101, 20);
    EACH_VERTEX (land)
        HEIGHT(land, column, row) = column < 10 ? 200 : (float)hz_max(2 * (column - 90), -30);
    return land;
}

static double highest_red(frame image, int32_t end_row) {
    double highest = 0;
    EACH_PIXEL (image)
        highest = y < end_row ? fmax(highest, AT_PIXEL(image, x, y)[0]) : highest;
    return highest;
}

TEST(waters_glint_and_reflections_are_shadowed_in_every_mode) {
    const ground land = lake();
    studio set;
    open_studio(&set, &land, 8);
    set.shown.has_water = true;
    set.shown.sky.haze = 0;
    set.shown.terrain.bounce = 0;
    double glints[HZ_SHADOWS_TRACED + 1];
    double mirrored[HZ_SHADOWS_TRACED + 1];
    for (hz_shadow_mode mode = HZ_SHADOWS_OFF; mode <= HZ_SHADOWS_TRACED; mode++) {
        set.shown.terrain.shadows = mode;
        set.shown.sun = (hz_sun){270, 5, HZ_SUN_RADIUS_DEG};
        set.shown.water.wave_slope = 0.15F;
        set.shown.eye = (eye){.position_m = {1700, 20, 1000}, .yaw_deg = 270, .pitch_deg = -10};
        glints[mode] = highest_red(light_of(&set, 48, 48), 32);
        // The beach, in the same shadow, as still water mirrors it.
        set.shown.water.wave_slope = 0;
        set.shown.eye = (eye){.position_m = {1700, 1, 1000}, .yaw_deg = 90, .pitch_deg = -2};
        const frame calm = light_of(&set, 9, 181);
        mirrored[mode] = AT_PIXEL(calm, 4, 91)[0] / AT_PIXEL(calm, 4, 91)[2];
        check(!mode || (glints[mode] < 0.05 * glints[0] && mirrored[mode] < 0.8 * mirrored[0]),
              "mode %d leaves %g of the glint and %g of the reflection's red", mode,
              glints[mode] / glints[0], mirrored[mode] / mirrored[0]);
    }
    close_studio(&set);
}

// From straight above, a calm surface reflects 2%, and the bed fades as exp(-2 depth / clarity).
TEST(water_ends_at_the_shore_and_hides_the_bed_with_depth) {
    const ground land = lake();
    stage set = open_stage(&land.map, 4, &(hz_land_options){.origin_m = {0, 500, 0}});
    hz_water water = hz_water_defaults();
    water.wave_slope = 0;
    water.level_m = 2;
    const hz_camera camera = camera_above(1740, 1000, 240, 60);
    settle(&set);
    canvas page = open_canvas(&camera);
    hz_error error;
    assert_ok(hz_terrain_draw_water(set.terrain, &camera, &water, &error), error);
    const frame image = close_canvas(&page);
    EACH_PIXEL (image) {
        const double depth_m = 2 - (1622 + 4 * x - 1800) / 10.0;
        if (fabs(depth_m) > 0.5)
            assert_near(AT_PIXEL(image, x, y)[3],
                        depth_m < 0 ? 0 : 1 - 0.98 * exp(-2 * depth_m / water.clarity_m), 0.003);
    }
    water.clarity_m = 0;
    assert_false(hz_terrain_draw_water(set.terrain, &camera, &water, &error));
    assert_contains(error.message, "clarity");
    close_stage(&set);
}

TEST(the_near_plane_does_not_cut_water_that_is_far_over_its_bed) {
    const ground land = level_ground(9, 9, 1000);
    studio set;
    open_studio(&set, &land, 4);
    set.shown.has_water = true;
    set.shown.water.level_m = 900;
    set.shown.eye = (eye){.position_m = {4000, 902, 4000}, .pitch_deg = -50};
    const frame image = light_of(&set, 16, 16);
    EACH_PIXEL (image)
        assert_true(AT_PIXEL(image, x, y)[2] >
                    AT_PIXEL(image, x, y)[1]); // blue, where the bed is green
    close_studio(&set);
}

TEST(a_split_screen_is_the_halves_of_the_two_whole_pictures) {
    const ground land = steep_hills(80, 80, 3);
    studio set;
    open_studio(&set, &land, 8);
    set.shown.eye = (eye){.position_m = {0, 600, 0}, .yaw_deg = 135, .pitch_deg = -35};
    set.shown.terrain.view = HZ_VIEW_SHADOW;
    set.shown.terrain.pixel_error = 1e-3F;
    const frame right = light_of(&set, 61, 40);
    set.shown.terrain.shadows = HZ_SHADOWS_OFF;
    const frame left = light_of(&set, 61, 40);
    set.shown.is_split = true;
    set.shown.right_shadows = HZ_SHADOWS_HORIZON;
    const frame both = light_of(&set, 61, 40);
    double apart = 0;
    EACH_PIXEL (both)
        apart +=
            fabsf(AT_PIXEL(both, x, y)[0] - AT_PIXEL(x < 30 ? left : right, x, y)[0]) / (61 * 40);
    assert_true(mean_difference(left, right) > 0.1 && apart < 0.003);
    close_studio(&set);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sky_light_at_sunset_is_within_3_percent_of_the_integral),
        cmocka_unit_test(
            at_sunset_a_valley_open_to_the_west_is_warm_and_one_open_to_the_east_is_blue),
        cmocka_unit_test(a_sunlit_wall_lights_the_shade_across_from_it),
        cmocka_unit_test(haze_is_lit_only_where_the_sun_gets_through),
        cmocka_unit_test(the_moon_casts_shadows_from_where_it_stands),
        cmocka_unit_test(waters_glint_and_reflections_are_shadowed_in_every_mode),
        cmocka_unit_test(water_ends_at_the_shore_and_hides_the_bed_with_depth),
        cmocka_unit_test(the_near_plane_does_not_cut_water_that_is_far_over_its_bed),
        cmocka_unit_test(a_split_screen_is_the_halves_of_the_two_whole_pictures),
    };
    return cmocka_run_group_tests_name("light", tests, open_screen, close_screen);
}
