// How other layers take their light from an hz_light.
#ifndef HZ_SKY_LIGHT_H
#define HZ_SKY_LIGHT_H

#include "render/gl/program.h"

// Of the shapes of shaders/sky/fit.glsl, chosen by trial on real maps.
#define HZ_HIGH_GLOW_POWER 2
#define HZ_LOW_GLOW_POWER 7
#define HZ_SIDE_GLOW_POWER 5

// Sets the uniforms of shaders/sky/fit.glsl, inside the state guard.
void hz_set_sky_fit(hz_context *context, const hz_sky *sky);

// Sets the uniforms of shaders/sky/light.glsl, which needs HZ_HAS_SKY defined as whether the light
// has a sky.
void hz_set_light(hz_context *context, const hz_light *light);

#endif
