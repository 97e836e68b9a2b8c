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
    hz_kernel_release(&resolver->moving, context);
    hz_kernel_release(&resolver->still, context);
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

bool hz_resolver_stylise(hz_resolver *resolver, hz_context *context, const hz_kernel *screen_pass,
                         const hz_post_scene *scene, hz_exposure exposure, GLuint *light,
                         hz_error *error) {
    const float *projection = scene->camera->projection;
    if (!fit(context, &resolver->styled, scene->camera, error))
        return false;
    hz_use_exposed_program(context, screen_pass->program, exposure);
    set_depth(resolver, context, scene);
    hz_set_filtered(context, "hz_source", *light);
    hz_set_vec4(context, "hz_depth_terms", projection[10], projection[11], projection[14],
                projection[15]);
    hz_set_float(context, "hz_time_s", scene->time_s);
    hz_kernel_run(screen_pass, context, &resolver->styled, NULL);
    *light = resolver->styled.texture;
    return true;
}

// Both are built at once, so that the second frame does not stall as well.
static bool build_blends(hz_resolver *resolver, const hz_context *context, hz_error *error) {
    return hz_exposed_kernel_build(&resolver->moving, context, "post/temporal.glsl",
                                   "#define HZ_BLEND blend_moving\n", error) &&
           hz_exposed_kernel_build(&resolver->still, context, "post/temporal.glsl",
                                   "#define HZ_BLEND blend_still\n", error);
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
    const hz_kernel *blend =
        scene->is_still || resolver->frames == 1 ? &resolver->still : &resolver->moving;
    hz_use_exposed_program(context, blend->program, exposure);
    set_depth(resolver, context, scene);
    set_unfiltered(resolver, context, "source", *light);
    set_unfiltered(resolver, context, "motion", scene->motion_texture);
    hz_set_filtered(context, "history", history.texture);
    hz_set_int(context, "has_motion", scene->motion_texture != 0);
    hz_set_mat4(context, "to_last_clip", to_last_clip[0]);
    hz_set_vec2(context, "jitter_pixels", camera->jitter_pixels[0], camera->jitter_pixels[1]);
    hz_set_float(context, "even_share", 1.0 / resolver->frames);
    // A second output costs far less than a copy afterwards.
    const hz_target *canvas = scene->is_drawn_into ? &resolver->canvas : NULL;
    hz_kernel_run(blend, context, &resolver->results[0], canvas);
    *light = (canvas ? canvas : &resolver->results[0])->texture;
    return true;
}
