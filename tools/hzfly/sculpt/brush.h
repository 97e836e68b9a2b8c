// What each brush does to heights.
#ifndef HZ_TOOLS_BRUSH_H
#define HZ_TOOLS_BRUSH_H

#include "hz_bake.h"

typedef enum brush_kind { BRUSH_NONE, BRUSH_RAISE, BRUSH_LOWER, BRUSH_CRATER } brush_kind;

// One touch of a brush.
typedef struct dab {
    brush_kind kind;
    double x_m, z_m, radius_m;
    double seconds; // for which it presses; a crater is made at once
} dab;

// The vertices that it may change, which may be none.
hz_rect dab_rect(const dab *touch, const hz_grid *grid);

// Changes the heights of that rectangle. Voids stay.
void dab_apply(const dab *touch, const hz_grid *grid, float *heights_m);

#endif
