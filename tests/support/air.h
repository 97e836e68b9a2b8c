// One sky for a group of tests, seen as a host's shader and a host's framebuffer see it.
#ifndef HZ_TESTS_AIR_H
#define HZ_TESTS_AIR_H

#include "tests/support/frames.h"

// open_screen and close_screen, with the sky.
int open_sky(void **state);
int close_sky(void **state);
hz_sky *shared_sky(void);
void renew_sky(void);

// The sun in the west, no moon, and no gain at night.
hz_sky_settings natural_sky(double sun_elevation_deg);

hz_camera camera_at(double altitude_m, double yaw_deg, double pitch_deg, double field_of_view_deg);
void update_sky(const hz_sky_settings *settings, const hz_camera *camera);

// A hook that returns this expression of `p`, the point from the camera; NULL for none.
void shade_air(const char *visibility);

typedef struct rgb {
    float at[3];
} rgb;

// The functions of hz_sky_glsl.
rgb direct_light(double altitude_m);
rgb ambient_light(double azimuth_deg, double elevation_deg);
rgb sky_radiance(double azimuth_deg, double elevation_deg);
rgb through_haze(float grey, double azimuth_deg, double elevation_deg, double distance_m);

// What hz_sky_draw makes of a frame that is -1, and has this depth throughout.
frame draw_sky(const hz_camera *camera, float depth);

#endif
