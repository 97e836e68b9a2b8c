// An SDL2 host with its own GL loader and its own lit mesh: a tower whose foot is in a hill's
// shadow.
//     cc sdl_host.c $(pkg-config --cflags --libs hzterrain sdl2) -lm
#include <stdio.h>

#include <SDL.h>
#include <SDL_opengl.h>

#include "hz_terrain.h"

// SDL gives functions as `void *`, which ISO C cannot cast.
static hz_gl_function look_up(const char *name) {
    const union {
        void *address;
        hz_gl_function function;
    } found = {SDL_GL_GetProcAddress(name)};
    return found.function;
}

// The host's loader. Horizon has its own, and needs only the function that looks names up.
#define EACH_GL_FUNCTION(X)                                                                        \
    X(void, AttachShader, (GLuint, GLuint))                                                        \
    X(void, BindVertexArray, (GLuint))                                                             \
    X(void, Clear, (GLbitfield))                                                                   \
    X(void, ClearColor, (float, float, float, float))                                              \
    X(void, CompileShader, (GLuint))                                                               \
    X(GLuint, CreateProgram, (void))                                                               \
    X(GLuint, CreateShader, (GLenum))                                                              \
    X(void, DrawArrays, (GLenum, GLint, GLsizei))                                                  \
    X(void, Enable, (GLenum))                                                                      \
    X(void, GenVertexArrays, (GLsizei, GLuint *))                                                  \
    X(void, GetProgramInfoLog, (GLuint, GLsizei, GLsizei *, char *))                               \
    X(void, GetProgramiv, (GLuint, GLenum, GLint *))                                               \
    X(GLint, GetUniformLocation, (GLuint, const char *))                                           \
    X(void, LinkProgram, (GLuint))                                                                 \
    X(void, ShaderSource, (GLuint, GLsizei, const char *const *, const GLint *))                   \
    X(void, Uniform3fv, (GLint, GLsizei, const float *))                                           \
    X(void, UniformMatrix4fv, (GLint, GLsizei, GLboolean, const float *))                          \
    X(void, UseProgram, (GLuint))
// NOLINTBEGIN(bugprone-macro-parentheses)
#define DECLARE(result, name, parameters) result(APIENTRY *name) parameters;
#define LOAD(result, name, parameters) gl.name = (result(APIENTRY *) parameters)look_up("gl" #name);
// NOLINTEND(bugprone-macro-parentheses)
static struct { EACH_GL_FUNCTION(DECLARE) } gl;

// Positions are measured from the camera, as Horizon's are.
static const char tower_vertices[] =
    "uniform mat4 view, projection;\n"
    "uniform vec3 foot_m;\n"
    "out vec3 position_m;\n"
    "void main() {\n"
    "    float turn = radians(45.0) * float(gl_VertexID / 2); // a strip of eight walls\n"
    "    position_m = foot_m + vec3(14.0 * cos(turn), 100 * (gl_VertexID % 2), 14.0 * sin(turn));\n"
    "    gl_Position = projection * vec4(mat3(view) * position_m, 1);\n"
    "}\n";

static const char tower_fragments[] =
    "uniform vec3 to_sun, direct, ambient;\n"
    "in vec3 position_m;\n"
    "out vec4 colour;\n"
    "void main() {\n"
    "    vec3 normal = normalize(cross(dFdx(position_m), dFdy(position_m)));\n"
    "    float sun = max(dot(normal, to_sun), 0.0) * hz_terrain_sun_visibility(position_m);\n"
    "    float sky = (0.5 + 0.5 * normal.y) * hz_terrain_sky_visibility(position_m);\n"
    "    colour = vec4(vec3(0.4, 0.04, 0.01) * (sun * direct + sky * ambient), 1);\n"
    "}\n";

static void attach(GLuint program, GLenum stage, const char *library, const char *text) {
    const GLuint shader = gl.CreateShader(stage);
    gl.ShaderSource(shader, 3, (const char *[]){"#version 330 core\n", library, text}, NULL);
    gl.CompileShader(shader);
    gl.AttachShader(program, shader);
}

static GLuint build_tower(const hz_terrain *terrain, hz_error *error) {
    GLuint vertex_array;
    gl.GenVertexArrays(1, &vertex_array);
    gl.BindVertexArray(vertex_array);

    const GLuint program = gl.CreateProgram();
    attach(program, GL_VERTEX_SHADER, "", tower_vertices);
    attach(program, GL_FRAGMENT_SHADER, hz_terrain_glsl(terrain), tower_fragments);
    gl.LinkProgram(program);
    GLint is_linked;
    gl.GetProgramiv(program, GL_LINK_STATUS, &is_linked);
    gl.GetProgramInfoLog(program, sizeof error->message, NULL, error->message);
    return is_linked ? program : 0;
}

static void draw_tower(GLuint program, const hz_terrain *terrain, const hz_camera *camera,
                       const hz_light *light) {
    const double *eye_m = camera->position_m;
    const float foot_m[3] = {(float)(700 - eye_m[0]), (float)-eye_m[1], (float)(640 - eye_m[2])};
    float to_sun[3];
    hz_direction_of(light->source.azimuth_deg, light->source.elevation_deg, to_sun);
    gl.UseProgram(program);
    hz_terrain_bind(terrain, program, 0, eye_m);
    gl.UniformMatrix4fv(gl.GetUniformLocation(program, "view"), 1, GL_FALSE, camera->view);
    gl.UniformMatrix4fv(gl.GetUniformLocation(program, "projection"), 1, GL_FALSE,
                        camera->projection);
    gl.Uniform3fv(gl.GetUniformLocation(program, "foot_m"), 1, foot_m);
    gl.Uniform3fv(gl.GetUniformLocation(program, "to_sun"), 1, to_sun);
    gl.Uniform3fv(gl.GetUniformLocation(program, "direct"), 1, light->direct);
    gl.Uniform3fv(gl.GetUniformLocation(program, "ambient"), 1, light->ambient);
    gl.DrawArrays(GL_TRIANGLE_STRIP, 0, 18);
}

// A plain with one hill, 100 m high, whose top is 200 m west of the tower.
static hz_land *bake_hill(hz_error *error) {
    enum { SIDE = 129 };
    static float heights_m[SIDE][SIDE];
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            heights_m[row][column] =
                100 * expf(-powf(hypotf((float)column - 50, (float)row - 64) / 8, 2));
    const hz_heightmap ground = hz_heightmap_of(heights_m[0], SIDE, SIDE, 10);
    return hz_land_bake(&ground, NULL, error);
}

static bool wants_to_quit(void) {
    for (SDL_Event event; SDL_PollEvent(&event);)
        if (event.type == SDL_QUIT ||
            (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE))
            return true;
    return false;
}

static bool show(SDL_Window *window, hz_error *error) {
    EACH_GL_FUNCTION(LOAD)
    hz_land *land = bake_hill(error);
    hz_context *context = land ? hz_context_create(look_up, NULL, error) : NULL;
    hz_terrain *terrain = context ? hz_terrain_create(context, land, error) : NULL;
    const GLuint tower = terrain ? build_tower(terrain, error) : 0;

    int width;
    int height;
    SDL_GL_GetDrawableSize(window, &width, &height);
    const hz_camera camera = hz_camera_look((double[]){470, 70, 930}, 25, 0, 35, width, height);
    const hz_light light = hz_light_of_sun(270, 14);
    SDL_GL_SetSwapInterval(1);
    gl.Enable(GL_FRAMEBUFFER_SRGB);
    gl.Enable(GL_DEPTH_TEST);
    gl.ClearColor(0.3F, 0.45F, 0.8F, 1);

    // This sun stands still, so one update serves every frame.
    bool ok = tower && hz_terrain_update(terrain, &light, NULL, HZ_SETTLE, error);
    while (ok && !wants_to_quit()) {
        gl.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        ok = hz_terrain_draw(terrain, &camera, error);
        draw_tower(tower, terrain, &camera, &light);
        SDL_GL_SwapWindow(window);
    }

    hz_terrain_destroy(terrain);
    hz_context_destroy(context);
    hz_land_destroy(land);
    return ok;
}

int main(int argc, char **argv) {
    (void)argc, (void)argv; // SDL's own entry point wants this signature
    SDL_Window *window = NULL;
    if (SDL_Init(SDL_INIT_VIDEO) == 0) {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
        SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
        SDL_GL_SetAttribute(SDL_GL_FRAMEBUFFER_SRGB_CAPABLE, 1);
        window = SDL_CreateWindow("Horizon in SDL", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                  960, 540, SDL_WINDOW_OPENGL);
    }
    const bool has_gl = window && SDL_GL_CreateContext(window);
    hz_error error;
    const bool ok = has_gl && show(window, &error);
    if (!ok)
        (void)fprintf(stderr, "%s\n", has_gl ? error.message : SDL_GetError());
    SDL_Quit();
    return ok ? 0 : 1;
}
