// Scene files, as people write them.
#include <math.h>
#include <sys/stat.h>

#include "tests/support/files.h"
#include "tools/viewer/planting.h"

enum { SIDE = 65 }; // vertices, half a metre apart, and so pixels in a plan

#define GROUND "[ground]\nfile = flat.r16\ncell-size = 0.5\nheight-scale = 1\ndirections = 4\n"
#define STOP "[stop]\ncamera = 1, 2, 3, 4, 5\n"
#define PLAN "[view]\ncamera = top\nwindow = 65x65\n"

static int set_up(void **state) {
    static const uint16_t zeros[SIDE * SIDE];
    const int status = enter_scratch_folder(state);
    write_file("flat.r16", zeros, sizeof zeros);
    return status | mkdir("far away", 0700);
}

TEST(a_mistake_names_its_line) {
    static const struct {
        const char *text, *words;
    } cases[] = {
        {"sun = 1, 2\n", ":1: \"sun\" comes before any [section]"},
        {"; nothing\n", ":1: a scene needs a [ground]"},
        {"\n[ground]\nseed = 3\n", ":2: [ground] needs file or generator"},
        {"[ground]\r\n\r\nfile = gone.png\r\n", ":3: cannot read gone.png"},
        {"[ground]\nfile = flat.r16\n", ":2: flat.r16"},
        {"[ground]\nfile = \"flat.r16\n", ":2: the quote is not closed"},
        {"[ground]\ncell-size = 1,5\n", ":2: \"1,5\" may be one number or two"},
        {"[ground]\nfile = flat.r16\ncell-size = -1\nheight-scale = 1\n", ":3: --cell-size"},
        {GROUND "region = 60, 60, 9, 9\n", ":6: the region"},
        {GROUND "wrap =\xC2\xA0no\n", ":6: there is a no-break space"},
        {GROUND "wrap = maybe\n", ":6: wrap takes yes or no"},
        {GROUND "[skies]\n", ":6: there is no section [skies]"},
        {GROUND "[sky\n", ":6: a heading is"},
        {GROUND "[Ground]\n", ":6: [ground] is on line 1 already"},
        {GROUND "[sky]\nfog = 1\n", ":7: [sky] has no key \"fog\"; it has sun,"},
        {GROUND "[sky]\nhaze 1\n", ":7: expected key = value"},
        {GROUND "[sky]\nhaze =\n", ":7: haze has no value"},
        {GROUND "[sky]\nhaze = 1\n  HAZE = 1\n", ":8: haze is given on line 7 already"},
        {GROUND "[sky]\nhaze = 3\n", ":7: haze takes DEPTH, not \"3\": 0 to 2"},
        {GROUND "[sky]\nhaze = 0,3\n", "Write decimals with a point"},
        {GROUND "[sky]\ntime = 2025-06-21T18:30\n", ":7: \"2025-06-21T18:30\" has no time zone"},
        {GROUND "[sky]\ntime = 2025-06-21T18:30Z\n", ":7: this map does not say where it is"},
        {GROUND "[sky]\nsun = 1, 2\ntime = 2025-06-21T18:30Z\n", ":8: give sun or time, not both"},
        {GROUND "[look]\nstyle = pianted\n", ":7: cannot read pianted"},
        {GROUND "[props]\nat = 1, 2\n", ":6: [props] needs model"},
        {GROUND "[props]\nmodel = wall\npath = 1, 2\n", ":8: path needs two spots"},
        {GROUND "[props]\nmodel = palm\nat = 1, 2\nslope = 0, 9\n", ":9: slope needs count"},
        {GROUND "[props]\nmodel = palm\nat = 1, 2 / 40, 2\n", ":8: there is no ground at 40, 2"},
        {GROUND "[props]\nmodel = palm\ncount = 5\nheight = 9, 10\n", ":6: no ground suits"},
        {GROUND "[stop]\ncaption = Here\n", ":6: [stop] needs camera"},
        {GROUND "[stop]\ncamera = top\n", ":7: camera takes X,Y,Z,YAW,PITCH"},
        {GROUND STOP "time = 2025-06-21T18:30Z\n", ":8: time needs a time in [sky]"},
        {GROUND "[sky]\ntime = 2025-06-21T18:30Z\n" STOP "sun = 1, 2\n", ":10: sun cannot go"},
        {GROUND STOP "[sky]\ntime = 2025-06-21T18:30Z\n", ":9: the scene's time must come above"},
        {GROUND "[particles dust]\nat = 1, 2\n", ":6: [particles dust] needs preset"},
    };
    for (int32_t i = 0; i < HZ_COUNT(cases); i++) {
        write_text("bad.ini", cases[i].text);
        const process_result refusal =
            expect_status(RUN("hzfly", "bad.ini", "--shot", "never.png"), 1);
        assert_contains(refusal.err, "bad.ini:");
        assert_contains(refusal.err, cases[i].words);
    }
    char text[512];
    (void)snprintf(text, sizeof text, "[sky]\nhaze = 0.%0300d\n", 1);
    write_text("bad.ini", text);
    REFUSE(1, "bad.ini:2: the line is too long", "hzfly", "bad.ini");
    write_file("bad.ini", "\xFF\xFE[\0s\0k\0y\0]\0", 12);
    REFUSE(1, "save the scene as UTF-8", "hzfly", "bad.ini");
    REFUSE(1, "gone.ini", "hzfly", "gone.ini");
}

#define RANGE "[ground]\ngenerator = island\nside = 65\ndirections = 4\n" PLAN "view = shadow\n"

TEST(a_file_reads_the_same_however_it_was_saved) {
    SUCCEED("hzgen", "far away/isle #1.png", "--generator", "island", "--side", "65");
    write_text("clean.ini", RANGE "[sky]\nsun = 250, 6\n");
    char text[1024];
    (void)snprintf(text, sizeof text,
                   "\xEF\xBB\xBF[ GROUND ] # %0300d\r\n\tFile = \"isle #1.png\" ; quoted\r\n"
                   "    extent: 1152\r\n    height-range=-20,635.35  # metres\r\n  wrap = No\r\n"
                   "  directions = 4\r\n\r\n[View]\rcamera = TOP\rwindow = 65X65\rview = 'Shadow'\r"
                   "[water]\n[sky]\nsun = 250,6",
                   0);
    write_text("far away/SAVED.INI", text);
    SUCCEED("hzfly", "clean.ini", "--shot", "a.png");
    SUCCEED("hzfly", "far away/SAVED.INI", "--shot", "b.png");
    const picture clean = read_png("a.png");
    const picture saved = read_png("b.png");
    int32_t shaded = 0;
    EACH_VERTEX (clean) {
        shaded += PIXEL(clean, column, row) < 128;
        assert_true(abs(PIXEL(clean, column, row) - PIXEL(saved, column, row)) <= 1);
    }
    assert_true(shaded > SIDE * SIDE / 20);
}

// On level ground, the sun is seen from everywhere or from nowhere.
static int32_t sunlight_in(const char *path) {
    const picture plan = read_png(path);
    return PIXEL(plan, plan.columns / 2, plan.rows / 2);
}

TEST(options_override_the_file) {
    write_text("noon.ini", GROUND PLAN "view = shadow\n[water]\nsea = -1\n"
                                       "[sky]\ntime = 2025-06-21T12:00Z\nplace = 45, 0\n");
    SUCCEED("hzfly", "noon.ini", "--shot", "a.png");
    assert_int_equal(sunlight_in("a.png"), 255);
    SUCCEED("hzfly", "--sun", "0,-20", "noon.ini", "--window", "33x33", "--extent", "64", "--water",
            "-2", "--shot", "a.png");
    assert_int_equal(sunlight_in("a.png"), 0);
    assert_int_equal(read_png("a.png").columns, 33);
    REFUSE(2, "replace the input", "hzfly", "noon.ini", "--shot", "noon.ini");
    REFUSE(2, "not both", "hzfly", "noon.ini", "--sun", "0,9", "--time", "2025-06-21T12:00Z");
}

TEST(a_lantern_lights_the_ground_after_sunset_and_a_wall_shades_it) {
    write_text("yard.ini", GROUND PLAN "view = lamps\n[sky]\nsun = 270, -10\n"
                                       "[props]\nmodel = lantern\nat = 16, 16\ncolour = 2, 2, 2\n"
                                       "[props]\nmodel = wall\npath = 19, 4 / 19, 28\nscale = 3\n");
    SUCCEED("hzfly", "yard.ini", "--shot", "a.png");
    const picture night = read_png("a.png");
    // 6 m to the west, by the inverse square and the cosine, two stops up and as sRGB.
    const double light = 4 * 2 * LANTERN_FLAME_M / pow(hypot(6, LANTERN_FLAME_M), 3);
    const double expected = 255 * (1.055 * pow(light, 1 / 2.4) - 0.055);
    check(fabs(PIXEL(night, 20, 32) - expected) < 0.1 * expected, "%d, not %.0f",
          PIXEL(night, 20, 32), expected);
    assert_true(PIXEL(night, 44, 32) < expected / 5);
    SUCCEED("hzfly", "yard.ini", "--sun", "270,20", "--shot", "a.png");
    assert_int_equal(PIXEL(read_png("a.png"), 20, 32), 0);
}

TEST(props_keep_to_their_rules) {
    float heights_m[SIDE * SIDE]; // level to the west of x = 64, and then 1 in 2
    for (int32_t i = 0; i < SIDE * SIDE; i++)
        heights_m[i] = (float)hz_max(i % SIDE - 32, 0);
    const hz_heightmap ramp = hz_heightmap_of(heights_m, SIDE, SIDE, 2);
    hz_error error;
    hz_land *land = hz_land_bake(&ramp, NULL, &error);
    assert_ok(land, error);

    planting rules = planting_defaults();
    rules.count = 40;
    rules.spacing_m = 4;
    rules.slope_deg[0] = 20;
    rules.height_m[1] = 15;
    memcpy(rules.area_m, (double[]){70, 64, 40}, sizeof rules.area_m);
    int32_t count;
    hz_prop *palms = planting_place(&rules, land, -INFINITY, &count, &error);
    assert_int_equal(count, 40);
    for (int32_t i = 0; i < count; i++) {
        const double *at_m = palms[i].position_m;
        assert_true(at_m[0] >= 64 && at_m[0] <= 94 && hypot(at_m[0] - 70, at_m[2] - 64) <= 40);
        assert_true(fabs(at_m[1] - (at_m[0] - 64) / 2) < 1e-3);
        for (int32_t k = 0; k < i; k++)
            assert_true(hypot(at_m[0] - palms[k].position_m[0], at_m[2] - palms[k].position_m[2]) >=
                        4);
    }
    free(palms);

    rules = planting_defaults();
    rules.model = MODEL_WALL;
    rules.path = (spots){{{70, 10}, {78, 10}, {78, 14}}, 3};
    hz_prop *walls = planting_place(&rules, land, -INFINITY, &count, &error);
    assert_int_equal(count, 3);
    assert_true(walls[1].position_m[0] == 76 && walls[1].position_m[1] == 6 &&
                walls[1].rise == 0.5F);
    assert_true(walls[2].yaw_deg == 90 && walls[2].rise == 0 && walls[2].scale == 1);
    free(walls);
    hz_land_destroy(land);
}

// The picture's size is checked last, once the shaders are compiled and the props placed.
TEST(the_demo_s_files_have_no_mistake) {
    static const char *const names[] = {"data/mountains.ini", "data/island.ini",
                                        "data/blossom.ini"};
    for (int32_t i = 0; i < HZ_COUNT(names); i++)
        REFUSE(1, "100000 x 10", "hzfly", project_path(names[i]), "--directions", "4", "--window",
               "100000x10", "--shot", "never.png");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mistake_names_its_line),
        cmocka_unit_test(a_file_reads_the_same_however_it_was_saved),
        cmocka_unit_test(options_override_the_file),
        cmocka_unit_test(a_lantern_lights_the_ground_after_sunset_and_a_wall_shades_it),
        cmocka_unit_test(props_keep_to_their_rules),
        cmocka_unit_test(the_demo_s_files_have_no_mistake),
    };
    return cmocka_run_group_tests_name("scene", tests, set_up, leave_scratch_folder);
}
