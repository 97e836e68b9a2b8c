// How props are drawn, against geometry.
#include "tests/terrain/props_stage.h"

TEST(the_terrain_shades_a_prop_at_its_own_height) {
    stage *set = open_valley();
    set_levels(set, 1, 0);
    stand_sheet(set, (sheet){1, 1, .top_m = 10}, 0, -8);
    stand_sheet(set, (sheet){1, 1, .top_m = 14}, 0, 8);
    draw(set);
    assert_near(at(set, 0, -8), 0, 0.002);
    assert_near(at(set, 0, 8), sin(10 * HZ_RAD_PER_DEG), 0.002);
    close_stage(set);
}

TEST(distant_leaves_keep_their_coverage) {
    enum { TEXELS = 512, BLOBS = 2500 };
    uint8_t(*rgba)[TEXELS][4] = keep(TEXELS, sizeof *rgba);
    uint32_t state = 1;
    for (int32_t blob = 0; blob < BLOBS; blob++) {
        state = state * 1664525 + 1013904223;
        for (uint32_t i = 0; i < 25; i++)
            memset(rgba[((state >> 23) + i / 5) % TEXELS][((state >> 12) + i % 5) % TEXELS], 255,
                   4);
    }
    stage *set = open_plain();
    set->settings.view = HZ_VIEW_LIT;
    set_levels(set, 0, 0);
    const int32_t model = stand_sheet(
        set, (sheet){4, 4, .top_m = 2, .glow = 1, .texture = {rgba[0][0], TEXELS, TEXELS}}, 0, 0);
    assert_ok(hz_props_set_glow(set->props, model, (float[]){1, 1, 1}, &set->error), set->error);
    draw(set);
    double pixels = 0;
    for (int32_t i = 0; i < SIDE * SIDE; i++)
        pixels += set->pixels[i / SIDE][i % SIDE];
    // A pixel spans 16 texels, where a plain mip would leave next to nothing.
    assert_near(pixels / (32 * 32), 1 - exp(-25.0 * BLOBS / (TEXELS * TEXELS)), 0.03);
    close_stage(set);
}

static void look_east(stage *set, double from_x_m) {
    const double *centre_m = set->centre_m;
    set->camera = hz_camera_look((double[]){centre_m[0] + from_x_m, centre_m[1] + 2, centre_m[2]},
                                 90, 0, 45, SIDE, SIDE);
    set->settings.view = HZ_VIEW_LIT;
}

TEST(a_leaf_lets_light_through_in_any_depth_convention) {
    stage *set = open_plain();
    sheet leaf = fence;
    leaf.translucency = 0.4F;
    stand_sheet(set, leaf, 0, 0);
    for (int32_t i = 0; i < 4; i++) {
        look_east(set, -8);
        if (i / 2) {
            set->camera.depth = HZ_DEPTH_REVERSED;
            set->camera.projection[10] = 0;
            set->camera.projection[14] = 0.25F;
        }
        set->light = hz_light_of_sun(i % 2 ? 90 : 270, 30);
        set_levels(set, 1, 0);
        draw(set);
        assert_near(at(set, 0, 2), (i % 2 ? 0.4 : 1) * cos(30 * HZ_RAD_PER_DEG), 0.01);
    }
    close_stage(set);
}

TEST(only_what_is_in_view_is_drawn_and_in_the_form_that_its_size_needs) {
    const hz_prop_vertex corners[3] = {
        {.position_m = {0, 0, -1}}, {.position_m = {0, 0, 1}}, {.position_m = {0, 2, 0}}};
    const uint32_t indices[] = {0, 1, 2, 0, 1, 2, 0, 1, 2};
    const hz_model model = {{{corners, indices, 3, 9, 20}, {corners, indices, 3, 3, 4}},
                            .form_count = 2};
    stage *set = open_plain();
    look_east(set, -75);
    // Its ball is 2.83 m across, which is 437 pixels at 1 m: 20 at 22 m, and 4 at 109 m.
    const hz_prop row[] = {prop_at(set, -79, 0), prop_at(set, -60, 0), prop_at(set, -60, 30),
                           prop_at(set, -45, 0), prop_at(set, 25, 0),  prop_at(set, 45, 0)};
    assert_int_equal(hz_props_add_model(set->props, &model, &set->error), 0);
    assert_ok(hz_props_place(set->props, 0, row, HZ_COUNT(row), &set->error), set->error);
    draw(set);
    assert_int_equal(hz_props_describe(set->props).props, 3);
    assert_int_equal(hz_props_describe(set->props).triangles, 3 + 1 + 1);
    close_stage(set);
}

TEST(depth_alone_has_the_gaps_and_no_colour) {
    const GladGLContext *gl = &screen_context()->gl;
    stage *set = open_plain();
    sheet leaves = roof;
    leaves.texture = stripes(64, 64, 32);
    stand_sheet(set, leaves, 0, 0);
    hz_target_bind(screen_context(), &set->target);
    gl->ClearDepth(1);
    gl->Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    assert_ok(hz_props_draw_depth(set->props, &set->camera, NULL, &set->error), set->error);
    GLboolean writes[4];
    gl->GetBooleanv(GL_COLOR_WRITEMASK, writes);
    assert_true(writes[0]);
    gl->ReadPixels(0, 0, SIDE, SIDE, GL_RED, GL_FLOAT, set->pixels);
    assert_near(at(set, 0, -1.5), 0, 0);
    gl->ReadPixels(0, 0, SIDE, SIDE, GL_DEPTH_COMPONENT, GL_FLOAT, set->pixels);
    assert_near(at(set, 0, -1.5), 0.5 + 0.5 * 96 * 0.005, 1e-5);
    assert_near(at(set, 0, 1.5), 1, 0);
    close_stage(set);
}

TEST(the_hosts_state_neither_matters_nor_changes) {
    const GladGLContext *gl = &screen_context()->gl;
    const GLenum switches[] = {GL_SCISSOR_TEST, GL_BLEND, GL_CULL_FACE, GL_STENCIL_TEST};
    double shaded[2];
    for (int32_t is_odd = 0; is_odd < 2; is_odd++) {
        stage *set = open_plain();
        hz_target_bind(screen_context(), &set->target);
        gl->Scissor(0, 0, 1, 1);
        gl->PixelStorei(GL_UNPACK_ROW_LENGTH, 7 * is_odd);
        for (int32_t i = 0; i < HZ_COUNT(switches) * is_odd; i++)
            gl->Enable(switches[i]);
        stand_sheet(set, (sheet){0, 6, 0, 4, .texture = stripes(64, 64, 32)}, -3, 0);
        assert_ok(hz_terrain_update(set->terrain, &set->light, &set->settings, 0, &set->error) &&
                      hz_props_update(set->props, &set->camera, &set->error),
                  set->error);
        GLint found[4];
        gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, found);
        assert_int_equal(found[0], set->target.framebuffer);
        gl->GetIntegerv(GL_VIEWPORT, found);
        assert_int_equal(found[2], SIDE);
        for (int32_t i = 0; i < HZ_COUNT(switches); i++) {
            assert_int_equal(gl->IsEnabled(switches[i]), is_odd);
            gl->Disable(switches[i]);
        }
        gl->PixelStorei(GL_UNPACK_ROW_LENGTH, 0);
        draw_after(set, 0);
        assert_int_equal(hz_props_describe(set->props).mask_levels, 0);
        shaded[is_odd] = shaded_m(set, -3);
        close_stage(set);
    }
    assert_near(shaded[0], 4 / tan_deg(30), 0.4);
    assert_near(shaded[1], shaded[0], 0);
}

// Refuses the allocation at which the count reaches zero.
static void *allocate_but_one(size_t size, void *user) {
    int32_t *left = user;
    return --*left ? malloc(size) : NULL;
}

static bool live(stage *set, hz_particles **particles) {
    const hz_prop_vertex corners[3] = {{.position_m = {1, 0, 0}}, {.position_m = {0, 1, 0}}};
    const hz_model model = {{{corners, (const uint32_t[]){0, 1, 2}, 3, 3, 0}}, .form_count = 1};
    const hz_prop prop = prop_at(set, 0, 0);
    const hz_emitter sparks = hz_emitter_preset(HZ_SPARKS);
    hz_error *error = &set->error;
    set->props = hz_props_create(set->terrain, &(hz_props_options){128, 16}, error);
    *particles = set->props ? hz_particles_create(screen_context(), error) : NULL;
    return *particles && hz_particles_update(*particles, &sparks, 1, 0, error) &&
           hz_props_add_model(set->props, &model, error) == 0 &&
           hz_props_place(set->props, 0, &prop, 1, error) &&
           hz_props_set_particles(set->props, *particles, error) &&
           hz_props_update(set->props, &set->camera, error);
}

// The sanitizers see any leak.
TEST(each_failed_allocation_is_reported_and_a_steady_frame_makes_none) {
    stage *set = open_plain();
    hz_allocator *allocator = &screen_context()->hooks.allocator;
    assert_ok(hz_terrain_update(set->terrain, &set->light, &set->settings, HZ_SETTLE, &set->error),
              set->error);
    hz_particles *particles = NULL;
    int32_t left = 0;
    for (int32_t refused = 1; left <= 0; refused++) {
        hz_props_destroy(set->props);
        hz_particles_destroy(particles);
        left = refused;
        *allocator = (hz_allocator){.allocate = allocate_but_one, .user = &left};
        const bool ok = live(set, &particles);
        assert_true(ok ? left > 0 : set->error.status == HZ_ERROR_MEMORY);
    }
    left = 1;
    set->camera.position_m[0] += 20;
    assert_ok(hz_props_update(set->props, &set->camera, &set->error), set->error);
    assert_int_equal(left, 1);
    *allocator = (hz_allocator){0};
    close_stage(set);
    hz_particles_destroy(particles);
}

TEST(mistakes_are_named_and_change_nothing) {
    stage *set = open_plain();
    assert_null(hz_props_create(set->terrain, NULL, &set->error));
    assert_contains(set->error.message, "already");
    assert_null(hz_props_create(set->terrain, &(hz_props_options){1000, 16}, &set->error));
    assert_contains(set->error.message, "mask_side is 1000");
    assert_false(hz_props_update(set->props, &set->camera, &set->error));
    assert_contains(set->error.message, "hz_terrain_update");
    const hz_prop_vertex corner = {0};
    const hz_model torn = {{{&corner, (const uint32_t[]){0, 0, 1}, 1, 3, 0}}, .form_count = 1};
    assert_int_equal(hz_props_add_model(set->props, &torn, &set->error), -1);
    assert_contains(set->error.message, "index 2 of form 0");
    const int32_t model = stand_sheet(set, fence, -3, 0);
    const hz_prop off_map = prop_at(set, 1000, 0);
    assert_false(hz_props_place(set->props, model, &off_map, 1, &set->error));
    assert_contains(set->error.message, "off the map");
    assert_false(hz_props_place(set->props, model, &(hz_prop){0}, 1, &set->error));
    assert_contains(set->error.message, "scale");
    assert_false(hz_props_place(set->props, model, &(hz_prop){.scale = 1, .tint_stops = 200}, 1,
                                &set->error));
    assert_contains(set->error.message, "tint");
    assert_false(hz_props_place(set->props, model + 1, NULL, 0, &set->error));
    assert_contains(set->error.message, "no model 1");
    draw(set);
    assert_near(shaded_m(set, 0), 4 / tan_deg(30), 0.4);
    close_stage(set);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_terrain_shades_a_prop_at_its_own_height),
        cmocka_unit_test(distant_leaves_keep_their_coverage),
        cmocka_unit_test(a_leaf_lets_light_through_in_any_depth_convention),
        cmocka_unit_test(only_what_is_in_view_is_drawn_and_in_the_form_that_its_size_needs),
        cmocka_unit_test(depth_alone_has_the_gaps_and_no_colour),
        cmocka_unit_test(the_hosts_state_neither_matters_nor_changes),
        cmocka_unit_test(each_failed_allocation_is_reported_and_a_steady_frame_makes_none),
        cmocka_unit_test(mistakes_are_named_and_change_nothing),
    };
    return cmocka_run_group_tests_name("props", tests, open_screen, close_screen);
}
