// A headless context at the oldest GL version that we support.
#ifndef HZ_TESTS_SCREEN_H
#define HZ_TESTS_SCREEN_H

#include "tests/support/files.h"
#include "tools/viewer/viewer.h"

// A cmocka group's set-up and tear-down, with a scratch folder.
int open_screen(void **state);
int close_screen(void **state);

hz_context *screen_context(void);

// The red channel of a frame of the map.
picture shoot(const hz_map *map, const scene *shown, int32_t width, int32_t height);

// The same, from the top with a pixel for each vertex, and the baked directions alone.
picture shoot_plan(const hz_map *map, hz_view view, double azimuth_deg, double elevation_deg);

#endif
