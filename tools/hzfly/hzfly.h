#ifndef HZ_TOOLS_HZFLY_H
#define HZ_TOOLS_HZFLY_H

#include "tools/hzfly/tour/stops.h"
#include "tools/viewer/style_file.h"
#include "tools/viewer/viewer.h"

// What the command line and the scene file ask for.
typedef struct flight {
    scene scene;
    bool has_eye;
    int32_t window[2];
    const char *shot, *style;
    style_file style_file;
    float time_rate;      // seconds on the scene's clock for each real one
    hz_material material; // its hook is named by a path, and has no text yet
    scenery_plan things;
    tour_plan tour;
} flight;

// Opens the viewer, and places the eye if nothing else did.
bool flight_begin(flight *plan, viewer *view, hz_context *gl, const hz_map *map, hz_error *error);

// For --bench.
bool print_pass_times(const flight *plan, viewer *view, hz_error *error);

// Runs until the window closes.
bool fly_in_window(flight *plan, const hz_map *map, hz_error *error);

#endif
