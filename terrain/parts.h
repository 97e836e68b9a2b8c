// Optional things that change the terrain's light. A terrain without them compiles none of their
// code.
#ifndef HZ_PARTS_H
#define HZ_PARTS_H

#include "hz_terrain.h"

// shaders/terrain/parts.glsl has the function that each one's GLSL defines.
typedef enum hz_part_kind { HZ_PART_LAMPS, HZ_PART_COVER, HZ_PART_KINDS } hz_part_kind;

// Zeroed is none. The functions run inside the terrain's state guard.
typedef struct hz_part {
    const char *glsl; // borrowed
    // For the program in use, whose positions are about this camera.
    void (*set_inputs)(void *user, const hz_camera *camera);
    // Optional: draws depth into the bound shadow map, which is then redrawn every frame.
    bool (*draw_casters)(void *user, const hz_camera *light_camera, hz_error *error);
    void *user;
} hz_part;

// Replaces the part of that kind; NULL takes it away.
void hz_terrain_attach(hz_terrain *terrain, hz_part_kind kind, const hz_part *part);

#endif
