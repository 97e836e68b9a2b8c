// What the built-in styles make of a surface and of water.
#include "render/style/style.h"
#include "tests/support/frames.h"

enum { STEPS = 1024 };

// Grey ground under a white sky and no other light, changed by `statements` as x runs from 0 to 1.
static frame shade(const char *style_name, const char *statements) {
    char text[1024];
    (void)snprintf(
        text, sizeof text,
        "#include \"style/style.glsl\"\n"
        "in vec2 uv; out vec3 colour;\n"
        "void main() { float x = uv.x; vec3 up = vec3(0, 1, 0), none = vec3(0), white = vec3(1);\n"
        "hz_shading s = hz_shading(0.5 * white, up, 1.0, up, up, none, 1.0, white, 1.0, none,\n"
        "                          white, none, 10.0);\n"
        "hz_water_look w = hz_water_look(s, 20.0, 100.0, 0.0, 0.0, none, none, 0.0);\n"
        "%s; }",
        statements);
    hz_context *context = screen_context();
    hz_style *style = create_style(hz_style_built_in(style_name));
    const hz_source_recipe recipe = {.inserts = {hz_style_insert(style), {"probe", NULL, text}}};
    hz_error error;
    const GLuint program = hz_screen_program_create(context, "probe", &recipe, &error);
    assert_ok(program, error);
    hz_target target = upload_frame(grey_frame(STEPS, 2, NAN));
    hz_gl_enter(context);
    hz_use_program(context, program);
    hz_target_bind(context, &target);
    hz_draw_screen(context);
    hz_gl_leave(context);
    const frame result = download_frame(target.texture, STEPS, 2);
    hz_target_release(context, &target);
    context->gl.DeleteProgram(program);
    hz_style_destroy(style);
    return result;
}

static double x_of(int32_t step) {
    return (step + 0.5) / STEPS;
}

static double stops_of(const float light[3]) {
    return log2(0.2126 * light[0] + 0.7152 * light[1] + 0.0722 * light[2]);
}

TEST(each_natural_shadow_dims_only_its_own_light) {
    const frame shown = shade("natural", "s.direct = vec3(4, 0, 0); s.to_light = vec3(0.8, 0.6, 0);"
                                         "s.ambient = vec3(0, 1, 0); s.lamps = vec3(0, 0, 3);"
                                         "s.direct_visibility = x; s.ambient_visibility = 1.0 - x;"
                                         "colour = hz_shade(s)");
    for (int32_t i = 0; i < STEPS; i++) {
        assert_near(shown.pixels[i][0], 0.5 * 4 * 0.6 * x_of(i), 1e-5);
        assert_near(shown.pixels[i][1], 0.5 * (1 - x_of(i)), 1e-5);
        assert_near(shown.pixels[i][2], 0.5 * 3, 1e-5);
    }
}

TEST(a_natural_highlight_holds_about_what_a_dielectric_reflects) {
    // The light is overhead, and the eye's cosine is x.
    const frame shown = shade("natural", "s.albedo = none; s.direct = white; s.roughness = 0.4;"
                                         "s.to_eye = vec3(sqrt(1.0 - x * x), x, 0);"
                                         "colour = hz_shade(s)");
    double reflected = 0;
    for (int32_t i = 0; i < STEPS; i++)
        reflected += shown.pixels[i][1] * 2 * x_of(i) / STEPS;
    assert_near(reflected, 0.04, 0.012);
    assert_true(shown.pixels[STEPS - 1][1] > 10 * shown.pixels[STEPS / 2][1]);
}

TEST(natural_water_mirrors_by_its_fresnel_share) {
    const frame shown = shade("natural", "w.fresnel = x; w.reflection = vec3(2); w.glint = white;"
                                         "w.body.direct_visibility = 0.25;"
                                         "colour = hz_shade_water(w)");
    for (int32_t i = 0; i < STEPS; i++)
        assert_near(shown.pixels[i][1], 0.5 * (1 - x_of(i)) + 2 * x_of(i) + 0.25, 1e-5);
}

static double flat_share(frame shown) {
    int32_t flat = 0;
    for (int32_t i = 1; i < STEPS; i++)
        flat += fabs(stops_of(shown.pixels[i]) - stops_of(shown.pixels[i - 1])) < 1e-4;
    return (double)flat / STEPS;
}

TEST(painted_bands_are_alike_at_noon_and_by_a_lantern) {
    // Each adds up to five stops to the sky's light.
    const frame noon = shade(
        "painted", "s.direct = vec3(32, 31, 28); s.direct /= hz_luminance(s.direct);"
                   "s.direct *= 31.0; float cosine = (exp2(5.0 * x) - 1.0) / 31.0;"
                   "s.normal = vec3(sqrt(1.0 - cosine * cosine), cosine, 0); colour = hz_shade(s)");
    const frame night =
        shade("painted", "s.open_ambient = s.ambient = white / 3000.0;"
                         "s.lamps = vec3(6, 0.8, 0.06); s.lamps /= hz_luminance(s.lamps);"
                         "s.lamps *= (exp2(5.0 * x) - 1.0) / 3000.0;"
                         "colour = hz_shade(s)");
    for (int32_t i = 1; i < STEPS; i++) {
        const double stops = stops_of(noon.pixels[i]);
        assert_near(stops_of(night.pixels[i]) + log2(3000), stops, 0.05);
        assert_near(stops, stops_of(noon.pixels[i - 1]), 0.1); // a soft step
    }
    assert_true(flat_share(noon) > 0.85 && flat_share(night) > 0.85);
    assert_near(stops_of(noon.pixels[STEPS * 4 / 5]) - stops_of(noon.pixels[STEPS * 2 / 5]), 2,
                0.01);
    assert_true(noon.pixels[0][2] > 1.5 * noon.pixels[0][0]);                 // a cool shadow
    assert_true(night.pixels[STEPS - 1][0] > 5 * night.pixels[STEPS - 1][2]); // a warm lantern
}

TEST(painted_water_has_flat_washes_and_lines_along_the_shore) {
    const frame deepening = shade("painted", "w.body.albedo = vec3(0.01, 0.04, 0.06);"
                                             "w.depth_m = 60.0 * x; colour = hz_shade_water(w)");
    assert_true(flat_share(deepening) > 0.8);
    assert_true(stops_of(deepening.pixels[0]) > stops_of(deepening.pixels[STEPS - 1]) + 0.5);
    const frame shore = shade("painted", "w.body.albedo = vec3(0.01, 0.04, 0.06);"
                                         "w.shore_m = 40.0 * x; colour = hz_shade_water(w)");
    const double bright = 1.3 * shore.pixels[STEPS - 1][0];
    int32_t lines = 0;
    for (int32_t i = 1; i < STEPS; i++)
        lines += shore.pixels[i][0] > bright && shore.pixels[i - 1][0] <= bright;
    assert_in_range(lines, 2, 3);
}

TEST(painted_stays_finite_with_no_light_at_all) {
    const frame shown =
        shade("painted", "s.ambient = s.open_ambient = none; s.albedo *= floor(2.0 * x);"
                         "s.distance_m = 0.0; w.body = s;"
                         "colour = hz_shade(s) + hz_shade_water(w)");
    assert_near(mean_light(shown), 0, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_natural_shadow_dims_only_its_own_light),
        cmocka_unit_test(a_natural_highlight_holds_about_what_a_dielectric_reflects),
        cmocka_unit_test(natural_water_mirrors_by_its_fresnel_share),
        cmocka_unit_test(painted_bands_are_alike_at_noon_and_by_a_lantern),
        cmocka_unit_test(painted_water_has_flat_washes_and_lines_along_the_shore),
        cmocka_unit_test(painted_stays_finite_with_no_light_at_all),
    };
    return cmocka_run_group_tests_name("shading", tests, open_screen, close_screen);
}
