#include "render/gl/kernel.h"

bool hz_kernel_build_with(hz_kernel *kernel, const hz_context *context, const char *vertex_file,
                          const char *file, const hz_source_recipe *recipe, hz_error *error) {
    if (!kernel->program)
        *kernel = (hz_kernel){context->computes
                                  ? hz_compute_program_create(context, file, recipe, error)
                                  : hz_program_create(context, vertex_file, file, recipe, error),
                              context->computes};
    return kernel->program != 0;
}

bool hz_kernel_build(hz_kernel *kernel, const hz_context *context, const char *file,
                     const hz_source_recipe *recipe, hz_error *error) {
    return hz_kernel_build_with(kernel, context, "common/screen.vert", file, recipe, error);
}

void hz_kernel_release(hz_kernel *kernel, const hz_context *context) {
    context->gl.DeleteProgram(kernel->program);
    *kernel = (hz_kernel){0};
}

static void dispatch(hz_context *context, const hz_target *first, const hz_target *second) {
    enum { GROUP_SIDE = 8 }; // as in the shader
    const GladGLContext *gl = &context->gl;
    hz_gl_bind_image(context, 0, first->texture, first->format);
    if (second)
        hz_gl_bind_image(context, 1, second->texture, second->format);
    hz_set_int(context, "hz_second_image", 1);
    hz_set_vec3(context, "hz_kernel_size", first->width, first->height, second != NULL);
    gl->DispatchCompute((GLuint)hz_divide_up(first->width, GROUP_SIDE),
                        (GLuint)hz_divide_up(first->height, GROUP_SIDE), 1);
}

void hz_kernel_start(const hz_kernel *kernel, hz_context *context, const hz_target *first,
                     const hz_target *second) {
    if (kernel->is_compute) {
        dispatch(context, first, second);
        return;
    }
    hz_target_bind(context, first);
    if (second)
        hz_target_set_second(context, second);
    hz_draw_screen(context);
    if (second)
        hz_target_set_second(context, NULL);
}

void hz_kernel_run(const hz_kernel *kernel, hz_context *context, const hz_target *first,
                   const hz_target *second) {
    hz_kernel_start(kernel, context, first, second);
    if (kernel->is_compute)
        context->gl.MemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT |
                                  GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
                                  GL_TEXTURE_UPDATE_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT);
}
