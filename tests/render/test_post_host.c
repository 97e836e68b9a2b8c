// The whole back end as a guest: in the host's GL state, and on the host's memory.
#include <EGL/egl.h>

#include "tests/support/frames.h"
#include "tests/support/ledger.h"
#include "tests/support/snapshot.h"
#include "tools/viewer/headless.h"

enum { FRAMES = 3 };

typedef struct host {
    hz_target light, depth, screen;
} host;

static host open_host(int32_t width, int32_t height) {
    const frame light = grey_frame(width, height, 0.4F);
    const frame depth = grey_frame(width, height, 1);
    for (int32_t i = 0; i < width * height; i += 7) {
        light.pixels[i][0] = (float)(i % 13);
        depth.pixels[i][0] = 0.9F;
    }
    light.pixels[width * height / 2][1] = NAN;
    light.pixels[width * height / 3][2] = INFINITY;
    const host made = {upload_frame(light), upload_frame(depth),
                       upload_frame(grey_frame(width, height, NAN))};
    hz_target_bind(screen_context(), &made.screen);
    return made;
}

static void close_host(host *made) {
    hz_target_release(screen_context(), &made->light);
    hz_target_release(screen_context(), &made->depth);
    hz_target_release(screen_context(), &made->screen);
}

static bool draw(hz_post *post, const host *made, uint32_t number, hz_error *error) {
    const int32_t width = made->light.width;
    const int32_t height = made->light.height;
    const hz_post_settings settings = hz_post_defaults();
    const hz_camera steady =
        hz_camera_look((double[]){0.01 * number, 0, 0}, 0, 0, 45, width, height);
    const hz_camera camera = hz_post_jitter(&steady, number);
    const hz_post_scene drawn = {made->light.texture, made->depth.texture, .camera = &camera};
    uint32_t light;
    return hz_post_resolve(post, &drawn, &settings, &light, error) &&
           hz_post_apply(post, light, width, height, &settings, INFINITY, error);
}

// Every call, from creation to destruction.
static bool live(hz_context *context, const host *made, const ledger *books, hz_error *error) {
    hz_style *style = hz_style_create(context, "painted", hz_style_built_in("painted"), error);
    hz_post *post = style ? hz_post_create(context, error) : NULL;
    bool ok = post && hz_post_set_style(post, style, error);
    hz_style_destroy(style);
    ok = ok && draw(post, made, 0, error);
    const int32_t asked = books->asked;
    for (uint32_t number = 1; ok && number < FRAMES; number++)
        ok = draw(post, made, number, error);
    assert_int_equal(books->asked, asked);
    hz_post_destroy(post);
    return ok;
}

static const GLenum switches[] = {GL_BLEND,     GL_SCISSOR_TEST,     GL_DEPTH_TEST,
                                  GL_CULL_FACE, GL_FRAMEBUFFER_SRGB, GL_RASTERIZER_DISCARD};

// With 0 and 0, this puts GL's defaults back.
static void leave_a_mess(const GladGLContext *gl, GLuint sampler, GLuint buffer) {
    for (int32_t i = 0; i < HZ_COUNT(switches); i++)
        (sampler ? gl->Enable : gl->Disable)(switches[i]);
    for (GLuint unit = 0; unit < HZ_FIRST_HOST_UNIT; unit++)
        gl->BindSampler(unit, sampler);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
    gl->ColorMask(GL_TRUE, !sampler, GL_TRUE, GL_TRUE);
    gl->ActiveTexture(sampler ? GL_TEXTURE5 : GL_TEXTURE0);
}

TEST(the_hosts_state_neither_matters_nor_changes) {
    const GladGLContext *gl = &screen_context()->gl;
    hz_error error;
    host clean = open_host(33, 20);
    assert_ok(live(screen_context(), &clean, &(ledger){0}, &error), error);
    const frame expected = download_frame(clean.screen.texture, 33, 20);

    host messy = open_host(33, 20);
    GLuint sampler;
    GLuint buffer;
    gl->GenSamplers(1, &sampler);
    gl->GenBuffers(1, &buffer);
    gl->BindTexture(GL_TEXTURE_2D, messy.light.texture);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    gl->Scissor(0, 0, 1, 1);
    leave_a_mess(gl, sampler, buffer);
    const snapshot before = take_snapshot(gl);
    assert_ok(live(screen_context(), &messy, &(ledger){0}, &error), error);
    const snapshot after = take_snapshot(gl);
    leave_a_mess(gl, 0, 0);
    assert_memory_equal(&before, &after, sizeof before);
    assert_memory_equal(download_frame(messy.screen.texture, 33, 20).pixels, expected.pixels,
                        sizeof(float[33][20][4]));
    close_host(&clean);
    close_host(&messy);
}

TEST(compute_shaders_give_the_same_picture_and_keep_the_hosts_images) {
    const GladGLContext *gl = &screen_context()->gl;
    hz_error error;
    host made = open_host(33, 20);
    assert_ok(live(screen_context(), &made, &(ledger){0}, &error), error);
    const frame drawn = download_frame(made.screen.texture, 33, 20);
    assert_true(hz_context_use_compute(screen_context(), true));
    gl->BindImageTexture(0, made.depth.texture, 0, GL_FALSE, 0, GL_READ_ONLY, GL_RGBA32F);
    assert_ok(live(screen_context(), &made, &(ledger){0}, &error), error);
    assert_false(hz_context_use_compute(screen_context(), false));
    const frame computed = download_frame(made.screen.texture, 33, 20);
    for (int32_t i = 0; i < 33 * 20 * 4; i++)
        assert_near(computed.pixels[i / 4][i % 4], drawn.pixels[i / 4][i % 4], 1.0 / 255);
    GLint image[2];
    gl->GetIntegeri_v(GL_IMAGE_BINDING_NAME, 0, &image[0]);
    gl->GetIntegeri_v(GL_IMAGE_BINDING_ACCESS, 0, &image[1]);
    assert_int_equal(image[0], made.depth.texture);
    assert_int_equal(image[1], GL_READ_ONLY);
    close_host(&made);
}

TEST(history_survives_resizing_and_bad_pixels) {
    static const int32_t sizes[][2] = {{40, 30}, {1, 1}, {17, 50}};
    hz_error error;
    wear_style("");
    for (int32_t i = 0; i < HZ_COUNT(sizes); i++) {
        host made = open_host(sizes[i][0], sizes[i][1]);
        for (uint32_t number = 0; number < FRAMES; number++)
            assert_ok(draw(back_end(), &made, number, &error), error);
        const frame shown = download_frame(made.screen.texture, sizes[i][0], sizes[i][1]);
        int32_t spoilt = 0;
        for (int32_t k = 0; k < shown.width * shown.height; k++) {
            assert_near(shown.pixels[k][1], 0.5, 0.51);
            spoilt += shown.pixels[k][1] < 0.3;
        }
        assert_in_range(spoilt, 0, 2); // the bad pixels themselves
        close_host(&made);
        assert_ok(draw(back_end(), &made, 0, &error), error); // of no size, as when minimised
    }
}

TEST(each_failed_allocation_is_reported_and_a_steady_frame_makes_none) {
    host made = open_host(4, 4);
    ledger books = {0};
    hz_error error;
    hz_context *context = hz_context_create(
        eglGetProcAddress, &(hz_hooks){.allocator = {ledger_allocate, ledger_release, &books}},
        &error);
    assert_ok(context, error);
    bool ok = false;
    for (int32_t refused = 1; !ok; refused++) {
        books = (ledger){.refused = refused};
        ok = live(context, &made, &books, &error);
        assert_true(ok ? books.asked < refused : error.status == HZ_ERROR_MEMORY);
        assert_int_equal(books.live, 0);
    }
    hz_context_destroy(context);
    close_host(&made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hosts_state_neither_matters_nor_changes),
        cmocka_unit_test(compute_shaders_give_the_same_picture_and_keep_the_hosts_images),
        cmocka_unit_test(history_survives_resizing_and_bad_pixels),
        cmocka_unit_test(each_failed_allocation_is_reported_and_a_steady_frame_makes_none),
    };
    return cmocka_run_group_tests_name("host", tests, open_back_end, close_back_end);
}
