/* The light that falls on a scene: the host's own, or that of an Earth-like atmosphere.
 *
 *     hz_sky *sky = hz_sky_create(gl, &error);
 *     // Each frame:
 *     hz_sky_update(sky, &sun, camera.position_m[1]);
 *     hz_light light = hz_sky_light(sky);
 *     // Draw what it lights, and then:
 *     hz_sky_draw(sky, &camera);
 */
#ifndef HZ_SKY_H
#define HZ_SKY_H

#include "hz_context.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct hz_sky hz_sky;

typedef struct hz_light {
    hz_sun source; /* the one light that casts shadows */
    /* What a white, matte surface sends back, in linear light: */
    float direct[3];   /* from the source, when it faces it */
    float ambient[3];  /* from the whole sky, when it is level */
    const hz_sky *sky; /* optional: gives both in their place, and adds haze */
} hz_light;

/* Plain daylight with no atmosphere, at levels that need no tone mapping. */
hz_light hz_light_of_sun(double azimuth_deg, double elevation_deg);

hz_sky *hz_sky_create(hz_context *context, hz_error *error);
void hz_sky_destroy(hz_sky *sky);

/* Call before drawing anything that the sky lights. It costs nothing when nothing has changed. */
void hz_sky_update(hz_sky *sky, const hz_sun *sun, double camera_altitude_m);

hz_light hz_sky_light(const hz_sky *sky);

/* Fills the bound framebuffer with linear light, wherever its depth is still at the far plane. */
void hz_sky_draw(const hz_sky *sky, const hz_camera *camera);

#ifdef __cplusplus
}
#endif
#endif
