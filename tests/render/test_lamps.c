// The lamp solver, against closed forms and its own reference.
#include "tests/support/frames.h"
#include "tools/common/lamp_yard.h"

enum { WIDTH = 160, HEIGHT = 120 };

static hz_glow *glow;

static int open_solver(void **state) {
    const int status = open_screen(state);
    glow = status ? NULL : hz_glow_create(screen_context(), NULL);
    return !glow;
}

static int close_solver(void **state) {
    hz_glow_destroy(glow);
    return close_screen(state);
}

static frame solve_with(const hz_glow_scene *field, const hz_glow_settings *settings) {
    hz_error error;
    assert_ok(hz_glow_solve(glow, field, settings, &error), error);
    assert_int_equal(screen_context()->gl.GetError(), GL_NO_ERROR);
    return download_frame(hz_glow_light(glow), field->width, field->height);
}

// A lone lamp is a key light, which would leave the cascades untested.
static hz_glow_settings cascades_alone(void) {
    hz_glow_settings settings = hz_glow_defaults();
    settings.key_lights = 0;
    return settings;
}

static frame solve(const hz_glow_scene *field, hz_glow_solver solver) {
    hz_glow_settings settings = cascades_alone();
    settings.solver = solver;
    return solve_with(field, &settings);
}

static double error_of(frame found, frame reference) {
    return lamp_field_error(found.pixels[0], reference.pixels[0],
                            (size_t)found.width * (size_t)found.height);
}

// A disc fills 2 asin(r / d) of the circle of directions.
static frame light_of_disc(const hz_glow_emitter *disc) {
    const frame light = grey_frame(WIDTH, HEIGHT, 0);
    float colour[3];
    hz_light_from_srgb(disc->colour, colour);
    for (int32_t y = 0; y < HEIGHT; y++)
        for (int32_t x = 0; x < WIDTH; x++) {
            const double ratio =
                hypot(x + 0.5 - disc->centre[0], y + 0.5 - disc->centre[1]) / disc->radius;
            const double share = ratio > 1 ? asin(1 / ratio) / HZ_PI : 1 - asin(ratio) / HZ_PI;
            for (int32_t i = 0; i < 3; i++)
                AT_PIXEL(light, x, y)[i] = (float)(colour[i] * share);
        }
    return light;
}

TEST(a_disc_gives_the_closed_form_at_any_size_and_brightness) {
    const float radii[] = {0.7F, 3, 14};
    const float levels[] = {3e4F, 0.05F, 6};
    for (int32_t i = 0; i < HZ_COUNT(radii); i++) {
        const hz_glow_emitter disc = {
            {50.3F, 70.8F}, radii[i], .colour = {levels[i], 0.6F * levels[i], 0.3F * levels[i]}};
        const hz_glow_scene field = {WIDTH, HEIGHT, &disc, .emitter_count = 1};
        const frame exact = light_of_disc(&disc);
        assert_near(error_of(solve(&field, HZ_GLOW_CONVERGED), exact), 0, 0.002);
        assert_near(error_of(solve(&field, HZ_GLOW_CASCADES), exact), 0, 0.05);
        assert_near(mean_light(solve(&field, HZ_GLOW_BRUTE)) / mean_light(exact), 1, 0.1);
    }
}

TEST(no_ring_shows_where_the_levels_meet_at_any_spacing) {
    const hz_glow_emitter disc = {{20.4F, 60}, 2, .colour = {9, 9, 9}};
    const frame exact = light_of_disc(&disc);
    hz_glow_settings settings = cascades_alone();
    for (settings.probe_spacing = 1; settings.probe_spacing <= 4; settings.probe_spacing++) {
        const frame light =
            solve_with(&(hz_glow_scene){WIDTH, HEIGHT, &disc, .emitter_count = 1}, &settings);
        for (int32_t x = 32; x < WIDTH - 24; x++)
            assert_near(AT_PIXEL(light, x, 60)[1] / AT_PIXEL(exact, x, 60)[1], 1, 0.09);
    }
}

// The edge is halfway to the disc, so the penumbra is as wide as the disc.
TEST(the_reference_has_the_penumbra_of_a_straight_edge) {
    const hz_glow_emitter disc = {{20, 60}, 8, .colour = {9, 9, 9}};
    const hz_glow_blocker wall = {{80, -50}, {80, 60}, 1, .is_box = true};
    const frame light = solve(&(hz_glow_scene){WIDTH, HEIGHT, &disc, 1, &wall, .blocker_count = 1},
                              HZ_GLOW_CONVERGED);
    const frame open = light_of_disc(&disc);
    for (int32_t y = 40; y < 80; y++)
        assert_near(AT_PIXEL(light, 140, y)[1] / AT_PIXEL(open, 140, y)[1],
                    fmin(fmax((y + 0.5 - 52) / 16, 0), 1), 0.08);
}

TEST(cascades_are_near_the_reference_and_twice_as_near_as_brute_force) {
    static lamp_yard yard;
    hz_glow_scene field = lamp_yard_fill(&yard, 256, 150, 12, 3);
    for (int32_t i = 0; i < 2; i++) {
        field.has_heights = i;
        const frame reference = solve(&field, HZ_GLOW_CONVERGED);
        const double cascades = error_of(solve(&field, HZ_GLOW_CASCADES), reference);
        assert_near(cascades, 0, 0.05);
        assert_true(cascades < 0.5 * error_of(solve(&field, HZ_GLOW_BRUTE), reference));
    }
}

TEST(a_key_light_has_sharper_shadows_and_keeps_its_light_as_it_stops_being_one) {
    static lamp_yard yard;
    hz_glow_scene field = lamp_yard_fill(&yard, WIDTH, HEIGHT, 1, 1);
    for (int32_t i = 1; i < 21; i++)
        yard.emitters[i] = yard.emitters[0];
    for (int32_t i = 0; i < 2; i++) {
        field.has_heights = i;
        field.emitter_count = 1;
        const frame reference = solve(&field, HZ_GLOW_CONVERGED);
        const frame key = solve_with(&field, NULL);
        assert_near(error_of(key, reference), 0, 0.05);
        assert_true(error_of(key, reference) <
                    error_of(solve(&field, HZ_GLOW_CASCADES), reference));
        field.emitter_count = 21; // each is traced in part
        assert_near(mean_light(solve_with(&field, NULL)) / mean_light(reference), 21, 0.6);
    }
}

TEST(no_light_passes_the_thinnest_closed_wall_either_way) {
    const float centre[] = {81.3F, 58.6F};
    const float lamp_offsets[] = {0, 33, 28, 32, 28.5F, 50};
    for (int32_t trial = 0; trial < 2 * HZ_COUNT(lamp_offsets); trial++) {
        const float turn_rad = 0.157F * (float)trial;
        const float out = lamp_offsets[trial / 2];
        const hz_glow_emitter lamp = {
            {centre[0] + out * cosf(turn_rad), centre[1] + out * sinf(turn_rad)},
            2,
            {50, 50, 50},
            .height = 8};
        hz_glow_blocker walls[4];
        lamp_room_fill(walls, centre, 30, turn_rad, 0);
        hz_glow_scene field = {WIDTH, HEIGHT, &lamp, 1, walls, .has_heights = trial % 2};
        const frame open = solve(&field, HZ_GLOW_CASCADES);
        field.blocker_count = 4;
        const bool is_close = fabsf(out - 30) < 2; // where a key light's rays could cross
        for (int32_t is_key = 0; is_key <= is_close; is_key++) {
            const frame walled =
                is_key ? solve_with(&field, NULL) : solve(&field, HZ_GLOW_CASCADES);
            assert_near(lamp_room_leak(walled.pixels[0], open.pixels[0], WIDTH, HEIGHT, centre, 30,
                                       turn_rad, out < 30),
                        0, 0.02);
            assert_near(lamp_room_leak(walled.pixels[0], open.pixels[0], WIDTH, HEIGHT, centre, 30,
                                       turn_rad, out > 30),
                        0.8, 0.35);
        }
    }
}

TEST(the_direction_points_at_the_emitter) {
    const hz_glow_emitter lamp = {{40.5F, 30.5F}, 1, {9, 9, 9}, .height = 12};
    const frame light =
        solve(&(hz_glow_scene){WIDTH, HEIGHT, &lamp, 1, .has_heights = true}, HZ_GLOW_CASCADES);
    const frame direction = download_frame(hz_glow_direction(glow), WIDTH, HEIGHT);
    for (int32_t step = 1; step < 28; step += 3) {
        const double span = hypot(5 * step, 12);
        const double expected[] = {-4 * step / span, -3 * step / span, 12 / span};
        const float *found = AT_PIXEL(direction, 40 + 4 * step, 30 + 3 * step);
        for (int32_t axis = 0; axis < 3; axis++)
            assert_near(found[axis], expected[axis], 0.06);
        assert_near(found[3] * span, 1, 0.1);
        assert_near(AT_PIXEL(light, 40 + 4 * step, 30 + 3 * step)[1] * span * span, 9, 1);
    }
}

TEST(thousands_of_sparks_in_one_place_add_up) {
    static hz_glow_emitter sparks[2000];
    for (int32_t i = 0; i < HZ_COUNT(sparks); i++)
        sparks[i] = (hz_glow_emitter){{80.5F, 60.5F}, 1, {9, 9, 9}, .height = 90};
    const frame light =
        solve(&(hz_glow_scene){WIDTH, HEIGHT, sparks, 2000, .has_heights = true}, HZ_GLOW_CASCADES);
    for (int32_t across = 0; across < 70; across += 10)
        assert_near(AT_PIXEL(light, 80 + across, 60)[1] * (across * across + 90.0 * 90) / 18000, 1,
                    0.1);
}

// Three are key lights, and a group of threads takes two turns to look through the rest.
TEST(compute_shaders_give_the_same_field) {
    static lamp_yard yard;
    const hz_glow_scene field = lamp_yard_fill(&yard, WIDTH, HEIGHT, 100, 2);
    for (int32_t i = 0; i < 3; i++)
        yard.emitters[40 * i + 5].colour[1] = 400 / yard.emitters[40 * i + 5].radius;
    const frame drawn = solve_with(&field, NULL);
    hz_glow *const first = glow;
    assert_true(hz_context_use_compute(screen_context(), true));
    glow = hz_glow_create(screen_context(), NULL);
    assert_near(error_of(solve_with(&field, NULL), drawn), 0, 0.005);
    hz_glow_destroy(glow);
    glow = first;
    hz_context_use_compute(screen_context(), false);
}

TEST(an_empty_field_is_dark_at_any_size_and_keeps_nothing) {
    const hz_glow_emitter lamps[] = {{{0.5F, 0.5F}, 1, .colour = {5, 5, 5}},
                                     {{-9, 0}, 1, .colour = {5, 5, 5}}};
    const int32_t sizes[][2] = {{1, 1}, {2, 301}, {37, 19}};
    for (int32_t i = 0; i < HZ_COUNT(sizes); i++) {
        hz_glow_scene field = {sizes[i][0], sizes[i][1], lamps, .emitter_count = 1};
        assert_true(mean_light(solve(&field, HZ_GLOW_CASCADES)) > 0);
        field.emitters++;
        assert_near(mean_light(solve(&field, HZ_GLOW_CASCADES)), 0, 0);
    }
}

TEST(bad_input_is_named_and_leaves_the_last_field) {
    const hz_glow_emitter lamps[] = {{{9, 9}, 1, .colour = {5, 5, 5}}, {{NAN, 0}, .radius = 1}};
    const hz_glow_blocker wall = {.radius = -1};
    const hz_glow_scene good = {20, 20, lamps, .emitter_count = 1};
    const double before = mean_light(solve(&good, HZ_GLOW_CASCADES));
    const struct {
        hz_glow_scene field;
        hz_glow_settings settings;
        const char *words;
    } cases[] = {{{20, .height = 0}, hz_glow_defaults(), "20 x 0"},
                 {{20, 20, lamps, .emitter_count = 2}, hz_glow_defaults(), "emitter 1"},
                 {{20, 20, .emitter_count = 2}, hz_glow_defaults(), "NULL"},
                 {{20, 20, .blockers = &wall, .blocker_count = 1}, hz_glow_defaults(), "blocker 0"},
                 {{20, 20, .has_heights = true, .ground_texture = 9999},
                  hz_glow_defaults(),
                  "ground_texture"},
                 {good, {.reach = 9}, "probe_spacing"},
                 {good, {.probe_spacing = 2, .reach = 9, .key_lights = 32}, "key_lights"},
                 {good, {.probe_spacing = 2, .reach = NAN}, "reach"}};
    for (int32_t i = 0; i < HZ_COUNT(cases); i++) {
        hz_error error;
        assert_false(hz_glow_solve(glow, &cases[i].field, &cases[i].settings, &error));
        assert_contains(error.message, cases[i].words);
    }
    assert_near(mean_light(download_frame(hz_glow_light(glow), 20, 20)), before, 0);
}

TEST(the_hosts_blending_neither_matters_nor_changes) {
    static lamp_yard yard;
    const GladGLContext *gl = &screen_context()->gl;
    const hz_glow_scene field = lamp_yard_fill(&yard, WIDTH, HEIGHT, 5, 1);
    const frame clean = solve(&field, HZ_GLOW_CASCADES);
    gl->Enable(GL_BLEND);
    gl->BlendFunc(GL_DST_COLOR, GL_ZERO);
    gl->BlendEquation(GL_FUNC_SUBTRACT);
    assert_near(error_of(solve(&field, HZ_GLOW_CASCADES), clean), 0, 0);
    for (GLuint buffer = 0; buffer < 2; buffer++) {
        GLint found[2];
        gl->GetIntegeri_v(GL_BLEND_SRC_RGB, buffer, &found[0]);
        gl->GetIntegeri_v(GL_BLEND_EQUATION_RGB, buffer, &found[1]);
        assert_true(gl->IsEnabledi(GL_BLEND, buffer));
        assert_int_equal(found[0], GL_DST_COLOR);
        assert_int_equal(found[1], GL_FUNC_SUBTRACT);
    }
    gl->Disable(GL_BLEND);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_disc_gives_the_closed_form_at_any_size_and_brightness),
        cmocka_unit_test(no_ring_shows_where_the_levels_meet_at_any_spacing),
        cmocka_unit_test(the_reference_has_the_penumbra_of_a_straight_edge),
        cmocka_unit_test(cascades_are_near_the_reference_and_twice_as_near_as_brute_force),
        cmocka_unit_test(a_key_light_has_sharper_shadows_and_keeps_its_light_as_it_stops_being_one),
        cmocka_unit_test(no_light_passes_the_thinnest_closed_wall_either_way),
        cmocka_unit_test(the_direction_points_at_the_emitter),
        cmocka_unit_test(thousands_of_sparks_in_one_place_add_up),
        cmocka_unit_test(compute_shaders_give_the_same_field),
        cmocka_unit_test(an_empty_field_is_dark_at_any_size_and_keeps_nothing),
        cmocka_unit_test(bad_input_is_named_and_leaves_the_last_field),
        cmocka_unit_test(the_hosts_blending_neither_matters_nor_changes),
    };
    return cmocka_run_group_tests_name("lamps", tests, open_solver, close_solver);
}
