// A smooth path through a tour's stops, clear of the ground, the water and the props.
#ifndef HZ_TOOLS_ROUTE_H
#define HZ_TOOLS_ROUTE_H

#include "tools/hzfly/surroundings.h"
#include "tools/hzfly/tour/stops.h"
#include "tools/viewer/viewer.h"

typedef struct waypoint {
    tour_stop stop; // with its light and its travel time filled in
    double arrival_s, departure_s;
    double drift_m_s[3];
    double arch_m; // of the leg that leads here
} waypoint;

// Zeroed is none.
typedef struct route {
    waypoint points[MOST_STOPS];
    int32_t count;
    double length_s;
    double *lifts_m; // over the plain path, at even times
    int32_t lift_count;
} route;

// `start` has the light for stops that give none.
bool route_open(route *way, const tour_plan *plan, const scene *start, const surroundings *about,
                hz_error *error);
void route_close(route *way);

// Sets the eye and the light.
void route_follow(const route *way, double time_s, scene *shown);

// The caption that is due, or NULL, and how far it has faded in.
const char *route_caption(const route *way, double time_s, double *opacity);

// Lowers the exposure to black at either end of the route.
void route_fade(const route *way, double time_s, scene *shown);

#endif
