// The window, as its loop and its input both see it.
#ifndef HZ_TOOLS_WINDOW_H
#define HZ_TOOLS_WINDOW_H

#include "tools/hzfly/hud/hud.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

typedef enum drag { DRAG_NONE, DRAG_LOOK, DRAG_SUN } drag;

typedef struct window {
    GLFWwindow *handle;
    session now;
    hud over;
    int windowed[4];  // its place and size, while it fills the screen
    double cursor[2]; // in the desktop's units
    drag dragging;
    bool holds_shortcut;
    double wheel_turned; // short of a whole step
} window;

void window_toggle_full_screen(window *self);

void keyboard_listen(window *self);
void mouse_listen(window *self);

// Takes up the keys that are held.
void keyboard_steer(window *self, double elapsed_s);

#endif
