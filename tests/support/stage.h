// A host that draws a terrain into float targets, through the public calls alone.
#ifndef HZ_TESTS_STAGE_H
#define HZ_TESTS_STAGE_H

#include "hz_terrain.h"
#include "tests/support/frames.h"

typedef struct stage {
    hz_map *map;
    hz_land *land;
    hz_terrain *terrain;
    hz_light light;
    hz_terrain_settings settings;
} stage;

// `options` may be NULL. The light is the host's own, 30 degrees up in the west.
stage open_stage(const hz_heightmap *heights, int32_t directions, const hz_land_options *options);
void close_stage(stage *set);

void settle(stage *set);

typedef struct canvas {
    hz_target colour;
    GLuint depth;
} canvas;

// Bound, and cleared to magenta with no alpha and to the camera's far plane.
canvas open_canvas(const hz_camera *camera);
frame close_canvas(canvas *page);

// Settles, and draws on a fresh canvas.
frame take(stage *set, const hz_camera *camera);

// The same through a fragment hook that writes a vec4 of `hz_fragment f`; NULL keeps the last hook.
frame take_fragments(stage *set, const hz_camera *camera, const char *expression);

// Straight down on a square about a point, north up.
hz_camera camera_above(double x_m, double z_m, double side_m, int32_t pixels);

// The ray through a pixel's centre.
hz_land_ray ray_of_pixel(const hz_camera *camera, double x, double y);

double largest_difference(frame a, frame b);
double mean_difference(frame a, frame b);

#define EACH_PIXEL(image)                                                                          \
    for (int32_t y = 0; y < (image).height; y++)                                                   \
        for (int32_t x = 0; x < (image).width; x++)

#endif
