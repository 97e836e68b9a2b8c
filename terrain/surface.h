// The textures that describe the ground itself.
#ifndef HZ_SURFACE_H
#define HZ_SURFACE_H

#include "hz_bake.h"
#include "render/gl/program.h"

typedef struct hz_surface {
    GLuint heights;         // with voids filled in, so that the mesh has no spikes
    GLuint normals_and_sky; // and where the voids are
    GLuint detail;
    bool has_voids;
} hz_surface;

// `filled_m` gets the heights as they are drawn.
bool hz_surface_init(hz_surface *surface, hz_context *context, const hz_map *map,
                     const hz_heightmap *heightmap, float *filled_m, hz_error *error);
void hz_surface_release(hz_surface *surface, const hz_context *context);

void hz_surface_set_inputs(const hz_surface *surface, hz_context *context);

#endif
