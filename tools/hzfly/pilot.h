// Free flight and walking.
#ifndef HZ_TOOLS_PILOT_H
#define HZ_TOOLS_PILOT_H

#include "tools/hzfly/surroundings.h"
#include "tools/viewer/eye.h"

#define EYE_HEIGHT_M 1.7

// Each from -1 to 1.
typedef struct steering {
    double forward, right, up;
    bool hurries;
} steering;

// Zeroed is flying, at rest.
typedef struct pilot {
    bool walks;
    double pace_steps; // each is a quarter faster
    steering eased;
    double feet_m; // of a walker
} pilot;

// Sets a walker down below the eye, or on the map's nearest edge. False if there is no ground.
bool pilot_land(pilot *self, eye *pose, const surroundings *about);

void pilot_turn(eye *pose, double right_deg, double up_deg);

void pilot_move(pilot *self, eye *pose, const surroundings *about, steering asked,
                double elapsed_s);

#endif
