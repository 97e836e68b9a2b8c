// Mountains as rivers leave them.
#ifndef HZ_TOOLS_EROSION_H
#define HZ_TOOLS_EROSION_H

#include "hz_base.h"

typedef struct bedrock {
    float steepness; // uplift over erodibility: about the slope of a hillside
    float outlet_m;  // the height at which rivers end here; NaN where they run on
} bedrock;

typedef struct landscape {
    uint64_t seed;
    float extent_m, lowland_m;
    // From the north-west corner, which must be an outlet.
    bedrock (*rock_at)(const struct landscape *plan, float x_m, float z_m, bool is_on_border);
} landscape;

// A square of heights, for free. The side is 2 to 16385.
float *erode_landscape(const landscape *plan, int32_t side, hz_error *error);

#endif
