// The brute-force reference for many vertices of a map that need not be in memory.
#ifndef HZ_REFERENCE_H
#define HZ_REFERENCE_H

#include "hz_bake.h"

enum { HZ_REFERENCE_BAND_ROWS = 128 }; // that are held at once, and one more

typedef struct hz_probe {
    int32_t column, row;
    double *horizons_deg; // one for each direction
    double sky;
} hz_probe;

// Fills in each probe's horizons and sky, as hz_reference_horizon_deg and hz_reference_sky would.
bool hz_reference_probe(const hz_heightmap *heightmap, int32_t directions, hz_probe *probes,
                        int32_t count, const hz_hooks *hooks, hz_error *error);

#endif
