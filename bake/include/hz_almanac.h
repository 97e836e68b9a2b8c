/* Where the sun, the moon and the stars are, from a time and a place on Earth. In libhzbake; the
 * structs are plain, so a host that only fills them in links nothing.
 *
 *     hz_place golden = {.latitude_deg = 39.742476, .longitude_deg = -105.1786};
 *     hz_heavens heavens;
 *     if (hz_almanac(&heavens, (double)time(NULL), &golden, &error))
 *         hz_sun_mask(heightmap, &options, &heavens.sun, mask, &error);
 *
 * The formulas are those of Meeus, "Astronomical Algorithms" (1998). docs/sky.md has their
 * accuracy.
 */
#ifndef HZ_ALMANAC_H
#define HZ_ALMANAC_H

#include "hz_base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { HZ_FIRST_YEAR = 1600, HZ_LAST_YEAR = 2400 };

/* At a pole, directions are those of a place just short of it, on the given meridian. */
typedef struct hz_place {
    double latitude_deg, longitude_deg; /* north and east are positive */
    double altitude_m;                  /* thinner air refracts less */
    double true_north_deg;              /* the azimuth of true north on the grid */
} hz_place;

/* Azimuths are on the grid. Elevations are as seen from the place: with parallax, and raised by the
 * refraction of standard air, since that is where the light comes from. */
typedef struct hz_heavens {
    hz_sun sun, moon;
    /* The north celestial pole, and the right ascension that stands above it on the meridian. */
    double pole_azimuth_deg, pole_elevation_deg, sidereal_deg;
    /* These follow from the above, and are for display. A sky does not read them. */
    double moon_phase;           /* 0 is new, 0.25 first quarter, 0.5 full, 0.75 last quarter */
    double moon_lit_share;       /* of the disc */
    double moon_bright_limb_deg; /* where its middle is on the disc, anticlockwise from the top */
} hz_heavens;

/* `unix_s` counts seconds from 1970-01-01T00:00Z, as time() does. False for a year or a place that
 * is out of range. */
bool hz_almanac(hz_heavens *heavens, double unix_s, const hz_place *place, hz_error *error);

#ifdef __cplusplus
}
#endif
#endif
