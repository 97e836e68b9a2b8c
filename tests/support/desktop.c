#include "tests/support/desktop.h"

#include <X11/Xatom.h>
#include <X11/Xutil.h>
#include <unistd.h>

#include "tests/support/display.h"

const char *await_window(const char *pattern) {
    for (int32_t waits = 0; waits < 1200; waits++) {
        const process_result found = process_run(
            (const char *[]){"xdotool", "search", "--onlyvisible", "--name", pattern, NULL});
        if (found.status == 0) {
            char *window = memcpy(keep(32, 1), found.out, strcspn(found.out, "\n"));
            XDOTOOL("windowfocus", "--sync", window);
            return window;
        }
        (void)usleep(50000);
    }
    check(false, "no window is called %s", pattern);
}

static Display *connect_to_server(void) {
    Display *display = XOpenDisplay(NULL);
    check(display, "the X server does not answer");
    return display;
}

static Atom atom(Display *display, const char *name) {
    return XInternAtom(display, name, False);
}

static void set_text(Display *display, Window window, Atom property, Atom type, const char *text) {
    XChangeProperty(display, window, property, type, 8, PropModeReplace,
                    (const unsigned char *)text, (int)strlen(text));
}

static void tell(Display *display, const char *window, const char *type, const long words[5]) {
    XEvent event = {.xclient = {ClientMessage, .window = strtoul(window, NULL, 10),
                                .message_type = atom(display, type), .format = 32}};
    memcpy(event.xclient.data.l, words, sizeof event.xclient.data.l);
    XSendEvent(display, event.xclient.window, False, NoEventMask, &event);
}

void set_dots_per_inch(int dots) {
    Display *display = connect_to_server();
    char resource[32];
    (void)snprintf(resource, sizeof resource, "Xft.dpi: %d\n", dots);
    set_text(display, DefaultRootWindow(display), XA_RESOURCE_MANAGER, XA_STRING, resource);
    XCloseDisplay(display);
}

static XEvent await_event(Display *display, int type) {
    XEvent event;
    for (int32_t waits = 0; !XCheckTypedEvent(display, type, &event); waits++) {
        check(waits < 6000, "the window did not take the file");
        (void)usleep(10000);
    }
    return event;
}

// Version 5 of freedesktop.org's XDND.
void drop_file(const char *window, const char *path) {
    Display *display = connect_to_server();
    const Window source =
        XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    const Atom kind = atom(display, "text/uri-list");
    XSetSelectionOwner(display, atom(display, "XdndSelection"), source, CurrentTime);
    tell(display, window, "XdndEnter", (long[5]){(long)source, 5 << 24, (long)kind});
    tell(display, window, "XdndDrop", (long[5]){(long)source});
    const XSelectionRequestEvent asked = await_event(display, SelectionRequest).xselectionrequest;
    char uri[4200];
    (void)snprintf(uri, sizeof uri, "file://%s\r\n", path);
    set_text(display, asked.requestor, asked.property, kind, uri);
    XEvent reply = {.xselection = {SelectionNotify, .requestor = asked.requestor,
                                   .selection = asked.selection, .target = kind,
                                   .property = asked.property}};
    XSendEvent(display, asked.requestor, False, NoEventMask, &reply);
    (void)await_event(display, ClientMessage); // that the drop has finished
    XCloseDisplay(display);
}

void set_minimised(const char *window, bool is_minimised) {
    Display *display = connect_to_server();
    const Atom name = atom(display, "WM_STATE");
    const long state[2] = {is_minimised ? IconicState : NormalState, None};
    XChangeProperty(display, strtoul(window, NULL, 10), name, name, 32, PropModeReplace,
                    (const unsigned char *)state, 2);
    XCloseDisplay(display);
}

void ask_to_close(const char *window) {
    Display *display = connect_to_server();
    tell(display, window, "WM_PROTOCOLS", (long[5]){(long)atom(display, "WM_DELETE_WINDOW")});
    XCloseDisplay(display);
}
