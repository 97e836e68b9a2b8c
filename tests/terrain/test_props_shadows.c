// The shadows that props cast, against geometry.
#include "hz_lamps.h"
#include "render/gl/program.h"
#include "tests/terrain/props_stage.h"

TEST(a_shadow_starts_at_the_base_and_lies_on_the_slope) {
    const double cases[][2] = {{0, 45}, {0, 10}, {15, 20}, {-10, 20}}; // slope and sun, in degrees
    for (int32_t i = 0; i < HZ_COUNT(cases); i++) {
        stage *set = open_stage(plane(17, 10, fabs(cases[i][0]), cases[i][0] < 0 ? 270 : 90),
                                i == 3 ? 1e6 : 0);
        set->light = hz_light_of_sun(270, cases[i][1]);
        stand_sheet(set, fence, -12, 0);
        draw(set);
        assert_near(shaded_m(set, 0), 4 / (tan_deg(cases[i][1]) + tan_deg(cases[i][0])), 0.5);
        assert_near(at(set, -11.6, 0), 0, 0.1);
        assert_near(at(set, -12.4, 0), 1, 0.01);
        assert_near(shaded_m(set, 4.2), 0, 0.01);
        close_stage(set);
    }
}

// From 10% to 90%, across the shadow of a fence's end.
static double edge_width_m(float softness_m) {
    stage *set = open_plain();
    sheet shape = fence;
    shape.softness_m = softness_m;
    stand_sheet(set, shape, -3, 0);
    draw(set);
    int32_t partial = 0;
    for (int32_t y = 0; y < SIDE / 2; y++)
        partial += fabs(set->pixels[y][SIDE / 2 + 4] - 0.5) < 0.45;
    close_stage(set);
    return partial * view_m / SIDE;
}

TEST(a_crown_is_soft_and_a_pole_is_sharp) {
    assert_true(edge_width_m(0) <= 0.25);
    assert_true(edge_width_m(1) >= 0.75);
}

TEST(a_caster_leaves_its_own_top_lit_and_shades_a_lower_one) {
    stage *set = open_plain();
    set->settings.view = HZ_VIEW_LIT;
    sheet low = {.half_length_m = 1, .half_width_m = 1, .top_m = 1};
    stand_sheet(set, roof, -8, 0);
    stand_sheet(set, low, -8 + 3 / tan_deg(30), 0);
    const hz_shadow_mode modes[] = {HZ_SHADOWS_HORIZON, HZ_SHADOWS_CASCADES};
    for (int32_t i = 0; i < HZ_COUNT(modes); i++) {
        set->settings.shadows = modes[i];
        draw(set);
        for (int32_t step = 0; step < 22; step++)
            assert_near(at(set, 0.25 * step - 10.5, 0),
                        set->light.direct[1] / 2 + set->light.ambient[1], 0.01);
        assert_true(at(set, -8 + 3 / tan_deg(30), 0) <= set->light.ambient[1]);
    }
    close_stage(set);
}

// The view factor from a point to a level square over it, from Howell's catalogue.
static double square_share(double half_side_m, double height_m) {
    const double sine = half_side_m / hypot(half_side_m, height_m);
    return 4 / HZ_PI * sine * atan(sine);
}

// The light on the valley's floor, without a crown over it and with one.
static void compare_under_crown(stage *set, double light[2]) {
    set->hides_props = true;
    const int32_t crown = stand_sheet(set, roof, 0, 0);
    draw(set);
    light[1] = at(set, 0, 0);
    assert_ok(hz_props_place(set->props, crown, NULL, 0, &set->error), set->error);
    draw(set);
    light[0] = at(set, 0, 0);
}

TEST(a_tree_in_a_mountains_shadow_removes_no_more_sunlight) {
    stage *set = open_valley();
    set->hides_props = true;
    const int32_t screen = stand_sheet(set, fence, -6, 0);
    double lost[2];
    for (int32_t i = 0; i < 2; i++) { // with the tree, and without
        set_levels(set, 0, 1);
        draw(set);
        const double sunless = at(set, 12, 0);
        set_levels(set, 3, 1);
        draw(set);
        lost[i] = at(set, 12, 0);
        assert_true(sunless > 0 && lost[i] >= sunless);
        assert_ok(hz_props_place(set->props, screen, NULL, 0, &set->error), set->error);
    }
    assert_near(lost[0] / lost[1], 1, 0.002);
    close_stage(set);
}

TEST(a_tree_takes_only_the_sky_that_it_covers) {
    stage *set = open_valley();
    double light[2];
    compare_under_crown(set, light);
    assert_near(light[1] / light[0], 1 - square_share(3, 4), 0.03);
    close_stage(set);
}

TEST(a_torch_under_a_tree_keeps_its_full_strength) {
    stage *set = open_valley();
    const hz_lamp torch = {{80, 1.5, 80}, .radius_m = 0.2F, .colour = {5, 5, 5}};
    double dark[2];
    double lit[2];
    compare_under_crown(set, dark);
    hz_lamps *lamps = hz_lamps_create(set->terrain, &set->error);
    hz_lamp_settings settings = hz_lamp_defaults();
    settings.field_texels = 64;
    assert_ok(lamps && hz_lamps_update(lamps, &(hz_lamp_scene){&torch, .lamp_count = 1},
                                       torch.position_m, &settings, &set->error),
              set->error);
    compare_under_crown(set, lit);
    assert_true(lit[0] > 2 * dark[0] && dark[1] < 0.7 * dark[0]);
    assert_near((lit[1] - dark[1]) / (lit[0] - dark[0]), 1, 0.002);
    hz_lamps_destroy(lamps);
    close_stage(set);
}

// The fence is 14 m outside the picture. Its leaf is from 6 m north to the middle.
TEST(leaves_outside_the_view_cast_shadows_with_gaps_in_every_mode) {
    stage *set = open_plain();
    stand_sheet(set, (sheet){0, 6, 0, 30 * (float)tan_deg(30), .texture = stripes(64, 64, 32)}, -30,
                0);
    for (hz_shadow_mode mode = HZ_SHADOWS_OFF; mode <= HZ_SHADOWS_TRACED; mode++) {
        set->settings.shadows = mode;
        draw(set);
        assert_near(shaded_m(set, -3), mode == HZ_SHADOWS_OFF ? 0 : 16, 0.5);
        assert_near(shaded_m(set, 3), 0, 0.05);
    }
    close_stage(set);
}

TEST(the_mask_holds_still_as_the_camera_moves_and_rests_when_nothing_does) {
    stage *set = open_plain();
    assert_int_equal(hz_props_describe(set->props).mask_gpu_bytes, 0);
    set->light = hz_light_of_sun(247, 23);
    stand_sheet(set, fence, -3, 0);
    draw(set);
    const stage *first = memcpy(keep(1, sizeof *set), set, sizeof *set);
    draw_after(set, 0.01F);
    assert_int_equal(hz_props_describe(set->props).mask_levels, 0);
    set->camera.position_m[0] += 5.25;
    draw_after(set, 0.01F);
    assert_true(hz_props_describe(set->props).mask_levels > 0);
    for (int32_t i = 0; i < 48 * 48; i++) {
        const int32_t row = i / 48;
        const double place_m[2] = {0.25 * (i % 48) - 3.875, 0.25 * row - 5.875};
        assert_near(at(set, place_m[0] - 5.25, place_m[1]), at(first, place_m[0], place_m[1]),
                    0.02);
    }
    set->light.source.azimuth_deg += 0.5;
    draw_after(set, 0.01F);
    assert_int_equal(hz_props_describe(set->props).mask_levels, 1);
    close_stage(set);
}

typedef struct host_mesh {
    GLuint program;
    double position_m[3];
} host_mesh;

static void draw_host_mesh(const hz_camera *camera, void *user) {
    const GladGLContext *gl = &screen_context()->gl;
    const host_mesh *mesh = user;
    gl->UseProgram(mesh->program);
    gl->UniformMatrix4fv(gl->GetUniformLocation(mesh->program, "view"), 1, GL_FALSE, camera->view);
    gl->UniformMatrix4fv(gl->GetUniformLocation(mesh->program, "lens"), 1, GL_FALSE,
                         camera->projection);
    gl->Uniform3f(gl->GetUniformLocation(mesh->program, "place"),
                  (float)(mesh->position_m[0] - camera->position_m[0]),
                  (float)(mesh->position_m[1] - camera->position_m[1]),
                  (float)(mesh->position_m[2] - camera->position_m[2]));
    gl->DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

TEST(the_host_draws_its_own_moving_mesh_into_the_mask) {
    const hz_source_recipe recipe = {
        .inserts = {
            {"vertex", NULL,
             "uniform mat4 view, lens; uniform vec3 place; void main() { gl_Position = lens * "
             "view * vec4(place + 4.0 * vec3(0, gl_VertexID >> 1, gl_VertexID & 1), 1); }"},
            {"fragment", NULL,
             HZ_MASK_GLSL "out vec4 texel; void main() { texel = hz_mask_texel(0.0); }"}}};
    stage *set = open_plain();
    host_mesh mesh = {
        hz_program_create(screen_context(), "vertex", "fragment", &recipe, &set->error),
        {set->centre_m[0] - 5, 0, set->centre_m[2]}};
    assert_ok(mesh.program, set->error);
    hz_props_set_casters(set->props, &(hz_casters){draw_host_mesh, &mesh, .move = true});
    draw(set);
    assert_near(shaded_m(set, 2), 4 / tan_deg(30), 0.4);
    mesh.position_m[2] -= 8;
    draw_after(set, 0.01F);
    assert_near(shaded_m(set, 2), 0, 0.01);
    assert_near(shaded_m(set, -6), 4 / tan_deg(30), 0.4);
    screen_context()->gl.DeleteProgram(mesh.program);
    close_stage(set);
}

// In the northern half of a picture of opacity, or else of visibility.
static double covered_m2(const stage *set, bool is_opacity) {
    double sum = 0;
    for (int32_t i = SIDE * SIDE / 2; i < SIDE * SIDE; i++)
        sum += is_opacity ? set->pixels[i / SIDE][i % SIDE] : 1 - set->pixels[i / SIDE][i % SIDE];
    return sum * pow(view_m / SIDE, 2);
}

TEST(smoke_shades_the_ground_and_is_shaded_by_the_terrain) {
    stage *set = open_valley();
    hz_particles *particles = hz_particles_create(screen_context(), &set->error);
    hz_emitter clouds[2];
    for (int32_t i = 0; i < 2; i++)
        clouds[i] = (hz_emitter){{80, i ? 20 : 5, i ? 88 : 72},
                                 .count = 1,
                                 .life_s = 10,
                                 .settle_s = 1,
                                 .shape = HZ_PARTICLE_PUFF,
                                 .radius_m = {3, 3},
                                 .colour = {{1, 1, 1}, {1, 1, 1}},
                                 .opacity = 1};
    assert_ok(hz_particles_update(particles, clouds, 2, 2, &set->error) &&
                  hz_props_set_particles(set->props, particles, &set->error),
              set->error);
    set_levels(set, 1, 0);
    draw(set);
    screen_context()->gl.Clear(GL_COLOR_BUFFER_BIT);
    assert_ok(hz_particles_draw(particles, &set->light, &set->camera, &set->error), set->error);
    screen_context()->gl.ReadPixels(0, 0, SIDE, SIDE, GL_GREEN, GL_FLOAT, set->pixels);
    assert_near(at(set, 0, -8), 0, 1e-4);
    assert_true(at(set, 0, 8) > 0.1);
    screen_context()->gl.ReadPixels(0, 0, SIDE, SIDE, GL_ALPHA, GL_FLOAT, set->pixels);
    const double seen_m2 = covered_m2(set, true);

    set->light = hz_light_of_sun(270, 45);
    set->settings.view = HZ_VIEW_SHADOW;
    draw(set);
    assert_true(at(set, 5, -8) < 0.7);
    assert_near(covered_m2(set, false) * sin(45 * HZ_RAD_PER_DEG) / seen_m2, 1, 0.1);
    assert_near(at(set, -1, -8), 1, 1e-3);
    close_stage(set);
    hz_particles_destroy(particles);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shadow_starts_at_the_base_and_lies_on_the_slope),
        cmocka_unit_test(a_crown_is_soft_and_a_pole_is_sharp),
        cmocka_unit_test(a_caster_leaves_its_own_top_lit_and_shades_a_lower_one),
        cmocka_unit_test(a_tree_in_a_mountains_shadow_removes_no_more_sunlight),
        cmocka_unit_test(a_tree_takes_only_the_sky_that_it_covers),
        cmocka_unit_test(a_torch_under_a_tree_keeps_its_full_strength),
        cmocka_unit_test(leaves_outside_the_view_cast_shadows_with_gaps_in_every_mode),
        cmocka_unit_test(the_mask_holds_still_as_the_camera_moves_and_rests_when_nothing_does),
        cmocka_unit_test(the_host_draws_its_own_moving_mesh_into_the_mask),
        cmocka_unit_test(smoke_shades_the_ground_and_is_shaded_by_the_terrain),
    };
    return cmocka_run_group_tests_name("props' shadows", tests, open_screen, close_screen);
}
