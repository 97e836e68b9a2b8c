// A GL context with no window and no display. EGL is loaded when one is asked for, so a program
// that may use this builds and starts where there is no GL.
#ifndef HZ_TOOLS_EGL_H
#define HZ_TOOLS_EGL_H

#include "hz_context.h"

// Zeroed is none.
typedef struct egl_context {
    hz_gl_loader loader;
    void *display, *context;
} egl_context;

// A core context of at least that version, on the first device that gives one. It is not current.
bool egl_open(egl_context *opened, int32_t major, int32_t minor, hz_error *error);
void egl_close(egl_context *opened);

// Makes it current on this thread.
bool egl_use(const egl_context *opened, hz_error *error);

// Leaves the thread with none.
void egl_put_down(const egl_context *opened);

#endif
