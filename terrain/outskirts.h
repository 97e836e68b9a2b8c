// Made-up ground from the map's border to the horizon: shaders/terrain/outskirts.glsl.
#ifndef HZ_OUTSKIRTS_H
#define HZ_OUTSKIRTS_H

#include "hz_terrain.h"

#define HZ_OUTSKIRTS_SPANS 3.0 // how far the hills go on, in sides of the map
#define HZ_CURTAIN_PLEATS 12
#define HZ_HORIZON_M 300e3 // where the haze hides level ground

// Zeroed has not been surveyed.
typedef struct hz_outskirts {
    bool is_surveyed;
    bool has_border; // rather than voids
    float lowest_m, mean_m, highest_m;
} hz_outskirts;

// Whether the settings ask for them, and the map and the camera suit them.
bool hz_outskirts_show(hz_terrain *terrain, const hz_camera *camera);

// For the program in use.
void hz_outskirts_set_inputs(const hz_terrain *terrain, bool are_shown);

// Call inside the guard, aimed at the scene.
bool hz_outskirts_draw(hz_terrain *terrain, const hz_camera *camera, hz_error *error);

#endif
