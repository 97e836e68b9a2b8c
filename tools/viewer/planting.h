// Where the props of one group stand. Nothing here needs GL.
#ifndef HZ_TOOLS_PLANTING_H
#define HZ_TOOLS_PLANTING_H

#include "tools/common/models/models.h"

enum { MOST_SPOTS = 48, MOST_PLANTED = 1000000 };

typedef struct spots {
    double at_m[MOST_SPOTS][2]; // x and z
    int32_t count;
} spots;

// It has one of `at`, `path` and `count`.
typedef struct planting {
    int32_t model; // a model_kind
    int32_t seed;
    spots at, path;
    int32_t count;    // to scatter, as far as the rules leave room
    double area_m[3]; // x, z and a radius; zero for the whole map
    float height_m[2], slope_deg[2];
    float spacing_m; // along a path, or the least in a scatter; zero for the model's own
    float scale[2];
    float yaw_deg; // NaN for any
    float level_m; // NaN to stand on the ground, or a pier on the water
} planting;

planting planting_defaults(void);

// For free. Fails if a spot is off the map, or nothing fits.
hz_prop *planting_place(const planting *rules, const hz_land *land, float water_level_m,
                        int32_t *count, hz_error *error);

#endif
