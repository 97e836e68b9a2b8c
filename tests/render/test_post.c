// The back end, with no terrain.
#include "render/gl/program.h"
#include "tests/support/screen.h"

enum { WIDTH = 200, HEIGHT = 120 };

typedef struct frame {
    float light[HEIGHT][WIDTH][4];
} frame;

static frame *grey(float level) {
    frame *result = keep(1, sizeof *result);
    float *channels = (float *)result;
    for (size_t i = 0; i < sizeof *result / sizeof(float); i++)
        channels[i] = level;
    return result;
}

// Into a float target, so that nothing is rounded.
static frame *finish(hz_post *post, const frame *input, hz_post_settings settings,
                     float elapsed_s) {
    hz_context *context = screen_context();
    const GladGLContext *gl = &context->gl;
    hz_target source = {0};
    hz_target screen = {0};
    hz_error error;
    assert_ok(hz_target_fit(context, &source, GL_RGBA32F, WIDTH, HEIGHT, &error), error);
    gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, WIDTH, HEIGHT, GL_RGBA, GL_FLOAT, input);
    assert_ok(hz_target_fit(context, &screen, GL_RGBA32F, WIDTH, HEIGHT, &error), error);
    hz_target_bind(context, &screen);
    assert_ok(hz_post_apply(post, source.texture, WIDTH, HEIGHT, &settings, elapsed_s, &error),
              error);
    frame *output = grey(NAN);
    gl->ReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_FLOAT, output);
    hz_target_release(context, &source);
    hz_target_release(context, &screen);
    assert_int_equal(gl->GetError(), GL_NO_ERROR);
    return output;
}

static hz_post *create_post(void) {
    hz_error error;
    hz_post *post = hz_post_create(screen_context(), &error);
    assert_ok(post, error);
    return post;
}

static double decoded(double encoded) {
    return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

static double mean_light(const frame *output) {
    double sum = 0;
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++)
        sum += decoded(output->light[i / WIDTH][i % WIDTH][1]);
    return sum / (WIDTH * HEIGHT);
}

TEST(the_eye_brings_any_grey_to_middle_grey) {
    hz_post *post = create_post();
    const hz_post_settings plain = {HZ_TONE_NONE, 0, 0.04F};
    assert_near(mean_light(finish(post, grey(50), plain, 0)), 0.18, 0.002);
    assert_near(mean_light(finish(post, grey(25), plain, 0)), 0.09, 0.002);
    assert_near(mean_light(finish(post, grey(0.1F), plain, 100)), 0.18, 0.002);
    assert_near(mean_light(finish(post, grey(0.1F), (hz_post_settings){HZ_TONE_NONE, 1, 0}, 0)),
                0.36, 0.002);
    assert_near(mean_light(finish(post, grey(0.1F), hz_post_defaults(), 0)), 0.18, 0.005);
    hz_post_destroy(post);
}

TEST(aces_keeps_detail_that_would_clip) {
    hz_post *post = create_post();
    double last = 0;
    for (int32_t stops = 0; stops <= 5; stops++) {
        const double light =
            mean_light(finish(post, grey(1), (hz_post_settings){HZ_TONE_ACES, (float)stops, 0}, 0));
        assert_true(light > last + 0.02 && light < 1);
        last = light;
    }
    hz_post_destroy(post);
}

TEST(bloom_moves_light_and_adds_none) {
    hz_post *post = create_post();
    frame *input = grey(1);
    for (int32_t i = 0; i < 400; i++)
        input->light[50 + i / 20][90 + i % 20][1] = 40;
    const frame *without = finish(post, input, (hz_post_settings){HZ_TONE_NONE, -3, 0}, 0);
    const frame *with = finish(post, input, (hz_post_settings){HZ_TONE_NONE, -3, 0.5F}, 0);
    assert_near(mean_light(with) / mean_light(without), 1, 0.02);
    assert_true(with->light[60][120][1] > without->light[60][120][1] + 0.02);
    assert_true(with->light[60][100][1] < without->light[60][100][1] - 0.02);
    hz_post_destroy(post);
}

TEST(bad_pixels_do_not_spread) {
    hz_post *post = create_post();
    frame *input = grey(1);
    input->light[10][10][1] = NAN;
    input->light[60][100][1] = -1;
    assert_near(mean_light(finish(post, input, hz_post_defaults(), 0)), 0.18, 0.005);
    hz_post_destroy(post);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_eye_brings_any_grey_to_middle_grey),
        cmocka_unit_test(aces_keeps_detail_that_would_clip),
        cmocka_unit_test(bloom_moves_light_and_adds_none),
        cmocka_unit_test(bad_pixels_do_not_spread),
    };
    return cmocka_run_group_tests_name("post", tests, open_screen, close_screen);
}
