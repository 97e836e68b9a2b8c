#include "tests/support/display.h"

#include <signal.h>
#include <unistd.h>

const char *line_from(const process *child, int32_t count) {
    char *text = keep(4096, 1);
    for (int32_t waits = 0; waits < 6000; waits++) {
        const char *line = pread(child->out, text, 4095, 0) > 0 ? text : NULL;
        for (int32_t i = 1; line && i < count; i++)
            line = strchr(line, '\n') ? strchr(line, '\n') + 1 : NULL;
        if (line && strchr(line, '\n'))
            return line;
        (void)usleep(10000);
    }
    check(false, "line %d never came", count);
}

static process x_server;

int start_x_server(void **state) {
    (void)state;
    char size[32];
    (void)snprintf(size, sizeof size, "%dx%dx24", DISPLAY_COLUMNS, DISPLAY_ROWS);
    x_server =
        process_start((const char *[]){"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset",
                                       "-screen", "0", size, "-fbdir", ".", NULL});
    char display[16];
    (void)snprintf(display, sizeof display, ":%ld", strtol(line_from(&x_server, 1), NULL, 10));
    // Mesa's GLX driver leaks, and is unloaded before a suppression could name it.
    return setenv("DISPLAY", display, 1) || setenv("ASAN_OPTIONS", "detect_leaks=0", 1);
}

int stop_x_server(void **state) {
    (void)state;
    return kill(x_server.id, SIGTERM) || process_wait(x_server).status;
}

const display_pixel *read_display(void) {
    // The server keeps its pixels at the end of this file.
    const size_t count = (size_t)DISPLAY_COLUMNS * DISPLAY_ROWS;
    display_pixel *pixels = keep(count, sizeof *pixels);
    FILE *file = fopen("Xvfb_screen0", "rb");
    check(file, "the X server has no framebuffer file");
    const off_t end = lseek(fileno(file), 0, SEEK_END);
    const size_t size = count * sizeof *pixels;
    display_pixel last = {0};
    for (int32_t waits = 0; !(last.red | last.green | last.blue); waits++) {
        check(waits < 6000, "nothing was drawn");
        (void)usleep(10000);
        assert_int_equal(pread(fileno(file), &last, sizeof last, end - (off_t)sizeof last),
                         sizeof last);
    }
    assert_int_equal(pread(fileno(file), pixels, size, end - (off_t)size), size);
    (void)fclose(file);
    return pixels;
}
