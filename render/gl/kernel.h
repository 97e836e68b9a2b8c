// A pass that works out each texel of one or two targets on its own. It runs as a compute shader
// where the context has them, and otherwise as a fragment shader, from the same file: see
// shaders/common/kernel.glsl.
#ifndef HZ_GL_KERNEL_H
#define HZ_GL_KERNEL_H

#include "render/gl/program.h"
#include "render/gl/target.h"

// Zeroed is none.
typedef struct hz_kernel {
    GLuint program; // for hz_use_program
    bool is_compute;
} hz_kernel;

// Does nothing to one that is built already. `recipe` may be NULL.
bool hz_kernel_build(hz_kernel *kernel, const hz_context *context, const char *file,
                     const hz_source_recipe *recipe, hz_error *error);

// The same with a vertex shader of its own, which a compute shader must do without.
bool hz_kernel_build_with(hz_kernel *kernel, const hz_context *context, const char *vertex_file,
                          const char *file, const hz_source_recipe *recipe, hz_error *error);

void hz_kernel_release(hz_kernel *kernel, const hz_context *context);

// Fills `first`, and `second` unless that is NULL, which is no smaller. A copy of a target with a
// lesser size stands for its corner. Their formats have one, two or four channels. Call it inside
// the guard, with the program in use. Any later use of the targets sees the result. It may leave
// another framebuffer bound.
void hz_kernel_run(const hz_kernel *kernel, hz_context *context, const hz_target *first,
                   const hz_target *second);

// The same, but the result is there only after the next hz_kernel_run, so that the two can overlap.
void hz_kernel_start(const hz_kernel *kernel, hz_context *context, const hz_target *first,
                     const hz_target *second);

#endif
