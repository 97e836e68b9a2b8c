// Styles from files, saved as editors save them.
#include "tests/support/frames.h"
#include "tools/viewer/style_file.h"

#define DIVIDING_BY(number) "vec3 hz_style_grade(vec3 c) {\n    return c / " #number ";\n}\n"

typedef struct session {
    style_file file;
    double now_s;
    int32_t saves, mistakes;
    hz_error error;
} session;

static void wear(hz_style *style) {
    assert_true(style && hz_post_set_style(back_end(), style, NULL));
    hz_style_destroy(style);
}

// Returns what the running style then makes of white.
static double run_for(session *user, double seconds) {
    for (int32_t i = 0; i < lround(seconds * 100); i++) {
        hz_style *style;
        user->now_s += 0.01;
        if (!style_file_was_saved(&user->file, user->now_s, &style, &user->error))
            continue;
        ++*(style ? &user->saves : &user->mistakes);
        if (style)
            wear(style);
    }
    const hz_post_settings settings = plain_settings();
    return mean_light(finish_frame(grey_frame(1, 1, 1), &settings, 0));
}

TEST(each_save_is_taken_once_and_a_mistake_leaves_the_last_good_style) {
    session user = {0};
    write_text("my look.glsl", DIVIDING_BY(2.0));
    wear(style_file_open(&user.file, screen_context(), "my look.glsl", &user.error));
    assert_near(run_for(&user, 1), 0.5, 1e-3);

    write_text("my look.glsl", DIVIDING_BY(4.0)); // of the same length, within the same second
    assert_near(run_for(&user, 1), 0.25, 1e-3);

    write_text("my look.glsl", DIVIDING_BY(four));
    assert_near(run_for(&user, 1), 0.25, 1e-3);
    assert_contains(user.error.message, "my look.glsl, line 2");

    assert_int_equal(rename("my look.glsl", "my look.glsl~"), 0);
    assert_near(run_for(&user, 0.09), 0.25, 1e-3);
    write_text("new", DIVIDING_BY(5.0));
    assert_int_equal(rename("new", "my look.glsl"), 0);
    assert_near(run_for(&user, 1), 0.2, 1e-3);

    write_text("my look.glsl", "");
    assert_near(run_for(&user, 1), 0.2, 1e-3);
    write_text("my look.glsl", "vec3 hz_style_gr");
    assert_near(run_for(&user, 0.09), 0.2, 1e-3);
    write_text("my look.glsl", DIVIDING_BY(8.0));
    assert_near(run_for(&user, 1), 0.125, 1e-3);
    assert_int_equal(user.saves, 3);
    assert_int_equal(user.mistakes, 1);

    assert_int_equal(remove("my look.glsl"), 0);
    assert_near(run_for(&user, 1), 0.125, 1e-3);
    assert_int_equal(user.mistakes, 2);
}

TEST(a_name_is_a_built_in_style_or_a_text_file) {
    session user = {0};
    wear(style_file_open(&user.file, screen_context(), "natural", &user.error));
    assert_near(run_for(&user, 1), 1, 1e-3);
    write_file("wide.glsl", "\xFF\xFEv\0e\0c\0", 8);
    static const char *const refusals[][2] = {{"paintd", "natural, painted or a GLSL file"},
                                              {".", "natural, painted or a GLSL file"},
                                              {"wide.glsl", "UTF-8"}};
    for (int32_t i = 0; i < HZ_COUNT(refusals); i++) {
        assert_null(style_file_open(&user.file, screen_context(), refusals[i][0], &user.error));
        assert_contains(user.error.message, refusals[i][0]);
        assert_contains(user.error.message, refusals[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_save_is_taken_once_and_a_mistake_leaves_the_last_good_style),
        cmocka_unit_test(a_name_is_a_built_in_style_or_a_text_file),
    };
    return cmocka_run_group_tests_name("style file", tests, open_back_end, close_back_end);
}
