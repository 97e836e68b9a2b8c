// Compares a bake with the brute-force reference, on a seeded sample of vertices.
#ifndef HZ_TOOLS_ACCURACY_H
#define HZ_TOOLS_ACCURACY_H

#include "tools/common/source.h"

typedef struct accuracy {
    int32_t vertices;
    double floor_deg; // both angles were raised to this: -20, or 0 for a stored map
    double mean_deg, p99_deg, worst_deg;
    double worst_on_grid_deg; // in the directions that run through the vertices
    double sky_mean, sky_worst;
} accuracy;

// The source needs its heightmap. A small map is compared whole.
bool accuracy_measure(const source *input, int32_t most_vertices, accuracy *result,
                      hz_error *error);

// What that takes.
void accuracy_add_demand(hz_demand *demand, int32_t most_vertices);

#endif
