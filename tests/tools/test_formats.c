// EXR, tile sets, and the real heightmaps where they are at hand.
#include <glob.h>
#include <openexr.h>
#include <unistd.h>

#include "bake/heightmap/grid.h"
#include "bake/heightmap/heightmap.h"
#include "tests/support/gis.h"
#include "tools/common/formats/formats.h"

static hz_heightmap *load_through(hz_gate gate, const char *path, const hz_load_options *options,
                                  tile_layout *tiles, hz_error *error) {
    file_list files = {0};
    hz_heightmap *map = load_heightmap(path, options, NO_TILE_HINTS, gate, &files, tiles, error);
    free(files.items);
    return map;
}

static hz_heightmap *try_load(const char *path, const hz_load_options *options, tile_layout *tiles,
                              hz_error *error) {
    return load_through((hz_gate){0}, path, options, tiles, error);
}

static bool send_to_disk(const hz_intake *intake, bool *is_in_memory, void *user, hz_error *error) {
    (void)intake, (void)user, (void)error;
    *is_in_memory = false;
    return true;
}

// In memory, and in a scratch file.
static void expect_heights(const char *path, const hz_load_options *options, const ground *expected,
                           tile_layout *tiles) {
    for (int32_t on_disk = 0; on_disk < 2; on_disk++) {
        hz_error error;
        hz_heightmap *map = load_through((hz_gate){on_disk ? send_to_disk : NULL, NULL}, path,
                                         options, tiles, &error);
        assert_ok(map, error);
        assert_int_equal(map->heights_m == NULL, on_disk);
        const ground found = level_ground(map->grid.columns, map->grid.rows, 1);
        assert_true(
            hz_heightmap_read(map, hz_grid_rect(&map->grid), found.heights_m, found.columns, NULL));
        assert_same_ground(&found, expected, 0);
        hz_heightmap_destroy(map);
    }
}

TEST(what_gdal_reads_is_the_same_in_a_scratch_file) {
    const hz_load_options options = hz_load_defaults();
    const ground land = hills(150, 141, 2);
    const ground turned = level_ground(150, 141, 10);
    EACH_VERTEX (land)
        HEIGHT(turned, 149 - column, 140 - row) = HEIGHT(land, column, row);
    write_vrt("turned.vrt", &turned, NULL, (const double[]){0, -10, 0, 0, 0, 10}, "");
    expect_heights("turned.vrt", &options, &land, NULL);
    write_vrt("a.vrt", &land, NULL, (const double[]){0, 10, 0, 0, 0, -10}, "");
    TRANSLATE("-of", "AAIGrid", "a.vrt", "a.asc");
    expect_heights("a.asc", &options, &land, NULL);
}

// Every channel named by a letter of `names` holds the ground, but for blue, which is `blue_gain`
// times it.
static void write_exr(const char *path, const ground *land, const char *names,
                      exr_pixel_type_t type, int32_t tile_side, float blue_gain) {
    const ground blue = level_ground(land->columns, land->rows, 1);
    EACH_VERTEX (blue)
        HEIGHT(blue, column, row) = blue_gain * HEIGHT(*land, column, row);
    exr_context_t file;
    int part;
    int failed = exr_start_write(&file, path, EXR_WRITE_FILE_DIRECTLY, NULL);
    failed |= exr_add_part(file, "", tile_side ? EXR_STORAGE_TILED : EXR_STORAGE_SCANLINE, &part);
    failed |= exr_initialize_required_attr_simple(file, part, land->columns, land->rows,
                                                  EXR_COMPRESSION_ZIP);
    for (const char *name = names; *name; name++)
        failed |=
            exr_add_channel(file, part, (char[]){*name, 0}, type, EXR_PERCEPTUALLY_LINEAR, 1, 1);
    if (tile_side)
        failed |= exr_set_tile_descriptor(file, part, (uint32_t)tile_side, (uint32_t)tile_side,
                                          EXR_TILE_ONE_LEVEL, EXR_TILE_ROUND_DOWN);
    failed |= exr_write_header(file);
    for (int32_t row = 0; row < land->rows; row += tile_side ? tile_side : 16) {
        for (int32_t column = 0; column < land->columns;
             column += tile_side ? tile_side : land->columns) {
            exr_chunk_info_t chunk;
            exr_encode_pipeline_t encoder;
            failed |= tile_side ? exr_write_tile_chunk_info(file, part, column / tile_side,
                                                            row / tile_side, 0, 0, &chunk)
                                : exr_write_scanline_chunk_info(file, part, row, &chunk);
            assert_int_equal(failed | exr_encoding_initialize(file, part, &chunk, &encoder), 0);
            for (exr_coding_channel_info_t *channel = encoder.channels;
                 channel < encoder.channels + encoder.channel_count; channel++) {
                channel->encode_from_ptr = (const uint8_t *)&HEIGHT(
                    strchr("AB", *channel->channel_name) ? blue : *land, column, row);
                channel->user_data_type = EXR_PIXEL_FLOAT;
                channel->user_bytes_per_element = sizeof(float);
                channel->user_pixel_stride = sizeof(float);
                channel->user_line_stride = land->columns * (int32_t)sizeof(float);
            }
            failed |= exr_encoding_choose_default_routines(file, part, &encoder);
            failed |= exr_encoding_run(file, part, &encoder);
            failed |= exr_encoding_destroy(file, &encoder);
        }
    }
    assert_int_equal(failed | exr_finish(&file), 0);
}

TEST(exr_gives_its_heights_in_every_layout) {
    const ground land = hills(45, 37, 1); // quarters under 512, which halves hold exactly
    const hz_load_options options = stored_units();
    const char *const channels[] = {"Y", "R", "RGB", "RGBA", "YA"};
    for (int32_t i = 0; i < 4 * HZ_COUNT(channels); i++) {
        write_exr("a.exr", &land, channels[i / 4], i & 1 ? EXR_PIXEL_HALF : EXR_PIXEL_FLOAT,
                  i & 2 ? 16 : 0, i / 4 == 4 ? 0 : 1);
        expect_heights("a.exr", &options, &land, NULL);
    }
    const bytes file = read_file("a.exr");
    write_file("cut.exr", file.data, file.count - 20);
    REFUSE(1, "cannot read the EXR cut.exr", "hzbake", "cut.exr", GROUND_SCALE);
    write_exr("a.exr", &land, "RGB", EXR_PIXEL_FLOAT, 0, 0.5F);
    REFUSE(1, "colour picture", "hzbake", "a.exr", GROUND_SCALE);
    write_exr("a.exr", &land, "UV", EXR_PIXEL_FLOAT, 0, 1);
    REFUSE(1, "which is the height", "hzbake", "a.exr", GROUND_SCALE);
}

// Three across and two down, numbered from 9 and 1 with two digits.
static void write_tiles(const ground *land, int32_t overlap, bool y_grows_north, bool is_south_up) {
    const ground tile = level_ground((land->columns - overlap) / 3 + overlap,
                                     (land->rows - overlap) / 2 + overlap, 10);
    for (int32_t i = 0; i < 6; i++) {
        EACH_VERTEX (tile)
            HEIGHT(tile, column, is_south_up ? tile.rows - 1 - row : row) =
                HEIGHT(*land, i % 3 * (tile.columns - overlap) + column,
                       i / 3 * (tile.rows - overlap) + row);
        char name[64];
        (void)snprintf(name, sizeof name, "[a] é_x%02d_y%02d.png", 9 + i % 3,
                       y_grows_north ? 2 - i / 3 : 1 + i / 3);
        write_ground_png(name, &tile);
    }
}

static const char pattern[] = "[a] é_x{x}_y{y}.png";

TEST(tiles_join_whichever_way_they_were_cut) {
    for (int32_t variant = 0; variant < 24; variant++) {
        const int32_t overlap = variant & 1;
        const bool y_grows_north = variant & 2;
        const ground land = hills(3 * 21 + overlap, 2 * 15 + overlap, 2);
        EACH_VERTEX (land) { // then an island, and a bowl, whose outer edges fit each other too
            const float reach =
                (float)hypot(column - 30, row - (land.rows - 1) / 2.0 + (variant < 16));
            if (variant >= 8)
                HEIGHT(land, column, row) =
                    roundf(variant < 16 ? fmaxf(120 - reach * reach, 0)
                                        : reach * reach + (float)(row > 20));
        }
        hz_load_options options = stored_units();
        options.height_scale = 0.25;
        options.flip_y = variant & 4;
        write_tiles(&land, overlap, y_grows_north, options.flip_y);
        tile_layout tiles;
        expect_heights(pattern, &options, &land, &tiles);
        assert_true(tiles.overlap == overlap && tiles.first_x == 9 &&
                    tiles.first_y == (y_grows_north ? 2 : 1));
    }
}

TEST(tiles_export_as_the_parts_of_one_bake) {
    const ground land = hills(49, 33, 3);
    write_tiles(&land, 1, true, false);
    write_ground_png("whole.png", &land);
    SUCCEED("hzbake", "export", pattern, "tiles", "--format", "png", "--directions", "4",
            GROUND_SCALE);
    SUCCEED("hzbake", "export", "whole.png", "whole", "--format", "png", "--directions", "4",
            GROUND_SCALE);
    assert_int_equal(count_files("tiles"), 6 * 9 + 1);
    assert_contains((char *)read_file("tiles/horizon.json").data, "\"sky_x{x}_y{y}.png\"");
    assert_contains((char *)read_file("tiles/horizon.json").data, "\"tile_extent_m\": [160, 160]");
    const picture whole = read_png("whole/west.png");
    const picture south_east = read_png("tiles/west_x11_y01.png");
    assert_true(south_east.columns == 17 && south_east.rows == 17);
    EACH_VERTEX (south_east)
        assert_int_equal(PIXEL(south_east, column, row), PIXEL(whole, 32 + column, 16 + row));

    EXPORT_TIFF(pattern, GROUND_SCALE);
    const ground heights = read_band("out/height_x10_y02.tif", 1, 17, 17);
    EACH_VERTEX (heights)
        assert_true(HEIGHT(heights, column, row) == HEIGHT(land, 16 + column, row));

    const process_result told = SUCCEED("hzbake", "info", pattern, GROUND_SCALE, "--tile-y",
                                        "south", "--tile-borders", "separate");
    assert_contains(told.out, "without shared borders; y grows to the south");
    const process_result baking = SUCCEED("hzbake", pattern, GROUND_SCALE);
    assert_contains(baking.err, "wrote [a] é.hzm");
    REFUSE(2, "replace the input", "hzbake", "shadow", "--sun", "0,5", pattern, GROUND_SCALE, "-o",
           "[a] é_x10_y02.png");
    write_ground_png("[a] é_x10_y02.png", &land);
    REFUSE(1, "[a] é_x10_y02.png is 49 x 33", "hzbake", pattern, GROUND_SCALE);
    assert_int_equal(remove("[a] é_x09_y02.png"), 0);
    REFUSE(1, "[a] é_x09_y02.png is missing", "hzbake", pattern, GROUND_SCALE);
    REFUSE(1, "no file matches", "hzbake", "b{x}_{y}.r16", GROUND_SCALE);
}

static const char *real_map(const char *name) {
    char relative[256];
    (void)snprintf(relative, sizeof relative, "../shared/heightmaps/%s", name);
    if (access(project_path("../shared/heightmaps"), R_OK) != 0) {
        print_message("skipped: there is no ../shared/heightmaps\n");
        skip();
    }
    return project_path(relative);
}

// The figures are those of that folder's README.
TEST(real_maps_have_their_stated_size_and_range) {
    const struct {
        const char *name;
        int32_t columns, rows;
        double scale, lowest, highest;
    } maps[] = {{"terrain/grand_canyon_2048_25m_dm.png", 2048, 2048, 0.1, 576.7, 2815.6},
                {"terrain/grand_canyon_N36W113_3600.tif", 3600, 3600, NAN, 522, 2816},
                {"terrain/puget_sound_1k.png", 1025, 1025, 0.1, 0, 4379.8},
                {"terrain/sierra_nevada_30m.tif", 1100, 1100, NAN, 826, 3374},
                {"terrain/N42E001.hgt", 1201, 1201, NAN, 349, 3100},
                {"formats/bt_crater_lake.bt", 513, 513, NAN, 1524, 2478},
                {"formats/exr_twin_16.exr", 253, 253, 1, 0, 1},
                {"formats/exr_twin_32.exr", 253, 253, 1, 0, 1},
                {"formats/png_grey16_montblanc_fullrange.png", 647, 647, 1, 0, 65535},
                {"formats/png_grey8_usgs.png", 512, 512, 1, 0, 255},
                {"formats/png_rgb8_srgb_bowl.png", 129, 129, 1, 0, 254},
                {"formats/png_terrarium_canyon.png", 256, 256, 1, 715.17, 2488.95},
                {"formats/tif_f32_degrees_nonsquare.tif", 200, 125, NAN, -4.73, 921.45},
                {"formats/tif_u16_degrees_nonsquare_rmnp.tif", 152, 187, NAN, 2281, 4261}};
    for (int32_t i = 0; i < HZ_COUNT(maps); i++) {
        hz_load_options options = isnan(maps[i].scale) ? hz_load_defaults() : stored_units();
        options.height_scale = maps[i].scale;
        options.encoding =
            strstr(maps[i].name, "terrarium") ? HZ_ENCODING_TERRARIUM : HZ_ENCODING_GREY;
        hz_error error;
        hz_heightmap *map = try_load(real_map(maps[i].name), &options, NULL, &error);
        assert_ok(map, error);
        assert_true(map->grid.columns == maps[i].columns && map->grid.rows == maps[i].rows);
        hz_range range_m;
        assert_true(
            hz_heightmap_range(map, hz_grid_rect(&map->grid), &options.hooks, &range_m, NULL));
        assert_near(range_m.lowest, maps[i].lowest, 0.006);
        assert_near(range_m.highest, maps[i].highest, 0.006);
        hz_heightmap_destroy(map);
    }
}

TEST(a_pngsuite_image_loads_or_is_a_colour_picture) {
    glob_t found;
    assert_int_equal(glob(real_map("pngsuite/*.png"), 0, NULL, &found), 0);
    const hz_load_options options = stored_units();
    for (size_t i = 0; i < found.gl_pathc; i++) {
        hz_error error;
        hz_heightmap *map = try_load(found.gl_pathv[i], &options, NULL, &error);
        const char *name = strrchr(found.gl_pathv[i], '/') + 1;
        assert_ok(map || (name[4] != '0' && name[4] != '4'), error); // the name has the colour type
        if (!map)
            assert_contains(error.message, "colour picture");
        hz_heightmap_destroy(map);
    }
    globfree(&found);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_gdal_reads_is_the_same_in_a_scratch_file),
        cmocka_unit_test(exr_gives_its_heights_in_every_layout),
        cmocka_unit_test(tiles_join_whichever_way_they_were_cut),
        cmocka_unit_test(tiles_export_as_the_parts_of_one_bake),
        cmocka_unit_test(real_maps_have_their_stated_size_and_range),
        cmocka_unit_test(a_pngsuite_image_loads_or_is_a_colour_picture),
    };
    return cmocka_run_group_tests_name("formats", tests, enter_scratch_folder,
                                       leave_scratch_folder);
}
