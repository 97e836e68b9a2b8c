// The example that uses the back end with no terrain.
#include "tests/support/display.h"

TEST(the_example_shows_its_brightest_ember_nearly_white) {
    process_result result = SUCCEED("examples/back_end", "3");
    char *next = result.out;
    for (int32_t channel = 0; channel < 3; channel++)
        assert_in_range(strtol(next, &next, 10), 230, 255);
    REFUSE(2, "usage", "examples/back_end", "many");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(the_example_shows_its_brightest_ember_nearly_white,
                                        start_x_server, stop_x_server),
    };
    return cmocka_run_group_tests_name("back end example", tests, enter_scratch_folder,
                                       leave_scratch_folder);
}
