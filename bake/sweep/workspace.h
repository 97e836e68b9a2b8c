// Memory that lasts from pass to pass: fresh pages for each would cost a seventh of a small bake.
#ifndef HZ_WORKSPACE_H
#define HZ_WORKSPACE_H

#include "bake/sweep/hulls.h"
#include "bake/sweep/strip.h"

// For each worker: a desk for hulls, and room to turn a piece.
enum { HZ_WORKER_FLOATS = HZ_DESK_FLOATS + HZ_TURNING_FLOATS };

typedef struct hz_workspace {
    float *memory;
    float *turning; // this and the next are aligned to a vector
    float *free;    // for a pass, as hz_extent counts it
    hz_hull_store hulls;
    hz_ground_window ground;
} hz_workspace;

// Close it whatever the result.
bool hz_workspace_open(hz_workspace *workspace, const hz_sweep *sweep, hz_error *error);
void hz_workspace_close(hz_workspace *workspace);

#endif
