// The inside of a terrain's lamps.
#ifndef HZ_LAMPS_INSIDE_H
#define HZ_LAMPS_INSIDE_H

#include "hz_lamps.h"
#include "render/lamps/glow.h"
#include "terrain/terrain.h"

#define HZ_LAMP_RINGS 5    // the field, and four of half as many texels a side
#define HZ_LAMP_GAIN 64.0  // keeps a tenth of the moon's light within a half float's digits
#define HZ_LAMP_NEAR_M 2.0 // the distance whose nearness is a half
#define HZ_LAMP_CONSTANTS                                                                          \
    HZ_GLSL_DEFINE(HZ_LAMP_RINGS) HZ_GLSL_DEFINE(HZ_LAMP_GAIN) HZ_GLSL_DEFINE(HZ_LAMP_NEAR_M)

// A square of the ground, in the atlas. It moves by whole steps of its own grid, so nothing swims.
typedef struct hz_lamp_ring {
    double corner_m[2]; // north-west, in the world
    double texel_m;
    int32_t column, row, texels;
} hz_lamp_ring;

// The solved square about the focus.
typedef struct hz_lamp_field {
    hz_glow *glow;
    hz_kernel ground_kernel;
    hz_target ground;
    hz_room emitters, blockers;

    bool has_solved;
    hz_lamp_ring solved; // where the solver's last result lies

    // The solve that was begun last.
    hz_glow_job job;
    hz_lamp_ring begun;
    int32_t next_step;                    // 0 once it has finished
    uint64_t settings_print, scene_print; // fingerprints of what went in
} hz_lamp_field;

struct hz_lamps {
    hz_terrain *terrain;
    hz_lamp_field field;
    char *host_glsl;
    hz_kernel copy_kernel, pool_kernel; // the second is none without compute shaders
    GLuint pool_program, flame_program;
    hz_pair atlas;
    hz_quads quads;

    // As of the last update.
    hz_lamp_settings settings;
    double focus_m[3];
    double radius_m; // within which the field is read; 0 with no lamps
    hz_lamp_ring rings[HZ_LAMP_RINGS];
};

// Lights the atlas for a scene that is known to be good, and has a lamp. Call inside the guard.
bool hz_lamps_drape(hz_lamps *lamps, const hz_lamp_scene *scene, hz_error *error);

// Solves the field as far as this update should, and sets the first ring and `radius_m`.
bool hz_lamp_field_update(hz_lamps *lamps, const hz_lamp_scene *scene, hz_error *error);
void hz_lamp_field_release(hz_lamp_field *field, const hz_context *context);

// A square about the focus, whose corner is a whole number of steps from the world's origin.
hz_lamp_ring hz_lamps_square(const hz_lamps *lamps, int32_t texels, double texel_m, int32_t step);

// Puts a program in use, with the ground about an anchor.
void hz_lamps_use(const hz_lamps *lamps, GLuint program, const double anchor_m[3]);

// In the map's own heights.
static inline double hz_lamps_water_m(const hz_lamps *lamps) {
    return fmax(lamps->settings.water_level_m, -1e9);
}

#endif
