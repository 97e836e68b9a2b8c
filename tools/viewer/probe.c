#include "tools/viewer/probe.h"

#include "render/gl/program.h"
#include "render/gl/target.h"

enum { ROW = 1024 };

static GLuint compile(const probe *asked, hz_error *error) {
    char main_function[1024];
    (void)snprintf(
        main_function, sizeof main_function,
        "#include \"terrain\"\n#include \"sky\"\nuniform sampler2D points;\nout vec4 result;\n"
        "void main() {\n    vec3 point = texelFetch(points, ivec2(gl_FragCoord.xy), 0).xyz;\n"
        "    result = %s;\n}\n",
        asked->expression);
    const hz_source_recipe recipe = {
        .inserts = {{"probe", NULL, main_function},
                    {"terrain", NULL, asked->terrain ? hz_terrain_glsl(asked->terrain) : NULL},
                    {"sky", NULL, asked->sky ? hz_sky_glsl(asked->sky) : NULL}}};
    return hz_screen_program_create(asked->gl, "probe", &recipe, error);
}

bool probe_run(const probe *asked, const float (*points)[3], int32_t count, float (*results)[4],
               hz_error *error) {
    hz_context *context = asked->gl;
    const GladGLContext *gl = &context->gl;
    const int32_t rows = hz_divide_up(count, ROW);
    hz_target inputs = {0};
    hz_target outputs = {0};
    hz_gl_enter(context);
    const GLuint program = compile(asked, error);
    const bool ok = program && hz_target_fit(context, &outputs, GL_RGBA32F, ROW, rows, error) &&
                    hz_target_fit(context, &inputs, GL_RGBA32F, ROW, rows, error);
    if (ok) {
        for (int32_t first = 0; first < count; first += ROW)
            gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, first / ROW, hz_min(ROW, count - first), 1,
                              GL_RGB, GL_FLOAT, points + first);
        hz_use_program(context, program);
        hz_set_texture(context, "points", GL_TEXTURE_2D, inputs.texture);
        if (asked->terrain)
            hz_terrain_bind(asked->terrain, program, 1, asked->anchor_m);
        if (asked->sky)
            hz_sky_bind(asked->sky, program, 1 + HZ_TERRAIN_GLSL_UNITS);
        hz_target_bind(context, &outputs);
        hz_draw_screen(context);
        for (int32_t first = 0; first < count; first += ROW)
            gl->ReadPixels(0, first / ROW, hz_min(ROW, count - first), 1, GL_RGBA, GL_FLOAT,
                           results + first);
    }
    hz_gl_leave(context);
    hz_target_release(context, &inputs);
    hz_target_release(context, &outputs);
    gl->DeleteProgram(program);
    return ok;
}
