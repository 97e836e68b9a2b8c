// The linear frame as a file.
#include "tests/support/files.h"
#include "tools/common/exr_write.h"
#include "tools/common/formats/formats.h"

TEST(an_exr_keeps_every_value_with_its_top_row_first) {
    enum { COLUMNS = 37, ROWS = 5 };
    float rgb[ROWS * COLUMNS][3];
    for (int32_t i = 0; i < HZ_COUNT(rgb); i++)
        rgb[i][0] = rgb[i][1] = rgb[i][2] = 1e-4F * powf(1.12F, (float)i);
    hz_error error;
    const bool is_written = exr_write_file("light.exr", rgb[0], COLUMNS, ROWS, &error);
    if (!HZ_WITH_EXR) {
        assert_false(is_written);
        assert_contains(error.message, "without OpenEXR");
        return;
    }
    assert_ok(is_written, error);
    const hz_load_options options = hz_load_defaults();
    hz_raster raster = {0};
    file_list files = {0};
    assert_ok(read_raster("light.exr", &options, &raster, &files, &error), error);
    for (int32_t i = 0; i < HZ_COUNT(rgb); i++)
        assert_near(((const float *)raster.values.values)[i],
                    rgb[(ROWS - 1 - i / COLUMNS) * COLUMNS + i % COLUMNS][0], 0);
    raster_release(&raster);
    free(files.items);

    // One pixel is too little to compress, and the format orders channels by name: B, G, R.
    assert_ok(exr_write_file("light.exr", (float[]){1, 2, 3}, 1, 1, &error), error);
    const bytes file = read_file("light.exr");
    const float stored[] = {3, 2, 1};
    assert_memory_equal(file.data + file.count - sizeof stored, stored, sizeof stored);
    assert_false(exr_write_file("missing/light.exr", stored, 1, 1, &error));
    assert_contains(error.message, "missing/light.exr");
    assert_int_equal(count_files("."), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_exr_keeps_every_value_with_its_top_row_first),
    };
    return cmocka_run_group_tests_name("exr", tests, enter_scratch_folder, leave_scratch_folder);
}
