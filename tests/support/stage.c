#include "tests/support/stage.h"

#include <cglm/cam.h>

#include "render/camera.h"

stage open_stage(const hz_heightmap *heights, int32_t directions, const hz_land_options *options) {
    hz_error error;
    stage set = {bake_map(heights, directions), .light = hz_light_of_sun(270, 30),
                 .settings = hz_terrain_defaults()};
    set.land = hz_land_of_map(set.map, options, &error);
    set.terrain = hz_terrain_create(screen_context(), set.land, &error);
    assert_ok(set.terrain, error);
    return set;
}

void close_stage(stage *set) {
    hz_terrain_destroy(set->terrain);
    hz_land_destroy(set->land);
    hz_map_destroy(set->map);
    assert_int_equal(screen_context()->gl.GetError(), GL_NO_ERROR);
}

void settle(stage *set) {
    hz_error error;
    assert_ok(hz_terrain_update(set->terrain, &set->light, &set->settings, HZ_SETTLE, &error),
              error);
}

canvas open_canvas(const hz_camera *camera) {
    hz_context *context = screen_context();
    const GladGLContext *gl = &context->gl;
    canvas page = {.depth = hz_texture_create(context, GL_TEXTURE_2D, GL_NEAREST)};
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, camera->width, camera->height, 0,
                   GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
    hz_error error;
    assert_ok(
        hz_target_fit(context, &page.colour, GL_RGBA32F, camera->width, camera->height, &error),
        error);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, page.depth, 0);
    hz_target_bind(context, &page.colour);
    gl->ClearBufferfv(GL_COLOR, 0, (const GLfloat[]){1, 0, 1, 0});
    gl->ClearBufferfv(GL_DEPTH, 0, (const GLfloat[]){camera->depth >= HZ_DEPTH_REVERSED ? 0 : 1});
    return page;
}

frame close_canvas(canvas *page) {
    const frame image =
        download_frame(page->colour.texture, page->colour.width, page->colour.height);
    hz_target_release(screen_context(), &page->colour);
    screen_context()->gl.DeleteTextures(1, &page->depth);
    return image;
}

frame take(stage *set, const hz_camera *camera) {
    hz_error error;
    settle(set);
    canvas page = open_canvas(camera);
    assert_ok(hz_terrain_draw(set->terrain, camera, &error), error);
    return close_canvas(&page);
}

frame take_fragments(stage *set, const hz_camera *camera, const char *expression) {
    hz_error error;
    char glsl[512];
    settle(set);
    if (expression) {
        (void)snprintf(glsl, sizeof glsl,
                       "out vec4 result;\nvoid hz_host_fragment(hz_fragment f) { result = %s; }",
                       expression);
        assert_ok(hz_terrain_set_fragment(set->terrain, &(hz_shader_hook){.glsl = glsl}, &error),
                  error);
    }
    canvas page = open_canvas(camera);
    assert_ok(hz_terrain_draw_fragments(set->terrain, camera, NULL, &error), error);
    return close_canvas(&page);
}

hz_camera camera_above(double x_m, double z_m, double side_m, int32_t pixels) {
    hz_camera camera = hz_camera_look((double[]){x_m, 2000, z_m}, 0, -90, 45, pixels, pixels);
    const float half_m = (float)side_m / 2;
    mat4 projection;
    glm_ortho(-half_m, half_m, -half_m, half_m, 0, 4000, projection);
    memcpy(camera.projection, projection, sizeof projection);
    return camera;
}

hz_land_ray ray_of_pixel(const hz_camera *camera, double x, double y) {
    hz_land_ray ray = {.reach_m = INFINITY};
    mat3 to_direction;
    hz_camera_rays(camera, to_direction);
    memcpy(ray.start_m, camera->position_m, sizeof ray.start_m);
    glm_mat3_mulv(to_direction,
                  (vec3){(float)((2 * x + 1) / camera->width - 1),
                         (float)((2 * y + 1) / camera->height - 1), 1},
                  ray.direction);
    return ray;
}

static double difference_at(frame a, frame b, int32_t x, int32_t y) {
    double largest = 0;
    for (int32_t channel = 0; channel < 4; channel++) {
        const double difference = fabsf(AT_PIXEL(a, x, y)[channel] - AT_PIXEL(b, x, y)[channel]);
        check(isfinite(difference), "pixel %d, %d is not finite", x, y);
        largest = fmax(largest, difference);
    }
    return largest;
}

double largest_difference(frame a, frame b) {
    double largest = 0;
    EACH_PIXEL (a)
        largest = fmax(largest, difference_at(a, b, x, y));
    return largest;
}

double mean_difference(frame a, frame b) {
    double sum = 0;
    EACH_PIXEL (a)
        sum += difference_at(a, b, x, y);
    return sum / (a.width * a.height);
}
