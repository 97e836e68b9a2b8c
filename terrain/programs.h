// The terrain's shaders. Each variant is compiled when it is first needed.
#ifndef HZ_PROGRAMS_H
#define HZ_PROGRAMS_H

#include "hz_terrain.h"
#include "render/gl/program.h"

// What the GLSL that goes into others' shaders needs.
#define HZ_HOST_CONSTANTS HZ_GLSL_DEFINE(HZ_CODE_TANGENT) HZ_GLSL_DEFINE(HZ_DISTANCE_CODES)

typedef enum hz_pass_kind {
    HZ_PASS_LIT,
    HZ_PASS_OUTSKIRTS,
    HZ_PASS_WATER,
    HZ_PASS_HOST, // through the fragment hook
    HZ_PASS_BOUNCE,
    HZ_PASS_RAW, // the views that are not lit
    HZ_PASS_DEPTH,
    HZ_PASS_DEEPS, // where water is opaque
    HZ_PASS_STRIP, // of the light's disc, for traced shadows
    HZ_PASS_KINDS
} hz_pass_kind;

static inline bool hz_pass_is_painted(hz_pass_kind pass) {
    return pass <= HZ_PASS_BOUNCE;
}

static inline bool hz_pass_is_lit(hz_pass_kind pass) {
    return pass <= HZ_PASS_WATER;
}

typedef struct hz_programs {
    GLuint variants[HZ_PASS_KINDS][HZ_SHADOWS_TRACED + 1][2]; // by shadows, and with a sky
    uint32_t revision; // changes with the material, the style, a hook or a part
} hz_programs;

// Any shader that includes the terrain's, for its present light, settings, material, style and
// parts. 0 on failure.
GLuint hz_terrain_compile(const hz_terrain *terrain, hz_pass_kind pass, const char *vertex_file,
                          const char *fragment_file, const char *more_defines, hz_error *error);

// The terrain's own, which it keeps.
GLuint hz_terrain_program(hz_terrain *terrain, hz_pass_kind pass, hz_error *error);

// After a change to what they are made from: tries one pass, and drops the old programs if it
// compiles. If not, they stay, and the caller undoes the change.
bool hz_terrain_recompile(hz_terrain *terrain, hz_pass_kind pass, hz_error *error);

void hz_programs_release(hz_programs *programs, const hz_context *context);

// The text of shaders/terrain/host.glsl, to release.
char *hz_host_glsl_create(const hz_context *context, hz_error *error);

#endif
