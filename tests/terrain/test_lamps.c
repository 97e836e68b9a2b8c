// Lamplight on a terrain, against the inverse square law.
#include "hz_lamps.h"
#include "tests/support/frames.h"

// Far from the world's origin, where floats would not do.
#define EAST_M 1e6
#define BASE_M 500.0

typedef struct village {
    hz_land *land;
    hz_terrain *terrain;
    hz_lamps *lamps;
} village;

// Level ground 200 m across, with a ridge 6 m high along x = 150.
static village plain;
static hz_target canvas;
static GLuint probe;

static village open_village(void) {
    const ground level = level_ground(101, 101, 2);
    for (int32_t row = 0; row < level.rows; row++)
        HEIGHT(level, 75, row) = 6;
    hz_land_options options = hz_land_defaults();
    options.origin_m[0] = EAST_M;
    options.origin_m[1] = BASE_M;
    hz_error error;
    village made = {.land = hz_land_bake(&level.map, &options, &error)};
    made.terrain = hz_terrain_create(screen_context(), made.land, &error);
    made.lamps = hz_lamps_create(made.terrain, &error);
    assert_ok(made.lamps, error);
    return made;
}

static void close_village(const village *made) {
    hz_lamps_destroy(made->lamps);
    hz_terrain_destroy(made->terrain);
    hz_land_destroy(made->land);
}

// A host's own shader, which shows the light at one place.
static int open_plain(void **state) {
    if (open_screen(state))
        return -1;
    plain = open_village();
    const hz_source_recipe host = {
        .inserts = {{"terrain", .text = hz_terrain_glsl(plain.terrain)},
                    {"lamps", .text = hz_lamps_glsl(plain.lamps)},
                    {"host", .text =
                                 "#include \"terrain\"\n#include \"lamps\"\n"
                                 "uniform vec3 place, normal; out vec4 light;\n"
                                 "void main() { light = hz_lamp_light(place, normal).rgbb; }"}}};
    hz_error error;
    probe = hz_screen_program_create(screen_context(), "host", &host, &error);
    assert_ok(probe, error);
    canvas = upload_frame(grey_frame(33, 33, 0));
    return 0;
}

static int close_plain(void **state) {
    close_village(&plain);
    return close_screen(state);
}

static hz_lamp white_lamp(double x_m, double y_m, double z_m) {
    return (hz_lamp){{EAST_M + x_m, BASE_M + y_m, z_m}, 0.1F, .colour = {2, 2, 2}};
}

// The field is 38.4 m across.
// Off in most tests, since a lone lamp is a key light and would leave the cascades untested.
static bool traces_key_lights;
static int32_t updates_per_solve = 1;

static hz_lamp_settings small_field(void) {
    hz_lamp_settings settings = hz_lamp_defaults();
    settings.field_texels = 192;
    settings.updates_per_solve = updates_per_solve;
    settings.key_lights *= traces_key_lights;
    return settings;
}

static void light_up(const village *place, const hz_lamp *lamp, const hz_lamp_blocker *blocker,
                     double focus_x_m) {
    const hz_lamp_settings settings = small_field();
    hz_error error;
    assert_ok(hz_lamps_update(place->lamps,
                              &(hz_lamp_scene){lamp, lamp != NULL, blocker, blocker != NULL},
                              (double[]){EAST_M + focus_x_m, BASE_M + 2, 100}, &settings, &error),
              error);
}

static const double up[] = {0, 1, 0};
static const double west[] = {-1, 0, 0};
static const double east[] = {1, 0, 0};

// On the line z = 100.
static double light_at(const village *place, double x_m, double y_m, const double normal[3]) {
    hz_context *context = screen_context();
    const double anchor_m[] = {EAST_M, BASE_M, 100};
    hz_target_bind(context, &canvas);
    hz_use_program(context, probe);
    hz_terrain_bind(place->terrain, probe, HZ_FIRST_HOST_UNIT, anchor_m);
    hz_lamps_bind(place->lamps, probe, HZ_FIRST_HOST_UNIT + HZ_TERRAIN_GLSL_UNITS, anchor_m);
    hz_set_vec3(context, "place", x_m, y_m, 0);
    hz_set_vec3(context, "normal", normal[0], normal[1], normal[2]);
    context->gl.BindVertexArray(context->empty_vertex_array);
    hz_draw_screen(context);
    float light = NAN;
    context->gl.ReadPixels(0, 0, 1, 1, GL_GREEN, GL_FLOAT, &light);
    assert_int_equal(context->gl.GetError(), GL_NO_ERROR);
    return light;
}

// From white_lamp, on a surface that faces it by `facing_m` of the way.
static double expected(double across_m, double up_m, double facing_m) {
    return 2 * facing_m / pow(hypot(across_m, up_m), 3);
}

TEST(the_ground_and_the_air_follow_the_inverse_square_law) {
    const hz_lamp lamp = white_lamp(50, 2.5, 100);
    light_up(&plain, &lamp, NULL, 52);
    for (int32_t across_m = 0; across_m <= 12; across_m += 2)
        assert_near(light_at(&plain, 50 + across_m, 0, up) / expected(across_m, 2.5, 2.5), 1, 0.1);
    for (int32_t y_m = 0; y_m <= 12; y_m += 2) {
        assert_near(light_at(&plain, 54, y_m, west) / expected(4, y_m - 2.5, 4), 1, 0.12);
        assert_near(light_at(&plain, 54, y_m, east) / expected(4, y_m - 2.5, 4), 0, 0.02);
    }
    assert_near(light_at(&plain, 54, 5, up), 0, 1e-4);
}

TEST(a_wall_has_a_lit_side_and_a_shadow_as_long_as_its_height_gives) {
    const hz_lamp lamp = white_lamp(50, 3, 100);
    hz_lamp_blocker wall = {{EAST_M + 53, 60}, {EAST_M + 53, 140}, 0.2F, true, .height_m = 4};
    light_up(&plain, &lamp, &wall, 54);
    assert_near(light_at(&plain, 52.8, 1, west) / expected(2.8, 2, 2.8), 1, 0.1);
    for (int32_t x_m = 54; x_m < 64; x_m += 3)
        assert_near(light_at(&plain, x_m, 0, up) / expected(x_m - 50, 3, 3), 0, 0.02);
    wall.height_m = 1.5F; // shades as far as x = 56.4
    light_up(&plain, &lamp, &wall, 54);
    assert_near(light_at(&plain, 54, 0, up) / expected(4, 3, 3), 0, 0.05);
    assert_near(light_at(&plain, 60, 0, up) / expected(10, 3, 3), 1, 0.15);
    assert_near(light_at(&plain, 53, 1.5, up) / expected(3, 1.5, 1.5), 1, 0.1);
}

TEST(a_walls_face_and_top_are_lit_in_full_wherever_it_stands_among_the_probes) {
    const hz_lamp lamp = white_lamp(50, 3, 100);
    for (int32_t step = 0; step < 6; step++) {
        const double face_m = 1.8 + 0.9 * step;
        const double x_m = EAST_M + 50.2 + face_m;
        light_up(&plain, &lamp, &(hz_lamp_blocker){{x_m, 60}, {x_m, 140}, 0.2F, true, 1.5F}, 54);
        assert_near(light_at(&plain, 50 + face_m, 1, west) / expected(face_m, 2, face_m), 1, 0.1);
        assert_near(light_at(&plain, 50.2 + face_m, 1.5, up) / expected(face_m + 0.2, 1.5, 1.5), 1,
                    0.12);
    }
}

TEST(a_trunk_casts_a_shadow_and_a_post_does_not_hide_its_own_lantern) {
    const hz_lamp lamp = white_lamp(50, 2.5, 100);
    const hz_lamp_blocker trunk = {{EAST_M + 54, 100}, {EAST_M + 54, 100}, 0.35F, .height_m = 8};
    light_up(&plain, &lamp, &trunk, 54);
    assert_near(light_at(&plain, 53.65, 2, west) / expected(3.65, 0.5, 3.65), 1, 0.15);
    assert_near(light_at(&plain, 57, 0, up) / expected(7, 2.5, 2.5), 0, 0.35);
    const hz_lamp_blocker post = {{EAST_M + 50, 100}, {EAST_M + 50, 100}, 0.05F, .height_m = 2};
    light_up(&plain, &lamp, &post, 54);
    assert_near(light_at(&plain, 54, 0, up) / expected(4, 2.5, 2.5), 1, 0.1);
}

TEST(light_does_not_pass_through_a_hill) {
    const hz_lamp lamp = white_lamp(145, 2.5, 100);
    light_up(&plain, &lamp, NULL, 151);
    assert_near(light_at(&plain, 143, 0, up) / expected(2, 2.5, 2.5), 1, 0.1);
    for (int32_t x_m = 153; x_m < 162; x_m += 2)
        assert_near(light_at(&plain, x_m, 0, up) / expected(x_m - 145, 2.5, 2.5), 0, 0.02);
}

TEST(shadows_stay_put_as_the_focus_moves) {
    const hz_lamp lamp = white_lamp(50, 2.5, 100);
    const hz_lamp_blocker wall = {{EAST_M + 52, 100}, {EAST_M + 52, 104}, 0.2F, .height_m = 4};
    double first = NAN;
    for (int32_t step = 0; step < 5; step++) {
        light_up(&plain, &lamp, &wall, 50 + 1.37 * step);
        const double at_edge = light_at(&plain, 55, 0, up);
        first = step ? first : at_edge;
        assert_near(at_edge / first, 1, 0.02);
    }
    assert_near(first / expected(5, 2.5, 2.5), 0.45, 0.35);
}

TEST(a_lamp_keeps_its_pool_as_it_leaves_the_field) {
    const hz_lamp lamp = white_lamp(100, 2.5, 100);
    double last = expected(3, 2.5, 2.5);
    for (int32_t away_m = 8; away_m < 36; away_m += 2) {
        light_up(&plain, &lamp, NULL, 100 - away_m);
        const double light = light_at(&plain, 97, 0, up);
        assert_near(light / last, 1, 0.15);
        assert_near(light / expected(3, 2.5, 2.5), 1, 0.15);
        last = light;
    }
    light_up(&plain, &lamp, NULL, -300);
    assert_true(light_at(&plain, 100, 0, up) > 0.01 * expected(0, 2.5, 2.5));
}

TEST(compute_shaders_give_the_same_light_in_each_ring) {
    assert_true(hz_context_use_compute(screen_context(), true));
    const village computed = open_village();
    hz_context_use_compute(screen_context(), false);
    const hz_lamp lamp = white_lamp(145, 2.5, 100);
    for (int32_t away_m = 3; away_m < 3000; away_m *= 3) {
        light_up(&computed, &lamp, NULL, 145 - away_m);
        const double found = light_at(&computed, 142, 0, up);
        light_up(&plain, &lamp, NULL, 145 - away_m);
        assert_near(found / light_at(&plain, 142, 0, up), 1, 0.01);
    }
    close_village(&computed);
}

TEST(a_spread_solve_shows_the_last_light_until_it_ends_but_not_after_a_jump) {
    for (updates_per_solve = 2; updates_per_solve <= 4; updates_per_solve++) {
        const hz_lamp lamps[] = {white_lamp(50, 2, 100), white_lamp(50, 4, 100),
                                 white_lamp(90, 2, 100)};
        light_up(&plain, &lamps[2], NULL, 90);
        assert_near(light_at(&plain, 90, 0, up), 2.0 / 4, 0.05);
        light_up(&plain, &lamps[0], NULL, 50);
        for (int32_t update = 0; update < updates_per_solve; update++) {
            assert_near(light_at(&plain, 50, 0, up), 2.0 / 4, 0.05);
            light_up(&plain, &lamps[1], NULL, 51);
        }
        assert_near(light_at(&plain, 50, 0, up), 2.0 / 16, 0.0125);
    }
    updates_per_solve = 1;
}

static GLuint samples_of_update(const hz_lamp *lamp, const hz_lamp_blocker *blocker) {
    const GladGLContext *gl = &screen_context()->gl;
    GLuint query;
    GLuint samples;
    gl->GenQueries(1, &query);
    gl->BeginQuery(GL_SAMPLES_PASSED, query);
    light_up(&plain, lamp, blocker, 50);
    gl->EndQuery(GL_SAMPLES_PASSED);
    gl->GetQueryObjectuiv(query, GL_QUERY_RESULT, &samples);
    gl->DeleteQueries(1, &query);
    return samples;
}

TEST(a_still_scene_is_not_solved_again_and_a_wall_may_be_of_any_length) {
    const hz_lamp lamp = white_lamp(50, 2, 100);
    const hz_lamp_blocker wall = {
        {EAST_M + 53 - 1e8, 100 - 1e8}, {EAST_M + 53 + 1e8, 100 + 1e8}, 0.2F, .height_m = 4};
    const GLuint solving = samples_of_update(&lamp, &wall);
    assert_true(samples_of_update(&lamp, &wall) < solving / 2);
    assert_near(light_at(&plain, 52, 0, up) / expected(2, 2, 2), 1, 0.12);
    assert_near(light_at(&plain, 54, 0, up) / expected(4, 2, 2), 0, 0.02);
}

static hz_camera look_down(double height_m) {
    hz_target_bind(screen_context(), &canvas);
    screen_context()->gl.ClearBufferfv(GL_COLOR, 0, (float[4]){0});
    return hz_camera_look((double[]){EAST_M + 50, BASE_M + height_m, 100}, 0, -90, 20, 33, 33);
}

static double drawn_below(const village *place) {
    const hz_camera camera = look_down(10);
    const hz_light sun = hz_light_of_sun(0, 40);
    hz_terrain_settings settings = hz_terrain_defaults();
    settings.shadows = HZ_SHADOWS_OFF;
    settings.view = HZ_VIEW_LAMPS;
    hz_error error;
    assert_ok(hz_terrain_update(place->terrain, &sun, &settings, 0, &error) &&
                  hz_terrain_draw(place->terrain, &camera, &error),
              error);
    return AT_PIXEL(download_frame(canvas.texture, 33, 33), 16, 16)[1];
}

TEST(each_terrain_draws_its_own_lamps_until_they_go) {
    village other = open_village();
    const hz_lamp lamps[] = {white_lamp(50, 2, 100), white_lamp(50, 4, 100)};
    light_up(&plain, &lamps[0], NULL, 50);
    light_up(&other, &lamps[1], NULL, 50);
    assert_near(drawn_below(&plain), 2.0 / 4, 0.05);
    assert_near(drawn_below(&other), 2.0 / 16, 0.0125);
    light_up(&plain, NULL, NULL, 50);
    assert_near(drawn_below(&plain), 0, 0);
    hz_lamps_destroy(other.lamps);
    other.lamps = NULL;
    assert_near(drawn_below(&other), 0, 0);
    close_village(&other);
}

// Summed over the picture's solid angle, radiance is pi times what a white surface would send back.
TEST(a_flame_keeps_its_light_at_any_distance) {
    hz_lamp lamp = white_lamp(50, 2, 100);
    light_up(&plain, &lamp, NULL, 50);
    for (int32_t away_m = 2; away_m <= 200; away_m *= 10) {
        const hz_camera camera = look_down(2 + away_m);
        assert_true(hz_lamps_draw(plain.lamps, &camera, NULL));
        const double sum =
            mean_light(download_frame(canvas.texture, 33, 33)) * pow(2 * tan_deg(10), 2);
        assert_near(sum * away_m * away_m / HZ_PI, 2, 0.1);
    }
    lamp.is_unseen = true;
    light_up(&plain, &lamp, NULL, 50);
    const hz_camera camera = look_down(10);
    assert_true(hz_lamps_draw(plain.lamps, &camera, NULL));
    assert_near(mean_light(download_frame(canvas.texture, 33, 33)), 0, 0);
}

TEST(a_particles_lamp_has_its_linear_colour_even_with_no_radius) {
    const hz_particle_light spark = {{EAST_M + 50, BASE_M + 2, 100}, .colour = {4, 0.04F, 0}};
    const hz_lamp lamp = hz_lamp_of_particle(&spark);
    light_up(&plain, &lamp, NULL, 50);
    assert_near(light_at(&plain, 50, 0, up), 0.04 / 4, 0.001);
}

TEST(bad_input_is_named_and_leaves_the_last_light) {
    const hz_lamp lamps[] = {white_lamp(50, 2, 100), white_lamp(NAN, 2, 100)};
    const double focus_m[] = {0, 0, 0};
    light_up(&plain, lamps, NULL, 50);
    hz_error error;
    assert_null(hz_lamps_create(plain.terrain, &error));
    assert_contains(error.message, "already");
    assert_false(hz_lamps_update(plain.lamps, &(hz_lamp_scene){lamps, .lamp_count = 2}, focus_m,
                                 NULL, &error));
    assert_contains(error.message, "lamp 1");
    assert_false(hz_lamps_update(plain.lamps,
                                 &(hz_lamp_scene){lamps, 1, &(hz_lamp_blocker){.radius_m = 1}, 1},
                                 focus_m, NULL, &error));
    assert_contains(error.message, "blocker 0");
    assert_false(
        hz_lamps_update(plain.lamps, &(hz_lamp_scene){0}, focus_m, &(hz_lamp_settings){0}, &error));
    assert_contains(error.message, "hz_lamp_defaults");
    assert_near(light_at(&plain, 50, 0, up), 0.5, 0.05);
}

static void *allocate_from_budget(size_t size, void *user) {
    return (*(int32_t *)user)-- > 0 ? malloc(size) : NULL;
}

// The sanitizers see whatever a failure leaks.
TEST(any_allocation_may_fail_and_a_steady_frame_makes_none) {
    const village other = open_village();
    hz_lamps_destroy(other.lamps);
    const hz_lamp lamp = white_lamp(50, 2, 100);
    const hz_lamp_scene lit = {&lamp, 1, &(hz_lamp_blocker){.height_m = 1}, 1};
    const hz_lamp_settings settings = small_field();
    hz_allocator *allocator = &screen_context()->hooks.allocator;
    bool ok = false;
    for (int32_t allowed = 0; !ok; allowed++) {
        int32_t budget = allowed;
        *allocator = (hz_allocator){.allocate = allocate_from_budget, .user = &budget};
        hz_error error = {0};
        hz_lamps *lamps = hz_lamps_create(other.terrain, &error);
        ok = lamps && hz_lamps_update(lamps, &lit, lamp.position_m, &settings, &error);
        const bool is_steady = ok && hz_lamps_update(lamps, &lit, lamp.position_m, &settings, NULL);
        *allocator = (hz_allocator){0};
        hz_lamps_destroy(lamps);
        assert_true(ok ? is_steady && budget == 0 : error.status == HZ_ERROR_MEMORY);
    }
    close_village(&(village){other.land, .terrain = other.terrain});
}

TEST(a_key_light_falls_off_and_is_blocked_alike) {
    traces_key_lights = true;
    the_ground_and_the_air_follow_the_inverse_square_law(NULL);
    a_wall_has_a_lit_side_and_a_shadow_as_long_as_its_height_gives(NULL);
    a_trunk_casts_a_shadow_and_a_post_does_not_hide_its_own_lantern(NULL);
    light_does_not_pass_through_a_hill(NULL);
    traces_key_lights = false;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ground_and_the_air_follow_the_inverse_square_law),
        cmocka_unit_test(a_wall_has_a_lit_side_and_a_shadow_as_long_as_its_height_gives),
        cmocka_unit_test(a_walls_face_and_top_are_lit_in_full_wherever_it_stands_among_the_probes),
        cmocka_unit_test(a_trunk_casts_a_shadow_and_a_post_does_not_hide_its_own_lantern),
        cmocka_unit_test(light_does_not_pass_through_a_hill),
        cmocka_unit_test(shadows_stay_put_as_the_focus_moves),
        cmocka_unit_test(a_lamp_keeps_its_pool_as_it_leaves_the_field),
        cmocka_unit_test(a_key_light_falls_off_and_is_blocked_alike),
        cmocka_unit_test(compute_shaders_give_the_same_light_in_each_ring),
        cmocka_unit_test(a_spread_solve_shows_the_last_light_until_it_ends_but_not_after_a_jump),
        cmocka_unit_test(a_still_scene_is_not_solved_again_and_a_wall_may_be_of_any_length),
        cmocka_unit_test(each_terrain_draws_its_own_lamps_until_they_go),
        cmocka_unit_test(a_flame_keeps_its_light_at_any_distance),
        cmocka_unit_test(a_particles_lamp_has_its_linear_colour_even_with_no_radius),
        cmocka_unit_test(bad_input_is_named_and_leaves_the_last_light),
        cmocka_unit_test(any_allocation_may_fail_and_a_steady_frame_makes_none),
    };
    return cmocka_run_group_tests_name("draped lamps", tests, open_plain, close_plain);
}
