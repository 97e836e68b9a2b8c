#ifndef HZ_TOOLS_PEERS_H
#define HZ_TOOLS_PEERS_H

#include "tools/common/require.h"

enum { DIRECTIONS = 16, CELL_M = 30 };

// Programs run in a scratch folder inside the build folder. It holds the ground as ground.tif and,
// in bare floats, as ground.r32.
typedef struct trial {
    hz_heightmap ground; // square
    float *planes;       // a program's answer: degrees for each direction, or one plane of sky
} trial;

typedef struct contender {
    const char *name;
    const char *program;              // skipped when this does not start
    double (*run)(const trial *test); // fills the planes, and returns the CPU seconds that count
    int32_t rounds;
    bool gives_sky;
    double planet_radius_m; // of a curvature that cannot be turned off
} contender;

extern const contender contenders[]; // ends with a zeroed one

// Crops the map to the ground's side, writes both files, and reads the heights back.
void prepare_ground(const trial *test, const char *map, float *heights_m);

static inline size_t plane_floats(const trial *test) {
    return (size_t)test->ground.grid.columns * (size_t)test->ground.grid.rows;
}

#endif
