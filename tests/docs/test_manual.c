// Runs the commands and compiles the examples that the README and docs/ show. `make`, CMake and the
// installed headers are tests/shipping's.
#include <glob.h>

#include "tests/support/stage.h"

typedef void block_visitor(const char *page, char *text, void *user);

// Returns how many blocks are fenced as that language.
static int32_t each_block(const char *language, block_visitor *visit, void *user) {
    char fence[32];
    glob_t pages;
    int32_t count = 0;
    (void)snprintf(fence, sizeof fence, "\n```%s\n", language);
    assert_int_equal(glob(project_path("README.md"), 0, NULL, &pages), 0);
    assert_int_equal(glob(project_path("docs/*.md"), GLOB_APPEND, NULL, &pages), 0);
    for (size_t i = 0; i < pages.gl_pathc; i++) {
        for (char *text = (char *)read_file(pages.gl_pathv[i]).data;
             (text = strstr(text, fence));) {
            text += strlen(fence);
            char *end = strstr(text, "```");
            check(end, "%s has a block with no end", pages.gl_pathv[i]);
            *end = '\0';
            visit(pages.gl_pathv[i], text, user);
            text = end + 1;
            count++;
        }
    }
    globfree(&pages);
    return count;
}

static void run_line(const char *page, const char *line) {
    const process_result result = process_run((const char *[]){
        "sh", "-ec", "PATH=$PWD/build:$PATH; unset MESA_GL_VERSION_OVERRIDE; eval \"$1\"", "sh",
        line, NULL});
    check(result.status == 0, "%s: %s\nended with %d:\n%s", page, line, result.status, result.err);
}

// The files that the manual speaks of.
static int set_up(void **state) {
    if (open_screen(state))
        return -1;
    const ground land = hills(97, 97, 1);
    const char *const names[] = {"canyon.png", "map.png", "valley.png"};
    for (int32_t i = 0; i < HZ_COUNT(names); i++)
        write_ground_png(names[i], &land);
    write_file("h_x0_y0.r16", keep(33UL * 33, 2), 33UL * 33 * 2);
    expect_status(process_run((const char *[]){"ln", "-s", build_path("."), "build", NULL}), 0);
    expect_status(process_run((const char *[]){"ln", "-s", project_path("data"), "data", NULL}), 0);
    run_line(
        "set-up",
        "gdal_translate -a_srs EPSG:32612 -a_ullr 400000 4000970 400970 4000000 map.png dem.tif;"
        "cp dem.tif alps.tif");
    return 0;
}

// With no display, hzfly draws one small picture in place of a window or a video.
static void run_tool(const char *page, const char *line) {
    char command[1024];
    const bool flies = strstr(line, "hzfly") != NULL;
    const char *output = strstr(line, "--frames") ? "--seconds 0.05"
                         : strstr(line, "--shot") ? ""
                                                  : "--shot tried.png";
    (void)snprintf(command, sizeof command, "%.*s %s %s", (int)strcspn(line, "#"), line,
                   flies ? "--window 32x18 --quality low" : "", flies ? output : "");
    run_line(page, command);
}

// Whole scripts, which start with their names, have tests of their own.
static void run_tools(const char *page, char *text, void *user) {
    if (text[0] == '#')
        return;
    char *rest;
    for (const char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        if (strncmp(line, "hz", 2) == 0 || strncmp(line, "build/hz", 8) == 0) {
            run_tool(page, line);
            ++*(int32_t *)user;
        }
    }
}

TEST(the_commands_run) {
    int32_t count = 0;
    each_block("sh", run_tools, &count);
    assert_true(count >= 10);
}

static void fly_scene(const char *page, char *text, void *user) {
    (void)user;
    write_text("scene.ini", text);
    run_tool(page, "hzfly scene.ini");
}

TEST(the_scene_files_open) {
    assert_true(each_block("ini", fly_scene, NULL) > 0);
}

static void write_function(const char *page, char *text, void *user) {
    (void)fprintf(user, "#line 1 \"%s\"\nvoid example_%ld(void) {\n%s}\n", page, ftell(user), text);
}

TEST(the_c_examples_compile) {
    FILE *source = fopen("examples.c", "w");
    assert_non_null(source);
    assert_true(each_block("c", write_function, source) >= 10);
    assert_int_equal(fclose(source), 0);
    run_line(
        "the C examples",
        "top=$(dirname \"$(readlink data)\"); cc -std=c11 -fsyntax-only -Wall -Wno-unused -Werror "
        "-include \"$top/tests/docs/host.h\" -I\"$top/bake/include\" -I\"$top/render/include\" "
        "-I\"$top/terrain/include\" examples.c");
}

// A block is a style, a material hook, or statements of a host's shader. Godot's are its own.
static void compile_glsl(const char *page, char *text, void *user) {
    const stage *set = user;
    hz_error error;
    bool ok = true;
    if (strstr(text, "hz_style_")) {
        hz_style_destroy(create_style(text));
    } else if (strstr(text, "hz_host_material")) {
        hz_material material = hz_material_defaults();
        material.hook.glsl = text;
        ok = hz_terrain_set_material(set->terrain, &material, &error);
    } else if (!strstr(text, "shader_type")) {
        char shader[4096];
        hz_sky *sky = hz_sky_create(screen_context(), &error);
        (void)snprintf(
            shader, sizeof shader,
            "#include \"terrain\"\n#include \"sky\"\nout vec3 colour;\nuniform float shadow;\n"
            "uniform vec3 direct, ambient, albedo, normal, to_sun, position_m, camera_m;\n"
            "void main() {\n%s}\n",
            text);
        const hz_source_recipe recipe = {
            .inserts = {{"example", page, shader},
                        {"terrain", NULL, hz_terrain_glsl(set->terrain)},
                        {"sky", NULL, hz_sky_glsl(sky)}}};
        const GLuint program =
            hz_screen_program_create(screen_context(), "example", &recipe, &error);
        ok = program != 0;
        screen_context()->gl.DeleteProgram(program);
        hz_sky_destroy(sky);
    }
    check(ok, "%s: %s", page, error.message);
}

TEST(the_glsl_examples_compile) {
    const ground land = level_ground(2, 2, 1);
    stage set = open_stage(&land.map, 4, NULL);
    assert_true(each_block("glsl", compile_glsl, &set) >= 4);
    close_stage(&set);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_commands_run),
        cmocka_unit_test(the_scene_files_open),
        cmocka_unit_test(the_c_examples_compile),
        cmocka_unit_test(the_glsl_examples_compile),
    };
    return cmocka_run_group_tests_name("manual", tests, set_up, close_screen);
}
