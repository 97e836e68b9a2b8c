// The berths on the GPU, and the table that leads shaders/terrain/pages.glsl from any page to the
// finest one over it that is there. Call these inside the state guard.
#ifndef HZ_ATLAS_H
#define HZ_ATLAS_H

#include "render/gl/program.h"
#include "terrain/stream/packer.h"

typedef struct hz_atlas {
    int32_t across, down; // in berths
    GLuint heights, ground;
    GLuint horizons; // twice the size, with a quarter for each part
    GLuint table;
    float (*entries)[4]; // room for a level of the table
    size_t gpu_bytes;
} hz_atlas;

// Takes as many berths as fit and the pages can use. Release the atlas either way.
bool hz_atlas_init(hz_atlas *atlas, const hz_context *context, const hz_pages *pages,
                   size_t gpu_bytes, hz_error *error);
void hz_atlas_release(hz_atlas *atlas, const hz_context *context);

void hz_atlas_send(const hz_atlas *atlas, const hz_context *context, const hz_parcel *parcel,
                   const void *texels);

// Rewrites the table for a page and all under it, after it has come or gone.
void hz_atlas_point(const hz_atlas *atlas, const hz_context *context, const hz_pages *pages,
                    const hz_page *changed);

#endif
