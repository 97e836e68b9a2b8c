#include "render/post/resolve.h"

#include "render/camera.h"

enum { MOST_FRAMES = 64 }; // a half float cannot add a smaller share of a frame faithfully

hz_camera hz_post_jitter(const hz_camera *camera, uint32_t frame) {
    // The standard pattern of 8x multisampling, in an order that swings from side to side.
    static const float sixteenths[HZ_JITTER_FRAMES][2] = {{1, -3}, {-1, 3},  {7, -7}, {-5, 5},
                                                          {5, 1},  {-7, -1}, {3, 7},  {-3, -5}};
    const float *shift = sixteenths[frame % HZ_JITTER_FRAMES];
    return hz_camera_jitter(camera, shift[0] / 16, shift[1] / 16);
}

void hz_resolver_release(hz_resolver *resolver, const hz_context *context) {
    context->gl.DeleteProgram(resolver->moving);
    context->gl.DeleteProgram(resolver->still);
    context->gl.DeleteSamplers(1, &resolver->nearest_sampler);
    hz_target_release(context, &resolver->styled);
    hz_target_release(context, &resolver->results[0]);
    hz_target_release(context, &resolver->results[1]);
    hz_target_release(context, &resolver->canvas);
}

static void set_unfiltered(hz_resolver *resolver, hz_context *context, const char *name,
                           GLuint texture) {
    const GladGLContext *gl = &context->gl;
    GLuint *sampler = &resolver->nearest_sampler;
    if (!*sampler) {
        gl->GenSamplers(1, sampler);
        gl->SamplerParameteri(*sampler, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        gl->SamplerParameteri(*sampler, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        gl->SamplerParameteri(*sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        gl->SamplerParameteri(*sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    }
    hz_set_sampled_texture(context, name, GL_TEXTURE_2D, texture, *sampler);
}

// The uniforms of shaders/post/depth.glsl.
static void set_depth(hz_resolver *resolver, hz_context *context, const hz_post_scene *scene) {
    const hz_camera *camera = scene->camera;
    hz_set_camera(context, camera);
    set_unfiltered(resolver, context, "hz_depth", scene->depth_texture);
    hz_set_vec4(context, "hz_size", camera->width, camera->height, 1.0 / camera->width,
                1.0 / camera->height);
    hz_set_float(context, "hz_outward", camera->depth >= HZ_DEPTH_REVERSED ? -1 : 1);
}

static bool fit(const hz_context *context, hz_target *target, const hz_camera *camera,
                hz_error *error) {
    return hz_target_fit(context, target, GL_RGBA16F, camera->width, camera->height, error);
}

bool hz_resolver_stylise(hz_resolver *resolver, hz_context *context, GLuint screen_program,
                         const hz_post_scene *scene, hz_exposure exposure, GLuint *light,
                         hz_error *error) {
    const float *projection = scene->camera->projection;
    if (!fit(context, &resolver->styled, scene->camera, error))
        return false;
    hz_use_exposed_program(context, screen_program, exposure);
    set_depth(resolver, context, scene);
    hz_set_filtered(context, "hz_source", *light);
    hz_set_vec4(context, "hz_depth_terms", projection[10], projection[11], projection[14],
                projection[15]);
    hz_set_float(context, "hz_time_s", scene->time_s);
    hz_fill(context, &resolver->styled);
    *light = resolver->styled.texture;
    return true;
}

// Both are built at once, so that the second frame does not stall as well.
static bool build_blends(hz_resolver *resolver, const hz_context *context, hz_error *error) {
    static const hz_source_recipe recipes[] = {{.defines = "#define HZ_BLEND blend_moving\n"},
                                               {.defines = "#define HZ_BLEND blend_still\n"}};
    GLuint *const programs[] = {&resolver->moving, &resolver->still};
    for (int32_t i = 0; i < HZ_COUNT(programs); i++) {
        if (!*programs[i])
            *programs[i] =
                hz_exposed_program_create(context, "post/temporal.frag", &recipes[i], error);
        if (!*programs[i])
            return false;
    }
    return true;
}

// A second output costs far less than a copy afterwards. 0 takes it away.
static void set_second_output(const hz_context *context, const hz_target *target, GLuint texture) {
    const GladGLContext *gl = &context->gl;
    hz_target_bind(context, target);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, GL_TEXTURE_2D, texture, 0);
    gl->DrawBuffers(texture ? 2 : 1, (GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
}

bool hz_resolver_blend(hz_resolver *resolver, hz_context *context, const hz_post_scene *scene,
                       hz_exposure exposure, GLuint *light, hz_error *error) {
    const hz_camera *camera = scene->camera;
    const hz_target history = resolver->results[0];
    if (history.width != camera->width || history.height != camera->height)
        resolver->frames = 0;
    if (!build_blends(resolver, context, error) ||
        !fit(context, &resolver->results[1], camera, error) ||
        (scene->is_drawn_into && !fit(context, &resolver->canvas, camera, error)))
        return false;
    resolver->results[0] = resolver->results[1];
    resolver->results[1] = history;
    resolver->frames = hz_min(resolver->frames + 1, MOST_FRAMES);

    mat4 to_last_clip;
    hz_camera_reprojection(camera, &resolver->last_camera, to_last_clip);
    resolver->last_camera = *camera;
    // The first frame after a cut is a plain mean of one.
    const bool is_mean = scene->is_still || resolver->frames == 1;
    hz_use_exposed_program(context, is_mean ? resolver->still : resolver->moving, exposure);
    set_depth(resolver, context, scene);
    set_unfiltered(resolver, context, "source", *light);
    set_unfiltered(resolver, context, "motion", scene->motion_texture);
    hz_set_filtered(context, "history", history.texture);
    hz_set_int(context, "has_motion", scene->motion_texture != 0);
    hz_set_mat4(context, "to_last_clip", to_last_clip[0]);
    hz_set_vec2(context, "jitter_pixels", camera->jitter_pixels[0], camera->jitter_pixels[1]);
    hz_set_float(context, "even_share", 1.0 / resolver->frames);
    const GLuint canvas = scene->is_drawn_into ? resolver->canvas.texture : 0;
    set_second_output(context, &resolver->results[0], canvas);
    hz_fill(context, &resolver->results[0]);
    set_second_output(context, &resolver->results[0], 0);
    *light = canvas ? canvas : resolver->results[0].texture;
    return true;
}
