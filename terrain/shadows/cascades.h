// Cascaded shadow maps, for shaders/terrain/cascades.glsl: the usual technique, to compare with.
#ifndef HZ_CASCADES_H
#define HZ_CASCADES_H

#include "hz_terrain.h"
#include "render/gl/program.h"

#define HZ_CASCADE_COUNT 4
#define HZ_CASCADE_SIDE 2048

// Zeroed holds nothing; the maps are made at first use.
typedef struct hz_cascades {
    GLuint texture, framebuffers[HZ_CASCADE_COUNT];
    // What they were drawn for.
    hz_camera drawn[HZ_CASCADE_COUNT], viewer;
    float detail;
    uint32_t ground_revision;
} hz_cascades;

// Redraws each map whose place or light has changed.
bool hz_cascades_draw(hz_terrain *terrain, const hz_camera *camera, hz_error *error);
void hz_cascades_release(hz_cascades *cascades, const hz_context *context);

void hz_cascades_set_inputs(const hz_cascades *cascades, hz_context *context,
                            const hz_camera *camera);

size_t hz_cascades_gpu_bytes(const hz_cascades *cascades);

#endif
