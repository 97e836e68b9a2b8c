// Hosts that light the terrain themselves, or draw it multisampled.
#include "render/camera.h"
#include "tests/support/stage.h"

enum { WIDTH = 120, TALL = 80 };

static hz_camera overview(void) {
    return hz_camera_look((double[]){100, 430, 60}, 115, -22, 50, WIDTH, TALL);
}

static const char deferred_hook[] =
    "#version 330 core\r\n"
    "uniform float material_id;\r\n"
    "layout(location = 0) out vec4 albedo;\r\nlayout(location = 1) out vec4 normal;\r\n"
    "layout(location = 2) out vec4 rest;\r\nlayout(location = 3) out vec4 place;\r\n"
    "void hz_host_fragment(hz_fragment f) {\r\n"
    "    albedo = vec4(f.albedo, material_id);\r\n    normal = vec4(f.normal, f.roughness);\r\n"
    "    rest = vec4(f.motion, f.sun_visibility, f.sky_visibility);\r\n"
    "    place = vec4(f.point.from_camera_m, 1.0);\r\n}";

static void set_material_id(uint32_t program, void *user) {
    const GladGLContext *gl = user;
    gl->Uniform1f(gl->GetUniformLocation(program, "material_id"), 7);
}

static void project(const hz_camera *camera, const double position_m[3], double device[3]) {
    mat4 to_clip;
    hz_camera_matrix(camera, to_clip);
    double clip[4];
    for (int32_t i = 0; i < 4; i++) {
        clip[i] = to_clip[3][i];
        for (int32_t axis = 0; axis < 3; axis++)
            clip[i] += to_clip[axis][i] * (position_m[axis] - camera->position_m[axis]);
    }
    for (int32_t i = 0; i < 3; i++)
        device[i] = clip[i] / clip[3];
}

static float *draw_shadow_map(const stage *set, const hz_camera *sun, const hz_camera *onlooker) {
    const GladGLContext *gl = &screen_context()->gl;
    hz_error error;
    canvas page = open_canvas(sun);
    assert_ok(hz_terrain_draw_depth(set->terrain, sun, onlooker, &error), error);
    float *depths = keep((size_t)sun->width * (size_t)sun->height, sizeof *depths);
    gl->ReadPixels(0, 0, sun->width, sun->height, GL_DEPTH_COMPONENT, GL_FLOAT, depths);
    assert_near(mean_light(close_canvas(&page)), 0, 0); // and no colour
    return depths;
}

TEST(a_deferred_host_lights_it_with_its_own_sun_shadow_map_and_jitter) {
    enum { TARGETS = 4, MAP_SIDE = 700 };
    hz_context *context = screen_context();
    const GladGLContext *gl = &context->gl;
    const ground heights = steep_hills(90, 70, 8);
    stage set = open_stage(&heights.map, 8, NULL);
    set.light.source = (hz_sun){200, 20, 0};
    set.settings.pixel_error = 0.2F;
    settle(&set);
    hz_error error;
    assert_ok(hz_terrain_set_fragment(
                  set.terrain,
                  &(hz_shader_hook){"gbuffer.glsl", deferred_hook, set_material_id, &context->gl},
                  &error),
              error);
    const hz_camera steady = overview();
    const hz_camera moved = hz_camera_look((double[]){95, 433, 58}, 113, -23, 50, WIDTH, TALL);
    const hz_camera camera = hz_camera_jitter(&steady, 0.375F, -0.25F);
    const hz_camera previous = hz_camera_jitter(&moved, -0.5F, 0.125F);
    hz_camera sun = hz_camera_look((double[]){450, 200, 350}, 20, -20, 45, MAP_SIDE, MAP_SIDE);
    memcpy(sun.projection,
           (float[16]){[0] = 1 / 600.0F, [5] = 1 / 450.0F, [10] = -1 / 700.0F, [15] = 1},
           sizeof sun.projection);
    const float *depths = draw_shadow_map(&set, &sun, &camera);

    hz_target targets[TARGETS] = {{0}};
    GLenum buffers[TARGETS];
    for (int32_t i = 0; i < TARGETS; i++)
        targets[i] = upload_frame(grey_frame(WIDTH, TALL, 0));
    canvas page = open_canvas(&camera);
    for (GLenum i = 0; i < TARGETS; i++)
        gl->FramebufferTexture2D(GL_FRAMEBUFFER, buffers[i] = GL_COLOR_ATTACHMENT0 + i,
                                 GL_TEXTURE_2D, targets[i].texture, 0);
    gl->DrawBuffers(TARGETS, buffers);
    assert_ok(hz_terrain_draw_depth(set.terrain, &camera, NULL, &error), error); // a pre-pass
    assert_ok(hz_terrain_draw_fragments(set.terrain, &camera, &previous, &error), error);
    frame got[TARGETS];
    for (int32_t i = 0; i < TARGETS; i++) {
        got[i] = download_frame(targets[i].texture, WIDTH, TALL);
        hz_target_release(context, &targets[i]);
    }
    (void)close_canvas(&page);

    int32_t drawn = 0;
    int32_t shaded = 0;
    int32_t differing[2] = {0, 0};
    EACH_PIXEL (got[0]) {
        if (AT_PIXEL(got[0], x, y)[3] != 7)
            continue;
        float *normal = AT_PIXEL(got[1], x, y);
        const float *rest = AT_PIXEL(got[2], x, y);
        double position_m[3];
        double now[3];
        double before[3];
        double lit[3];
        for (int32_t axis = 0; axis < 3; axis++)
            position_m[axis] = camera.position_m[axis] + AT_PIXEL(got[3], x, y)[axis];
        project(&steady, position_m, now);
        project(&moved, position_m, before);
        project(&sun, position_m, lit);
        assert_near((now[0] + 1) / 2 * WIDTH + 0.375, x + 0.5, 0.02);
        assert_near(rest[0], (now[0] - before[0]) / 2, 1e-5);
        assert_near(rest[1], (now[1] - before[1]) / 2, 1e-5);
        assert_near(glm_vec3_norm(normal), 1, 1e-4);
        assert_true(AT_PIXEL(got[0], x, y)[1] > 0 && normal[3] > 0.5F && normal[3] <= 1);
        const float depth = depths[(int32_t)((lit[1] + 1) / 2 * MAP_SIDE) * MAP_SIDE +
                                   (int32_t)((lit[0] + 1) / 2 * MAP_SIDE)];
        drawn++;
        shaded += rest[2] < 0.5F;
        differing[0] += (depth > (lit[2] + 1) / 2 - 0.006) != (rest[2] >= 0.5F);
        differing[1] += (hz_land_sun_visibility(set.land, position_m, &set.light.source) >= 0.5F) !=
                        (rest[2] >= 0.5F);
    }
    check(drawn > WIDTH * TALL / 4 && shaded > drawn / 5 && differing[0] < drawn / 8 &&
              differing[1] < drawn / 8,
          "of %d pixels, %d are shaded; %d differ from the shadow map, and %d from the query",
          drawn, shaded, differing[0], differing[1]);
    close_stage(&set);
}

TEST(a_multisampled_host_gets_smooth_outlines_and_no_sparkles) {
    const GladGLContext *gl = &screen_context()->gl;
    const ground heights = hills(90, 70, 8);
    stage set = open_stage(&heights.map, 8, NULL);
    const hz_camera camera = overview();
    const frame plain = take(&set, &camera);
    GLuint framebuffer;
    GLuint buffers[2];
    gl->GenFramebuffers(1, &framebuffer);
    gl->GenRenderbuffers(2, buffers);
    canvas page = open_canvas(&camera);
    gl->BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    for (int32_t i = 0; i < 2; i++) {
        gl->BindRenderbuffer(GL_RENDERBUFFER, buffers[i]);
        gl->RenderbufferStorageMultisample(GL_RENDERBUFFER, 4,
                                           i ? GL_DEPTH_COMPONENT24 : GL_RGBA32F, WIDTH, TALL);
        gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, i ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                                    GL_RENDERBUFFER, buffers[i]);
    }
    gl->ClearBufferfv(GL_COLOR, 0, (const GLfloat[4]){0});
    gl->ClearBufferfv(GL_DEPTH, 0, (const GLfloat[]){1});
    assert_true(hz_terrain_draw(set.terrain, &camera, NULL));
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, page.colour.framebuffer);
    gl->BlitFramebuffer(0, 0, WIDTH, TALL, 0, 0, WIDTH, TALL, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    const frame smooth = close_canvas(&page);
    int32_t partial = 0;
    float brightest[2] = {0, 0};
    EACH_PIXEL (smooth) {
        const float *pixel = AT_PIXEL(smooth, x, y);
        assert_true(pixel[1] >= 0);
        partial += pixel[3] > 0 && pixel[3] < 1;
        brightest[0] = fmaxf(brightest[0], AT_PIXEL(plain, x, y)[1]);
        brightest[1] = fmaxf(brightest[1], pixel[1]);
    }
    assert_true(partial > WIDTH / 3 && brightest[1] < 1.2F * brightest[0]);
    assert_near(mean_light(smooth) / mean_light(plain), 1, 0.02);
    gl->DeleteFramebuffers(1, &framebuffer);
    gl->DeleteRenderbuffers(2, buffers);
    close_stage(&set);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_deferred_host_lights_it_with_its_own_sun_shadow_map_and_jitter),
        cmocka_unit_test(a_multisampled_host_gets_smooth_outlines_and_no_sparkles),
    };
    return cmocka_run_group_tests_name("host lighting", tests, open_screen, close_screen);
}
