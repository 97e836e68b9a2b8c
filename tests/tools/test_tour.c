// Where hzfly's camera goes, on a tour and on foot. Nothing here draws.
#include "tests/support/files.h"
#include "tools/hzfly/daylight.h"
#include "tools/hzfly/pilot.h"
#include "tools/hzfly/tour/sights.h"
#include "tools/hzfly/world.h"

static world *load_scene(const char *text) {
    static char name[] = "hzfly";
    static char *arguments[] = {name, NULL};
    write_text("scene.ini", text);
    const request wanted = request_for("scene.ini");
    hz_error error;
    world *place = world_read(&wanted, &(command_line){1, arguments}, &error);
    assert_ok(place && world_load(place, &error) && world_plan_tour(place, &error), error);
    return place;
}

static eye eye_at(const route *way, double time_s) {
    scene shown = scene_defaults();
    route_follow(way, time_s, &shown);
    return shown.eye;
}

// At an odd rate, so as to fall between the moments that the route looked at.
static const double frame_s = 1 / 97.0;

static void assert_clear_and_smooth(const route *way, const surroundings *about) {
    double fastest_m_s = 1;
    double sharpest_m_s2 = 0;
    for (int32_t frame = 0; frame * frame_s < way->length_s; frame++) {
        const double time_s = frame * frame_s;
        const eye poses[3] = {eye_at(way, time_s), eye_at(way, time_s + 0.1),
                              eye_at(way, time_s + 0.2)};
        const double *at_m = poses[0].position_m;
        check(at_m[1] > surface_m(about, at_m[0], at_m[2]) + 0.3, "too low at %.2f s", time_s);
        assert_true(fabs(remainder(poses[1].yaw_deg - poses[0].yaw_deg, 360)) < 3);
        for (int32_t i = 0; i < 3; i++) {
            fastest_m_s = fmax(fastest_m_s, fabs(poses[1].position_m[i] - at_m[i]) / 0.1);
            sharpest_m_s2 =
                fmax(sharpest_m_s2,
                     fabs(poses[2].position_m[i] - 2 * poses[1].position_m[i] + at_m[i]) / 0.01);
        }
    }
    check(sharpest_m_s2 < 2 * fastest_m_s, "it reaches full speed in %.2f s",
          fastest_m_s / sharpest_m_s2);
}

#define GROUND "[ground]\nfile = ground.png\ncell-size = 10\nheight-scale = 0.25\ndirections = 4\n"

TEST(a_tour_meets_its_stops_and_goes_over_the_ridge_between) {
    const ground land = level_ground(101, 41, 10);
    EACH_VERTEX (land)
        HEIGHT(land, column, row) = column == 12 ? 90.0F : column == 50 ? 400.0F : 0.0F;
    write_ground_png("ground.png", &land);
    world *place = load_scene(
        GROUND "[stop a]\ncamera = 50, 3, 200, 350, 0\nsun = 90, 2\nstay = 6\ncaption = First\n"
               "[stop b]\ncamera = 900, 5, 200, 10, 0\nsun = 130, 30\ntravel = 10\nstay = "
               "8\ncaption = Second\n"
               "[stop buried]\ncamera = 500, 100, 200, 10, 0\ntravel = 8\n");
    const surroundings about = world_surroundings(place);
    assert_clear_and_smooth(&place->way, &about);
    scene shown = scene_defaults();
    double opacity;
    route_follow(&place->way, 20, &shown);
    assert_near(shown.eye.position_m[0], 900, 1e-6);
    assert_near(shown.eye.position_m[1], 5, 1e-6);
    assert_near(shown.sun.elevation_deg, 30, 1e-6);
    assert_string_equal(route_caption(&place->way, 20, &opacity), "Second");
    assert_near(opacity, 1, 1e-9);
    route_follow(&place->way, 11, &shown);
    assert_near(remainder(shown.eye.yaw_deg, 360), 0, 1e-6);
    assert_near(shown.sun.elevation_deg, 16, 1e-6);
    assert_null(route_caption(&place->way, 11, &opacity));
    world_destroy(place);
}

static double nearest_vertex_m(const hz_form *mesh, const hz_prop *prop, const double at_m[3]) {
    const double yaw = prop->yaw_deg * HZ_RAD_PER_DEG;
    const double east_m = at_m[0] - prop->position_m[0];
    const double south_m = at_m[2] - prop->position_m[2];
    const double local_m[3] = {east_m * cos(yaw) + south_m * sin(yaw),
                               at_m[1] - prop->position_m[1],
                               south_m * cos(yaw) - east_m * sin(yaw)};
    double least_m2 = INFINITY;
    for (int32_t i = 0; east_m * east_m + south_m * south_m < 100 && i < mesh->vertex_count; i++) {
        double square_m2 = 0;
        for (int32_t axis = 0; axis < 3; axis++)
            square_m2 += pow(mesh->vertices[i].position_m[axis] * prop->scale - local_m[axis], 2);
        least_m2 = fmin(least_m2, square_m2);
    }
    return sqrt(least_m2);
}

TEST(a_tour_through_a_wood_touches_no_tree) {
    const ground land = level_ground(21, 21, 10);
    write_ground_png("ground.png", &land);
    world *place = load_scene(
        GROUND "[props]\nmodel = palm\nseed = 1\ncount = 150\narea = 100, 100, 40\nspacing = 3\n"
               "[stop a]\ncamera = 50, 6, 100, 90, 0\nstay = 1\n[stop b]\ncamera = 150, 8, 104, "
               "90, 0\nstay = 1\n");
    hz_model *palm = model_generate(MODEL_PALM, 1, NULL);
    const placed_group *wood = place->view.things.placed;
    double nearest_m = INFINITY;
    for (int32_t frame = 0; frame / 23.0 < place->way.length_s; frame++) {
        const eye pose = eye_at(&place->way, frame / 23.0);
        for (int32_t i = 0; i < wood->count; i++)
            nearest_m =
                fmin(nearest_m, nearest_vertex_m(palm->forms, &wood->at[i], pose.position_m));
    }
    check(nearest_m > 0.5 && nearest_m < 20, "it passes at %.2f m", nearest_m);
    const surroundings about = world_surroundings(place);
    assert_clear_and_smooth(&place->way, &about);
    free(palm);
    world_destroy(place);
}

TEST(any_map_gets_a_tour_from_dawn_to_moonlight) {
    const ground lands[] = {steep_hills(80, 60, 2), level_ground(2, 2, 10), hills(2, 300, 1),
                            level_ground(9, 9, 1), hills(40, 40, 3)};
    EACH_VERTEX (lands[3])
        HEIGHT(lands[3], column, row) = NAN;
    for (int32_t i = 0; i < HZ_COUNT(lands); i++) {
        hz_error error;
        hz_land *land = hz_land_bake(&lands[i].map, NULL, &error);
        assert_ok(land, error);
        const surroundings about = {land, &(obstacles){0}, i == 4 ? 1000 : -INFINITY};
        tour_plan plan;
        route way;
        sights_choose(&plan, &about);
        assert_ok(route_open(&way, &plan, &(scene){0}, &about, &error), error);
        assert_clear_and_smooth(&way, &about);
        const hz_sun dawn = plan.stops[0].sun;
        assert_true(dawn.azimuth_deg < 110 && dawn.elevation_deg > 0 && dawn.elevation_deg < 10);
        const hz_heavens night = hz_heavens_of_sun(&plan.stops[plan.count - 1].sun);
        assert_true(night.sun.elevation_deg < -12 && night.moon.elevation_deg > 10);
        route_close(&way);
        hz_land_destroy(land);
    }
}

static eye walk_east(const surroundings *about, double x_m, double z_m, double seconds) {
    pilot walker = {0};
    eye pose = {false, {x_m, 50, z_m}, 90, 0};
    assert_true(pilot_land(&walker, &pose, about));
    for (int32_t frame = 0; frame < 10 * seconds; frame++)
        pilot_move(&walker, &pose, about, (steering){.forward = 1}, 0.1);
    return pose;
}

TEST(a_walker_follows_the_ground_and_a_pier_and_stops_at_a_wall_or_the_edge) {
    const ground land = level_ground(11, 11, 10);
    EACH_VERTEX (land)
        HEIGHT(land, column, row) = row < 5 ? 20 + (float)column : 0;
    write_ground_png("ground.png", &land);
    world *place =
        load_scene(GROUND "[water]\nwater = 4\n[props]\nmodel = wall\npath = 30, 2 / 30, 18\n"
                          "[props]\nmodel = pier\npath = 10, 80 / 50, 80\n");
    const surroundings about = world_surroundings(place);
    eye pose = walk_east(&about, 10, 30, 60);
    assert_near(pose.position_m[0], 100, 0.3);
    assert_near(pose.position_m[1], 30 + EYE_HEIGHT_M, 0.05);
    pose = walk_east(&about, 10, 10, 20);
    assert_near(pose.position_m[0], 29, 0.7);
    pose = walk_east(&about, 15, 80, 10);
    assert_near(pose.position_m[0], 15 + 2.5 * 10, 0.5);
    assert_near(pose.position_m[1], 4 + PIER_DECK_M + EYE_HEIGHT_M, 0.2);
    world_destroy(place);
}

TEST(the_time_of_day_goes_by_the_sun_or_the_scene_s_own_clock) {
    scene shown = scene_defaults();
    day_set_hour(&shown, 12);
    assert_near(shown.sun.azimuth_deg, 180, 1e-6);
    assert_near(shown.sun.elevation_deg, 90 - 45 + 10, 1e-6);
    day_advance(&shown, 13.5 * 3600);
    assert_near(day_hour(&shown), 1.5, 1e-6);
    char time[MOMENT_TEXT_BYTES];
    assert_true(moment_read_time(&shown.when, "2025-11-29T22:14-04:00", NULL));
    day_set_hour(&shown, 6.5);
    moment_write_time(&shown.when, time);
    assert_string_equal(time, "2025-11-29T06:30:00-04:00");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tour_meets_its_stops_and_goes_over_the_ridge_between),
        cmocka_unit_test(a_tour_through_a_wood_touches_no_tree),
        cmocka_unit_test(any_map_gets_a_tour_from_dawn_to_moonlight),
        cmocka_unit_test(a_walker_follows_the_ground_and_a_pier_and_stops_at_a_wall_or_the_edge),
        cmocka_unit_test(the_time_of_day_goes_by_the_sun_or_the_scene_s_own_clock),
    };
    return cmocka_run_group_tests_name("tour", tests, enter_scratch_folder, leave_scratch_folder);
}
