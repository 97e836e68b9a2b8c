// The time of day: by a scene's clock or, where it has none, along a spring sun's path at 45 north.
#ifndef HZ_TOOLS_DAYLIGHT_H
#define HZ_TOOLS_DAYLIGHT_H

#include "tools/viewer/viewer.h"

// From 0 to 24. For a sun off the path, that of the nearest point on it.
double day_hour(const scene *shown);

// A clock keeps its date.
void day_set_hour(scene *shown, double hour);

void day_advance(scene *shown, double seconds);

// By a clock, the sun can only go on or back: a degree is four minutes.
void day_move_sun(scene *shown, double clockwise_deg, double up_deg);

hz_sun day_sun_at(double hour);

#endif
