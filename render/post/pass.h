// What the back end's passes share. Call these inside the guard.
#ifndef HZ_POST_PASS_H
#define HZ_POST_PASS_H

#include "render/gl/kernel.h"

// A texture of the host's or of ours.
typedef struct hz_picture {
    GLuint texture;
    int32_t width, height;
} hz_picture;

// The inputs of shaders/post/exposure.glsl.
typedef struct hz_exposure {
    GLuint eye_texture; // 0 without adaptation
    float bias;
} hz_exposure;

static inline GLuint hz_exposed_program_create(const hz_context *context, const char *fragment_file,
                                               const hz_source_recipe *recipe, hz_error *error) {
    return hz_program_create(context, "post/exposed.vert", fragment_file, recipe, error);
}

static inline bool hz_exposed_kernel_build(hz_kernel *kernel, const hz_context *context,
                                           const char *file, const char *defines, hz_error *error) {
    return hz_kernel_build_with(kernel, context, "post/exposed.vert", file,
                                &(hz_source_recipe){.defines = defines}, error);
}

static inline void hz_use_exposed_program(hz_context *context, GLuint program,
                                          hz_exposure exposure) {
    hz_use_program(context, program);
    hz_set_texture(context, "hz_eye", GL_TEXTURE_2D, exposure.eye_texture);
    hz_set_int(context, "hz_adapts", exposure.eye_texture != 0);
    hz_set_float(context, "hz_bias", exposure.bias);
}

static inline void hz_set_filtered(hz_context *context, const char *name, GLuint texture) {
    hz_set_sampled_texture(context, name, GL_TEXTURE_2D, texture, context->linear_sampler);
}

#endif
