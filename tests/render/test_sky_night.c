// Dusk, the discs and the stars.
#include "render/sky/heavens.h"
#include "tests/support/air.h"

static hz_sky_settings dusk(double sun_deg, double moon_deg) {
    hz_sky_settings settings = natural_sky(sun_deg);
    settings.heavens.moon.elevation_deg = moon_deg;
    settings.night_gain = hz_sky_defaults().night_gain;
    settings.quality = HZ_SKY_LOW;
    return settings;
}

// From level ground of a usual albedo.
static double ground_light(const hz_sky_settings *settings, int32_t channel) {
    const hz_camera camera = hz_camera_look((double[]){0, 500, 0}, 0, 0, 45, 8, 8);
    update_sky(settings, &camera);
    const double rise = sin(hz_sky_light(shared_sky()).source.elevation_deg * HZ_RAD_PER_DEG);
    return 0.15 *
           (direct_light(500).at[channel] * fmax(rise, 0) + ambient_light(0, 90).at[channel]);
}

TEST(dusk_only_darkens_and_never_jumps) {
    for (int32_t has_moon = 0; has_moon < 2; has_moon++) {
        double before = 0;
        for (int32_t halves = 20; halves > -48; halves--) {
            const hz_sky_settings settings = dusk(halves / 2.0, has_moon ? 30 : -90);
            const double now = ground_light(&settings, 1);
            // A moon that stays put waxes as the sun sinks.
            check(!before || (now < 1.02 * before && now > 0.75 * before), "%g, then %g at %g deg",
                  before, now, halves / 2.0);
            before = now;
        }
    }
}

TEST(moonlit_ground_is_dim_and_blue_and_starlit_ground_is_not_black) {
    const double middle_grey = hz_post_defaults().adaptation.darkest_mean;
    hz_sky_settings full = dusk(-45, 45);
    const hz_sky_settings moonless = dusk(-45, -90);
    assert_near(log2(ground_light(&full, 1) / middle_grey), -1.5, 1);
    assert_true(ground_light(&full, 2) > 1.5 * ground_light(&full, 0));
    assert_near(log2(ground_light(&moonless, 1) / middle_grey), -4, 1);

    // The two are 14 magnitudes apart.
    const hz_sky_settings day = natural_sky(45);
    const double raised = ground_light(&full, 1) / ground_light(&day, 1);
    assert_near(raised / (full.night_gain * pow(10, -0.4 * 14)), 1, 0.15);
    full.night_gain = 1;
    assert_near(ground_light(&full, 1) / ground_light(&day, 1) / pow(10, -0.4 * 14), 1, 0.05);
}

TEST(the_key_light_changes_over_in_the_dark) {
    const hz_camera camera = camera_at(500, 90, 20, 45);
    frame images[2];
    shade_air("0");
    for (int32_t i = 0; i < 2; i++) {
        const hz_sky_settings settings = dusk(i ? -6.001 : -5.999, 10);
        update_sky(&settings, &camera);
        assert_near(hz_sky_light(shared_sky()).source.azimuth_deg, i ? 450 : 270, 0);
        assert_near(direct_light(0).at[0] + direct_light(90000).at[0], 0, 0.01);
        images[i] = draw_sky(&camera, 1);
    }
    assert_near(mean_light(images[0]) / mean_light(images[1]), 1, 0.005);
    shade_air(NULL);
}

TEST(the_drawn_moon_is_lit_on_the_side_and_by_the_share_that_the_almanac_gives) {
    // A crescent, a half and a gibbous moon, on evenings in April 2025.
    const double times_s[] = {1743624000, 1743796800, 1744142400};
    for (int32_t i = 0; i < HZ_COUNT(times_s); i++) {
        hz_sky_settings settings = dusk(0, 0);
        assert_true(hz_almanac(&settings.heavens, times_s[i],
                               &(hz_place){.latitude_deg = 40, .longitude_deg = 10}, NULL));
        const hz_sun moon = settings.heavens.moon;
        const double radius_pixels = 129.0 / 2 / 1.2;
        const hz_camera camera =
            camera_at(0, moon.azimuth_deg, moon.elevation_deg, 2.4 * moon.radius_deg);
        update_sky(&settings, &camera);
        const frame image = draw_sky(&camera, 1);
        const float sky = AT_PIXEL(image, 0, 0)[1];
        double count = 0;
        double left = 0;
        double up = 0;
        for (int32_t y = 0; y < image.height; y++)
            for (int32_t x = 0; x < image.width; x++) {
                const bool is_lit = AT_PIXEL(image, x, y)[1] > sky + 0.002; // over the earthshine
                count += is_lit;
                left += is_lit * (64 - x);
                up += is_lit * (y - 64);
            }
        assert_near(count / (HZ_PI * radius_pixels * radius_pixels),
                    settings.heavens.moon_lit_share, 0.02);
        assert_near(
            remainder(atan2(left, up) / HZ_RAD_PER_DEG - settings.heavens.moon_bright_limb_deg,
                      360),
            0, 2);
    }
}

TEST(the_suns_disc_holds_its_light_and_darkens_at_the_limb) {
    hz_sky_settings settings = natural_sky(30);
    settings.heavens.sun.radius_deg = 1; // large enough to fit a half float undimmed
    const hz_camera camera = camera_at(0, 270, 30, 3);
    update_sky(&settings, &camera);
    const frame image = draw_sky(&camera, 1);
    const double picture_sr = pow(3 * HZ_RAD_PER_DEG, 2);
    assert_near((mean_light(image) - AT_PIXEL(image, 0, 0)[1]) * picture_sr /
                    (HZ_PI * direct_light(0).at[1]),
                1, 0.02);
    // Nine tenths of the way out, the sun has about two thirds of its central brightness.
    assert_near(AT_PIXEL(image, 64 + 39, 64)[1] / AT_PIXEL(image, 64, 64)[1], 0.65, 0.05);
}

// NREL's example gives the sun's right ascension and declination too.
TEST(the_stars_axes_agree_with_the_sun) {
    hz_heavens heavens;
    assert_true(
        hz_almanac(&heavens, 1066419030, &(hz_place){39.742476, -105.1786, 1830, 20}, NULL));
    const float ascension = glm_rad(202.22741F);
    const float declination = glm_rad(-9.31434F);
    vec3 star = {cosf(declination) * cosf(ascension), cosf(declination) * sinf(ascension),
                 sinf(declination)};
    mat3 to_world;
    vec3 expected;
    hz_star_axes(&heavens, to_world);
    glm_mat3_mulv(to_world, star, star);
    hz_direction_of(194.34024 + 20, 39.872046, expected);
    assert_near(glm_vec3_distance(star, expected), 0, 2e-4);
}

// The light of the star at a pixel, and where its middle is along the row.
static double weigh_star(frame image, int32_t x, int32_t y, double *middle_x) {
    double sum = 0;
    double leverage = 0;
    for (int32_t i = 0; i < 49; i++) {
        const double light =
            AT_PIXEL(image, x + i % 7 - 3, y + i / 7 - 3)[1] - AT_PIXEL(image, x - 4, y - 4)[1];
        sum += light;
        leverage += light * (x + i % 7 - 3);
    }
    *middle_x = leverage / sum;
    return sum;
}

TEST(a_star_keeps_its_light_as_the_sky_turns) {
    hz_sky_settings settings = dusk(-60, -90);
    settings.heavens.pole_elevation_deg = 90; // so stars move level, and to the right
    const hz_camera camera = camera_at(0, 0, 30, 12);
    const double pixels_per_deg = 129.0 / 12 * cos(30 * HZ_RAD_PER_DEG);
    update_sky(&settings, &camera);
    frame image = draw_sky(&camera, 1);
    int32_t x = 64;
    int32_t y = 64;
    for (int32_t row = 8; row < 120; row++)
        for (int32_t column = 8; column < 120; column++)
            if (AT_PIXEL(image, column, row)[1] > AT_PIXEL(image, x, y)[1])
                x = column, y = row;
    assert_true(AT_PIXEL(image, x, y)[1] > 2 * mean_light(image));
    double first_x;
    const double first = weigh_star(image, x, y, &first_x);
    for (int32_t fifths = 1; fifths < 5; fifths++) {
        settings.heavens.sidereal_deg += 0.2 / pixels_per_deg;
        update_sky(&settings, &camera);
        double now_x;
        assert_near(weigh_star(draw_sky(&camera, 1), x, y, &now_x) / first, 1, 0.05);
        assert_near(now_x - first_x, 0.2 * fifths, 0.08);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dusk_only_darkens_and_never_jumps),
        cmocka_unit_test(moonlit_ground_is_dim_and_blue_and_starlit_ground_is_not_black),
        cmocka_unit_test(the_key_light_changes_over_in_the_dark),
        cmocka_unit_test(the_drawn_moon_is_lit_on_the_side_and_by_the_share_that_the_almanac_gives),
        cmocka_unit_test(the_suns_disc_holds_its_light_and_darkens_at_the_limb),
        cmocka_unit_test(the_stars_axes_agree_with_the_sun),
        cmocka_unit_test(a_star_keeps_its_light_as_the_sky_turns),
    };
    return cmocka_run_group_tests_name("night sky", tests, open_sky, close_sky);
}
