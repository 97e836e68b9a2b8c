// What a camera moves among.
#ifndef HZ_TOOLS_SURROUNDINGS_H
#define HZ_TOOLS_SURROUNDINGS_H

#include <math.h>

#include "tools/hzfly/obstacles.h"

typedef struct surroundings {
    const hz_land *land;
    const obstacles *props;
    double water_m; // -INFINITY for none
} surroundings;

// The ground or the water, whichever is higher; -INFINITY with neither.
static inline double surface_m(const surroundings *about, double x_m, double z_m) {
    return fmax(hz_land_height_m(about->land, x_m, z_m), about->water_m);
}

#endif
