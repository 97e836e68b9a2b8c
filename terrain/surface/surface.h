// The textures that describe the ground itself, for shaders/terrain/surface.glsl.
#ifndef HZ_SURFACE_H
#define HZ_SURFACE_H

#include "render/gl/program.h"
#include "terrain/land/land.h"
#include "terrain/support/sheet.h"

// Close up, normals come from the heights, so only their mips take any room.
typedef struct hz_surface {
    const hz_land *land;
    GLuint heights, sky;
    GLuint gaps;      // two bits for each vertex, or 0 where the land is whole
    hz_sheet distant; // normals and sky visibility, from half size down
    size_t gpu_bytes;
    struct hz_stream *stream; // in place of those textures, for a map that does not fit
    bool has_gaps;
} hz_surface;

// A normal's east and south parts in ten bits each, from the ground's slopes that way.
static inline uint32_t hz_pack_lean(float east, float south) {
    enum { LEVEL = HZ_TEN_BITS / 2 };
    const float scale = -LEVEL / sqrtf(1 + east * east + south * south);
    return (uint32_t)((int32_t)(east * scale + (LEVEL + 0.5F)) |
                      (int32_t)(south * scale + (LEVEL + 0.5F)) << 10);
}

// What the textures take for a whole map.
size_t hz_surface_bytes(const hz_land *land);

// `drawn_m` is the land's heights with the voids filled in. Release the surface either way.
bool hz_surface_init(hz_surface *surface, hz_context *context, const hz_land *land,
                     const float *drawn_m, hz_error *error);
void hz_surface_release(hz_surface *surface, const hz_context *context);

// For a land that has got its first hole.
bool hz_surface_add_gaps(hz_surface *surface, const hz_context *context, hz_error *error);

// For an edited land: prepare, send each rectangle that has changed, and end with the coarse levels
// of one around them all.
bool hz_surface_prepare_edits(hz_surface *surface, const hz_context *context, hz_error *error);
void hz_surface_send_heights(const hz_surface *surface, hz_context *context, hz_rect rect);
void hz_surface_send_sky(const hz_surface *surface, hz_context *context, hz_rect rect);
void hz_surface_send_coarse(const hz_surface *surface, hz_context *context, hz_rect rect);

// The shader's positions are measured from `anchor_m`.
void hz_surface_set_inputs(const hz_surface *surface, hz_context *context,
                           const double anchor_m[3]);

#endif
