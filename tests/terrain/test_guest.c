// The terrain as a guest: in the host's GL state, depth convention and memory.
#include <EGL/egl.h>

#include "tests/support/ledger.h"
#include "tests/support/snapshot.h"
#include "tests/support/stage.h"
#include "tools/viewer/headless.h"

enum { WIDTH = 120, TALL = 80 };

static hz_camera overview(void) {
    return hz_camera_look((double[]){100, 430, 60}, 115, -22, 50, WIDTH, TALL);
}

// Everything that a host can have us do, from a map to the picture.
static bool draw_world(hz_context *context, const hz_land *land, const hz_camera *camera,
                       hz_shadow_mode shadows, hz_error *error) {
    static const uint8_t pixels[3 * 2 * 4] = {200, 180, 90,  255, 90,  200, 90,  255,
                                              250, 250, 250, 255, 40,  90,  200, 255,
                                              99,  99,  99,  255, 220, 90,  40,  255};
    hz_material material = hz_material_defaults();
    material.colour_map = (hz_image){pixels, 3, 2};
    hz_terrain_settings settings = hz_terrain_defaults();
    settings.shadows = shadows;
    settings.has_outskirts = shadows == HZ_SHADOWS_HORIZON;
    hz_water water = hz_water_defaults();
    water.level_m = hz_land_describe(land)->lowest_m + 40;
    hz_sky_settings air = hz_sky_defaults();
    air.quality = HZ_SKY_LOW;
    air.heavens = hz_heavens_of_sun(&(hz_sun){170, 9, HZ_SUN_RADIUS_DEG});

    hz_terrain *terrain = hz_terrain_create(context, land, error);
    hz_sky *sky = terrain ? hz_sky_create(context, error) : NULL;
    const hz_light light = {air.heavens.sun, .sky = sky};
    const hz_shader_hook shafts = hz_terrain_haze_hook(terrain);
    bool ok = sky && hz_sky_set_shadows(sky, &shafts, error) &&
              hz_terrain_update(terrain, &light, &settings, HZ_SETTLE, error) &&
              hz_terrain_set_material(terrain, &material, error) &&
              hz_sky_update(sky, &air, camera, error) &&
              hz_terrain_draw_depth(terrain, camera, NULL, error) &&
              hz_terrain_draw(terrain, camera, error);
    if (ok)
        hz_sky_draw(sky, camera);
    ok = ok && hz_terrain_draw_water(terrain, camera, &water, error);
    hz_sky_destroy(sky);
    hz_terrain_destroy(terrain);
    return ok;
}

static frame picture_of(const hz_land *land, const hz_camera *camera, hz_shadow_mode shadows) {
    hz_error error;
    canvas page = open_canvas(camera);
    assert_ok(draw_world(screen_context(), land, camera, shadows, &error), error);
    return close_canvas(&page);
}

static const GLenum switches[] = {GL_BLEND,
                                  GL_SCISSOR_TEST,
                                  GL_STENCIL_TEST,
                                  GL_CULL_FACE,
                                  GL_COLOR_LOGIC_OP,
                                  GL_RASTERIZER_DISCARD,
                                  GL_PRIMITIVE_RESTART,
                                  GL_CLIP_DISTANCE0,
                                  GL_SAMPLE_ALPHA_TO_COVERAGE,
                                  GL_POLYGON_SMOOTH};
static const GLenum pixel_settings[] = {
    GL_UNPACK_ROW_LENGTH,   GL_UNPACK_SKIP_ROWS,   GL_UNPACK_SKIP_PIXELS,
    GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_IMAGES, GL_UNPACK_SWAP_BYTES,
    GL_PACK_ROW_LENGTH,     GL_PACK_SKIP_PIXELS,   GL_PACK_SWAP_BYTES};
static const GLenum buffer_targets[] = {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_PACK_BUFFER,
                                        GL_ARRAY_BUFFER, GL_UNIFORM_BUFFER};

// With zeroes, this puts GL's defaults back.
static void leave_a_mess(const GladGLContext *gl, GLuint sampler, GLuint buffer, GLuint texture) {
    const bool is_messy = sampler != 0;
    for (int32_t i = 0; i < HZ_COUNT(switches); i++)
        (is_messy ? gl->Enable : gl->Disable)(switches[i]);
    for (int32_t i = 0; i < HZ_COUNT(pixel_settings); i++)
        gl->PixelStorei(pixel_settings[i], is_messy ? 7 : 0);
    if (is_messy)
        gl->BindBufferRange(GL_UNIFORM_BUFFER, HZ_UNIFORM_BINDING, buffer, 256, 64);
    for (int32_t i = 0; i < HZ_COUNT(buffer_targets); i++)
        gl->BindBuffer(buffer_targets[i], buffer);
    for (GLuint unit = HZ_FIRST_HOST_UNIT; unit-- > 0;) {
        gl->ActiveTexture(GL_TEXTURE0 + (is_messy ? (unit + 5) % HZ_FIRST_HOST_UNIT : unit));
        gl->BindTexture(GL_TEXTURE_2D, texture);
        gl->BindSampler(unit, sampler);
    }
    gl->PixelStorei(GL_UNPACK_ALIGNMENT, is_messy ? 8 : 4);
    gl->Scissor(0, 0, 3, 3);
    gl->BlendFunc(is_messy ? GL_ZERO : GL_ONE, GL_ZERO);
    gl->Disablei(GL_BLEND, 2);
    gl->ColorMask(!is_messy, GL_TRUE, GL_TRUE, GL_TRUE);
    gl->ColorMaski(1, GL_TRUE, !is_messy, GL_TRUE, GL_TRUE);
    gl->DepthMask(!is_messy);
    gl->DepthFunc(is_messy ? GL_NEVER : GL_LESS);
    gl->CullFace(is_messy ? GL_FRONT_AND_BACK : GL_BACK);
    gl->FrontFace(is_messy ? GL_CW : GL_CCW);
    gl->PolygonMode(GL_FRONT_AND_BACK, is_messy ? GL_LINE : GL_FILL);
}

TEST(a_hosts_odd_state_changes_nothing_and_is_put_back) {
    const GladGLContext *gl = &screen_context()->gl;
    const ground heights = hills(257, 61, 2);
    HEIGHT(heights, 30, 20) = NAN;
    hz_land *land = hz_land_bake(&heights.map, NULL, NULL);
    const hz_camera camera = overview();
    GLuint sampler;
    GLuint buffer;
    const GLuint texture = hz_texture_create(screen_context(), GL_TEXTURE_2D, GL_NEAREST);
    gl->GenSamplers(1, &sampler);
    gl->GenBuffers(1, &buffer);
    gl->BindBuffer(GL_ARRAY_BUFFER, buffer);
    gl->BufferData(GL_ARRAY_BUFFER, 1024, NULL, GL_STATIC_DRAW);
    for (hz_shadow_mode shadows = HZ_SHADOWS_HORIZON; shadows <= HZ_SHADOWS_TRACED; shadows++) {
        const frame clean = picture_of(land, &camera, shadows);
        canvas page = open_canvas(&camera);
        leave_a_mess(gl, sampler, buffer, texture);
        const snapshot before = take_snapshot(gl);
        gl->Enable(0); // an error of the host's own, which it has not read yet
        hz_error error;
        assert_ok(draw_world(screen_context(), land, &camera, shadows, &error), error);
        assert_int_equal(gl->GetError(), GL_INVALID_ENUM);
        const snapshot after = take_snapshot(gl);
        leave_a_mess(gl, 0, 0, 0);
        assert_memory_equal(&before, &after, sizeof before);
        assert_near(largest_difference(clean, close_canvas(&page)), 0, 0);
    }
    gl->DeleteSamplers(1, &sampler);
    gl->DeleteBuffers(1, &buffer);
    gl->DeleteTextures(1, &texture);
    hz_land_destroy(land);
}

TEST(every_depth_convention_gives_the_ordinary_picture) {
    const GladGLContext *gl = &screen_context()->gl;
    const ground heights = hills(257, 61, 2);
    HEIGHT(heights, 30, 20) = NAN;
    hz_land *land = hz_land_bake(&heights.map, NULL, NULL);
    // Depth is a + b / distance, with the near plane at 1 m and the far one at infinity.
    const float terms[][2] = {{0.9999F, -2}, {0.9999F, -1}, {0, 1}, {-0.9999F, 2}};
    for (hz_shadow_mode shadows = HZ_SHADOWS_HORIZON; shadows <= HZ_SHADOWS_TRACED; shadows++) {
        frame ordinary = {0};
        for (hz_depth depth = 0; depth < HZ_COUNT(terms);
             depth += shadows == HZ_SHADOWS_HORIZON ? 1 : 2) {
            hz_camera camera = overview();
            camera.depth = depth;
            camera.projection[10] = -terms[depth][0];
            camera.projection[14] = terms[depth][1];
            const bool is_signed = depth == HZ_DEPTH_STANDARD || depth == HZ_DEPTH_REVERSED_SIGNED;
            gl->ClipControl(GL_LOWER_LEFT, is_signed ? GL_NEGATIVE_ONE_TO_ONE : GL_ZERO_TO_ONE);
            const frame image = picture_of(land, &camera, shadows);
            ordinary = depth ? ordinary : image;
            assert_near(mean_difference(image, ordinary), 0, 1e-3 * mean_light(ordinary));
        }
    }
    gl->ClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    hz_land_destroy(land);
}

static void count_warnings(hz_log_level level, const char *message, void *user) {
    *(int32_t *)user += level == HZ_LOG_WARNING && strstr(message, "region");
}

TEST(a_steady_frame_allocates_nothing_even_as_the_sun_turns) {
    ledger books = {0};
    const hz_land_options options = {.hooks = ledger_hooks(&books)};
    const ground heights = hills(40, 40, 1);
    hz_context *context = hz_context_create(eglGetProcAddress, &options.hooks, NULL);
    hz_land *land = hz_land_bake(&heights.map, &options, NULL);
    hz_terrain *terrain = hz_terrain_create(context, land, NULL);
    const hz_camera camera = hz_camera_look((double[]){0, 300, 0}, 135, -30, 50, 8, 8);
    canvas page = open_canvas(&camera);
    int32_t asked = 0;
    for (int32_t i = 0; i < 1600; i++) {
        // Twice along the same path: once to let the background's memory grow, and once to count.
        const hz_light light = hz_light_of_sun(100 + 0.02 * hz_min(i % 800, 700), 20);
        asked = i == 801 ? books.asked : asked;
        assert_true(hz_terrain_update(terrain, &light, NULL, 0.03F, NULL) &&
                    hz_terrain_draw(terrain, &camera, NULL));
        screen_context()->gl.Finish();
    }
    assert_int_equal(books.asked, asked);
    (void)close_canvas(&page);
    hz_terrain_destroy(terrain);
    hz_land_destroy(land);
    hz_context_destroy(context);
    assert_int_equal(books.live, 0);
}

TEST(each_failed_allocation_is_reported_and_leaks_nothing) {
    const ground heights = hills(12, 12, 1);
    HEIGHT(heights, 3, 3) = NAN;
    hz_land *land = hz_land_bake(&heights.map, NULL, NULL);
    const hz_light light = hz_light_of_sun(10, 20);
    hz_terrain_settings settings = hz_terrain_defaults();
    settings.view = HZ_VIEW_SHADOW;
    const hz_camera camera = overview();
    canvas page = open_canvas(&camera);
    for (int32_t refused = 1;; refused++) {
        ledger books = {.refused = refused};
        const hz_hooks hooks = ledger_hooks(&books);
        hz_error error = {HZ_OK, ""};
        hz_context *context = hz_context_create(eglGetProcAddress, &hooks, &error);
        hz_terrain *terrain = hz_terrain_create(context, land, &error);
        const bool ok = terrain &&
                        hz_terrain_update(terrain, &light, &settings, HZ_SETTLE, &error) &&
                        hz_terrain_draw(terrain, &camera, &error);
        hz_terrain_destroy(terrain);
        hz_context_destroy(context);
        assert_int_equal(books.live, 0);
        assert_int_equal(ok, books.asked < refused);
        if (ok)
            break;
        assert_int_equal(error.status, HZ_ERROR_MEMORY);
    }
    (void)close_canvas(&page);
    hz_land_destroy(land);
}

static const GLubyte *old_version(GLenum name) {
    return name == GL_VERSION ? (const GLubyte *)"2.1 Mesa" : screen_context()->gl.GetString(name);
}

static hz_gl_function old_loader(const char *name) {
    return strcmp(name, "glGetString") == 0 ? (hz_gl_function)old_version : eglGetProcAddress(name);
}

static hz_gl_function partial_loader(const char *name) {
    return strcmp(name, "glBindTexture") == 0 ? NULL : eglGetProcAddress(name);
}

TEST(what_cannot_be_drawn_gives_an_error_that_says_why) {
    hz_error error;
    assert_null(hz_context_create(old_loader, NULL, &error));
    assert_contains(error.message, "needs OpenGL 3.3, and this context has 2.1");
    (void)screen_context()->gl.GetError(); // from asking a core context as if it were that old
    assert_null(hz_context_create(partial_loader, NULL, &error));
    assert_contains(error.message, "loader");

    const ground strip = level_ground(screen_context()->largest_texture + 1, 2, 1);
    hz_land *land = hz_land_bake(&strip.map, NULL, NULL);
    assert_null(hz_terrain_create_within(screen_context(), land, 1 << 20, &error));
    assert_int_equal(error.status, HZ_ERROR_ARGUMENT);
    assert_contains(error.message, "needs a GPU budget of at least 16 MiB");
    hz_land_destroy(land);

    const ground heights = hills(90, 70, 8);
    stage set = open_stage(&heights.map, 8, NULL);
    hz_camera camera = overview();
    assert_false(hz_terrain_draw(set.terrain, &camera, &error));
    assert_contains(error.message, "hz_terrain_update");
    assert_false(hz_terrain_update(set.terrain, &set.light, &(hz_terrain_settings){0}, 0, &error));
    assert_contains(error.message, "pixel_error");
    const frame before = take(&set, &camera);
    hz_material material = hz_material_defaults();
    material.hook = (hz_shader_hook){
        .name = "100%s \"mud\".glsl",
        .glsl =
            "void hz_host_material(hz_point p, inout hz_material m) {\n\n    m.albedo = mud;\n}"};
    assert_false(hz_terrain_set_material(set.terrain, &material, &error));
    assert_contains(error.message, "100%s \"mud\".glsl, line 3");
    assert_false(hz_terrain_set_fragment(
        set.terrain, &(hz_shader_hook){.name = "empty.glsl", .glsl = ""}, &error));
    assert_contains(error.message, "empty.glsl");
    assert_contains(error.message, "hz_host_fragment");
    assert_false(hz_terrain_draw_fragments(set.terrain, &camera, NULL, &error));
    assert_near(largest_difference(before, take(&set, &camera)), 0, 0);
    camera.depth = HZ_DEPTH_REVERSED;
    assert_false(hz_terrain_draw(set.terrain, &camera, &error));
    assert_contains(error.message, "not reversed");
    close_stage(&set);
}

TEST(a_region_keeps_the_shadows_of_the_ground_around_it_and_the_log_says_so) {
    const ground heights = level_ground(60, 20, 10);
    for (int32_t row = 0; row < 20; row++)
        HEIGHT(heights, 59, row) = 200;
    int32_t warnings = 0;
    hz_map *map =
        hz_bake(&heights.map, &(hz_bake_options){.directions = 8, .region = {0, 0, 20, 20}}, NULL);
    hz_context *context = hz_context_create(
        eglGetProcAddress, &(hz_hooks){.logger = {count_warnings, &warnings}}, NULL);
    stage set = {map, hz_land_of_map(map, NULL, NULL), .light = hz_light_of_sun(90, 10),
                 .settings = hz_terrain_defaults()};
    set.terrain = hz_terrain_create(context, set.land, NULL);
    set.settings.view = HZ_VIEW_SHADOW;
    const hz_camera camera = camera_above(95, 95, 180, 16);
    assert_near(mean_light(take(&set, &camera)), 0, 0);
    set.light.source.azimuth_deg = 270;
    assert_near(mean_light(take(&set, &camera)), 1, 0);
    assert_int_equal(warnings, 1);
    close_stage(&set);
    hz_context_destroy(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hosts_odd_state_changes_nothing_and_is_put_back),
        cmocka_unit_test(every_depth_convention_gives_the_ordinary_picture),
        cmocka_unit_test(a_steady_frame_allocates_nothing_even_as_the_sun_turns),
        cmocka_unit_test(each_failed_allocation_is_reported_and_leaks_nothing),
        cmocka_unit_test(what_cannot_be_drawn_gives_an_error_that_says_why),
        cmocka_unit_test(a_region_keeps_the_shadows_of_the_ground_around_it_and_the_log_says_so),
    };
    return cmocka_run_group_tests_name("guest", tests, open_screen, close_screen);
}
