// hzfly's real window, driven as a person would. The raw views keep its frames cheap.
#include <signal.h>
#include <unistd.h>

#include "hz_land.h"
#include "tests/support/desktop.h"
#include "tests/support/display.h"

static process child;
static const char *window;
static int32_t lines_read;

static int set_up(void **state) {
    if (enter_scratch_folder(state) || start_x_server(state))
        return -1;
    const ground land = hills(40, 40, 1);
    write_ground_png("hills.png", &land);
    return 0;
}

static int tear_down(void **state) {
    return stop_x_server(state) || leave_scratch_folder(state);
}

static void await_exit(int status) {
    const process_result result = process_wait(child);
    child.id = 0;
    expect_status(result, status);
}

// A test that fails leaves its window open.
static int end_child(void **state) {
    (void)state;
    if (child.id && kill(child.id, SIGKILL) == 0)
        await_exit(128 + SIGKILL);
    return 0;
}

#define START(...)                                                                                 \
    start((const char *[]){build_path("hzfly"), "hills.png", GROUND_SCALE, "--directions", "4",    \
                           "--view", "sky", __VA_ARGS__, NULL})

static void start(const char *const *arguments) {
    child = process_start(arguments);
    lines_read = 0;
    window = await_window("^hills.png - Horizon");
}

static const char *view(void) {
    XDOTOOL("key", "p");
    return line_from(&child, ++lines_read);
}

// The sun's two, then the camera's five.
static double number_in(const char *line, int32_t place) {
    for (int32_t i = 0; i <= place; i++)
        line += strcspn(line, " ,") + (i == 2 ? strlen(" --camera ") : 1);
    return strtod(line, NULL);
}

static void await_words(const char *words) {
    char text[4096] = "";
    for (int32_t waits = 0; pread(child.err, text, sizeof text - 1, 0) < 0 || !strstr(text, words);
         waits++) {
        check(waits < 6000, "\"%s\" lacks \"%s\"", text, words);
        (void)usleep(10000);
    }
}

static picture take_still(const char *name) {
    XDOTOOL("key", "F12");
    await_words(name);
    return read_png(name);
}

static const char *absolute(const char *name) {
    char *path = keep(4200, 1);
    check(getcwd(path, 4096), "no working folder");
    (void)snprintf(path + strlen(path), 100, "/%s", name);
    return path;
}

TEST(it_flies_by_mouse_keys_and_panel_at_any_size) {
    START("--window", "320x240", "--sun", "100,20", "--camera", "200,900,200,0,0");
    XDOTOOL("mousemove", "100", "200");
    assert_contains(view(), "--sun 100.00,20.00 --camera 200.00,900.00,200.00,0.00,0.00");
    XDOTOOL("mousedown", "3", "mousemove", "200", "150", "mouseup", "3");
    assert_contains(view(), "--sun 112.00,23.00");
    XDOTOOL("key", "w", "mousedown", "1", "mousemove", "100", "150", "mouseup", "1");
    assert_contains(view(), ",-12.00,0.00");

    write_text("hills-001.png", "mine");
    const picture still = take_still("hills-002.png");
    assert_true(still.columns == 320 && still.rows == 240);
    assert_string_equal((const char *)read_file("hills-001.png").data, "mine");
    EACH_VERTEX (still) // nothing but sky is in view, and no panel
        assert_int_equal(PIXEL(still, column, row), 255);
    assert_true(number_in(view(), 4) < 200);

    XDOTOOL("key", "F11");
    assert_int_equal(take_still("hills-003.png").columns, DISPLAY_COLUMNS);
    const display_pixel *screen = read_display();
    assert_true(screen[200 * DISPLAY_COLUMNS + 14].green < 100 &&
                screen[200 * DISPLAY_COLUMNS + 300].green == 255);
    // The middle of the slider for the time of day, and then one step back by key.
    XDOTOOL("mousemove", "191", "145", "click", "1");
    assert_near(number_in(view(), 1), 55, 0.01);
    XDOTOOL("key", "shift+n", "key", "Escape");
    assert_near(number_in(view(), 0), 173.6, 0.5);
    XDOTOOL("windowsize", "--sync", window, "101", "57");
    (void)view();
    assert_int_equal(take_still("hills-004.png").columns, 101);

    set_minimised(window, true);
    XDOTOOL("key", "F12");
    (void)view();
    (void)view();
    assert_int_not_equal(access("hills-005.png", F_OK), 0);
    set_minimised(window, false);
    await_words("hills-005.png");
    XDOTOOL("key", "F10", "sleep", "0.1");
    (void)take_still("hills-006.png");
    XDOTOOL("key", "F10");
    await_words("frames into hills-001");
    assert_int_equal(read_png("hills-001/00001.png").columns, 102);
    XDOTOOL("key", "Escape");
    await_exit(0);
}

TEST(a_key_ends_the_tour_and_dropped_files_open_or_say_why_not) {
    set_dots_per_inch(192);
    START("--window", "64x36");
    set_dots_per_inch(96);
    assert_int_equal(take_still("hills-007.png").columns, 128);
    XDOTOOL("key", "Escape");
    const char *stopped = view();
    assert_true(number_in(stopped, 0) < 110 && number_in(stopped, 1) < 10);
    (void)take_still("hills-008.png");
    assert_string_equal(view(), stopped);

    write_text("broken.hzm", "not a map");
    drop_file(window, absolute("broken.hzm"));
    await_words("broken.hzm");
    assert_string_equal(view(), stopped);

    // The first map's scale says nothing of this one's.
    const ground land = level_ground(5, 5, 1);
    write_ground_png("flat land.png", &land);
    drop_file(window, absolute("flat%20land.png"));
    await_words("does not say");
    XDOTOOL("key", "2", "5", "Tab", "7", "0", "0", "Return", "9", "0", "0", "Return");
    (void)await_window("^flat land.png");
    const char *dawn = view();
    assert_true(number_in(dawn, 2) > 0 && number_in(dawn, 2) < 100);
    assert_near(number_in(dawn, 3), 710, 10);
    ask_to_close(window);
    await_exit(0);
}

static float saved_height_m(const char *path, double x_m, double z_m) {
    hz_error error;
    hz_land *land = hz_land_open(path, NULL, &error);
    assert_ok(land, error);
    const float height_m = hz_land_height_m(land, x_m, z_m);
    hz_land_destroy(land);
    return height_m;
}

TEST(brushes_change_the_ground_under_the_pointer_and_no_work_is_lost) {
    const ground land = hills(40, 40, 1);
    const bytes input = read_file("hills.png");
    START("--window", "200x200", "--camera", "top");
    // A vertex has five pixels, so this is column 30 and row 10.
    XDOTOOL("key", "Tab", "key", "shift+c", "mousemove", "152", "52", "click", "1");
    (void)await_window("unsaved");
    XDOTOOL("key", "ctrl+z");
    (void)await_window("^hills.png - Horizon");
    XDOTOOL("key", "ctrl+y", "key", "ctrl+s");
    await_words("hills-001.hzm");
    assert_true(saved_height_m("hills-001.hzm", 300, 100) < HEIGHT(land, 30, 10) - 5);
    assert_near(saved_height_m("hills-001.hzm", 100, 300), HEIGHT(land, 10, 30), 0);

    XDOTOOL("key", "c", "key", "c", "mousemove", "52", "152", "click", "1");
    ask_to_close(window);
    (void)take_still("hills-009.png");
    XDOTOOL("key", "Escape");
    assert_contains(view(), "--camera top");
    assert_int_equal(kill(child.id, SIGTERM), 0);
    await_exit(128 + SIGTERM);
    assert_true(saved_height_m("hills-002.hzm", 100, 300) > HEIGHT(land, 10, 30) + 0.5);
    assert_near(saved_height_m("hills-001.hzm", 100, 300), HEIGHT(land, 10, 30), 0);
    assert_same_file("hills.png", input);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(it_flies_by_mouse_keys_and_panel_at_any_size, end_child),
        cmocka_unit_test_teardown(a_key_ends_the_tour_and_dropped_files_open_or_say_why_not,
                                  end_child),
        cmocka_unit_test_teardown(brushes_change_the_ground_under_the_pointer_and_no_work_is_lost,
                                  end_child),
    };
    return cmocka_run_group_tests_name("window", tests, set_up, tear_down);
}
