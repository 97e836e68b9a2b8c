// The haze volume: what the air sends toward the camera, by pixel and distance, with light shafts.
#ifndef HZ_SKY_HAZE_H
#define HZ_SKY_HAZE_H

#include "render/camera.h"
#include "render/gl/kernel.h"
#include "render/sky/layout.h"

enum { HZ_HAZE_PASSES = HZ_HAZE_SLICES / HZ_SLICES_PER_PASS };

// Zeroed is empty.
typedef struct hz_haze {
    hz_kernel march;
    hz_kept_hook shadows;
    GLuint volume;
    GLuint carried[2][2]; // by the pass's parity: the colour and the shade so far
    GLuint framebuffers[HZ_HAZE_PASSES];
    int32_t width, height;
    mat3 to_direction; // from a place in texels
    mat3 to_place;     // from a direction to texture coordinates
    bool is_seen;
} hz_haze;

// Builds the program, with a hook or with none. On failure, nothing changes.
bool hz_haze_set_shadows(hz_haze *haze, const hz_context *context, const hz_shader_hook *hook,
                         hz_error *error);

// Fits the volume to the camera's picture, with at most about this many rays. Call in the guard.
bool hz_haze_aim(hz_haze *haze, const hz_context *context, const hz_camera *camera,
                 int32_t most_rays, hz_error *error);

// Call with the program in use, and the air's uniforms set.
void hz_haze_draw(const hz_haze *haze, hz_context *context, int32_t samples_per_slice);

// The share of the sky's light that shadows take, over the same picture.
static inline GLuint hz_haze_shade(const hz_haze *haze) {
    return haze->carried[(HZ_HAZE_PASSES - 1) % 2][1];
}

void hz_haze_release(hz_haze *haze, const hz_context *context);

#endif
