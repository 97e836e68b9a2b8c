// The back end's colour, and its manners in a host's context.
#include "tests/support/frames.h"

static const float *tone_mapped(hz_tone_mapper tone_mapper, float red, float green, float blue) {
    hz_post_settings settings = plain_settings();
    settings.tone_mapper = tone_mapper;
    const frame input = grey_frame(1, 1, 0);
    fill_frame(input, red, green, blue);
    return finish_frame(input, &settings, 0).pixels[0];
}

// The mean green byte of a flat picture, drawn into an 8-bit target.
static double stored_byte(float level, GLenum format, const hz_post_settings *settings) {
    enum { SIDE = 32 };
    hz_context *context = screen_context();
    hz_target source = upload_frame(grey_frame(SIDE, SIDE, level));
    hz_target screen = {0};
    hz_error error;
    assert_ok(hz_target_fit(context, &screen, format, SIDE, SIDE, &error), error);
    hz_target_bind(context, &screen);
    assert_ok(hz_post_apply(back_end(), source.texture, SIDE, SIDE, settings, 0, &error), error);
    uint8_t stored[SIDE * SIDE][4];
    context->gl.GetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, stored);
    hz_target_release(context, &source);
    hz_target_release(context, &screen);
    double sum = 0;
    for (int32_t i = 0; i < HZ_COUNT(stored); i++)
        sum += stored[i][1];
    return sum / HZ_COUNT(stored);
}

TEST(middle_grey_is_stored_as_118_whatever_the_target) {
    const GladGLContext *gl = &screen_context()->gl;
    const hz_post_settings settings = plain_settings();
    for (int32_t is_on = 1; is_on >= 0; is_on--) {
        (is_on ? gl->Enable : gl->Disable)(GL_FRAMEBUFFER_SRGB);
        assert_near(stored_byte(0.18F, GL_RGBA8, &settings), 118, 0);
        assert_near(stored_byte(0.18F, GL_SRGB8_ALPHA8, &settings), 118, 0);
        assert_int_equal(gl->IsEnabled(GL_FRAMEBUFFER_SRGB), is_on);
    }
}

TEST(dither_keeps_what_lies_between_two_bytes) {
    hz_post_settings settings = plain_settings();
    settings.dithers = true;
    assert_near(stored_byte(0.3F, GL_RGBA8, &settings) / 255, 0.5838, 0.0002);
    assert_near(stored_byte(0.18F, GL_RGBA8, &settings), 117.65, 0.05);
    assert_near(stored_byte(0, GL_RGBA8, &settings), 0, 0);
    assert_near(stored_byte(1, GL_RGBA8, &settings), 255, 0);
}

TEST(a_light_keeps_its_intensity_and_has_its_hue_decoded) {
    float colour[3] = {6, 2.4F, 0.6F};
    hz_light_from_srgb(colour, colour);
    assert_near(colour[0], 6, 1e-5);
    assert_near(colour[1], 0.797, 5e-4);
    assert_near(colour[2], 0.060, 5e-4);
    hz_light_from_srgb((float[]){0.4F, 0.4F, 0.4F}, colour);
    assert_near(colour[1], 0.4, 1e-6);
    hz_light_from_srgb((float[]){0, 0, 0}, colour);
    assert_near(colour[1], 0, 0);
    hz_colour_from_srgb((float[]){0.5F, 0.02F, 1}, colour);
    assert_near(colour[0], 0.21404, 1e-5);
    assert_near(colour[1], 0.02 / 12.92, 1e-7);
}

TEST(tone_mappers_keep_grey_grey_and_detail_past_white) {
    for (hz_tone_mapper mapper = HZ_TONE_ACES; mapper < HZ_TONE_NONE; mapper++) {
        double last = 0;
        for (int32_t stops = -4; stops <= 5; stops++) {
            const float level = ldexpf(0.18F, stops);
            const float *shown = tone_mapped(mapper, level, level, level);
            assert_true(shown[1] > last && shown[1] < 1);
            assert_near(shown[0], shown[1], 0.003);
            assert_near(shown[2], shown[1], 0.003);
            last = shown[1];
        }
        assert_near(tone_mapped(mapper, 0, 0, 0)[1], 0, 1e-6);
        assert_near(tone_mapped(mapper, 1e6F, 1e6F, 1e6F)[1], 1, 0.005);
    }
    assert_near(tone_mapped(HZ_TONE_ACES, 0.18F, 0.18F, 0.18F)[1], 0.18, 0.005);
    // AgX's curve encodes middle grey as one half.
    assert_near(tone_mapped(HZ_TONE_AGX, 0.18F, 0.18F, 0.18F)[1], 0.214, 0.005);
}

TEST(neutral_gives_back_a_base_colour) {
    const float *shown = tone_mapped(HZ_TONE_NEUTRAL, 0.7F + 0.04F, 0.3F + 0.04F, 0.1F + 0.04F);
    assert_near(shown[0], 0.7, 1e-3);
    assert_near(shown[1], 0.3, 1e-3);
    assert_near(shown[2], 0.1, 1e-3);
}

TEST(green_ground_under_a_strong_sun_stays_green) {
    float grass[3];
    float sun[3];
    hz_colour_from_srgb((float[]){0.33F, 0.55F, 0.2F}, grass);
    hz_light_from_srgb((float[]){6, 5.7F, 5.1F}, sun);
    for (hz_tone_mapper mapper = HZ_TONE_ACES; mapper < HZ_TONE_NONE; mapper++) {
        const float *shown =
            tone_mapped(mapper, grass[0] * sun[0], grass[1] * sun[1], grass[2] * sun[2]);
        assert_true(shown[1] > 1.25 * shown[0] && shown[1] > 1.9 * shown[2] && shown[1] < 0.95);
    }
}

TEST(a_fire_is_nearly_white_at_its_centre_and_orange_at_its_edge) {
    float fire[3];
    hz_light_from_srgb((float[]){1, 0.4F, 0.1F}, fire);
    for (hz_tone_mapper mapper = HZ_TONE_ACES; mapper < HZ_TONE_NONE; mapper++) {
        const float *centre = tone_mapped(mapper, 60 * fire[0], 60 * fire[1], 60 * fire[2]);
        assert_true(centre[0] > 0.95 && centre[1] > 0.8 && centre[2] > 0.75);
        const float *edge = tone_mapped(mapper, fire[0], fire[1], fire[2]);
        assert_true(edge[0] > 2 * edge[1] && edge[1] > 2 * edge[2] && edge[1] > 0.1 * edge[0]);
    }
}

TEST(any_size_may_follow_any_other) {
    static const int32_t sizes[][2] = {{64, 36}, {1, 1}, {2, 300}, {301, 1}, {37, 65}};
    const hz_post_settings settings = hz_post_defaults();
    for (int32_t i = 0; i < HZ_COUNT(sizes); i++) {
        const frame input = grey_frame(sizes[i][0], sizes[i][1], 0.5F);
        assert_near(mean_light(finish_frame(input, &settings, INFINITY)), 0.18, 0.007);
        assert_true(hz_post_apply(back_end(), 0, 0, 0, &settings, 0, NULL)); // a minimised window
    }
}

TEST(wrong_calls_name_their_cause) {
    hz_target source = upload_frame(grey_frame(4, 2, 1));
    hz_post_settings settings = hz_post_defaults();
    hz_error error;
    assert_false(hz_post_apply(back_end(), source.texture, 8, 4, &settings, 0, &error));
    assert_contains(error.message, "4 x 2, not 8 x 4");
    assert_false(hz_post_apply(back_end(), 12345, 4, 2, &settings, 0, &error));
    assert_contains(error.message, "not a texture");
    settings.adaptation.darkest_mean = 0;
    assert_false(hz_post_apply(back_end(), source.texture, 4, 2, &settings, 0, &error));
    assert_contains(error.message, "adaptation.darkest_mean is 0");
    settings.exposure_stops = NAN;
    assert_false(hz_post_apply(back_end(), source.texture, 4, 2, &settings, 0, &error));
    assert_contains(error.message, "exposure_stops");
    hz_target_release(screen_context(), &source);
    assert_int_equal(screen_context()->gl.GetError(), GL_NO_ERROR);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(middle_grey_is_stored_as_118_whatever_the_target),
        cmocka_unit_test(dither_keeps_what_lies_between_two_bytes),
        cmocka_unit_test(a_light_keeps_its_intensity_and_has_its_hue_decoded),
        cmocka_unit_test(tone_mappers_keep_grey_grey_and_detail_past_white),
        cmocka_unit_test(neutral_gives_back_a_base_colour),
        cmocka_unit_test(green_ground_under_a_strong_sun_stays_green),
        cmocka_unit_test(a_fire_is_nearly_white_at_its_centre_and_orange_at_its_edge),
        cmocka_unit_test(any_size_may_follow_any_other),
        cmocka_unit_test(wrong_calls_name_their_cause),
    };
    return cmocka_run_group_tests_name("post", tests, open_back_end, close_back_end);
}
