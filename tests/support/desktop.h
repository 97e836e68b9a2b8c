// What a desktop does to a window, on the X server of display.h.
#ifndef HZ_TESTS_DESKTOP_H
#define HZ_TESTS_DESKTOP_H

#include <stdbool.h>

// Waits for a window whose title matches, gives it the keyboard, and returns its number as text.
const char *await_window(const char *pattern);

// For programs that start later.
void set_dots_per_inch(int dots);

// As a file manager does. The path is absolute, and escaped as in a URI.
void drop_file(const char *window, const char *path);

void set_minimised(const char *window, bool is_minimised);

// As its close button does.
void ask_to_close(const char *window);

#endif
