// The sun and the moon from the Earth's centre. Chapters are those of Meeus, "Astronomical
// Algorithms" (1998), and time is in Julian centuries of dynamical time from J2000.0.
#ifndef HZ_ORBITS_H
#define HZ_ORBITS_H

#include <math.h>

#include "bake/core/support.h"

// Against the ecliptic and the mean equinox of the date, with the light's time of travel.
typedef struct hz_ecliptic_place {
    double longitude_deg, latitude_deg, distance_km;
} hz_ecliptic_place;

hz_ecliptic_place hz_sun_orbit(double centuries);
hz_ecliptic_place hz_moon_orbit(double centuries);

static inline double hz_sin_deg(double degrees) {
    return sin(degrees * HZ_RAD_PER_DEG);
}

static inline double hz_cos_deg(double degrees) {
    return cos(degrees * HZ_RAD_PER_DEG);
}

#endif
