// --time and --place.
#include "tests/support/gis.h"
#include "tools/common/moment.h"

// The worked example of NREL's solar position algorithm.
#define GOLDEN_TIME "2003-10-17T12:30:30-07:00"
#define GOLDEN_PLACE "39.742476,-105.1786"
static const double golden_unix_s = 1066419030;
static const double golden_azimuth_deg = 194.34024;
static const double golden_elevation_deg = 39.888;

static moment read_time(const char *text) {
    moment when = {0};
    hz_error error;
    assert_ok(moment_read_time(&when, text, &error), error);
    return when;
}

TEST(one_instant_may_be_written_in_many_ways) {
    const char *const texts[] = {GOLDEN_TIME,
                                 "2003-10-17T19:30:30Z",
                                 "2003-10-17 19:30:30z",
                                 "20031017T123030-0700",
                                 "2003-10-18T01:15:30+05:45",
                                 "2003-10-18 09:30:30.000 +14"};
    for (int32_t i = 0; i < HZ_COUNT(texts); i++)
        assert_near(read_time(texts[i]).unix_s, golden_unix_s, 0);
    assert_near(read_time("2003-10-17T19:30Z").unix_s, golden_unix_s - 30, 0);
    assert_near(read_time("2003-10-17T19:30:30,25Z").unix_s, golden_unix_s + 0.25, 0);
    assert_near(read_time("1970-01-01T00:00-00:30").unix_s, 1800, 0);
    assert_near(read_time("2024-02-29T24:00Z").unix_s, read_time("2024-03-01T00:00Z").unix_s, 0);
    assert_near(read_time("2016-12-31T23:59:60Z").unix_s, read_time("2017-01-01T00:00Z").unix_s, 0);
}

TEST(a_time_moves_on_and_is_written_in_its_own_zone) {
    char text[MOMENT_TEXT_BYTES];
    moment when = read_time("1899-12-31T23:30-03:30");
    when.unix_s += 3600;
    moment_write_time(&when, text);
    assert_string_equal(text, "1900-01-01T00:30:00-03:30");
    when = read_time("2400-12-31T23:59:59Z");
    moment_write_time(&when, text);
    assert_string_equal(text, "2400-12-31T23:59:59Z");
}

TEST(a_bad_time_names_its_fault) {
    const char *const cases[][2] = {
        {"2025-06-21T18:30", "no time zone"},  {"2025-02-29T12:00Z", "no such date"},
        {"1900-02-29T12:00Z", "no such date"}, {"2025-13-01T12:00Z", "no such date"},
        {"2025-06-00T12:00Z", "no such date"}, {"2025-06-21T24:01Z", "no such time"},
        {"2025-06-21T12:60Z", "no such time"}, {"1599-06-21T12:00Z", "1600 to 2400"},
        {"2025-06-21", "not a time"},          {"2025-06-21T12:00+25:00", "not a time"},
        {"2025-06-21T12:00Zx", "not a time"},  {"", "not a time"}};
    for (int32_t i = 0; i < HZ_COUNT(cases); i++) {
        hz_error error;
        assert_false(moment_read_time(&(moment){0}, cases[i][0], &error));
        assert_contains(error.message, cases[i][1]);
    }
}

static ground tower(void) {
    const ground land = level_ground(81, 81, 10);
    for (int32_t i = 0; i < 9; i++)
        HEIGHT(land, 39 + i % 3, 39 + i / 3) = 300;
    return land;
}

static void expect_shadow_of_tower(double sun_azimuth_deg) {
    const picture mask = read_png("mask.png");
    double east = 0;
    double north = 0;
    double reach_cells = 0;
    EACH_VERTEX (mask) {
        const bool is_dark = PIXEL(mask, column, row) < 128;
        east += is_dark * (column - 40);
        north += is_dark * (40 - row);
        reach_cells = fmax(reach_cells, is_dark * hypot(column - 40, row - 40));
    }
    assert_near(remainder(atan2(-east, -north) / HZ_RAD_PER_DEG - sun_azimuth_deg, 360), 0, 0.7);
    assert_near(reach_cells, 30 / tan_deg(golden_elevation_deg) + 1, 1);
}

TEST(a_tower_casts_its_shadow_by_the_clock) {
    const ground land = tower();
    write_ground_png("tower.png", &land);
    SUCCEED("hzbake", "shadow", "tower.png", GROUND_SCALE, "-o", "mask.png", "--time", GOLDEN_TIME,
            "--place", GOLDEN_PLACE);
    expect_shadow_of_tower(golden_azimuth_deg);
#define REFUSE_SHADOW(words, ...)                                                                  \
    REFUSE(2, words, "hzbake", "shadow", "tower.png", GROUND_SCALE, "-o", "no.png", __VA_ARGS__)
    REFUSE_SHADOW("needs --place", "--time", GOLDEN_TIME);
    REFUSE_SHADOW("needs --time", "--place", GOLDEN_PLACE);
    REFUSE_SHADOW("not both", "--time", GOLDEN_TIME, "--sun", "90,10");
    REFUSE_SHADOW("-90 to 90", "--time", GOLDEN_TIME, "--place", "-105.1786,39.742476");
    REFUSE_SHADOW("2003-10-17T12:30Z for UTC", "--time", "2003-10-17T12:30", "--place", "0,0");
}

// On a polar stereographic grid, meridians run straight to the pole: 30 degrees east of the central
// one, true north is 30 degrees left of the grid's.
TEST(a_georeferenced_map_gives_its_place_and_its_north) {
    const ground land = tower();
    const double from_pole_m = 2 * 6371000 * tan_deg((90 - 39.742476) / 2);
    const double grid[6] = {from_pole_m / 2 - 494,           12.2, 0,
                            -from_pole_m * sqrt(0.75) + 494, 0,    -12.2};
    write_vrt("a.vrt", &land, "+proj=stere +lat_0=90 +lon_0=-135.1786 +R=6371000", grid, "");
    SUCCEED("hzbake", "a.vrt", "--directions", "4");
    SUCCEED("hzbake", "shadow", "a.hzm", "--time", GOLDEN_TIME, "-o", "mask.png");
    expect_shadow_of_tower(golden_azimuth_deg - 30);

    write_vrt("mars.vrt", &land, "+proj=eqc +R=3396190", (double[]){0, 10, 0, 0, 0, -10}, "");
    REFUSE(2, "not of the Earth", "hzbake", "shadow", "mars.vrt", "--time", GOLDEN_TIME, "-o",
           "no.png");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_instant_may_be_written_in_many_ways),
        cmocka_unit_test(a_time_moves_on_and_is_written_in_its_own_zone),
        cmocka_unit_test(a_bad_time_names_its_fault),
        cmocka_unit_test(a_tower_casts_its_shadow_by_the_clock),
        cmocka_unit_test(a_georeferenced_map_gives_its_place_and_its_north),
    };
    return cmocka_run_group_tests_name("time", tests, enter_scratch_folder, leave_scratch_folder);
}
