// Builds programs from the embedded files of shaders/, and sets their inputs.
#ifndef HZ_GL_PROGRAM_H
#define HZ_GL_PROGRAM_H

#include "render/gl/context.h"
#include "render/gl/source.h"

// `recipe` may be NULL. Returns 0, with the file, the line and the compiler's words, on failure.
GLuint hz_program_create(const hz_context *context, const char *vertex_file,
                         const char *fragment_file, const hz_source_recipe *recipe,
                         hz_error *error);

// Only where the context computes. It is GLSL 3.30 with compute shaders and images, and defines
// HZ_IS_COMPUTE.
GLuint hz_compute_program_create(const hz_context *context, const char *file,
                                 const hz_source_recipe *recipe, hz_error *error);

// Among its defines, this asks for GL_NV_compute_shader_derivatives.
#define HZ_TAKES_DERIVATIVES "#define HZ_TAKES_DERIVATIVES\n"

// For one triangle over the whole viewport, which hz_draw_screen draws.
GLuint hz_screen_program_create(const hz_context *context, const char *fragment_file,
                                const hz_source_recipe *recipe, hz_error *error);
void hz_draw_screen(const hz_context *context);

// The functions below then aim at this program, and hand out texture units from the first.
void hz_use_program(hz_context *context, GLuint program);

// Aims them at a host's program in use instead, outside the state guard or inside it, and then
// back.
typedef struct hz_aim {
    GLuint program, next_unit;
    GLint active_texture;
} hz_aim;

hz_aim hz_aim_at_program(hz_context *context, GLuint program, GLuint first_unit);
void hz_aim_back(hz_context *context, hz_aim before);

// Each ignores a name that the program does not use.
void hz_set_texture(hz_context *context, const char *name, GLenum target, GLuint texture);
void hz_set_sampled_texture(hz_context *context, const char *name, GLenum target, GLuint texture,
                            GLuint sampler);
void hz_set_uniform_buffer(hz_context *context, const char *name, GLuint buffer); // one at most
void hz_set_int(const hz_context *context, const char *name, int32_t value);
void hz_set_float(const hz_context *context, const char *name, double value);
void hz_set_vec2(const hz_context *context, const char *name, double x, double y);
void hz_set_vec3(const hz_context *context, const char *name, double x, double y, double z);
void hz_set_vec4(const hz_context *context, const char *name, double x, double y, double z,
                 double w);
void hz_set_vec4s(const hz_context *context, const char *name, const float *values, int32_t count);
void hz_set_mat3(const hz_context *context, const char *name, const float *columns);
void hz_set_mat4(const hz_context *context, const char *name, const float *columns);

// A hook with its own copies of the name and the text. Zeroed is no hook.
typedef struct hz_kept_hook {
    char *name, *glsl;
    void (*prepare)(uint32_t program, void *user);
    void *user;
} hz_kept_hook;

// `hook` may be NULL. Release the copy either way.
bool hz_hook_keep(hz_kept_hook *kept, const hz_shader_hook *hook, const hz_context *context,
                  hz_error *error);
void hz_hook_release(hz_kept_hook *kept, const hz_context *context);

// Call last before a draw.
void hz_hook_prepare(const hz_kept_hook *kept, const hz_context *context);

#endif
