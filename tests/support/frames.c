#include "tests/support/frames.h"

static hz_post *post;

frame grey_frame(int32_t width, int32_t height, float level) {
    const frame image = {width, height, keep((size_t)width * (size_t)height, sizeof(float[4]))};
    fill_frame(image, level, level, level);
    return image;
}

void fill_frame(frame image, float red, float green, float blue) {
    for (int32_t i = 0; i < image.width * image.height; i++)
        memcpy(image.pixels[i], (float[]){red, green, blue, 1}, sizeof image.pixels[i]);
}

double mean_light(frame image) {
    double sum = 0;
    for (int32_t i = 0; i < image.width * image.height; i++)
        sum += image.pixels[i][1];
    return sum / (image.width * image.height);
}

hz_target upload_frame(frame image) {
    hz_target target = {0};
    hz_error error;
    assert_ok(
        hz_target_fit(screen_context(), &target, GL_RGBA32F, image.width, image.height, &error),
        error);
    screen_context()->gl.TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, image.width, image.height, GL_RGBA,
                                       GL_FLOAT, image.pixels);
    return target;
}

frame download_frame(GLuint texture, int32_t width, int32_t height) {
    const GladGLContext *gl = &screen_context()->gl;
    const frame image = grey_frame(width, height, NAN);
    gl->BindTexture(GL_TEXTURE_2D, texture);
    gl->GetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_FLOAT, image.pixels);
    assert_int_equal(gl->GetError(), GL_NO_ERROR);
    return image;
}

int open_back_end(void **state) {
    post = open_screen(state) == 0 ? hz_post_create(screen_context(), NULL) : NULL;
    return post ? 0 : -1;
}

int close_back_end(void **state) {
    hz_post_destroy(post);
    return close_screen(state);
}

hz_post *back_end(void) {
    return post;
}

hz_style *create_style(const char *glsl) {
    hz_error error;
    hz_style *style = hz_style_create(screen_context(), "mine.glsl", glsl, &error);
    assert_ok(style, error);
    return style;
}

void wear_style(const char *glsl) {
    hz_error error;
    hz_style *style = create_style(glsl);
    assert_ok(hz_post_set_style(back_end(), style, &error), error);
    hz_style_destroy(style);
}

hz_post_settings plain_settings(void) {
    hz_post_settings settings = hz_post_defaults();
    settings.tone_mapper = HZ_TONE_NONE;
    settings.bloom_share = 0;
    settings.adaptation.is_on = false;
    settings.dithers = false;
    return settings;
}

frame finish_frame(frame input, const hz_post_settings *settings, float elapsed_s) {
    hz_context *context = screen_context();
    hz_target source = upload_frame(input);
    hz_target screen = {0};
    hz_error error;
    assert_ok(hz_target_fit(context, &screen, GL_RGBA32F, input.width, input.height, &error),
              error);
    hz_target_bind(context, &screen);
    assert_ok(
        hz_post_apply(post, source.texture, input.width, input.height, settings, elapsed_s, &error),
        error);
    const frame output = download_frame(screen.texture, input.width, input.height);
    for (int32_t i = 0; i < input.width * input.height; i++)
        hz_colour_from_srgb(output.pixels[i], output.pixels[i]);
    hz_target_release(context, &source);
    hz_target_release(context, &screen);
    return output;
}
