// One pass of a sweep: a few directions, from one edge to the far side of the region.
#ifndef HZ_PASS_H
#define HZ_PASS_H

#include "bake/sweep/workspace.h"

// `finished` counts the directions of earlier passes, for progress reports.
bool hz_pass_run(const hz_sweep *sweep, const hz_pass *pass, const hz_ray *rays, int32_t finished,
                 const hz_sweep_sink *sink, hz_workspace *workspace, hz_error *error);

#endif
