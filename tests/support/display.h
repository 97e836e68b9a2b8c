// An X server with no screen, for programs that open a window.
#ifndef HZ_TESTS_DISPLAY_H
#define HZ_TESTS_DISPLAY_H

#include "tests/support/files.h"

enum { DISPLAY_COLUMNS = 960, DISPLAY_ROWS = 540 };

// A cmocka test's set-up and tear-down, inside a scratch folder.
int start_x_server(void **state);
int stop_x_server(void **state);

#define XDOTOOL(...)                                                                               \
    expect_status(process_run((const char *[]){"timeout", "60", "xdotool", __VA_ARGS__, NULL}), 0)

// Waits for our window to open, and gives it the keyboard.
#define FOCUS_WINDOW()                                                                             \
    XDOTOOL("search", "--sync", "--onlyvisible", "--name", "Horizon", "windowfocus", "--sync")

// Waits for a process to have written some lines, and returns the last.
const char *line_from(const process *child, int32_t count);

typedef struct display_pixel {
    uint8_t blue, green, red, unused;
} display_pixel;

// Waits for a window to have drawn down to the display's last pixel, and returns every row.
const display_pixel *read_display(void);

#endif
