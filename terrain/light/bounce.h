// One bounce of light from the ground: a small, blurred plan of what the ground sends back, which
// shaders/terrain/sky_light.glsl shows to each place where it does not see the sky.
#ifndef HZ_BOUNCE_H
#define HZ_BOUNCE_H

#include "hz_terrain.h"
#include "render/gl/target.h"

// Zeroed holds nothing; the plans are made at first use.
typedef struct hz_bounce {
    hz_target sharp, blurred;
    GLuint blur;
    // What they were drawn for.
    double time_s;
    hz_sun light;
    hz_shadow_mode shadows;
    uint32_t revision;
    bool was_settled;
} hz_bounce;

// Redraws the plan if it is out of date, but only a few times a second: it changes slowly.
bool hz_bounce_refresh(hz_terrain *terrain, hz_error *error);
void hz_bounce_release(hz_bounce *bounce, const hz_context *context);

void hz_bounce_set_inputs(const hz_bounce *bounce, hz_context *context, const hz_land *land,
                          float strength);

#endif
