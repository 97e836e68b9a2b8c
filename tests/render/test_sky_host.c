// The sky among a host's cameras, state and mistakes.
#include "tests/support/air.h"
#include "tests/support/ledger.h"
#include "tests/support/snapshot.h"

static const char stripes[] = "0.5 + 0.5 * sin(p.z / 300.0)";

// With the moon and stars in view of moon_camera.
static hz_sky_settings night(void) {
    hz_sky_settings settings = hz_sky_defaults();
    settings.heavens = hz_heavens_of_sun(&(hz_sun){270, -15, HZ_SUN_RADIUS_DEG});
    settings.quality = HZ_SKY_LOW;
    return settings;
}

static hz_camera moon_camera(void) {
    return camera_at(900, 80, 15, 50);
}

static void assert_same_frame(frame found, frame expected) {
    for (int32_t i = 0; i < 3 * found.width * found.height; i++)
        assert_near(found.pixels[i / 3][i % 3] / expected.pixels[i / 3][i % 3], 1, 2e-3);
}

TEST(reversed_depth_with_no_far_plane_gives_the_same_sky_and_haze) {
    const GladGLContext *gl = &screen_context()->gl;
    const hz_sky_settings settings = night();
    hz_camera camera = moon_camera();
    shade_air(stripes);
    update_sky(&settings, &camera);
    const frame ordinary = draw_sky(&camera, 1);
    const double haze = through_haze(0, 70, 2, 9000).at[1];
    assert_near(mean_light(draw_sky(&camera, 0.9999F)), -1, 0);

    camera.depth = HZ_DEPTH_REVERSED;
    camera.projection[10] = 0;
    camera.projection[14] = 0.25F;
    gl->ClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    update_sky(&settings, &camera);
    const frame reversed = draw_sky(&camera, 0);
    const frame hidden = draw_sky(&camera, 1e-6F);
    gl->ClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    assert_same_frame(reversed, ordinary);
    assert_near(mean_light(hidden), -1, 0);
    assert_near(through_haze(0, 70, 2, 9000).at[1], haze, 0);

    camera = hz_camera_jitter(&camera, 0.4F, -0.3F);
    update_sky(&settings, &camera);
    assert_near(through_haze(0, 70, 2, 9000).at[1] / haze, 1, 1e-3);
}

TEST(compute_shaders_give_the_same_sky_haze_and_light) {
    const hz_sky_settings settings = night();
    const hz_camera camera = moon_camera();
    frame pictures[2];
    double lights[2][3];
    for (int32_t computes = 1; computes >= 0; computes--) {
        assert_int_equal(hz_context_use_compute(screen_context(), computes), computes);
        renew_sky();
        shade_air(stripes);
        update_sky(&settings, &camera);
        pictures[computes] = draw_sky(&camera, 1);
        lights[computes][0] = through_haze(0, 70, 2, 9000).at[1];
        lights[computes][1] = ambient_light(30, 40).at[2];
        lights[computes][2] = direct_light(500).at[0];
    }
    assert_near(mean_light(pictures[1]) / mean_light(pictures[0]), 1, 0.005);
    for (int32_t i = 0; i < HZ_COUNT(lights[0]); i++)
        assert_near(lights[1][i] / lights[0][i], 1, 0.005);
}

TEST(an_orthographic_camera_sees_no_haze) {
    const hz_sky_settings settings = natural_sky(30);
    hz_camera camera = camera_at(900, 0, -90, 45);
    memcpy(camera.projection, (float[16]){[0] = 1e-3F, [5] = 1e-3F, [10] = -1e-4F, [15] = 1},
           sizeof camera.projection);
    update_sky(&settings, &camera);
    assert_near(through_haze(0.5F, 0, -80, 9000).at[2], 0.5, 0);
    assert_near(mean_light(draw_sky(&camera, 1)) / sky_radiance(0, -90).at[1], 1, 0.02);
}

static const GLenum switches[] = {GL_SCISSOR_TEST, GL_BLEND, GL_CULL_FACE, GL_STENCIL_TEST};

TEST(a_hosts_odd_state_changes_nothing_and_stays) {
    hz_context *context = screen_context();
    const GladGLContext *gl = &context->gl;
    const hz_sky_settings settings = night();
    const hz_camera camera = moon_camera();
    shade_air(NULL);
    update_sky(&settings, &camera);
    const frame clean = draw_sky(&camera, 1);

    hz_target target = upload_frame(grey_frame(camera.width, camera.height, 7));
    GLuint buffer;
    hz_target_bind(context, &target);
    gl->GenBuffers(1, &buffer);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
    gl->PixelStorei(GL_UNPACK_ROW_LENGTH, 3);
    gl->ActiveTexture(GL_TEXTURE1);
    gl->BindSampler(1, context->linear_sampler);
    gl->Scissor(0, 0, 1, 1);
    gl->BlendFunc(GL_ZERO, GL_SRC_COLOR);
    for (int32_t i = 0; i < HZ_COUNT(switches); i++)
        gl->Enable(switches[i]);
    const snapshot before = take_snapshot(gl);
    hz_error error;
    hz_sky *sky = hz_sky_create(context, &error);
    assert_ok(sky && hz_sky_update(sky, &settings, &camera, &error), error);
    hz_sky_draw(sky, &camera);
    hz_sky_destroy(sky);
    const snapshot after = take_snapshot(gl);

    for (int32_t i = 0; i < HZ_COUNT(switches); i++)
        gl->Disable(switches[i]);
    gl->DeleteBuffers(1, &buffer);
    gl->PixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    assert_memory_equal(&before, &after, sizeof before);
    assert_same_frame(download_frame(target.texture, camera.width, camera.height), clean);
    hz_target_release(context, &target);
}

static void bind_grey(uint32_t program, void *user) {
    (void)program;
    hz_set_texture(screen_context(), "mine", GL_TEXTURE_2D, ((const hz_target *)user)->texture);
}

TEST(a_hook_may_bind_textures_and_a_broken_one_leaves_it_in_place) {
    const hz_sky_settings settings = night();
    const hz_camera camera = moon_camera();
    shade_air("0.25");
    update_sky(&settings, &camera);
    const frame expected = draw_sky(&camera, 1);

    hz_target grey = upload_frame(grey_frame(1, 1, 0.25F));
    const hz_shader_hook textured = {
        NULL,
        "uniform sampler2D mine;\n"
        "float hz_light_visibility(vec3 p) { return textureLod(mine, p.xz, 0.0).r; }",
        bind_grey, &grey};
    hz_error error;
    assert_ok(hz_sky_set_shadows(shared_sky(), &textured, &error), error);
    assert_false(hz_sky_set_shadows(
        shared_sky(), &(hz_shader_hook){.name = "clouds.glsl", .glsl = "\nnonsense here;"},
        &error));
    assert_contains(error.message, "clouds.glsl, line 2");
    update_sky(&settings, &camera);
    assert_same_frame(draw_sky(&camera, 1), expected);
    shade_air(NULL);
    hz_target_release(screen_context(), &grey);
}

TEST(bad_settings_name_their_fault) {
    const char *const words[] = {"haze", "night gain", "sea level", "quality",
                                 "sun",  "moon",       "pole"};
    hz_sky_settings bad[7];
    for (int32_t i = 0; i < HZ_COUNT(bad); i++)
        bad[i] = hz_sky_defaults();
    bad[0].haze = -1;
    bad[1].night_gain = 0;
    bad[2].sea_level_m = INFINITY;
    bad[3].quality = (hz_sky_quality)3;
    bad[4].heavens.sun.elevation_deg = 91;
    bad[5].heavens.moon.azimuth_deg = NAN;
    bad[6].heavens.sidereal_deg = NAN;
    const hz_camera camera = moon_camera();
    for (int32_t i = 0; i < HZ_COUNT(bad); i++) {
        hz_error error;
        assert_false(hz_sky_update(shared_sky(), &bad[i], &camera, &error));
        assert_contains(error.message, words[i]);
    }
}

TEST(any_allocation_may_fail_and_a_frame_makes_none) {
    hz_context *context = screen_context();
    const hz_shader_hook hook = {.name = "lit",
                                 .glsl = "float hz_light_visibility(vec3 p) { return 1.0; }"};
    ledger books = {0};
    context->hooks.allocator = ledger_hooks(&books).allocator;
    for (bool ok = false; !ok;) {
        hz_error error;
        books.asked = 0;
        books.refused++;
        hz_sky *sky = hz_sky_create(context, &error);
        ok = sky && hz_sky_set_shadows(sky, &hook, &error);
        assert_true(ok || error.status == HZ_ERROR_MEMORY);
        hz_sky_destroy(sky);
        assert_int_equal(books.live, 0);
    }
    const hz_sky_settings settings = night();
    const hz_camera camera = moon_camera();
    update_sky(&settings, &camera);
    (void)draw_sky(&camera, 1);
    context->hooks.allocator = (hz_allocator){0};
    assert_int_equal(books.asked, books.refused - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reversed_depth_with_no_far_plane_gives_the_same_sky_and_haze),
        cmocka_unit_test(compute_shaders_give_the_same_sky_haze_and_light),
        cmocka_unit_test(an_orthographic_camera_sees_no_haze),
        cmocka_unit_test(a_hosts_odd_state_changes_nothing_and_stays),
        cmocka_unit_test(a_hook_may_bind_textures_and_a_broken_one_leaves_it_in_place),
        cmocka_unit_test(bad_settings_name_their_fault),
        cmocka_unit_test(any_allocation_may_fail_and_a_frame_makes_none),
    };
    return cmocka_run_group_tests_name("sky in a host", tests, open_sky, close_sky);
}
