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

// Where a point is in the picture, as `aim` is. False if it is behind the camera.
bool cursor_project(const hz_camera *camera, const double point_m[3], double place[2]);

#endif
