// The height-shadow mask, for shaders/props/mask.glsl.
#ifndef HZ_MASK_H
#define HZ_MASK_H

#include "hz_props.h"
#include "render/gl/program.h"

#define HZ_MASK_LEVELS 5
#define HZ_MASK_RATIO 3       // of each level's radius to the last one's
#define HZ_MASK_SOFT_TEXELS 4 // the side of a soft texel, in sharp ones

#define HZ_MASK_CONSTANTS                                                                          \
    HZ_GLSL_DEFINE(HZ_MASK_LEVELS) HZ_GLSL_DEFINE(HZ_MASK_RATIO) HZ_GLSL_DEFINE(HZ_MASK_SOFT_TEXELS)

// A layer, as it was last drawn. Zeroed is out of date.
typedef struct hz_mask_layer {
    hz_camera camera;
    hz_sun light;
    double focus_m[3], radius_m; // the ball that it was to hold
    int32_t age;                 // in updates with casters that move
} hz_mask_layer;

// The sharp texture has the levels. The soft one has them blurred, then the sky that is covered
// about each, and last the particles.
typedef struct hz_mask {
    hz_props_options options;
    GLuint sharp, soft, depth; // made at first use
    GLuint sharp_framebuffers[HZ_MASK_LEVELS], soft_framebuffers[2 * HZ_MASK_LEVELS + 1];
    hz_mask_layer shade[HZ_MASK_LEVELS], cover[HZ_MASK_LEVELS], motes;
    double focus_m[3], near_m;
    bool has_shade, has_cover, has_motes; // as of the last update
} hz_mask;

// Draws the layers that are due.
bool hz_mask_update(hz_props *props, const hz_camera *camera, hz_error *error);

// After a change to the casters.
void hz_mask_outdate(hz_mask *mask);

// For the program in use, whose positions are about `eye_m`.
void hz_mask_set_inputs(const hz_mask *mask, hz_context *context, const double eye_m[3]);

// mask_store.c: the textures.
bool hz_mask_create(hz_mask *mask, const hz_context *context, hz_error *error);
void hz_mask_release(hz_mask *mask, const hz_context *context);
size_t hz_mask_gpu_bytes(const hz_mask *mask);

#endif
