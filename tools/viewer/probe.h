// Evaluates GLSL at a list of points, as a host's shader would: for tests and benchmarks.
#ifndef HZ_TOOLS_PROBE_H
#define HZ_TOOLS_PROBE_H

#include "hz_terrain.h"
#include "render/gl/context.h"

typedef struct probe {
    hz_context *gl;
    const hz_terrain *terrain; // each gives its public GLSL, and may be NULL
    const hz_sky *sky;
    const char *expression; // a vec4, of `vec3 point`
    const double *anchor_m; // the terrain's
} probe;

bool probe_run(const probe *asked, const float (*points)[3], int32_t count, float (*results)[4],
               hz_error *error);

#endif
