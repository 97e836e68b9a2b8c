// What lies beyond the map, and what water mirrors.
#include "tests/support/stage.h"

enum { WIDE = 64, TALL = 48 };

static frame take_with_water(stage *set, const hz_camera *camera, const hz_water *water) {
    hz_error error;
    settle(set);
    canvas page = open_canvas(camera);
    assert_ok(hz_terrain_draw(set->terrain, camera, &error) &&
                  (!water || hz_terrain_draw_water(set->terrain, camera, water, &error)),
              error);
    return close_canvas(&page);
}

static int32_t count_empty(frame image) {
    int32_t empty = 0;
    EACH_PIXEL (image)
        empty += AT_PIXEL(image, x, y)[3] == 0;
    return empty;
}

TEST(ground_goes_on_with_no_gap_but_not_in_plans_raw_views_or_by_default) {
    const ground land = hills(65, 41, 2);
    stage set = open_stage(&land.map, 4, &(hz_land_options){.origin_m = {9000, 500, -7000}});
    set.settings.pixel_error = 0.2F;
    // From over the map, and from beyond each corner, all below the horizon.
    const double eyes[][4] = {{9320, 1100, -6800, 40},
                              {8800, 900, -7200, 135},
                              {9900, 900, -7200, 225},
                              {9900, 900, -6400, 315},
                              {8800, 900, -6400, 45}};
    for (int32_t i = 0; i < HZ_COUNT(eyes); i++) {
        const hz_camera camera = hz_camera_look(eyes[i], eyes[i][3], -30, 45, WIDE, TALL);
        set.settings.has_outskirts = false;
        assert_true(count_empty(take(&set, &camera)) > WIDE * TALL / 4);
        set.settings.has_outskirts = true;
        assert_int_equal(count_empty(take(&set, &camera)), 0);
    }
    assert_false(hz_terrain_defaults().has_outskirts);
    const hz_camera plan = camera_above(8000, -7000, 1000, 8);
    assert_int_equal(count_empty(take(&set, &plan)), 64);
    const hz_camera away = hz_camera_look(eyes[1], 315, -30, 45, 8, 8);
    set.settings.view = HZ_VIEW_SKY;
    assert_int_equal(count_empty(take(&set, &away)), 64);
    close_stage(&set);
}

// So the horizon is level with the eye all around, but for the peak itself.
TEST(a_lone_peak_on_a_plain_has_no_twin) {
    const ground land = level_ground(33, 33, 10);
    HEIGHT(land, 16, 16) = 300;
    stage set = open_stage(&land.map, 4, NULL);
    set.settings.has_outskirts = true;
    for (int32_t yaw_deg = 0; yaw_deg <= 180; yaw_deg += 60) {
        const hz_camera camera =
            hz_camera_look((double[]){300, 2, 160}, yaw_deg, 0, 45, WIDE, TALL);
        const frame image = take(&set, &camera);
        EACH_PIXEL (image)
            assert_int_equal(AT_PIXEL(image, x, y)[3], y < TALL / 2);
    }
    close_stage(&set);
}

// Deep, still water under an even sky looks the same from the same height, wherever it is.
TEST(the_sea_has_no_seam_at_the_border) {
    const ground land = level_ground(33, 33, 10);
    HEIGHT(land, 0, 0) = 6; // so that reflections are marched
    stage set = open_stage(&land.map, 4, NULL);
    set.light.source.elevation_deg = -10;
    set.settings.bounce = 0;
    hz_water sea = hz_water_defaults();
    sea.level_m = 3;
    sea.clarity_m = 0.1F;
    sea.wave_slope = 0;
    sea.is_sea = true;
    const hz_camera far_out = hz_camera_look((double[]){9000, 6, 240}, 90, -14, 25, WIDE, TALL);
    const frame open = take_with_water(&set, &far_out, &sea);
    const double crossings[][2] = {
        {305, 90}, {230, 90}, {335, 270}, {420, 270}}; // where from, and which way
    for (int32_t i = 0; i < 2 * HZ_COUNT(crossings); i++) {
        const hz_camera camera = hz_camera_look((double[]){crossings[i / 2][0], 6, 280},
                                                crossings[i / 2][1], -14, 25, WIDE, TALL);
        set.settings.has_outskirts = i % 2;
        assert_near(largest_difference(take_with_water(&set, &camera, &sea), open), 0,
                    0.02 * mean_light(open));
    }
    close_stage(&set);
}

// The bed falls 1 in 10 from the shore. It is lost at three times the clarity, 15 m down.
TEST(drawing_the_deeps_first_changes_nothing) {
    const ground land = plane(33, 10, atan_deg(0.1), 90);
    stage set = open_stage(&land.map, 4, NULL);
    hz_water water = hz_water_defaults();
    water.level_m = HEIGHT(land, 30, 0);
    const hz_camera camera = camera_above(160, 160, 320, 64);
    const frame plain = take_with_water(&set, &camera, &water);
    hz_error error;
    canvas page = open_canvas(&camera);
    assert_ok(hz_terrain_draw_deeps(set.terrain, &camera, &water, &error) &&
                  hz_terrain_draw(set.terrain, &camera, &error),
              error);
    const frame covered = download_frame(page.colour.texture, 64, 64);
    assert_ok(hz_terrain_draw_water(set.terrain, &camera, &water, &error), error);
    assert_near(largest_difference(close_canvas(&page), plain), 0, 1e-5);
    EACH_PIXEL (covered)
        if (x < 27 || x >= 30)
            assert_int_equal(AT_PIXEL(covered, x, y)[3], x >= 30);
    close_stage(&set);
}

// A wall stands on the bed 60 m ahead and 10 m out of the water, and the eye is 5 m over it. The
// image of its top is 15 m below the eye, and what is under water is cut off 5 m below.
TEST(the_mirror_camera_sees_what_still_water_reflects) {
    const ground land = level_ground(33, 121, 1);
    for (int32_t column = 0; column < 33; column++)
        HEIGHT(land, column, 50) = 40;
    stage set = open_stage(&land.map, 4, &(hz_land_options){.origin_m = {0, 500, 0}});
    set.settings.pixel_error = 0.1F;
    hz_water water = hz_water_defaults();
    water.level_m = 30;
    water.wave_slope = 0;
    const hz_camera camera = hz_camera_look((double[]){16, 535, 110}, 0, 0, 45, 8, 96);
    const hz_camera below = hz_water_mirror_camera(set.terrain, &camera, &water);
    frame seen = take(&set, &below);
    EACH_PIXEL (seen) {
        const double drop_m = -60 * tan_deg(22.5) * ((y + 0.5) / 48 - 1);
        if (fabs(drop_m - 5) > 0.3 && fabs(drop_m - 15) > 0.3)
            assert_int_equal(AT_PIXEL(seen, x, y)[3], drop_m > 5 && drop_m < 15);
    }

    // Whatever is drawn for it shows in the same place, by Schlick's share.
    const frame plain = take_with_water(&set, &camera, &water);
    seen = grey_frame(8, 96, 0);
    EACH_PIXEL (seen)
        memcpy(AT_PIXEL(seen, x, y), (float[]){y < 20 ? 0.5F : 0, 0, 0, 0}, sizeof(float[4]));
    hz_target glass = upload_frame(seen);
    water.mirror = glass.texture;
    const frame lit = take_with_water(&set, &camera, &water);
    for (int32_t y = 0; y < 32; y += 8) {
        const double sine = sin(atan(tan_deg(22.5) * (1 - (y + 0.5) / 48)));
        assert_near(AT_PIXEL(lit, 4, y)[0] - AT_PIXEL(plain, 4, y)[0],
                    y < 20 ? 0.5 * (0.02 + 0.98 * pow(1 - sine, 5)) : 0, 0.004);
    }
    hz_target_release(screen_context(), &glass);
    close_stage(&set);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ground_goes_on_with_no_gap_but_not_in_plans_raw_views_or_by_default),
        cmocka_unit_test(a_lone_peak_on_a_plain_has_no_twin),
        cmocka_unit_test(the_sea_has_no_seam_at_the_border),
        cmocka_unit_test(drawing_the_deeps_first_changes_nothing),
        cmocka_unit_test(the_mirror_camera_sees_what_still_water_reflects),
    };
    return cmocka_run_group_tests_name("outskirts", tests, open_screen, close_screen);
}
