// Traced shadows, for shaders/terrain/traced.glsl: a ray for each pixel, through the land's
// pyramid.
//
// A ray finds the horizon along its azimuth, which settles a whole upright strip of the light's
// disc. In flight each pixel takes the middle strip, and keeps no history that could ghost. While
// camera and light rest, each frame adds another strip, until the disc is covered.
#ifndef HZ_TRACED_H
#define HZ_TRACED_H

#include "hz_terrain.h"
#include "render/gl/program.h"
#include "render/gl/target.h"
#include "terrain/land/tops.h"

enum { HZ_DISC_STRIPS = 8 };

// Zeroed holds nothing; the textures are made at first use.
typedef struct hz_tracer {
    GLuint tops, depth;
    size_t tops_bytes;
    hz_target sums[2]; // visibility and distance; the last strip went into sums[strips % 2]
    int32_t strips;
    hz_camera camera; // without jitter
    hz_sun light;
} hz_tracer;

// Adds this frame's strip, or all that are left for `settles`.
bool hz_tracer_gather(hz_terrain *terrain, const hz_camera *camera, bool settles, hz_error *error);
void hz_tracer_release(hz_tracer *tracer, const hz_context *context);

// After those cells have changed.
void hz_tracer_send_tops(hz_tracer *tracer, const hz_context *context, const hz_tops *tops,
                         hz_rect cells);

void hz_tracer_set_inputs(const hz_tracer *tracer, hz_context *context, const hz_land *land,
                          const hz_sun *light);

size_t hz_tracer_gpu_bytes(const hz_tracer *tracer);

#endif
