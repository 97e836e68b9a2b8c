// The examples, judged by what they print and show.
#include "tests/support/display.h"

// The cliff's top is 20 m up and 81 m east, so a head 1.7 m up loses a sun at 20 degrees at 30.7 m.
TEST(the_walker_climbs_the_ramp_into_the_shade_and_stops_at_the_cliff) {
    const process_result result = SUCCEED("examples/walker", NULL);
    assert_contains(result.out, "15 m east and 0.0 m up, in the sun\n");
    assert_contains(result.out, "45 m east and 1.0 m up, in the shade\n");
    assert_contains(result.out, "75 m east and 7.0 m up, in the shade\n");
    assert_contains(result.out, "stopped at 79.5 m east\n");
}

static const display_pixel *first_frame(const char *example, const char *argument) {
    const process child = process_start((const char *[]){build_path(example), argument, NULL});
    FOCUS_WINDOW();
    const display_pixel *pixels = read_display();
    XDOTOOL("key", "Escape");
    expect_status(process_wait(child), 0);
    return pixels;
}

static double mean_green_of_last_rows(const display_pixel *pixels) {
    const int32_t count = 20 * DISPLAY_COLUMNS;
    double sum = 0;
    for (int32_t i = 1; i <= count; i++)
        sum += pixels[DISPLAY_COLUMNS * DISPLAY_ROWS - i].green;
    return sum / count;
}

static double plain_in_glfw_host(float wall_m) {
    const ground land = level_ground(201, 201, 10);
    HEIGHT(land, 200, 0) = 400; // holds the camera at one height
    for (int32_t row = 8; row < land.rows; row++)
        HEIGHT(land, 0, row) = wall_m;
    write_ground_png("plain.png", &land);
    SUCCEED("hzbake", "plain.png", GROUND_SCALE);
    return mean_green_of_last_rows(first_frame("examples/glfw_host", "plain.hzm"));
}

TEST(the_glfw_host_shows_the_shadow_of_a_wall_that_is_out_of_view) {
    assert_true(plain_in_glfw_host(400) < 0.8 * plain_in_glfw_host(0));
    REFUSE(1, "missing.hzm", "examples/glfw_host", "missing.hzm");
}

// Light reaches lowest at the tower's southern corner. West of there the hill is 97 m high, and a
// sun at 14 degrees grazes it 1 m above the line through its top: 98 - 200 tan 14 is 48 m of 100.
TEST(the_sdl_hosts_tower_is_shaded_up_to_the_hills_shadow) {
    const display_pixel *pixels = first_frame("examples/sdl_host", NULL);
    int32_t tower_rows = 0;
    int32_t shaded_rows = 0;
    for (int32_t row = 0; row < DISPLAY_ROWS; row++) {
        int32_t reddest = 0;
        for (int32_t column = 0; column < DISPLAY_COLUMNS; column++) {
            const display_pixel pixel = pixels[row * DISPLAY_COLUMNS + column];
            if (pixel.red > 2 * pixel.green)
                reddest = hz_max(reddest, pixel.red);
        }
        tower_rows += reddest > 0;
        shaded_rows += reddest > 0 && reddest < 130;
        check(!shaded_rows || reddest < 130, "row %d is lit below the shadow's edge", row);
    }
    assert_true(tower_rows > 200);
    assert_near((double)shaded_rows / tower_rows, 0.48, 0.03);
}

TEST(the_back_end_shows_its_brightest_ember_near_white) {
    process_result result = SUCCEED("examples/back_end", "3");
    char *next = result.out;
    for (int32_t channel = 0; channel < 3; channel++)
        assert_in_range(strtol(next, &next, 10), channel ? 230 : 240, 255);
    REFUSE(2, "usage", "examples/back_end", "many");
}

#define WITH_DISPLAY(test) cmocka_unit_test_setup_teardown(test, start_x_server, stop_x_server)

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_walker_climbs_the_ramp_into_the_shade_and_stops_at_the_cliff),
        WITH_DISPLAY(the_glfw_host_shows_the_shadow_of_a_wall_that_is_out_of_view),
        WITH_DISPLAY(the_sdl_hosts_tower_is_shaded_up_to_the_hills_shadow),
        WITH_DISPLAY(the_back_end_shows_its_brightest_ember_near_white),
    };
    return cmocka_run_group_tests_name("examples", tests, enter_scratch_folder,
                                       leave_scratch_folder);
}
