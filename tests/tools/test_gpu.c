// hzbake --gpu, on whatever device EGL has.
#include <unistd.h>

#include "tests/support/files.h"

static int write_hills(void **state) {
    if (enter_scratch_folder(state))
        return -1;
    const ground land = steep_hills(70, 45, 1);
    write_ground_png("hills.png", &land);
    return 0;
}

static void assert_alike(const char *found_path, const char *expected_path, int32_t levels) {
    const picture found = read_png(found_path);
    const picture expected = read_png(expected_path);
    EACH_VERTEX (expected)
        assert_near(PIXEL(found, column, row), PIXEL(expected, column, row), levels);
}

TEST(every_command_sweeps_there) {
    SUCCEED("hzbake", "hills.png", GROUND_SCALE, "--gpu", "-o", "whole.hzm");
    SUCCEED("hzbake", "hills.png", GROUND_SCALE, "--gpu", "--memory", "2G", "-o", "within.hzm");
    assert_same_file("within.hzm", read_file("whole.hzm"));
    const process_result checked =
        SUCCEED("hzbake", "verify", "hills.png", GROUND_SCALE, "--gpu", "--directions", "8");
    assert_contains(checked.out, "on grid    worst error 0.0000");

    SUCCEED("hzbake", "export", "hills.png", "gpu", GROUND_SCALE, "--format", "png", "--gpu");
    SUCCEED("hzbake", "export", "hills.png", "cpu", GROUND_SCALE, "--format", "png");
    assert_alike("gpu/east.png", "cpu/east.png", 1);
    assert_alike("gpu/horizon_005.png", "cpu/horizon_005.png", 1);
    assert_alike("gpu/sky.png", "cpu/sky.png", 2);
    SUCCEED("hzbake", "shadow", "whole.hzm", "--sun", "250,8", "-o", "gpu.png", "--gpu");
    SUCCEED("hzbake", "shadow", "whole.hzm", "--sun", "250,8", "-o", "cpu.png");
    assert_alike("gpu.png", "cpu.png", 1);
}

TEST(it_says_why_it_cannot_run) {
    REFUSE(1, "--memory", "hzbake", "hills.png", GROUND_SCALE, "--gpu", "--memory", "20M");
    // libglvnd then finds no driver at all.
    assert_int_equal(setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json", 1), 0);
    REFUSE(1, "--gpu cannot run: EGL has no device with OpenGL 4.3", "hzbake", "hills.png",
           GROUND_SCALE, "--gpu");
    assert_int_not_equal(access("hills.hzm", F_OK), 0);
    SUCCEED("hzbake", "hills.png", GROUND_SCALE);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_command_sweeps_there),
                                       cmocka_unit_test(it_says_why_it_cannot_run)};
    return cmocka_run_group_tests(tests, write_hills, leave_scratch_folder);
}
