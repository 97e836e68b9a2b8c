// The mesh: its error on screen, its seams, its morphing, and its agreement with the queries.
#include "render/camera.h"
#include "tests/support/stage.h"

static const char position[] = "vec4(f.point.local_m, 1.0)";

// Smooth but for a rough patch, so that very different levels lie side by side.
static ground dome(void) {
    const ground land = level_ground(259, 201, 10);
    const ground rough = hills(24, 24, 2);
    EACH_VERTEX (land) {
        const double out = hypot(column - 129, row - 100);
        const bool is_rough = column >= 128 && column < 152 && row >= 104 && row < 128;
        HEIGHT(land, column, row) =
            (float)(200 - 0.004 * out * out) +
            (is_rough ? fmodf(37 * HEIGHT(rough, column - 128, row - 104), 9) : 0);
    }
    return land;
}

static double row_of(const hz_camera *camera, const double position_m[3]) {
    mat4 to_clip;
    vec4 clip = {0, 0, 0, 1};
    for (int32_t axis = 0; axis < 3; axis++)
        clip[axis] = (float)(position_m[axis] - camera->position_m[axis]);
    hz_camera_matrix(camera, to_clip);
    glm_mat4_mulv(to_clip, clip, clip);
    return (0.5 + 0.5 * clip[1] / clip[3]) * camera->height;
}

static double worst_pixel_error(const stage *set, const hz_camera *camera, frame positions) {
    double worst = 0;
    EACH_PIXEL (positions) {
        const float *drawn_m = AT_PIXEL(positions, x, y);
        const double true_m[3] = {drawn_m[0], hz_land_height_m(set->land, drawn_m[0], drawn_m[2]),
                                  drawn_m[2]};
        if (drawn_m[3] > 0 && !isnan(true_m[1]))
            worst = fmax(worst, fabs(row_of(camera, true_m) - y - 0.5));
    }
    return worst;
}

TEST(no_pixel_is_further_from_the_heights_than_the_stated_error) {
    const ground land = hills(300, 211, 7);
    for (hz_diagonal diagonal = 0; diagonal < 2; diagonal++) {
        stage set = open_stage(&land.map, 4, &(hz_land_options){.diagonal = diagonal});
        int32_t last_triangles = 0;
        for (int32_t i = 0; i < 9; i++) {
            const int32_t place = i / 3;
            const hz_camera camera =
                hz_camera_look((double[]){-200 + 700.0 * place, 260 + 200.0 * place, 300}, 120,
                               -12 - 14 * place, 50, 240, 160);
            set.settings.pixel_error = (float)(4 >> i % 3);
            const double worst = worst_pixel_error(
                &set, &camera, take_fragments(&set, &camera, i ? NULL : position));
            check(worst <= set.settings.pixel_error && worst > 0.2, "view %d is off by %g pixels",
                  i, worst);
            const int32_t triangles = hz_terrain_describe(set.terrain).triangles;
            assert_true(i % 3 ? triangles > last_triangles : triangles < 300 * 211);
            last_triangles = triangles;
        }
        close_stage(&set);
    }
}

TEST(a_narrow_peak_keeps_its_outline_and_its_shadow_out_to_8_km) {
    const ground land = level_ground(257, 257, 10);
    const double tip_m[3] = {1290, 150, 1310};
    for (int32_t i = 0; i < 9; i++)
        HEIGHT(land, 128 + i % 3, 130 + i / 3) = i == 4 ? 150 : 100;
    stage set = open_stage(&land.map, 8, NULL);
    set.light.source.elevation_deg = 20;
    for (int32_t distance_m = 500; distance_m <= 8000; distance_m *= 2) {
        hz_camera level =
            hz_camera_look((double[]){1290, 1, 1310 + distance_m}, 0, 0, 45, 101, 540);
        level.projection[0] *= 20; // widened, so that the tip is not lost between pixels
        const frame side = take_fragments(
            &set, &level,
            distance_m > 500 ? NULL : "vec4(f.point.local_m.xz, f.sun_visibility, 1.0)");
        int32_t top = 0;
        EACH_PIXEL (side)
            top = AT_PIXEL(side, x, y)[3] > 0 ? y + 1 : top;
        assert_near(top, row_of(&level, tip_m), set.settings.pixel_error + 0.5); // whole pixels;

        const hz_camera high = hz_camera_look(
            (double[]){1450, 0.7 * distance_m, 1310 + 0.7 * distance_m}, 0, -45, 45, 540, 540);
        const frame over = take_fragments(&set, &high, NULL);
        double shade = 0;
        double centre_m[2] = {0, 0};
        EACH_PIXEL (over) {
            const float *pixel = AT_PIXEL(over, x, y);
            const double weight = pixel[0] > 1320 ? pixel[3] * (1 - pixel[2]) : 0;
            shade += weight;
            centre_m[0] += weight * pixel[0];
            centre_m[1] += weight * pixel[1];
        }
        // Three rows of vertices are shaded for 275 m from x = 1300, and the middle one for 412
        // from 1290.
        assert_near(centre_m[0] / shade, 1475, 25 + 0.004 * distance_m);
        assert_near(centre_m[1] / shade, 1310, 3 + 0.0016 * distance_m);
    }
    close_stage(&set);
}

TEST(mixed_detail_shows_no_crack_and_no_step) {
    const ground land = dome();
    for (hz_diagonal diagonal = 0; diagonal < 2; diagonal++) {
        stage set = open_stage(&land.map, 8, &(hz_land_options){.diagonal = diagonal});
        set.light.source = (hz_sun){270, 3, 2};
        for (int32_t i = 0; i < 8; i++) {
            // Steeply down, so that there is ground behind every pixel.
            const hz_camera camera = hz_camera_look(
                (double[]){1250 + 17.0 * i, 420 + 40.0 * i, 1000}, 47 * i, -75, 60, 400, 400);
            set.settings.pixel_error = 1 + (float)i;
            const frame image =
                take_fragments(&set, &camera,
                               i ? NULL
                                 : "vec4(f.point.normal.x, f.sky_visibility, f.sun_visibility, 1.0 "
                                   "+ float(distance(f.point.local_m.xz, vec2(1400.0, 1160.0)) > "
                                   "200.0 && abs(f.point.local_m.z - 1160.0) > 150.0))");
            EACH_PIXEL (image) {
                const float *pixel = AT_PIXEL(image, x, y);
                check(pixel[3] > 0, "view %d has a crack at %d, %d", i, x, y);
                const float *left = AT_PIXEL(image, hz_max(x - 1, 0), y);
                if (pixel[3] > 1 && left[3] > 1) {
                    assert_near(pixel[0], left[0], 0.001);
                    assert_near(pixel[1], left[1], 0.005);
                    assert_near(pixel[2], left[2], 0.04);
                }
            }
        }
        close_stage(&set);
    }
}

// The camera rests and the allowed error shrinks in small steps, which is all that moving does to
// the choice.
TEST(detail_comes_in_without_popping) {
    const ground land = dome();
    stage set = open_stage(&land.map, 4, NULL);
    const hz_camera camera = hz_camera_look((double[]){1330, 1500, 1100}, 0, -90, 20, 64, 64);
    set.settings.pixel_error = 2;
    const frame first = take_fragments(&set, &camera, "vec4(f.point.local_m.y)");
    const int32_t first_patches = hz_terrain_describe(set.terrain).patches;
    frame last = first;
    for (int32_t i = 0; i < 400; i++) {
        set.settings.pixel_error *= 0.997F;
        const frame next = take_fragments(&set, &camera, NULL);
        assert_near(largest_difference(last, next), 0, 0.75);
        last = next;
    }
    assert_true(largest_difference(first, last) > 5 &&
                hz_terrain_describe(set.terrain).patches > 2 * first_patches);
    close_stage(&set);
}

TEST(the_picture_has_the_queries_triangles_and_holes) {
    ground land = hills(23, 14, 9);
    land.map.grid.cell.south_m = 16;
    HEIGHT(land, 5, 5) = NAN;
    const uint8_t cut[13][22] = {[7][12] = 1, [12][21] = 1};
    for (hz_diagonal diagonal = 0; diagonal < 2; diagonal++) {
        stage set =
            open_stage(&land.map, 4, &(hz_land_options){{-100, 30, 50}, diagonal, .holes = cut[0]});
        const hz_camera camera = camera_above(10.3, 154.3, 256, 128);
        set.settings.pixel_error = 1e-3F;
        const frame image =
            take_fragments(&set, &camera, "vec4(f.point.local_m.y, f.sky_visibility, 0.0, 1.0)");
        EACH_PIXEL (image) {
            const double position_m[3] = {10.3 + 2 * x - 127, -1e3, 154.3 - 2 * y + 127};
            const float height_m = hz_land_height_m(set.land, position_m[0], position_m[2]);
            check(AT_PIXEL(image, x, y)[3] == !isnan(height_m), "pixel %d, %d", x, y);
            if (isnan(height_m))
                continue;
            assert_near(AT_PIXEL(image, x, y)[0] + 30, height_m, 0.02);
            assert_near(AT_PIXEL(image, x, y)[1], hz_land_sky_visibility(set.land, position_m),
                        0.008);
        }
        close_stage(&set);
    }
}

TEST(a_scene_moved_by_25_and_1000_km_is_the_same_picture) {
    const ground land = hills(100, 80, 3);
    const double moves_m[] = {0, 25e3, 1e6};
    frame first = {0};
    for (int32_t i = 0; i < HZ_COUNT(moves_m); i++) {
        const double moved_m = moves_m[i];
        stage set = open_stage(&land.map, 8,
                               &(hz_land_options){.origin_m = {moved_m, moved_m / 8, -moved_m}});
        const double eye_m[3] = {moved_m + 403.125, moved_m / 8 + HEIGHT(land, 40, 40) + 6,
                                 400.25 - moved_m};
        const hz_camera camera = hz_camera_look(eye_m, 70, -20, 60, 160, 120);
        const frame image = take(&set, &camera);
        first = i ? first : image;
        assert_true(mean_light(image) > 0.02);
        assert_near(largest_difference(image, first), 0, 1e-4);
        close_stage(&set);
    }
}

TEST(two_terrains_that_share_a_border_meet_behind_skirts) {
    const ground whole = hills(129, 129, 11);
    stage halves[2];
    for (int32_t i = 0; i < 2; i++) {
        const ground half = level_ground(65, 129, 10);
        EACH_VERTEX (half) // rough on one side only, so that the two differ in detail
            HEIGHT(half, column, row) = HEIGHT(whole, 64 * i + column, row) +
                                        (!i && column < 64 ? (float)(column * row % 5) * 4 : 0);
        halves[i] = open_stage(&half.map, 4, &(hz_land_options){.origin_m = {640 * i}});
    }
    const hz_camera camera = hz_camera_look((double[]){900, 900, 640}, 270, -65, 25, 200, 200);
    int32_t cracks[2] = {0, 0};
    for (int32_t has_skirts = 0; has_skirts < 2; has_skirts++) {
        canvas page = open_canvas(&camera);
        for (int32_t i = 0; i < 2; i++) {
            halves[i].settings = (hz_terrain_settings){
                .view = HZ_VIEW_SKY, .pixel_error = 6, .has_skirts = has_skirts};
            settle(&halves[i]);
            assert_true(hz_terrain_draw(halves[i].terrain, &camera, NULL));
        }
        const frame image = close_canvas(&page);
        EACH_PIXEL (image)
            cracks[has_skirts] += AT_PIXEL(image, x, y)[3] == 0;
    }
    assert_true(cracks[0] > 0);
    assert_int_equal(cracks[1], 0);
    close_stage(&halves[0]);
    close_stage(&halves[1]);
}

TEST(culling_leaves_out_only_what_is_not_seen) {
    const ground land = hills(200, 200, 5);
    stage set = open_stage(&land.map, 4, NULL);
    set.settings.view = HZ_VIEW_SKY;
    set.settings.pixel_error = 1e-3F;
    for (int32_t i = 0; i < 4; i++) {
        hz_camera camera = hz_camera_look((double[]){1000, 300, 1000}, 100 * i, -10, 40, 90, 60);
        camera.projection[0] *= i % 2 ? -1 : 1; // a mirror's view
        const frame image = take(&set, &camera);
        int32_t differing = 0;
        EACH_PIXEL (image) {
            const hz_land_ray ray = ray_of_pixel(&camera, x, y);
            differing += hz_land_cast_ray(set.land, &ray).is_hit != (AT_PIXEL(image, x, y)[3] > 0);
        }
        assert_true(differing <= 2 &&
                    hz_terrain_describe(set.terrain).triangles < 2 * 200 * 200 / 4);
    }
    close_stage(&set);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_pixel_is_further_from_the_heights_than_the_stated_error),
        cmocka_unit_test(a_narrow_peak_keeps_its_outline_and_its_shadow_out_to_8_km),
        cmocka_unit_test(mixed_detail_shows_no_crack_and_no_step),
        cmocka_unit_test(detail_comes_in_without_popping),
        cmocka_unit_test(the_picture_has_the_queries_triangles_and_holes),
        cmocka_unit_test(a_scene_moved_by_25_and_1000_km_is_the_same_picture),
        cmocka_unit_test(two_terrains_that_share_a_border_meet_behind_skirts),
        cmocka_unit_test(culling_leaves_out_only_what_is_not_seen),
    };
    return cmocka_run_group_tests_name("mesh", tests, open_screen, close_screen);
}
