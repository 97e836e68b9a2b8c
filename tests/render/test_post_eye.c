// Eye adaptation.
#include "tests/support/frames.h"

enum { WIDTH = 64, HEIGHT = 36 };

static hz_post_settings adapting(void) {
    hz_post_settings settings = plain_settings();
    settings.adaptation.is_on = true;
    return settings;
}

// As the first pixel shows it.
static double exposure_stops(frame input, const hz_post_settings *settings, float elapsed_s) {
    const double level = input.pixels[0][1];
    return log2(finish_frame(input, settings, elapsed_s).pixels[0][1] / level);
}

static double settled_grey(float level, const hz_post_settings *settings) {
    return mean_light(finish_frame(grey_frame(2, 2, level), settings, INFINITY));
}

TEST(at_full_strength_any_grey_becomes_middle_grey) {
    hz_post_settings settings = adapting();
    settings.adaptation.strength = 1;
    assert_near(settled_grey(5000, &settings), 0.18, 0.001);
    assert_near(settled_grey(0.01F, &settings), 0.18, 0.001);
    settings.exposure_stops = 1;
    assert_near(settled_grey(0.01F, &settings), 0.36, 0.002);
}

TEST(snow_is_bright_dusk_is_dim_and_night_is_dark) {
    const hz_post_settings settings = adapting();
    assert_near(settled_grey(0.5F, &settings), 0.18, 0.001);
    assert_true(settled_grey(3, &settings) > 0.22);
    assert_near(settled_grey(5000, &settings), settled_grey(5, &settings), 0.001);
    assert_true(settled_grey(0.02F, &settings) < 0.125 && settled_grey(0.02F, &settings) > 0.09);
    assert_near(settled_grey(0x1p-11F, &settings) / settled_grey(0x1p-8F, &settings), 0.125, 0.001);
}

TEST(the_mean_is_geometric) {
    hz_post_settings settings = adapting();
    settings.adaptation.strength = 1;
    const frame input = grey_frame(512, 4, 1);
    for (int32_t i = 0; i < 512 * 4; i++)
        for (int32_t channel = 0; channel < 3; channel++)
            input.pixels[i][channel] = i % 512 < 256 ? 1 : 100;
    assert_near(exposure_stops(input, &settings, INFINITY), log2(0.18 / 10), 0.01);
}

TEST(night_turns_dim_things_blue_and_leaves_lamplight_alone) {
    hz_post_settings settings = adapting();
    settings.tone_mapper = HZ_TONE_ACES;
    const frame input = grey_frame(WIDTH, HEIGHT, 0.002F);
    memcpy(input.pixels[0], (float[]){0.06F, 0.02F, 0.004F}, sizeof(float[3]));
    const frame night = finish_frame(input, &settings, INFINITY);
    const float *dim = AT_PIXEL(night, 30, 20);
    assert_true(dim[2] > 2 * dim[0] && dim[1] < 0.05);
    settings.adaptation.night_blue = 0;
    assert_memory_equal(finish_frame(input, &settings, 0).pixels[0], night.pixels[0],
                        sizeof(float[3]));
    settings = adapting();
    dim = AT_PIXEL(finish_frame(input, &settings, 0), 30, 20);
    assert_near(dim[2], dim[0], 1e-6);
}

TEST(a_focus_weights_the_area_around_it) {
    hz_post_settings settings = adapting();
    settings.adaptation.strength = 1;
    settings.adaptation.focus_radius = 0.1F;
    const frame input = grey_frame(WIDTH, HEIGHT, 1);
    for (int32_t i = 0; i < WIDTH * HEIGHT * 4; i++)
        input.pixels[i / 4][i % 4] = i / 4 / WIDTH < HEIGHT / 2 ? 1 : 4;
    const double even = exposure_stops(input, &settings, INFINITY);
    settings.adaptation.focus_share = 1;
    settings.adaptation.focus[1] = 0.15F;
    assert_near(exposure_stops(input, &settings, INFINITY), even + 1, 0.02);
    settings.adaptation.focus[1] = 0.85F;
    settings.adaptation.focus_share = 0.5F;
    assert_near(exposure_stops(input, &settings, INFINITY), even - 0.5, 0.02);
    settings.adaptation.focus[0] = 1e30F;
    assert_near(exposure_stops(input, &settings, INFINITY), even, 0.02);
}

enum { SIXTHS = 18 };

// A second down to black, a second of it, and a second back. A dim pixel between the meter's
// samples shows the exposure throughout, which is noted every sixth of a second.
static void fade(int32_t frames_a_second, double noted_stops[SIXTHS]) {
    const hz_post_settings settings = adapting();
    const double cap_stops = log2(0.18) + 8;
    const frame input = grey_frame(1024, 1, 0);
    double last = NAN;
    for (int32_t i = 0; i <= 3 * frames_a_second; i++) {
        const float time_s = (float)i / (float)frames_a_second;
        const float level = fmaxf(fabsf(time_s - 1.5F) - 0.5F, 0);
        fill_frame(input, level, level, level);
        input.pixels[0][1] = 0.001F;
        const double stops =
            exposure_stops(input, &settings, i ? 1 / (float)frames_a_second : INFINITY);
        assert_true(stops < cap_stops);
        // The goal is never more than 8 stops away.
        if (i)
            assert_near(stops, last, 8.0 / settings.adaptation.to_bright_s / frames_a_second);
        if (i && i % (frames_a_second / 6) == 0)
            noted_stops[i / (frames_a_second / 6) - 1] = stops;
        last = stops;
    }
}

TEST(a_fade_to_black_and_back_is_the_same_at_any_frame_rate) {
    double slow[SIXTHS];
    double fast[SIXTHS];
    fade(30, slow);
    fade(144, fast);
    // A frame at 30 a second sees the fade up to that much sooner.
    for (int32_t i = 0; i < SIXTHS; i++)
        assert_near(slow[i], fast[i], 0.15);
    assert_true(slow[11] > slow[0] + 3 && slow[SIXTHS - 1] < slow[0] + 1);
}

TEST(the_eye_goes_63_percent_of_the_way_in_its_time) {
    hz_post_settings settings = adapting();
    settings.adaptation.strength = 1;
    settings.exposure_stops = -4;
    const double start = exposure_stops(grey_frame(2, 2, 1), &settings, INFINITY);
    assert_near(exposure_stops(grey_frame(2, 2, 16), &settings, NAN), start, 0.001);
    double stops = NAN;
    for (int32_t i = 0; i < 10; i++)
        stops =
            exposure_stops(grey_frame(2, 2, 16), &settings, settings.adaptation.to_bright_s / 10);
    assert_near(stops, start - 4 * (1 - exp(-1)), 0.005);
    hz_post_cut(back_end());
    assert_near(exposure_stops(grey_frame(2, 2, 16), &settings, 0), start - 4, 0.005);
    assert_near(exposure_stops(grey_frame(2, 2, 1), &settings, settings.adaptation.to_dark_s),
                start - 4 * exp(-1), 0.005);
}

TEST(bad_pixels_and_the_sun_leave_the_next_frame_normal) {
    const hz_post_settings settings = hz_post_defaults();
    const float bad[] = {NAN, INFINITY, -1, 1e6F, -INFINITY};
    const frame ordinary = grey_frame(320, 180, 0.5F);
    const double normal = mean_light(finish_frame(ordinary, &settings, INFINITY));
    const frame spoilt = grey_frame(320, 180, 0.5F);
    const frame sunny = grey_frame(320, 180, 0.5F);
    for (int32_t i = 0; i < 3 * HZ_COUNT(bad); i++)
        AT_PIXEL(spoilt, 40 + 51 * (i / 3), 90)[i % 3] = bad[i / 3];
    for (int32_t i = 0; i < 3 * 8 * 8; i++)
        AT_PIXEL(sunny, 160 + i / 3 % 8, 90 + i / 3 / 8)[i % 3] = 1e5F;
    const frame inputs[] = {spoilt, sunny};
    for (int32_t i = 0; i < HZ_COUNT(inputs); i++) {
        const frame shown = finish_frame(inputs[i], &settings, 1 / 60.0F);
        for (int32_t k = 0; k < 320 * 180 * 3; k++)
            assert_near(shown.pixels[k / 3][k % 3], 0.5, 0.51);
        assert_true(mean_light(shown) >= normal);
        assert_near(mean_light(finish_frame(ordinary, &settings, 1 / 60.0F)) / normal, 1, 0.005);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(at_full_strength_any_grey_becomes_middle_grey),
        cmocka_unit_test(snow_is_bright_dusk_is_dim_and_night_is_dark),
        cmocka_unit_test(the_mean_is_geometric),
        cmocka_unit_test(night_turns_dim_things_blue_and_leaves_lamplight_alone),
        cmocka_unit_test(a_focus_weights_the_area_around_it),
        cmocka_unit_test(a_fade_to_black_and_back_is_the_same_at_any_frame_rate),
        cmocka_unit_test(the_eye_goes_63_percent_of_the_way_in_its_time),
        cmocka_unit_test(bad_pixels_and_the_sun_leave_the_next_frame_normal),
    };
    return cmocka_run_group_tests_name("eye", tests, open_back_end, close_back_end);
}
