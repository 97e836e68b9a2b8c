#include "render/gl/program.h"

enum { LOG_BYTES = 700, PLACE_BYTES = 256 };

static const char *opening_of(GLenum stage, const hz_source_recipe *recipe) {
    if (stage != GL_COMPUTE_SHADER)
        return "#version 330 core\n";
    if (recipe->defines && strstr(recipe->defines, HZ_TAKES_DERIVATIVES))
        return "#version 450 core\n"
               "#extension GL_NV_compute_shader_derivatives : require\n"
               "layout(derivative_group_quadsNV) in;\n"
               "#define HZ_IS_COMPUTE\n";
    return "#version 330 core\n"
           "#extension GL_ARB_compute_shader : require\n"
           "#extension GL_ARB_shader_image_load_store : require\n"
           "#define HZ_IS_COMPUTE\n";
}

static bool attach(const hz_context *context, GLuint program, GLenum stage, const char *file,
                   const hz_source_recipe *recipe, hz_error *error) {
    const GladGLContext *gl = &context->gl;
    char *text =
        hz_source_join(file, recipe, opening_of(stage, recipe), &context->hooks.allocator, error);
    if (!text)
        return false;
    const GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, 1, (const GLchar *[]){text}, NULL);
    hz_release(&context->hooks.allocator, text);
    gl->CompileShader(shader);
    GLint compiled = GL_FALSE;
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char log[LOG_BYTES] = "";
        char place[PLACE_BYTES];
        gl->GetShaderInfoLog(shader, sizeof log, NULL, log);
        hz_source_place(log, recipe, file, place, sizeof place);
        hz_set_error(error, HZ_ERROR_GL, "%s, does not compile: %s", place, log);
    }
    gl->AttachShader(program, shader);
    gl->DeleteShader(shader);
    return compiled;
}

// Our own shaders link, so the last text from outside is the likely cause.
static void fail_to_link(const GladGLContext *gl, GLuint program, const char *file,
                         const hz_source_recipe *recipe, hz_error *error) {
    char log[LOG_BYTES] = "";
    gl->GetProgramInfoLog(program, sizeof log, NULL, log);
    for (const hz_shader_insert *insert = recipe->inserts;
         insert < recipe->inserts + HZ_MAX_INSERTS; insert++)
        if (insert->text)
            file = insert->name ? insert->name : insert->slot;
    hz_set_error(error, HZ_ERROR_GL, "%s does not link: %s", file, log);
}

// With no vertex shader, the other is a compute shader.
static GLuint build(const hz_context *context, const char *vertex_file, const char *file,
                    const hz_source_recipe *recipe, hz_error *error) {
    static const hz_source_recipe plain = {0};
    const GladGLContext *gl = &context->gl;
    const GLuint program = gl->CreateProgram();
    recipe = recipe ? recipe : &plain;
    if ((!vertex_file || attach(context, program, GL_VERTEX_SHADER, vertex_file, recipe, error)) &&
        attach(context, program, vertex_file ? GL_FRAGMENT_SHADER : GL_COMPUTE_SHADER, file, recipe,
               error)) {
        GLint linked = GL_FALSE;
        gl->LinkProgram(program);
        gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
        if (linked)
            return program;
        fail_to_link(gl, program, file, recipe, error);
    }
    gl->DeleteProgram(program);
    return 0;
}

GLuint hz_program_create(const hz_context *context, const char *vertex_file,
                         const char *fragment_file, const hz_source_recipe *recipe,
                         hz_error *error) {
    return build(context, vertex_file, fragment_file, recipe, error);
}

GLuint hz_compute_program_create(const hz_context *context, const char *file,
                                 const hz_source_recipe *recipe, hz_error *error) {
    return build(context, NULL, file, recipe, error);
}

GLuint hz_screen_program_create(const hz_context *context, const char *fragment_file,
                                const hz_source_recipe *recipe, hz_error *error) {
    return hz_program_create(context, "common/screen.vert", fragment_file, recipe, error);
}

void hz_draw_screen(const hz_context *context) {
    context->gl.DrawArrays(GL_TRIANGLES, 0, 3);
}

void hz_use_program(hz_context *context, GLuint program) {
    context->gl.UseProgram(program);
    context->program = program;
    context->next_unit = 0;
}

hz_aim hz_aim_at_program(hz_context *context, GLuint program, GLuint first_unit) {
    hz_aim before = {context->program, context->next_unit, 0};
    context->gl.GetIntegerv(GL_ACTIVE_TEXTURE, &before.active_texture);
    context->program = program;
    context->next_unit = first_unit;
    return before;
}

void hz_aim_back(hz_context *context, hz_aim before) {
    context->gl.ActiveTexture((GLenum)before.active_texture);
    context->program = before.program;
    context->next_unit = before.next_unit;
}

static GLint location(const hz_context *context, const char *name) {
    return context->gl.GetUniformLocation(context->program, name);
}

void hz_set_sampled_texture(hz_context *context, const char *name, GLenum target, GLuint texture,
                            GLuint sampler) {
    const GLint found = location(context, name);
    if (found < 0)
        return;
    const GLuint unit = context->next_unit++;
    hz_gl_use_unit(context, unit);
    context->gl.BindTexture(target, texture);
    context->gl.Uniform1i(found, (GLint)unit);
    if (sampler)
        context->gl.BindSampler(unit, sampler);
}

void hz_set_texture(hz_context *context, const char *name, GLenum target, GLuint texture) {
    hz_set_sampled_texture(context, name, target, texture, 0);
}

void hz_set_uniform_buffer(hz_context *context, const char *name, GLuint buffer) {
    const GLuint block = context->gl.GetUniformBlockIndex(context->program, name);
    if (block == GL_INVALID_INDEX)
        return;
    context->gl.UniformBlockBinding(context->program, block, HZ_UNIFORM_BINDING);
    hz_gl_bind_uniforms(context, buffer);
}

void hz_set_int(const hz_context *context, const char *name, int32_t value) {
    context->gl.Uniform1i(location(context, name), value);
}

void hz_set_float(const hz_context *context, const char *name, double value) {
    context->gl.Uniform1f(location(context, name), (float)value);
}

void hz_set_vec2(const hz_context *context, const char *name, double x, double y) {
    context->gl.Uniform2f(location(context, name), (float)x, (float)y);
}

void hz_set_vec3(const hz_context *context, const char *name, double x, double y, double z) {
    context->gl.Uniform3f(location(context, name), (float)x, (float)y, (float)z);
}

void hz_set_vec4(const hz_context *context, const char *name, double x, double y, double z,
                 double w) {
    context->gl.Uniform4f(location(context, name), (float)x, (float)y, (float)z, (float)w);
}

void hz_set_vec4s(const hz_context *context, const char *name, const float *values, int32_t count) {
    context->gl.Uniform4fv(location(context, name), count, values);
}

void hz_set_mat3(const hz_context *context, const char *name, const float *columns) {
    context->gl.UniformMatrix3fv(location(context, name), 1, GL_FALSE, columns);
}

void hz_set_mat4(const hz_context *context, const char *name, const float *columns) {
    context->gl.UniformMatrix4fv(location(context, name), 1, GL_FALSE, columns);
}

bool hz_hook_keep(hz_kept_hook *kept, const hz_shader_hook *hook, const hz_context *context,
                  hz_error *error) {
    const hz_allocator *allocator = &context->hooks.allocator;
    *kept = (hz_kept_hook){0};
    if (!hook)
        return true;
    *kept = (hz_kept_hook){hook->name ? hz_copy_text(allocator, hook->name, error) : NULL,
                           hook->glsl ? hz_copy_text(allocator, hook->glsl, error) : NULL,
                           hook->prepare, hook->user};
    return (kept->name || !hook->name) && (kept->glsl || !hook->glsl);
}

void hz_hook_release(hz_kept_hook *kept, const hz_context *context) {
    hz_release(&context->hooks.allocator, kept->name);
    hz_release(&context->hooks.allocator, kept->glsl);
    *kept = (hz_kept_hook){0};
}

void hz_hook_prepare(const hz_kept_hook *kept, const hz_context *context) {
    if (kept->prepare)
        kept->prepare(context->program, kept->user);
}
