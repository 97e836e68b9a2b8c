// Compares what the GPU gives with the brute-force reference, for tests and benchmarks.
#ifndef HZ_TOOLS_AUDIT_H
#define HZ_TOOLS_AUDIT_H

#include "tools/viewer/viewer.h"

enum { AUDIT_MOST_POINTS = 20000 };

// Seeded points on or over vertices, and whether the sun's centre is above each one's horizon.
typedef struct sun_audit {
    const hz_heightmap *ground;
    hz_sun sun;
    int32_t count;
    int32_t places[AUDIT_MOST_POINTS];
    float points_m[AUDIT_MOST_POINTS][3];
    bool is_lit[AUDIT_MOST_POINTS];
} sun_audit;

// For the ground, the sun and the count that it has. Points in the air are 2 to 500 m up, spread
// evenly over the logarithm of that.
bool audit_choose_points(sun_audit *audit, bool is_in_air, uint64_t *seed, hz_error *error);

// Each gives the wrong share in percent, or NaN with an error: of an image of the map, of a plan of
// the shadow view, and of the GLSL that hosts get.
double audit_image(const sun_audit *audit, const uint8_t *visibility, ptrdiff_t channels);
double audit_plan(const sun_audit *audit, viewer *view, hz_shadow_mode shadows, bool refines,
                  hz_error *error);
double audit_glsl(const sun_audit *audit, viewer *view, hz_error *error);

// The mean error of sky light in percent, for red, green and blue, at up to `count` seeded vertices
// whose sky visibility is under 0.9.
bool audit_sky_light(viewer *view, const hz_heightmap *ground, const hz_sun *sun, int32_t count,
                     double errors[3], hz_error *error);

#endif
