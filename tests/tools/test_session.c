// Long flights, edits and mishaps. To be affordable, they have empty shaders and skip draws and
// clears. Every GL object, upload and other call is real.
#include <fcntl.h>
#include <malloc.h>
#include <unistd.h>

#include "tests/support/screen.h"
#include "tools/hzfly/hud/hud.h"

enum { WIDTH = 64, HEIGHT = 36 };

static session now;
static hud over;
static hz_target screen;
static int32_t frames;

static PFNGLSHADERSOURCEPROC give_source;

static void give_empty_source(GLuint shader, GLsizei count, const GLchar *const *texts,
                              const GLint *lengths) {
    (void)count, (void)texts, (void)lengths;
    give_source(shader, 1, (const GLchar *[]){"#version 330\nvoid main() {}"}, NULL);
}

static void skip_arrays(GLenum mode, GLint first, GLsizei count) {
    (void)mode, (void)first, (void)count;
}

static void skip_instances(GLenum mode, GLint first, GLsizei count, GLsizei instances) {
    (void)mode, (void)first, (void)count, (void)instances;
}

static void skip_elements(GLenum mode, GLsizei count, GLenum type, const void *indices,
                          GLsizei instances) {
    (void)mode, (void)count, (void)type, (void)indices, (void)instances;
}

static void skip_clear(GLenum buffer, GLint number, const GLfloat *value) {
    (void)buffer, (void)number, (void)value;
}

static int set_up(void **state) {
    if (setenv("LP_NUM_THREADS", "0", 1) || open_screen(state))
        return -1;
    GladGLContext *gl = &screen_context()->gl;
    give_source = gl->ShaderSource;
    gl->ShaderSource = give_empty_source;
    gl->ClearBufferfv = skip_clear;
    gl->DrawArrays = skip_arrays;
    gl->DrawArraysInstanced = skip_instances;
    gl->DrawElementsInstanced = skip_elements;
    cli_begin("hzfly", 0, NULL);
    over.sheet = canvas_create(screen_context(), NULL);
    return over.sheet && hz_target_fit(screen_context(), &screen, GL_RGBA8, WIDTH, HEIGHT, NULL)
               ? 0
               : -1;
}

static int tear_down(void **state) {
    canvas_destroy(over.sheet);
    hz_target_release(screen_context(), &screen);
    return close_screen(state);
}

static void fly(int32_t count) {
    for (int32_t i = 0; i < count; i++, frames++) {
        session_frame(&now, screen.framebuffer, WIDTH, HEIGHT, 1 / 60.0);
        if (frames % 16 == 0)
            hud_draw(&over, &now, 1);
    }
}

static void finish_background_work(void) {
    for (session_attend(&now); now.coming || now.tools.saving.is_running; session_attend(&now))
        (void)usleep(1000);
    check(now.place, "%s", now.failure.message);
}

// The words of a command line, with the input first.
static void begin(const char *words) {
    static char text[256];
    static char *arguments[16];
    command_line call = {0, arguments};
    (void)snprintf(text, sizeof text, "hzfly %s --threads 1", words);
    for (char *word = strtok(text, " "); word; word = strtok(NULL, " "))
        arguments[call.argc++] = word;
    arguments[call.argc] = NULL;
    request first = request_for(arguments[1]);
    first.is_typed = true;
    hz_error error;
    world *place = world_read(&first, &call, &error);
    assert_ok(place && world_start_loading(place, &error), error);
    session_open(&now, screen_context(), &call, place);
    finish_background_work();
    fly(1);
}

static const char *trouble(void) {
    for (int32_t i = 0; i < now.said.count; i++)
        if (now.said.items[i].kind == NOTICE_TROUBLE)
            return now.said.items[i].text;
    return "";
}

// On the middle of the map, from above.
static void paint_stroke(brush_kind kind, int32_t frame_count) {
    world_scene(now.place)->eye = (eye){false, {80, 600, 80}, 0, -90};
    control_set(&now, CONTROL_BRUSH, kind);
    now.brush.is_aimed = now.brush.is_pressed = true;
    fly(frame_count);
    control_set(&now, CONTROL_BRUSH, BRUSH_NONE);
}

#define GROUND "[ground]\nfile = small.png\ncell-size = 10\nheight-scale = 0.25\ndirections = 4\n"

static ground write_scenes(void) {
    const ground land = hills(17, 17, 1);
    write_ground_png("small.png", &land);
    write_text("bare.ini", GROUND);
    write_text("full.ini",
               GROUND "[water]\nwater = 190\n[props]\nmodel = lantern\nat = 80, 80\n"
                      "[particles]\npreset = fireflies\nat = 70, 70\n[look]\nstyle = own.glsl\n");
    write_text("own.glsl", "vec3 hz_style_grade(vec3 light) { return light; }");
    return land;
}

// ---- Leaks

static int32_t count_gl_objects(void) {
    const GladGLContext *gl = &screen_context()->gl;
    const PFNGLISTEXTUREPROC kinds[] = {gl->IsTexture,      gl->IsBuffer,      gl->IsFramebuffer,
                                        gl->IsRenderbuffer, gl->IsVertexArray, gl->IsSampler,
                                        gl->IsQuery,        gl->IsProgram,     gl->IsShader};
    int32_t count = 0;
    // Mesa counts each kind's names up from 1, and shaders take the most.
    const GLuint next_shader = gl->CreateShader(GL_VERTEX_SHADER);
    gl->DeleteShader(next_shader);
    for (GLuint name = 1; name < 10000 + next_shader; name++)
        for (int32_t i = 0; i < HZ_COUNT(kinds); i++)
            count += kinds[i](name);
    return count;
}

#ifdef __SANITIZE_ADDRESS__
size_t __sanitizer_get_current_allocated_bytes(void);
#define HEAP_BYTES() __sanitizer_get_current_allocated_bytes()
#else
#define HEAP_BYTES() (mallinfo2().uordblks + mallinfo2().hblkhd)
#endif

// 2,500 frames, which begin and end in bare.ini.
static void fly_a_round(int32_t number) {
    fly(1000);
    control_set(&now, CONTROL_QUALITY, number % 2 ? QUALITY_HIGH : QUALITY_LOW);
    fly(500);
    const request full = request_for("full.ini");
    session_open_input(&now, &full);
    finish_background_work();
    fly(200);
    char style[96];
    (void)snprintf(style, sizeof style, "vec3 hz_style_grade(vec3 light) { return light * %d.0; }",
                   2 + number % 2);
    write_text("own.glsl", style);
    const hz_style *before = now.place->view.style;
    control_set(&now, CONTROL_HOUR, 22);
    now.steer.forward = 1;
    fly(100);
    now.steer.forward = 0;
    assert_ptr_not_equal(now.place->view.style, before);
    for (int32_t i = 0; i < 6; i++) {
        paint_stroke((brush_kind)(1 + i % 3), 20);
        assert_true(i % 2 || sculptor_step(&now.tools, now.place, false, NULL));
        fly(30);
    }
    const request bare = request_for("bare.ini");
    session_open_input(&now, &bare);
    fly(100);
    session_answer(&now, number % 2 ? ANSWER_YES : ANSWER_DISCARD);
    finish_background_work();
    assert_string_equal(world_name(now.place), "bare.ini");
    fly(300);
    assert_string_equal(trouble(), "");
}

TEST(ten_thousand_frames_with_edits_and_reloads_leak_nothing) {
    (void)write_scenes();
    hz_gl_enter(screen_context()); // its own vertex array counts from when it is first bound
    hz_gl_leave(screen_context());
    const int32_t objects = count_gl_objects();
    double heaps[4];
    begin("bare.ini");
    for (int32_t i = 0; i < HZ_COUNT(heaps); i++) {
        fly_a_round(i);
        heaps[i] = (double)HEAP_BYTES();
    }
    assert_true(frames >= 10000 && count_gl_objects() > objects + 20);
    session_close(&now);
    assert_int_equal(count_gl_objects(), objects);
    assert_int_equal(screen_context()->gl.GetError(), GL_NO_ERROR);
    // The driver's caches fill in the first rounds. The smallest block, lost in each frame, is 16
    // bytes.
    check(heaps[3] - heaps[1] < 16 * 5000, "the heap grew by %.0f bytes", heaps[3] - heaps[1]);
}

// ---- Edits

TEST(a_rescue_replaces_no_save_that_was_asked_for) {
    write_scenes();
    begin("full.ini --view sky --style natural");
    paint_stroke(BRUSH_RAISE, 5);
    session_save(&now);
    finish_background_work();
    const char *asked_for = memcpy(keep(PATH_MAX, 1), now.tools.path, PATH_MAX);
    const bytes saved = read_file(asked_for);
    assert_true(sculptor_step(&now.tools, now.place, false, NULL));
    session_rescue(&now);
    assert_false(sculptor_has_unsaved_work(&now.tools));
    assert_same_file(asked_for, saved);
    session_close(&now);
}

TEST(undo_brings_back_each_height_and_prop_and_a_failed_save_loses_nothing) {
    const ground land = write_scenes();
    const size_t size = sizeof(float[17][17]);
    begin("full.ini --view sky --style natural");
    const double *lantern_m = now.place->view.things.placed[0].at[0].position_m;
    paint_stroke(BRUSH_RAISE, 30);
    const hz_land *edited = now.place->view.land;
    assert_near(lantern_m[1], HEIGHT(land, 8, 8) + 0.5 * 0.7 * now.brush.radius_m, 1);
    assert_near(lantern_m[1], hz_land_height_m(edited, 80, 80), 1e-3);
    const float *raised_m = memcpy(keep(size, 1), hz_land_heights(edited), size);
    paint_stroke(BRUSH_CRATER, 5);
    assert_true(sculptor_step(&now.tools, now.place, false, NULL) &&
                sculptor_step(&now.tools, now.place, false, NULL));
    assert_false(sculptor_step(&now.tools, now.place, false, NULL) ||
                 sculptor_has_unsaved_work(&now.tools));
    assert_memory_equal(hz_land_heights(edited), land.heights_m, size);
    assert_near(lantern_m[1], HEIGHT(land, 8, 8), 1e-3);
    assert_true(sculptor_step(&now.tools, now.place, true, NULL));
    assert_memory_equal(hz_land_heights(edited), raised_m, size);

    // Nothing can be made in a folder that has gone.
    const char *scratch = getcwd(keep(PATH_MAX, 1), PATH_MAX);
    assert_int_equal(mkdir("gone", 0777) || chdir("gone") || rmdir("../gone"), 0);
    session_quit(&now);
    fly(1);
    assert_int_equal(now.asking.kind, QUESTION_UNSAVED);
    session_answer(&now, ANSWER_YES);
    finish_background_work();
    assert_int_equal(chdir(scratch), 0);
    assert_contains(trouble(), "not saved");
    assert_true(!now.is_over && sculptor_has_unsaved_work(&now.tools));
    session_save(&now);
    session_quit(&now);
    finish_background_work();
    assert_true(now.is_over);
    hz_land *saved = hz_land_open(now.tools.path, NULL, NULL);
    assert_memory_equal(hz_land_heights(saved), raised_m, size);
    hz_land_destroy(saved);
    session_close(&now);
}

// ---- Large maps

TEST(a_paged_map_tours_and_outlasts_damage_met_in_flight) {
    const ground land = hills(1100, 600, 1);
    hz_bake_options options = hz_bake_defaults();
    options.directions = 4;
    options.hooks.thread_count = 1;
    assert_true(hz_bake_to_file(&land.map, &options, "large.hzm", NULL));
    begin("large.hzm --view shadow --land-memory 2M --gpu-memory 16M");
    assert_null(hz_land_heights(now.place->view.land));
    assert_true(tour_is_on(&now.guide));
    fly(5);
    assert_string_equal(trouble(), "");
    control_set(&now, CONTROL_BRUSH, BRUSH_RAISE);
    assert_true(*trouble() && !now.brush.kind);
    now.said.count = 0;

    const size_t eighth = read_file("large.hzm").count / 8;
    const int file = open("large.hzm", O_WRONLY | O_CLOEXEC);
    assert_int_equal(pwrite(file, keep(6, eighth), 6 * eighth, (off_t)eighth), 6 * eighth);
    assert_int_equal(close(file), 0);
    eye *pose = &world_scene(now.place)->eye;
    for (int32_t i = 0; !*trouble(); i++) {
        assert_true(i < 5000);
        *pose = (eye){false, {100 + 500 * (i % 20), 400, 3000}, 90, -10};
        control_step(&now, CONTROL_HOUR, 1);
        fly(1);
        (void)usleep(2000);
    }
    assert_contains(trouble(), "damaged");
    assert_contains(trouble(), "goes on");
    now.steer.up = 1;
    fly(10);
    assert_true(!now.is_over && pose->position_m[1] > 400 &&
                hz_terrain_describe(now.place->view.terrain).triangles > 0);
    session_close(&now);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_thousand_frames_with_edits_and_reloads_leak_nothing),
        cmocka_unit_test(a_rescue_replaces_no_save_that_was_asked_for),
        cmocka_unit_test(undo_brings_back_each_height_and_prop_and_a_failed_save_loses_nothing),
        cmocka_unit_test(a_paged_map_tours_and_outlasts_damage_met_in_flight),
    };
    return cmocka_run_group_tests_name("session", tests, set_up, tear_down);
}
