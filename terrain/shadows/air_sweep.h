// Shadow heights: for each column of air, the altitude below which the ground shades it, and how
// far off the ridge is that does so. One pass away from the light, in time proportional to the
// texels.
#ifndef HZ_AIR_SWEEP_H
#define HZ_AIR_SWEEP_H

#include "terrain/land/land.h"
#include "terrain/support/sheet.h"

// A distance is stored as this many times its base-2 logarithm, counted in the sweep's steps.
#define HZ_DISTANCE_CODES 16

typedef struct hz_air_maps {
    const hz_land *land;
    int32_t stride;       // vertices to a texel
    float low_m, range_m; // of the altitudes that 16 bits span
    hz_sheet altitudes;   // with a channel for each of two sweeps
    hz_sheet distances;   // at half that size
} hz_air_maps;

// The length of a step toward this azimuth.
double hz_air_step_m(const hz_air_maps *maps, double azimuth_deg);

// No GL.
bool hz_air_sweep(const hz_air_maps *maps, int32_t channel, const hz_sun *light,
                  const hz_hooks *hooks, hz_error *error);

#endif
