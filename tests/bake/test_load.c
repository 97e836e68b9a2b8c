// PNG and RAW heightmaps.
#include "tests/support/files.h"

static ground load(const char *path, const hz_load_options *options) {
    hz_error error;
    hz_heightmap *map = hz_heightmap_load(path, options, &error);
    assert_ok(map, error);
    ground copy = level_ground(map->grid.columns, map->grid.rows, 1);
    memcpy(copy.heights_m, map->heights_m,
           (size_t)copy.columns * (size_t)copy.rows * sizeof(float));
    copy.map = *map;
    copy.map.heights_m = copy.heights_m;
    hz_heightmap_destroy(map);
    return copy;
}

static void expect_refusal(const char *path, const hz_load_options *options, const char *words) {
    hz_error error;
    assert_null(hz_heightmap_load(path, options, &error));
    assert_contains(error.message, words);
}

// A ramp over every level, in each channel; alpha is opaque.
static png_recipe ramp(int32_t colour_type, int32_t bits, int32_t columns, int32_t rows) {
    static const int32_t channels_of[] = {1, 0, 3, 1, 2, 0, 4};
    const int32_t channels = channels_of[colour_type];
    uint16_t *samples = keep((size_t)columns * (size_t)rows, (size_t)channels * sizeof *samples);
    for (int32_t i = 0; i < columns * rows * channels; i++)
        samples[i] =
            (uint16_t)((channels % 2 == 0 && i % channels == channels - 1 ? -1 : i / channels) &
                       ((1 << bits) - 1));
    return (png_recipe){.columns = columns,
                        .rows = rows,
                        .colour_type = colour_type,
                        .bits = bits,
                        .samples = samples};
}

TEST(heights_are_the_stored_integers_whatever_the_colour_tags) {
    const hz_load_options options = stored_units();
    for (int32_t variant = 0; variant < 6; variant++) {
        png_recipe recipe = ramp(PNG_COLOR_TYPE_GRAY, variant % 2 ? 16 : 8, 256, 256);
        recipe.has_gamma = variant / 2 == 1;
        recipe.has_srgb = variant / 2 == 2;
        write_png("ramp.png", &recipe);
        const ground land = load("ramp.png", &options);
        for (int32_t i = 0; i < 65536; i++)
            assert_true(land.heights_m[i] == (float)(i % (1 << recipe.bits)));
    }
}

TEST(every_colour_type_and_depth_spans_the_height_range) {
    const int32_t kinds[][2] = {{0, 1}, {0, 2}, {0, 4}, {0, 8}, {0, 16}, {2, 8}, {2, 16}, {3, 1},
                                {3, 2}, {3, 4}, {3, 8}, {4, 8}, {4, 16}, {6, 8}, {6, 16}};
    hz_load_options options = hz_load_defaults();
    options.extent = (hz_spacing){100, 50};
    options.height_range_m[0] = -200;
    options.height_range_m[1] = 800;
    for (int32_t i = 0; i < 4 * HZ_COUNT(kinds); i++) {
        png_recipe recipe = ramp(kinds[i / 4][0], kinds[i / 4][1], i & 2 ? 2 : 21, i & 2 ? 3 : 13);
        const int32_t top = (1 << recipe.bits) - 1;
        png_color palette[256];
        for (int32_t entry = 0; entry <= hz_min(top, 255); entry++)
            palette[entry].red = palette[entry].green = palette[entry].blue =
                (uint8_t)(255 - 255 * entry / top);
        recipe.palette = recipe.colour_type == PNG_COLOR_TYPE_PALETTE ? palette : NULL;
        recipe.interlaced = i & 1;
        write_png("Kind é.PNG", &recipe);
        const ground land = load("Kind é.PNG", &options);
        assert_true(land.map.grid.cell.east_m == 100.0 / (recipe.columns - 1) &&
                    land.map.grid.cell.south_m == 50.0 / (recipe.rows - 1));
        assert_near(land.map.height_step_m, 1000.0 / (recipe.palette ? 255 : top), 1e-9);
        for (int32_t place = 0; place < recipe.columns * recipe.rows; place++) {
            const double share = (double)(place & top) / top;
            assert_near(land.heights_m[place], -200 + 1000 * (recipe.palette ? 1 - share : share),
                        1e-4);
        }
    }
}

TEST(colour_is_refused_unless_it_is_an_encoding) {
    const uint16_t samples[] = {1, 134, 160, 1, 150, 136, 128, 0, 0, 130, 10, 64};
    write_png("tile.png", &(png_recipe){.columns = 2,
                                        .rows = 2,
                                        .colour_type = PNG_COLOR_TYPE_RGB,
                                        .bits = 8,
                                        .samples = samples});
    hz_load_options options = hz_load_defaults();
    options.cell = (hz_spacing){1, 1};
    expect_refusal("tile.png", &options, "--encoding");
    options.encoding = HZ_ENCODING_TERRAIN_RGB;
    ground land = load("tile.png", &options);
    assert_near(land.heights_m[0], 0, 1e-6);
    assert_near(land.heights_m[1], 407.2, 1e-4); // Mapbox's own example
    options.encoding = HZ_ENCODING_TERRARIUM;
    options.no_data = 0;
    land = load("tile.png", &options);
    assert_true(isnan(land.heights_m[2]) && land.heights_m[3] == 522.25F);
    const uint16_t near_the_sea[] = {128, 0, 0, 128, 9, 0, 127, 250, 0, 130, 0, 0};
    write_png("tile.png", &(png_recipe){.columns = 2,
                                        .rows = 2,
                                        .colour_type = PNG_COLOR_TYPE_RGB,
                                        .bits = 8,
                                        .samples = near_the_sea});
    options.encoding = HZ_ENCODING_TERRAIN_RGB;
    expect_refusal("tile.png", &options, "try --encoding terrarium");
    const png_recipe grey = ramp(PNG_COLOR_TYPE_GRAY, 8, 2, 2);
    write_png("grey.png", &grey);
    expect_refusal("grey.png", &options, "8-bit grey");
}

TEST(grey_saved_as_colour_may_differ_by_a_level) {
    const uint16_t samples[] = {10, 11, 10, 21, 21, 20, 0, 0, 1, 254, 255, 254};
    write_png("grey.png", &(png_recipe){.columns = 2,
                                        .rows = 2,
                                        .colour_type = PNG_COLOR_TYPE_RGB,
                                        .bits = 8,
                                        .samples = samples});
    const hz_load_options options = stored_units();
    const float expected[] = {10, 21, 0, 254};
    assert_memory_equal(load("grey.png", &options).heights_m, expected, sizeof expected);
}

TEST(transparent_pixels_are_voids_unless_all_are) {
    const hz_load_options options = stored_units();
    png_recipe recipe = ramp(PNG_COLOR_TYPE_GRAY, 16, 2, 2);
    recipe.transparent = &(png_color_16){.gray = 2};
    write_png("a.png", &recipe);
    ground land = load("a.png", &options);
    assert_true(land.heights_m[1] == 1 && isnan(land.heights_m[2]));
    for (uint16_t alpha = 0; alpha < 2; alpha++) {
        const uint16_t samples[] = {5, 0, 6, alpha, 7, alpha, 8, alpha};
        write_png("a.png", &(png_recipe){.columns = 2,
                                         .rows = 2,
                                         .colour_type = PNG_COLOR_TYPE_GA,
                                         .bits = 8,
                                         .samples = samples});
        land = load("a.png", &options);
        assert_true(land.heights_m[3] == 8 &&
                    (alpha ? isnan(land.heights_m[0]) : land.heights_m[0] == 5));
    }
}

TEST(a_cut_or_damaged_png_is_refused) {
    const ground land = hills(12, 12, 1);
    write_ground_png("whole.png", &land);
    const bytes file = read_file("whole.png");
    const hz_load_options options = stored_units();
    for (size_t count = 8; count < file.count; count++) {
        write_file("cut.png", file.data, count);
        expect_refusal("cut.png", &options, "cut short");
    }
    file.data[file.count / 2] ^= 4;
    write_file("cut.png", file.data, file.count);
    expect_refusal("cut.png", &options, "damaged");
}

TEST(no_scale_is_ever_guessed) {
    const png_recipe recipe = ramp(PNG_COLOR_TYPE_GRAY, 8, 4, 4);
    write_png("a.png", &recipe);
    hz_load_options options = hz_load_defaults();
    expect_refusal("a.png", &options, "--cell-size");
    options.cell = (hz_spacing){1, 1};
    expect_refusal("a.png", &options, "--height-range");
    options.extent = options.cell;
    expect_refusal("a.png", &options, "not both");
}

static void write_raw(const char *path, const ground *land, int32_t sample_bytes, bool big_endian) {
    const size_t count = (size_t)land->columns * (size_t)land->rows;
    uint8_t *data = keep(count, (size_t)sample_bytes);
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &land->heights_m[i], sizeof bits);
        bits = sample_bytes == 4 ? bits : (uint32_t)(int32_t)land->heights_m[i];
        for (int32_t b = 0; b < sample_bytes; b++)
            data[i * (size_t)sample_bytes + (size_t)(big_endian ? sample_bytes - 1 - b : b)] =
                (uint8_t)(bits >> 8 * b);
    }
    write_file(path, data, count * (size_t)sample_bytes);
}

static void expect_same(const ground *found, const ground *expected) {
    assert_true(found->columns == expected->columns && found->rows == expected->rows);
    EACH_VERTEX (*found)
        assert_true(HEIGHT(*found, column, row) == HEIGHT(*expected, column, row) ||
                    (isnan(HEIGHT(*found, column, row)) && isnan(HEIGHT(*expected, column, row))));
}

static ground whole_hills(int32_t columns, int32_t rows, float scale, float offset) {
    const ground land = hills(columns, rows, 3);
    EACH_VERTEX (land)
        HEIGHT(land, column, row) = roundf(HEIGHT(land, column, row) * scale + offset);
    return land;
}

TEST(raw_size_and_depth_come_from_the_length) {
    hz_load_options options = stored_units();
    const ground land = whole_hills(65, 65, 0.5F, 0);
    const struct {
        const char *name;
        int32_t sample_bytes;
    } files[] = {{"a.raw", 1}, {"a.RAW", 2}, {"a.r8", 1}, {"a.r16", 2}, {"a.r32", 4}};
    for (int32_t i = 0; i < HZ_COUNT(files); i++) {
        write_raw(files[i].name, &land, files[i].sample_bytes, false);
        const ground found = load(files[i].name, &options);
        expect_same(&found, &land);
    }
    write_raw("a.raw", &land, 4, false);
    expect_refusal("a.raw", &options, "--size 130x130 for the first, or --size 65x65");
    options.columns = options.rows = 65;
    const ground found = load("a.raw", &options);
    expect_same(&found, &land);
}

TEST(an_oblong_raw_file_is_not_taken_for_a_square) {
    const hz_load_options options = stored_units();
    const ground land = whole_hills(144, 64, 10, 0);
    write_raw("a.r16", &land, 2, false);
    expect_refusal("a.r16", &options, "looks like 144 x 64");
}

TEST(a_raw_file_one_byte_short_gives_both_sizes) {
    hz_load_options options = stored_units();
    write_file("short.r16", keep(8449, 1), 8449);
    expect_refusal("short.r16", &options, "is 8449 bytes, but 65 x 65 16-bit samples take 8450");
    options.columns = 65;
    options.rows = 33;
    expect_refusal("short.r16", &options, "take 4290");
    write_file("empty.raw", "", 0);
    options.columns = options.rows = 0;
    expect_refusal("empty.raw", &options, "0 x 0");
}

TEST(the_wrong_byte_order_or_sign_is_named) {
    const float scales[] = {2, 10, 100};
    for (int32_t i = 0; i < 2 * HZ_COUNT(scales); i++) {
        const ground land = whole_hills(i % 2 ? 513 : 65, i % 2 ? 513 : 65, scales[i / 2], 120);
        for (int32_t sample_bytes = 2; sample_bytes <= 4; sample_bytes += 2) {
            const char *name = sample_bytes == 2 ? "a.r16" : "a.r32";
            hz_load_options options = stored_units();
            write_raw(name, &land, sample_bytes, true);
            expect_refusal(name, &options, "give --big-endian");
            options.big_endian = true;
            const ground found = load(name, &options);
            expect_same(&found, &land);
            write_raw(name, &land, sample_bytes, false);
            expect_refusal(name, &options, "leave out --big-endian");
        }
    }
    const ground coast = whole_hills(65, 65, 4, -800);
    hz_load_options options = stored_units();
    write_raw("a.r16", &coast, 2, false);
    expect_refusal("a.r16", &options, "--signed");
    options.is_signed = true;
    const ground found = load("a.r16", &options);
    expect_same(&found, &coast);
}

TEST(walls_towers_and_noise_are_not_taken_for_the_wrong_order) {
    const hz_load_options options = stored_units();
    for (int32_t shape = 0; shape < 4; shape++) {
        const ground land = level_ground(65, 65, 1);
        EACH_VERTEX (land) {
            const int32_t heights[] = {
                column == 30 ? 40000 : 0, column == 50 && row == 9 ? 65535 : 3 * column,
                (int32_t)((uint32_t)(column * 7919 + row) * 2654435761U >> 16),
                256 * (column + row)};
            HEIGHT(land, column, row) = (float)heights[shape];
        }
        write_raw("a.r16", &land, 2, false);
        const ground found = load("a.r16", &options);
        expect_same(&found, &land);
    }
}

TEST(void_markers_make_no_pit) {
    const float markers[] = {-32768, -9999, NAN, -3.4028235e38F, 12345};
    for (int32_t i = 0; i < HZ_COUNT(markers); i++) {
        const ground land = whole_hills(20, 20, 1, 0);
        hz_load_options options = stored_units();
        options.no_data = markers[i] > 0 ? markers[i] : NAN;
        options.is_signed = true;
        const char *name = i ? "a.r32" : "a.r16";
        land.heights_m[0] = land.heights_m[210] = markers[i];
        land.heights_m[99] = -9999; // a second kind, as in a mosaic of two sources
        write_raw(name, &land, i ? 4 : 2, false);
        land.heights_m[99] = land.heights_m[0] = land.heights_m[210] = NAN;
        const ground found = load(name, &options);
        expect_same(&found, &land);
    }
    const ground trench = whole_hills(20, 20, 1, -9000);
    trench.heights_m[7] = -9999;
    write_raw("a.r32", &trench, 4, false);
    const hz_load_options options = stored_units();
    assert_true(load("a.r32", &options).heights_m[7] == -9999);
}

TEST(flip_y_puts_the_first_row_in_the_south) {
    const png_recipe recipe = ramp(PNG_COLOR_TYPE_GRAY, 8, 2, 3);
    write_png("a.png", &recipe);
    hz_load_options options = stored_units();
    options.flip_y = true;
    const float expected[] = {4, 5, 2, 3, 0, 1};
    assert_memory_equal(load("a.png", &options).heights_m, expected, sizeof expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(heights_are_the_stored_integers_whatever_the_colour_tags),
        cmocka_unit_test(every_colour_type_and_depth_spans_the_height_range),
        cmocka_unit_test(colour_is_refused_unless_it_is_an_encoding),
        cmocka_unit_test(grey_saved_as_colour_may_differ_by_a_level),
        cmocka_unit_test(transparent_pixels_are_voids_unless_all_are),
        cmocka_unit_test(a_cut_or_damaged_png_is_refused),
        cmocka_unit_test(no_scale_is_ever_guessed),
        cmocka_unit_test(raw_size_and_depth_come_from_the_length),
        cmocka_unit_test(an_oblong_raw_file_is_not_taken_for_a_square),
        cmocka_unit_test(a_raw_file_one_byte_short_gives_both_sizes),
        cmocka_unit_test(the_wrong_byte_order_or_sign_is_named),
        cmocka_unit_test(walls_towers_and_noise_are_not_taken_for_the_wrong_order),
        cmocka_unit_test(void_markers_make_no_pit),
        cmocka_unit_test(flip_y_puts_the_first_row_in_the_south),
    };
    return cmocka_run_group_tests_name("load", tests, enter_scratch_folder, leave_scratch_folder);
}
