// Styles: what is accepted, what is refused, and what the built-in ones do.
#include "render/style/style.h"
#include "tests/support/frames.h"

static double graded(float level) {
    const hz_post_settings settings = plain_settings();
    return mean_light(finish_frame(grey_frame(1, 1, level), &settings, 0));
}

TEST(a_function_counts_only_where_it_is_defined) {
    static const char *const without[] = {
        "", "// vec3 hz_style_grade(vec3 light) {", "/*\nvec3 hz_style_grade(vec3 c) {}\n*/",
        "#if 0\n#ifdef A\n#endif\nvec3 hz_style_grade(vec3 c) { return c / 2.0; }\n#endif\n"};
    static const char *const with[] = {
        "\xEF\xBB\xBF#version 330\r\n// half\r\nvec3 hz_style_grade(vec3 c) { return c / 2.0; }",
        "#if 0\n#else\nvec3/**/hz_style_grade\n( const in vec3 c ) { return c / 2.0; }\n#endif",
        "const float source = 2.0, colour = 1.0;\n"
        "vec3 hz_style_grade(vec3 uv) { return colour * uv / source; } // no last newline"};
    for (int32_t i = 0; i < HZ_COUNT(without); i++) {
        wear_style(without[i]);
        assert_near(graded(0.5F), 0.5, 1e-3);
    }
    for (int32_t i = 0; i < HZ_COUNT(with); i++) {
        wear_style(with[i]);
        assert_near(graded(0.5F), 0.25, 1e-3);
    }
    hz_style *borrowed = create_style("#include \"style/painted.glsl\"");
    assert_true(hz_style_has_screen_pass(borrowed));
    hz_style_destroy(borrowed);
}

TEST(a_mistake_is_refused_with_its_file_and_line) {
    static const char *const mistakes[][2] = {
        {"vec3 hz_style_surface(hz_shading s) {\n\nreturn s.nothing; }", "line 3"},
        {"\r\nvec3 hz_style_water(hz_water_look w) { return w.depth_m; }", "line 2"},
        {"vec3 hz_style_screen(hz_pixel p) {\nreturn p.light\n}", "line 3"},
        {"\n\n\nvec3 hz_style_grade(vec3 c) { return missing(c); }", "line 4"},
        {"\nvec4 hz_style_grade(vec3 c) { return vec4(c, 1.0); }", "line 2"},
        {"\nvec3 hz_style_grade(vec4 c) { return c.rgb; }", "line 2: hz_style_grade must take"},
        {"\nvec3 hz_style_grading(vec3 c) { return c; }", "line 2: hz_style_grading is not"},
        {"\nvec3 hz_style_grade(vec3 c) {\nreturn c", "line 2: the file ends"},
        {"\n\nconst float half_writ", "line 3: the file ends"},
        {"\n/* vec3 hz_sty", "line 2: this comment never ends"},
        {"\n#include \"nowhere.glsl\"", "line 2"}};
    wear_style("vec3 hz_style_grade(vec3 c) { return c / 4.0; }");
    hz_error error;
    for (int32_t i = 0; i < HZ_COUNT(mistakes); i++) {
        assert_null(hz_style_create(screen_context(), "mine.glsl", mistakes[i][0], &error));
        assert_contains(error.message, "mine.glsl, line");
        assert_contains(error.message, mistakes[i][1]);
    }
    assert_null(hz_style_create(screen_context(), "oil", hz_style_built_in("oil"), &error));
    assert_contains(error.message, "natural and painted");

    // This one is sound by itself, and takes a name of the screen pass.
    hz_style *clashing =
        create_style("vec3 hz_style_screen(hz_pixel p) { return p.light; }\nint hz_size = 1;");
    assert_false(hz_post_set_style(back_end(), clashing, &error));
    assert_contains(error.message, "mine.glsl, line 2");
    hz_style_destroy(clashing);
    assert_near(graded(0.8F), 0.2, 1e-3);
    assert_ok(hz_post_set_style(back_end(), NULL, &error), error);
    assert_near(graded(0.8F), 0.8, 1e-3);
}

TEST(glsl_decodes_a_light_as_c_does) {
    wear_style(
        "vec3 hz_style_grade(vec3 c) { return hz_light_from_srgb(vec3(6.0, 2.4, 0.6)) * c; }");
    const hz_post_settings settings = plain_settings();
    const float *shown = finish_frame(grey_frame(1, 1, 0.1F), &settings, 0).pixels[0];
    assert_near(shown[0], 0.6, 5e-4);
    assert_near(shown[1], 0.0797, 1e-4);
    assert_near(shown[2], 0.0060, 1e-4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_function_counts_only_where_it_is_defined),
        cmocka_unit_test(a_mistake_is_refused_with_its_file_and_line),
        cmocka_unit_test(glsl_decodes_a_light_as_c_does),
    };
    return cmocka_run_group_tests_name("style", tests, open_back_end, close_back_end);
}
