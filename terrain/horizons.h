// Decides which of a map's directions are on the GPU. Shaders see them only through
// shaders/terrain/horizon.glsl.
#ifndef HZ_HORIZONS_H
#define HZ_HORIZONS_H

#include "hz_bake.h"
#include "render/gl/program.h"

// The two beside the sun, and the last one that it left, for a sun that wavers.
enum { HZ_HORIZON_LAYERS = 3 };

typedef struct hz_horizons {
    const hz_context *context;
    const hz_map *map;
    GLuint texture;
    uint8_t *codes;                        // one direction on its way
    int32_t directions[HZ_HORIZON_LAYERS]; // in each layer, or -1
    int32_t sun_layers[2];
    double second_share;
} hz_horizons;

bool hz_horizons_init(hz_horizons *horizons, hz_context *context, const hz_map *map,
                      hz_error *error);
void hz_horizons_release(hz_horizons *horizons);

// Brings in the directions on each side of the azimuth.
bool hz_horizons_face(hz_horizons *horizons, double azimuth_deg, hz_error *error);

void hz_horizons_set_inputs(const hz_horizons *horizons, hz_context *context);

#endif
