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

typedef enum hz_lamp_pass {
    HZ_LAMP_GROUND,
    HZ_LAMP_FIELD,
    HZ_LAMP_POOLS,
    HZ_LAMP_FLAMES,
    HZ_LAMP_PASSES
} hz_lamp_pass;

// A square of the ground, in the atlas. It moves by whole steps of its own grid, so nothing swims.
typedef struct hz_lamp_ring {
    double corner_m[2]; // north-west, in the world
    double texel_m;
    int32_t column, row, texels;
} hz_lamp_ring;

// Memory that only grows.
typedef struct hz_lamp_room {
    void *items;
    size_t capacity;
} hz_lamp_room;

struct hz_lamps {
    hz_terrain *terrain;
    hz_glow *glow;
    char *host_glsl;
    GLuint programs[HZ_LAMP_PASSES];
    hz_target ground;
    hz_pair atlas;
    hz_quads quads;
    hz_lamp_room emitters, blockers;

    // As of the last update.
    hz_lamp_settings settings;
    double focus_m[3];
    double radius_m; // within which the field is read; 0 with no lamps
    hz_lamp_ring rings[HZ_LAMP_RINGS];
};

// Lights the atlas for a scene that is known to be good, and has a lamp. Call inside the guard.
bool hz_lamps_drape(hz_lamps *lamps, const hz_lamp_scene *scene, hz_error *error);

// In the map's own heights.
static inline double hz_lamps_water_m(const hz_lamps *lamps) {
    return fmax(lamps->settings.water_level_m, -1e9);
}

#endif
