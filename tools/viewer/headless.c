#include "tools/viewer/headless.h"

bool headless_open(headless *screen, hz_error *error) {
    *screen = (headless){0};
    if (egl_open(&screen->egl, 3, 3, error) && egl_use(&screen->egl, error))
        screen->gl = hz_context_create(screen->egl.loader, NULL, error);
    return screen->gl != NULL;
}

void headless_close(headless *screen) {
    hz_context_destroy(screen->gl);
    egl_close(&screen->egl);
    *screen = (headless){0};
}
