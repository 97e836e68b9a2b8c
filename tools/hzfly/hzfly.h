#ifndef HZ_TOOLS_HZFLY_H
#define HZ_TOOLS_HZFLY_H

#include "tools/viewer/style_file.h"
#include "tools/viewer/viewer.h"

// What the command line asks for.
typedef struct flight {
    scene scene;
    bool has_eye;
    int32_t window[2];
    const char *shot, *style;
    style_file style_file;
} flight;

// Opens the viewer, and places the eye if the command line did not.
bool flight_begin(flight *plan, viewer *view, hz_context *gl, const hz_map *map, hz_error *error);

// For --bench.
bool print_pass_times(const flight *plan, viewer *view, hz_error *error);

// Runs until the window closes.
bool fly_in_window(flight *plan, const hz_map *map, hz_error *error);

#endif
