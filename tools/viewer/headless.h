// A GL context with no window and no display, through EGL.
#ifndef HZ_TOOLS_HEADLESS_H
#define HZ_TOOLS_HEADLESS_H

#include "hz_render.h"
#include "tools/gpu/egl.h"

typedef struct headless {
    egl_context egl;
    hz_context *gl;
} headless;

// Makes a 3.3 core context current on the first device that gives one. Close it either way.
bool headless_open(headless *screen, hz_error *error);
void headless_close(headless *screen);

#endif
