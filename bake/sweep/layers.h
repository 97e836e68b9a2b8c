// Bakes to whole layers that the library holds, in memory or in scratch files as the options' limit
// allows. For exports and checks.
#ifndef HZ_LAYERS_H
#define HZ_LAYERS_H

#include "bake/core/plane.h"
#include "bake/sweep/plan.h"

enum { HZ_SKY_DIRECTION = -1 };

typedef struct hz_baked_layer {
    int32_t direction;
    const hz_plane *values; // over the region
} hz_baked_layer;

typedef struct hz_layer_sink {
    // On the caller's thread, with up to HZ_OPEN_DIRECTIONS layers that last until it returns.
    // `hooks` has the threads that there is memory for.
    bool (*take)(void *user, const hz_baked_layer *layers, int32_t count, const hz_hooks *hooks,
                 hz_error *error);
    void *user;
    hz_overhead overhead; // of `take`
} hz_layer_sink;

// Each adds what the call after it takes to a demand.
void hz_demand_layers(hz_demand *demand, bool has_horizons);

// As hz_bake_floats. The sky comes last, and alone.
bool hz_bake_layers(const hz_heightmap *heightmap, const hz_bake_options *options,
                    bool has_horizons, const hz_layer_sink *sink, hz_error *error);

void hz_demand_mask(hz_demand *demand);

// As hz_sun_mask, in one layer of bytes.
bool hz_bake_mask(const hz_heightmap *heightmap, const hz_bake_options *options, const hz_sun *sun,
                  const hz_layer_sink *sink, hz_error *error);

#endif
