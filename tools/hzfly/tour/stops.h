// The places that a guided tour visits.
#ifndef HZ_TOOLS_STOPS_H
#define HZ_TOOLS_STOPS_H

#include <math.h>

#include "tools/common/moment.h"
#include "tools/viewer/eye.h"

enum { MOST_STOPS = 32 };

typedef struct tour_stop {
    eye eye;
    // With neither a time nor a sun, the light stays that of the stop before.
    moment when;
    hz_sun sun;          // its azimuth is NaN for none
    const char *caption; // borrowed UTF-8, or NULL
    float travel_s;      // from the stop before; zero to go by the distance
    float stay_s;
} tour_stop;

// With no stops, the tour is made from the map's relief.
typedef struct tour_plan {
    tour_stop stops[MOST_STOPS];
    int32_t count;
} tour_plan;

static inline tour_stop tour_stop_defaults(void) {
    return (tour_stop){.sun = {NAN, NAN, HZ_SUN_RADIUS_DEG}, .stay_s = 6};
}

#endif
