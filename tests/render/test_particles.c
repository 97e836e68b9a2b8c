// Particles with no terrain.
#include "tests/support/screen.h"

enum { SIDE = 96 };

// A wall 12 m across is in view, so a pixel is 0.125 m. The camera is far from the origin.
static const double eye_m[3] = {1e6, 0, 10};
static const double view_m = 12;

typedef struct stage {
    hz_particles *particles;
    hz_camera camera;
    hz_light light;
    hz_target target;
    float pixels[SIDE * SIDE][4];
    hz_error error;
} stage;

static stage *open_stage(void) {
    stage *set = keep(1, sizeof *set);
    set->particles = hz_particles_create(screen_context(), &set->error);
    set->camera = hz_camera_look(eye_m, 0, 0, 2 * atan_deg(view_m / 2 / eye_m[2]), SIDE, SIDE);
    set->light = hz_light_of_sun(200, 30);
    set->target = (hz_target){0};
    assert_ok(hz_target_fit(screen_context(), &set->target, GL_RGBA32F, SIDE, SIDE, &set->error),
              set->error);
    return set;
}

static void close_stage(stage *set) {
    assert_int_equal(screen_context()->gl.GetError(), GL_NO_ERROR);
    hz_particles_destroy(set->particles);
    hz_target_release(screen_context(), &set->target);
}

static hz_emitter in_view(hz_preset preset) {
    hz_emitter emitter = hz_emitter_preset(preset);
    emitter.position_m[0] = eye_m[0];
    return emitter;
}

static double sum_of(const stage *set, int32_t channel) {
    double sum = 0;
    for (int32_t i = 0; i < SIDE * SIDE; i++)
        sum += set->pixels[i][channel];
    return sum;
}

// Returns the sum of the green light.
static double draw(stage *set, const hz_emitter *emitter, double time_s) {
    const GladGLContext *gl = &screen_context()->gl;
    hz_target_bind(screen_context(), &set->target);
    gl->Clear(GL_COLOR_BUFFER_BIT);
    assert_ok(hz_particles_update(set->particles, emitter, 1, time_s, &set->error) &&
                  hz_particles_draw(set->particles, &set->light, &set->camera, &set->error),
              set->error);
    gl->ReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_FLOAT, set->pixels);
    return sum_of(set, 1);
}

TEST(each_preset_is_a_function_of_its_time_and_seed) {
    stage *set = open_stage();
    for (hz_preset preset = HZ_PETALS; preset <= HZ_SPARKS; preset++) {
        hz_emitter emitter = in_view(preset);
        const double first = draw(set, &emitter, 1e8);
        assert_true(first > 0);
        assert_true(draw(set, &emitter, -3) != first);
        assert_true(draw(set, &emitter, 1e8) == first);
        emitter.seed++;
        assert_true(draw(set, &emitter, 1e8) != first);
    }
    close_stage(set);
}

TEST(a_fireflys_light_is_where_it_is_drawn) {
    stage *set = open_stage();
    hz_emitter fly = in_view(HZ_FIREFLIES);
    fly.count = 1;
    fly.extent_m[0] = fly.extent_m[2] = 2;
    fly.radius_m[0] = fly.radius_m[1] = 0.4F;
    for (int32_t i = 0; i < 6; i++) {
        const double drawn = draw(set, &fly, 1.7 + 1000 * i);
        hz_particle_light lights[2];
        assert_int_equal(hz_particles_lights(set->particles, lights, 2), 1);
        assert_int_equal(hz_particles_lights(set->particles, lights, 0), 0);
        double mean[2] = {0};
        for (int32_t k = 0; k < 2 * SIDE * SIDE; k++) {
            const int32_t place = k % 2 ? k / 2 / SIDE : k / 2 % SIDE;
            mean[k % 2] += set->pixels[k / 2][1] / drawn * (place + 0.5 - SIDE / 2.0);
        }
        const double per_m = SIDE / view_m * eye_m[2] / (eye_m[2] - lights[0].position_m[2]);
        assert_near(mean[0], (lights[0].position_m[0] - eye_m[0]) * per_m, 0.1);
        assert_near(mean[1], lights[0].position_m[1] * per_m, 0.1);
        // A glow falls off as (1 - r^2)^2, which fills a third of its disc.
        assert_near(drawn / (HZ_PI / 3 * pow(0.4 * per_m, 2)) * fly.light_gain /
                        lights[0].colour[1],
                    1, 0.03);
    }
    close_stage(set);
}

TEST(a_glow_smaller_than_a_pixel_keeps_its_light_as_it_moves) {
    stage *set = open_stage();
    hz_emitter speck = {{eye_m[0]},
                        .count = 1,
                        .life_s = 10,
                        .settle_s = 1,
                        .shape = HZ_PARTICLE_GLOW,
                        .radius_m = {0.01F, 0.01F},
                        .colour = {{1, 1, 1}, {1, 1, 1}},
                        .opacity = 1};
    for (int32_t i = 0; i < 10; i++) {
        speck.position_m[0] += 0.1 * view_m / SIDE;
        assert_near(draw(set, &speck, 5) / (HZ_PI / 3 * pow(0.01 * SIDE / view_m, 2)), 1, 0.1);
    }
    close_stage(set);
}

static double draw_hooked(stage *set, const char *body) {
    char glsl[256];
    (void)snprintf(glsl, sizeof glsl,
                   "void hz_particle_light(vec3 at_m, inout float direct, inout float sky, inout "
                   "vec3 lamps) { %s }",
                   body);
    assert_ok(
        hz_particles_set_shadows(set->particles, &(hz_shader_hook){.glsl = glsl}, &set->error),
        set->error);
    const hz_emitter smoke = in_view(HZ_SMOKE);
    return draw(set, &smoke, 3);
}

TEST(each_shadow_dims_only_its_own_light) {
    stage *set = open_stage();
    const hz_emitter smoke = in_view(HZ_SMOKE);
    const double all = draw(set, &smoke, 3);
    const double sky = draw_hooked(set, "direct = 0.0;");
    const double sun = draw_hooked(set, "sky = 0.0;");
    const double lamp = draw_hooked(set, "direct = sky = 0.0; lamps = vec3(1.0);");
    assert_true(sun > 0 && sky > 0);
    assert_near((sun + sky) / all, 1, 1e-4);
    assert_near(sky / lamp, set->light.ambient[1], 1e-4);

    assert_false(hz_particles_set_shadows(
        set->particles, &(hz_shader_hook){"mine", "\nnonsense;", NULL, NULL}, &set->error));
    assert_contains(set->error.message, "mine, line 2");
    assert_near(draw(set, &smoke, 3), lamp, 0);

    hz_style *style = hz_style_create(
        screen_context(), "double",
        "vec3 hz_style_surface(hz_shading s) { return 2.0 * hz_natural_surface(s); }", &set->error);
    assert_ok(style && hz_particles_set_style(set->particles, style, &set->error), set->error);
    hz_style_destroy(style);
    assert_near(draw(set, &smoke, 3) / lamp, 2, 1e-4);
    close_stage(set);
}

// The left half of the scene is a wall 5 m away, and the right half is empty.
TEST(drawing_over_a_picture_leaves_it_alone_and_respects_its_depth) {
    hz_context *context = screen_context();
    const GladGLContext *gl = &context->gl;
    for (int32_t is_reversed = 0; is_reversed < 2; is_reversed++) {
        stage *set = open_stage();
        hz_emitter flies = in_view(HZ_FIREFLIES);
        flies.extent_m[2] = 1;
        flies.colour[0][1] = flies.colour[1][1] = 4;
        if (is_reversed) {
            set->camera.depth = HZ_DEPTH_REVERSED;
            set->camera.projection[10] = 0;
            set->camera.projection[14] = 0.25F;
        }
        draw(set, &flies, 3);
        const stage *plain = memcpy(keep(1, sizeof *set), set, sizeof *set);
        hz_target depth = {0};
        assert_ok(hz_target_fit(context, &depth, GL_R32F, SIDE, SIDE, &set->error), set->error);
        const float *lens = set->camera.projection;
        for (int32_t i = 0; i < SIDE * SIDE; i++)
            set->pixels[i][0] =
                0.5F + 0.5F * (lens[14] / (i % SIDE < SIDE / 2 ? 5 : 1e6F) - lens[10]);
        gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, SIDE, SIDE, GL_RGBA, GL_FLOAT, set->pixels);
        hz_target_bind(context, &set->target);
        gl->ClearBufferfv(GL_COLOR, 0, (const GLfloat[]){0, 0.5F, 0, 0});

        uint32_t result = set->target.texture;
        const hz_camera shifted = hz_camera_jitter(&set->camera, 0.4F, -0.3F);
        assert_ok(hz_particles_draw_over(set->particles, &set->light, &shifted, depth.texture,
                                         &result, &set->error),
                  set->error);
        gl->ReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_FLOAT, set->pixels);
        assert_near(sum_of(set, 1), 0.5 * SIDE * SIDE, 0);
        gl->BindTexture(GL_TEXTURE_2D, result);
        gl->GetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_FLOAT, set->pixels);
        assert_true(sum_of(set, 1) > 0.5 * SIDE * SIDE + 1);
        for (int32_t i = 0; i < SIDE * SIDE; i++)
            assert_near(set->pixels[i][1], 0.5 + (i % SIDE < SIDE / 2 ? 0 : plain->pixels[i][1]),
                        0.003);

        const stage *copied = memcpy(keep(1, sizeof *set), set, sizeof *set);
        assert_false(hz_particles_draw_into(set->particles, &set->light, &shifted, depth.texture,
                                            UINT16_MAX, &set->error));
        assert_contains(set->error.message, "not a texture");
        assert_ok(hz_particles_draw_into(set->particles, &set->light, &shifted, depth.texture,
                                         set->target.texture, &set->error),
                  set->error);
        gl->ReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_FLOAT, set->pixels);
        for (int32_t i = 0; i < SIDE * SIDE; i++)
            assert_near(set->pixels[i][1], copied->pixels[i][1], 0.003);
        hz_target_release(context, &depth);
        close_stage(set);
    }
}

TEST(the_hosts_viewport_and_state_are_kept) {
    const GladGLContext *gl = &screen_context()->gl;
    stage *set = open_stage();
    hz_emitter petals = in_view(HZ_PETALS);
    set->camera.width = set->camera.height = SIDE / 2;
    petals.drift_m_s[0] = petals.drift_m_s[1] = 0;
    assert_ok(hz_particles_update(set->particles, &petals, 1, 3, &set->error), set->error);
    double sums[2];
    for (int32_t i = 0; i < 2; i++) {
        gl->Clear(GL_COLOR_BUFFER_BIT);
        gl->Viewport(40 * i, 30 * i, SIDE / 2, SIDE / 2);
        assert_ok(hz_particles_draw(set->particles, &set->light, &set->camera, &set->error),
                  set->error);
        gl->ReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_FLOAT, set->pixels);
        sums[i] = sum_of(set, 3);
        assert_false(gl->IsEnabled(GL_PROGRAM_POINT_SIZE) || gl->IsEnabled(GL_BLEND));
    }
    assert_near(sums[1] / sums[0], 1, 1e-3);
    close_stage(set);
}

TEST(a_bad_emitter_is_named_and_the_last_ones_stay) {
    stage *set = open_stage();
    hz_emitter pair[2] = {in_view(HZ_SPARKS), in_view(HZ_SPARKS)};
    hz_particle_light lights[32];
    draw(set, pair, 0);
    pair[1].life_s = 0;
    assert_false(hz_particles_update(set->particles, pair, 2, 0, &set->error));
    assert_contains(set->error.message, "emitter 1 needs a life_s");
    assert_false(hz_particles_update(set->particles, pair, 1, NAN, &set->error));
    assert_contains(set->error.message, "time");
    assert_int_equal(hz_particles_lights(set->particles, lights, 32), pair[0].light_count);
    close_stage(set);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_preset_is_a_function_of_its_time_and_seed),
        cmocka_unit_test(a_fireflys_light_is_where_it_is_drawn),
        cmocka_unit_test(a_glow_smaller_than_a_pixel_keeps_its_light_as_it_moves),
        cmocka_unit_test(each_shadow_dims_only_its_own_light),
        cmocka_unit_test(drawing_over_a_picture_leaves_it_alone_and_respects_its_depth),
        cmocka_unit_test(the_hosts_viewport_and_state_are_kept),
        cmocka_unit_test(a_bad_emitter_is_named_and_the_last_ones_stay),
    };
    return cmocka_run_group_tests_name("particles", tests, open_screen, close_screen);
}
