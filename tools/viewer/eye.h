// Where the viewer stands, and the camera that follows from that.
#ifndef HZ_TOOLS_EYE_H
#define HZ_TOOLS_EYE_H

#include "hz_terrain.h"

typedef struct eye {
    bool is_top; // a plan of the whole map, in place of the rest
    double position_m[3];
    double yaw_deg;   // an azimuth
    double pitch_deg; // up from level
} eye;

// A view over the map's liveliest part, across the light.
eye eye_over(const hz_land *land, const hz_sun *sun);

// How far the eye is from the ground, roughly; never zero.
double eye_clearance_m(const eye *viewer, const hz_land *land);

// Where detail matters most: a little ahead, and further ahead from high up.
void eye_focus(const eye *viewer, const hz_land *land, double focus_m[3]);

hz_camera eye_camera(const eye *viewer, const hz_land *land, int32_t width, int32_t height);

// Brings the near plane of such a camera in, if it would cut a level surface.
void eye_keep_level_in_view(hz_camera *camera, double level_m);

#endif
