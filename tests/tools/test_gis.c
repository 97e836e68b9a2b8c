// Georeferenced files, in and out.
#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/support/gis.h"

static const double utm_grid[6] = {500000, 10, 0, 4000000, 0, -10};

static ground whole_hills(int32_t columns, int32_t rows) {
    const ground land = hills(columns, rows, 1);
    EACH_VERTEX (land)
        HEIGHT(land, column, row) = roundf(HEIGHT(land, column, row));
    return land;
}

TEST(each_format_gives_the_same_heights_and_cells) {
    const ground land = whole_hills(33, 21);
    write_vrt("a.vrt", &land, "EPSG:32612", utm_grid, "");
    const char *const files[][3] = {{"GTiff", "Int16", "Höhe 1.TIF"}, {"COG", "Float32", "cog.tif"},
                                    {"AAIGrid", "Int32", "a.asc"},    {"BT", "Float32", "a.bt"},
                                    {"netCDF", "Float32", "a.nc"},    {"HFA", "UInt16", "a.img"}};
    for (int32_t i = 0; i < HZ_COUNT(files); i++) {
        TRANSLATE("-of", files[i][0], "-ot", files[i][1], "a.vrt", files[i][2]);
        EXPORT_TIFF(files[i][2], "--only", "sky");
        expect_exported_heights(&land, 0);
        const process_result info = SUCCEED("hzbake", "info", files[i][2]);
        assert_contains(info.out, "10 x 10 m\n");
        assert_contains(info.out, "radius 6371009 m");
        assert_contains(info.out, "latitude 36.14");
    }
    write_vrt("local.vrt", &land, "LOCAL_CS[\"a\",UNIT[\"m\",1]]", utm_grid, "");
    TRANSLATE("-of", "Terragen", "-co", "MINUSERPIXELVALUE=0", "-co", "MAXUSERPIXELVALUE=400",
              "local.vrt", "a.ter");
    EXPORT_TIFF("a.ter", "--only", "sky");
    expect_exported_heights(&land, 0.02);
}

TEST(a_pgm_spans_its_own_highest_value) {
    static const char pgm[] = "P5\n# 7 is a comment\n2 2\n1000\n\x00\x00\x01\xF4\x03\xE8\x00\x64";
    write_file("a.pgm", pgm, sizeof pgm - 1);
    REFUSE(1, "--cell-size", "hzbake", "a.pgm");
    EXPORT_TIFF("a.pgm", "--cell-size", "1", "--height-range", "0,50");
    const ground expected = {.heights_m = (float[]){0, 25, 50, 5}, .columns = 2, .rows = 2};
    expect_exported_heights(&expected, 1e-5);
}

TEST(an_srtm_tile_knows_its_place_and_its_voids) {
    const size_t count = 1201UL * 1201;
    uint8_t *samples = keep(count, 2);
    samples[0] = 0x80;
    samples[2 * count - 2] = 1;
    write_file("N59E010.hgt", samples, 2 * count);
    const process_result info = SUCCEED("hzbake", "info", "N59E010.hgt");
    assert_contains(info.out, "0 to 256 m");
    assert_contains(info.out, "voids        1\n");
    assert_contains(info.out, "latitude 59.50000, longitude 10.50000");
}

TEST(scale_offset_units_and_no_data_apply) {
    const ground stored = whole_hills(12, 9);
    const ground expected = level_ground(12, 9, 1);
    stored.heights_m[30] = 7;
    const char *const units[] = {"ft", "US survey foot", "cm"};
    const double metres[] = {0.3048, 1200.0 / 3937, 0.01};
    for (int32_t i = 0; i < HZ_COUNT(units); i++) {
        char band[200];
        (void)snprintf(band, sizeof band,
                       "<NoDataValue>7</NoDataValue><Scale>50</Scale><Offset>100</"
                       "Offset><UnitType>%s</UnitType>",
                       units[i]);
        write_vrt("a.vrt", &stored, "EPSG:32612", utm_grid, band);
        TRANSLATE("-ot", "Int16", "a.vrt", "a.tif");
        EACH_VERTEX (stored)
            HEIGHT(expected, column, row) =
                HEIGHT(stored, column, row) == 7
                    ? NAN
                    : (float)((100 + 50 * HEIGHT(stored, column, row)) * metres[i]);
        EXPORT_TIFF("a.tif", "--only", "sky");
        expect_exported_heights(&expected, 1e-3);
        PROGRAM("gdalbuildvrt", "-q", "-overwrite", "mosaic.vrt", "a.tif");
        EXPORT_TIFF("mosaic.vrt", "--only", "sky");
        expect_exported_heights(&expected, 1e-3);
    }
    write_vrt("a.vrt", &stored, "EPSG:32612", utm_grid, "<UnitType>cubits</UnitType>");
    REFUSE(1, "--height-scale", "hzbake", "info", "a.vrt");
}

static void expect_tower_in_the_north_east(void) {
    const ground heights = read_band("out/height.tif", 1, 65, 33);
    const ground east = read_band("out/horizon.tif", 3, 65, 33);
    const picture shots[] = {read_png("mask.png"), read_png("plan.png")};
    assert_true(HEIGHT(heights, 55, 5) == 100);
    assert_near(HEIGHT(east, 45, 5), 45, 0.01);
    for (int32_t i = 0; i < HZ_COUNT(shots); i++)
        EACH_VERTEX (shots[i])
            assert_int_equal(PIXEL(shots[i], column, row),
                             row == 5 && column > 43 && column < 55 ? 0 : 255);
}

#define CHECK_TOWER(input, ...)                                                                    \
    EXPORT_TIFF(input, __VA_ARGS__);                                                               \
    SUCCEED("hzbake", "shadow", input, "--sun", "90,41", "-o", "mask.png", __VA_ARGS__);           \
    SUCCEED("hzfly", input, "--sun", "90,41", "--camera", "top", "--view", "shadow", "--window",   \
            "65x33", "--shot", "plan.png", __VA_ARGS__);                                           \
    expect_tower_in_the_north_east()

TEST(a_tower_stays_in_the_north_east_in_every_format) {
    const ground north_up = level_ground(65, 33, 10);
    const ground south_up = level_ground(65, 33, 10);
    HEIGHT(north_up, 55, 5) = HEIGHT(south_up, 55, 27) = 100;
    write_ground_png("tower.png", &north_up);
    CHECK_TOWER("tower.png", GROUND_SCALE);
    write_file("unity.r32", south_up.heights_m, 65UL * 33 * sizeof(float));
    CHECK_TOWER("unity.r32", "--size", "65x33", "--cell-size", "10", "--height-scale", "1",
                "--flip-y");
    write_vrt("a.vrt", &south_up, "EPSG:32612", (double[]){500000, 10, 0, 3999670, 0, 10}, "");
    TRANSLATE("a.vrt", "south-up.tif");
    CHECK_TOWER("south-up.tif", "--threads", "1");
    HEIGHT(north_up, 55, 5) = 0;
    HEIGHT(north_up, 9, 5) = 100;
    write_vrt("west.vrt", &north_up, "EPSG:32612", (double[]){500650, -10, 0, 4000000, 0, -10}, "");
    CHECK_TOWER("west.vrt", "--threads", "1");
    const process_result info = PROGRAM("gdalinfo", "out/sky.tif");
    assert_contains(info.out, "Origin = (500000.000000000000000,4000000.000000000000000)");
}

// 5 km of ground at 60 N. On WGS 84 there, a degree is 55800.0 m east and 111412.3 m north.
TEST(degrees_feet_and_web_mercator_give_the_horizons_of_metres) {
    const double east_m = 55800.0;
    const double north_m = 111412.3;
    const double mercator_m =
        6378137 * HZ_RAD_PER_DEG; // a degree east; a degree north is twice that
    const double x = 50 * mercator_m / east_m;
    const double y = 50 * 2 * mercator_m / north_m;
    const double feet = 50 / (1200.0 / 3937);
    const struct {
        const char *crs;
        double transform[6];
    } grids[] = {{"EPSG:4326", {10, 50 / east_m, 0, 60 + 50.5 * 50 / north_m, 0, -50 / north_m}},
                 {"EPSG:3857", {1e6, x, 0, 8399737.89 + 50.5 * y, 0, -y}},
                 {"EPSG:2227", {6561666, feet, 0, 2000000, 0, -feet}}};
    ground land = hills(101, 101, 2);
    EACH_VERTEX (land)
        HEIGHT(land, column, row) *= 5;
    land.map.grid = (hz_grid){
        .columns = 101, .rows = 101, .cell = {50, 50}, .planet_radius_m = HZ_EARTH_RADIUS_M};
    const baked in_metres = bake(&land.map, 8);
    for (int32_t i = 0; i < HZ_COUNT(grids); i++) {
        write_vrt("a.vrt", &land, grids[i].crs, grids[i].transform, "");
        EXPORT_TIFF("a.vrt", "--threads", "2");
        for (int32_t k = 0; k < 3; k++) {
            const ground found = read_band("out/horizon.tif", k + 1, 101, 101);
            EACH_VERTEX (found)
                assert_near(HEIGHT(found, column, row), HORIZON(in_metres, k, column, row),
                            k == 1 ? 0.05 : 0.025);
        }
    }
}

TEST(true_north_is_the_convergence_of_the_grid) {
    const ground land = level_ground(3, 3, 10);
    write_vrt("a.vrt", &land, "EPSG:32612", (double[]){700000, 10, 0, 5000000, 0, -10}, "");
    const process_result info = SUCCEED("hzbake", "info", "a.vrt", "--json");
    double found[3];
    const char *const keys[] = {"\"latitude_deg\":", "\"longitude_deg\":", "\"true_north_deg\":"};
    for (int32_t i = 0; i < 3; i++) {
        assert_contains(info.out, keys[i]);
        found[i] = strtod(strstr(info.out, keys[i]) + strlen(keys[i]), NULL);
    }
    assert_near(found[2], -atan_deg(tan_deg(found[1] + 111) * sin(found[0] * HZ_RAD_PER_DEG)),
                1e-3);
    assert_near(found[2], -1.8, 0.1);
}

TEST(uneven_or_unclear_cells_are_refused) {
    const ground land = level_ground(11, 11, 10);
    write_vrt("wide map.vrt", &land, "EPSG:4326", (double[]){10, 1, 0, 65, 0, -1}, "");
    REFUSE(1, "gdalwarp -t_srs '+proj=aeqd +lat_0=59.5000 +lon_0=15.5000 +datum=WGS84'", "hzbake",
           "wide map.vrt");
    REFUSE(1, "'wide map.vrt' even.tif", "hzbake", "wide map.vrt");
    write_vrt("a.vrt", &land, NULL, (double[]){10, 0.001, 0, 45, 0, -0.001}, "");
    REFUSE(1, "degrees or metres", "hzbake", "a.vrt");
    write_vrt("a.vrt", &land, "EPSG:4326", utm_grid, "");
    REFUSE(1, "outside its CRS", "hzbake", "a.vrt");
}

TEST(a_text_grid_reads_the_same_however_it_was_saved) {
    const ground expected = {.heights_m = (float[]){1.5F, NAN, -3, 400}, .columns = 2, .rows = 2};
    static const char utf16[] = "\xFF\xFEn\0c\0o\0l\0s\0 \0002\0\n\0nrows 2 xllcorner 0 yllcorner "
                                "0 cellsize 5 nodata_value -1 1.5 -1 -3 400";
    const char *const texts[] = {
        "\xEF\xBB\xBFncols 2\r\nnrows 2\r\nxllcorner 0\r\nyllcorner 0\r\ncellsize "
        "5\r\nNODATA_value -1\r\n1.5 -1\r\n-3 400\r\n",
        "\n NCOLS\t2\rNROWS\t2\rXLLCENTER 2,5\rYLLCENTER 2,5\rCELLSIZE 5,0\r\r1,5;-9999\r-3;4E+2",
        utf16};
    for (int32_t i = 0; i < HZ_COUNT(texts); i++) {
        write_file("grid.txt", texts[i], texts[i] == utf16 ? sizeof utf16 - 1 : strlen(texts[i]));
        EXPORT_TIFF("grid.txt", "--only", "sky");
        expect_exported_heights(&expected, 0);
    }
    write_text("grid.txt", "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 5\n1 2\n3 #N/A\n");
    REFUSE(1, "line 7 of grid.txt has \"#N/A\"", "hzbake", "grid.txt");
    write_text("grid.txt", "ncols 60000\nnrows 60000\nxllcorner 0\nyllcorner 0\ncellsize 5\n1 2\n");
    REFUSE(1, "has 2 values", "hzbake", "grid.txt");
}

TEST(a_mosaic_has_voids_in_its_gaps_and_keeps_its_sources) {
    const ground land = whole_hills(20, 20);
    write_vrt("a.vrt", &land, "EPSG:32612", utm_grid, "");
    TRANSLATE("-srcwin", "0", "0", "20", "10", "a.vrt", "north.tif");
    TRANSLATE("-srcwin", "10", "10", "10", "10", "a.vrt", "south.tif");
    PROGRAM("gdalbuildvrt", "-q", "mosaic.vrt", "north.tif", "south.tif");
    EACH_VERTEX (land)
        if (column < 10 && row >= 10)
            HEIGHT(land, column, row) = NAN;
    EXPORT_TIFF("mosaic.vrt", "--only", "sky");
    expect_exported_heights(&land, 0);
    REFUSE(2, "replace the input", "hzbake", "shadow", "mosaic.vrt", "--sun", "0,5", "-o",
           "south.tif");
    assert_int_equal(remove("north.tif"), 0);
    REFUSE(1, "north.tif", "hzbake", "mosaic.vrt");
}

TEST(exports_keep_the_grid_through_a_hzm) {
    const ground land = whole_hills(40, 30);
    land.heights_m[5 * 40 + 6] = NAN;
    write_vrt("a.vrt", &land, "EPSG:32612", utm_grid, "");
    SUCCEED("hzbake", "a.vrt", "--directions", "8");
    SUCCEED("hzbake", "export", "a.hzm", "stored", "--format", "tiff");
    SUCCEED("hzbake", "shadow", "a.hzm", "--region", "4,2,10,10", "--sun", "90,90", "-o",
            "mask.tif");
    const process_result info = PROGRAM("gdalinfo", "stored/horizon.tif");
    const char *const expected[] = {"Size is 40, 30",
                                    "ID[\"EPSG\",32612]",
                                    "Origin = (500000.0",
                                    "COMPRESSION=DEFLATE",
                                    "Band 8 ",
                                    "Description = azimuth 315\n",
                                    "NoData Value=nan",
                                    "Type=Float32"};
    for (int32_t i = 0; i < HZ_COUNT(expected); i++)
        assert_contains(info.out, expected[i]);
    assert_int_equal(count_files("stored"), 3);
    const ground sky = read_band("stored/sky.tif", 1, 40, 30);
    assert_true(isnan(HEIGHT(sky, 6, 5)));
    assert_near(HEIGHT(sky, 20, 20), hz_reference_sky(&land.map, 20, 20, 8), 1e-3);
    const process_result mask = PROGRAM("gdalinfo", "-stats", "mask.tif");
    assert_contains(mask.out, "Origin = (500040.000000000000000,3999980.0");
    assert_contains(mask.out, "PER_DATASET");
    assert_contains(mask.out, "Minimum=255.000");
}

TEST(a_mask_with_voids_has_the_same_bytes_on_any_threads) {
    const ground land = whole_hills(300, 270);
    land.heights_m[5] = NAN;
    write_vrt("a.vrt", &land, "EPSG:32612", utm_grid, "");
    for (int32_t i = 0; i < 3; i++) {
        const char *sun = (const char *[]){"33,2", "100,3", "250,1"}[i];
        SUCCEED("hzbake", "shadow", "a.vrt", "--sun", sun, "-o", "one.tif", "--threads", "1");
        SUCCEED("hzbake", "shadow", "a.vrt", "--sun", sun, "-o", "four.tif", "--threads", "4");
        assert_same_file("four.tif", read_file("one.tif"));
    }
}

TEST(a_cut_file_and_an_unlisted_format_are_refused) {
    const ground land = whole_hills(100, 100);
    write_vrt("a.vrt", &land, "EPSG:32612", utm_grid, "");
    TRANSLATE("a.vrt", "a.tif");
    const bytes file = read_file("a.tif");
    write_file("cut.tif", file.data, file.count / 2);
    REFUSE(1, "cannot read cut.tif", "hzbake", "cut.tif");
    TRANSLATE("-of", "netCDF", "a.vrt", "whole.nc");
    const bytes netcdf = read_file("whole.nc");
    write_file("cut.nc", netcdf.data, netcdf.count - 4);
    REFUSE(1, "cut short", "hzbake", "cut.nc");
    TRANSLATE("-of", "BMP", "-ot", "Byte", "a.vrt", "a.bmp");
    REFUSE(1, "unknown format", "hzbake", "a.bmp");
    TRANSLATE("-b", "1", "-b", "1", "a.vrt", "two.tif");
    REFUSE(1, "has 2 bands", "hzbake", "two.tif");
    write_text("huge.vrt", "<VRTDataset rasterXSize=\"90000\" rasterYSize=\"2\"><VRTRasterBand "
                           "band=\"1\"/></VRTDataset>");
    REFUSE(1, "the limit is 65537", "hzbake", "huge.vrt");
    write_text("huge.vrt", "<VRTDataset rasterXSize=\"65537\" rasterYSize=\"65537\"><VRTRasterBand "
                           "band=\"1\"/></VRTDataset>");
    REFUSE(1, "the least that would do", "hzbake", "huge.vrt", "--memory", "100M");
}

// The URLs lead to a socket of this test's own, which must hear nothing.
TEST(no_input_opens_a_connection) {
    const int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t length = sizeof address;
    assert_true(bind(listener, (struct sockaddr *)&address, length) == 0 &&
                listen(listener, 8) == 0 &&
                getsockname(listener, (struct sockaddr *)&address, &length) == 0);
    const char *const forms[][2] = {{"/vsicurl/", "/a.tif"}, {"NETCDF:&quot;", "/a.nc&quot;:z"}};
    static const char start[] =
        "<VRTDataset rasterXSize=\"2\" rasterYSize=\"2\"><GeoTransform>0,1,0,0,0,-1</GeoTransform>"
        "<VRTRasterBand band=\"1\"><SimpleSource><SourceFilename>";
    static const char end[] = "</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>";
    for (int32_t i = 0; i < HZ_COUNT(forms); i++) {
        char text[512];
        (void)snprintf(text, sizeof text, "%s%shttp://127.0.0.1:%d%s%s", start, forms[i][0],
                       ntohs(address.sin_port), forms[i][1], end);
        write_text("remote.vrt", text);
        (void)snprintf(text, sizeof text, "%sremote.vrt%s", start, end);
        write_text("nested.vrt", text);
        REFUSE(1, "no network connection", "hzbake", "info", "remote.vrt");
        REFUSE(1, "nested.vrt", "hzbake", "info", "nested.vrt");
    }
    assert_true(accept(listener, NULL, NULL) < 0);
    assert_int_equal(close(listener), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_gives_the_same_heights_and_cells),
        cmocka_unit_test(a_pgm_spans_its_own_highest_value),
        cmocka_unit_test(an_srtm_tile_knows_its_place_and_its_voids),
        cmocka_unit_test(scale_offset_units_and_no_data_apply),
        cmocka_unit_test(a_tower_stays_in_the_north_east_in_every_format),
        cmocka_unit_test(degrees_feet_and_web_mercator_give_the_horizons_of_metres),
        cmocka_unit_test(true_north_is_the_convergence_of_the_grid),
        cmocka_unit_test(uneven_or_unclear_cells_are_refused),
        cmocka_unit_test(a_text_grid_reads_the_same_however_it_was_saved),
        cmocka_unit_test(a_mosaic_has_voids_in_its_gaps_and_keeps_its_sources),
        cmocka_unit_test(a_mask_with_voids_has_the_same_bytes_on_any_threads),
        cmocka_unit_test(exports_keep_the_grid_through_a_hzm),
        cmocka_unit_test(a_cut_file_and_an_unlisted_format_are_refused),
        cmocka_unit_test(no_input_opens_a_connection),
    };
    return cmocka_run_group_tests_name("gis", tests, enter_scratch_folder, leave_scratch_folder);
}
