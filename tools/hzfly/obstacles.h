// The room that props take up, for a camera or a walker to keep out of. Nothing here needs GL.
#ifndef HZ_TOOLS_OBSTACLES_H
#define HZ_TOOLS_OBSTACLES_H

#include "tools/viewer/scenery.h"

enum { OBSTACLE_BUCKETS = 1 << 14 };

// Zeroed is none.
typedef struct obstacles {
    struct solid *solids;   // one for each group
    struct obstacle *items; // by bucket
    int32_t *bucket_starts; // and one more for the end
    double cell_m;
} obstacles;

// Borrows where the props stand, and so follows them up and down. Close it either way.
bool obstacles_open(obstacles *all, const scenery *things, hz_error *error);
void obstacles_close(obstacles *all);

// An upright box, as wide as it is deep.
typedef struct body {
    double x_m, z_m, radius_m; // of 2 m at most
    double lowest_m, highest_m;
} body;

// The top of the highest piece of a prop that is in the body, or -INFINITY.
double obstacles_top_m(const obstacles *all, const body *moving);

#endif
