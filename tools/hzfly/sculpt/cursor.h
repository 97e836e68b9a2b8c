// The brush in hand, and the ground that the pointer is over.
#ifndef HZ_TOOLS_CURSOR_H
#define HZ_TOOLS_CURSOR_H

#include "tools/hzfly/sculpt/brush.h"
#include "tools/viewer/eye.h"

// Zeroed is no brush.
typedef struct cursor {
    brush_kind kind;
    double size_steps; // each is a sixth wider
    bool is_aimed, is_pressed;
    double aim[2]; // right and up, from -1 to 1 across the picture
    bool is_on_ground;
    double at_m[3], radius_m;
} cursor;

// Finds the ground. A brush keeps its size on screen, but for during a stroke.
void cursor_place(cursor *tip, const hz_land *land, const hz_camera *camera, bool is_in_stroke);

typedef struct ring_point {
    bool is_in_front; // it is on the map, and before the camera
    bool is_hidden;
    double place[2]; // as `aim`
} ring_point;

// The ground at so many radii from the brush's centre, and so many radians round.
ring_point cursor_ring_point(const cursor *tip, const hz_land *land, const hz_camera *camera,
                             double radii, double turn);

#endif
