// shaders/export/horizon_maps.glsl over hzbake's PNGs, against what hzfly draws.
#include "render/gl/program.h"
#include "render/gl/target.h"
#include "tests/support/screen.h"

enum { COLUMNS = 75, ROWS = 46, AREA = COLUMNS * ROWS };
enum { SHOW_SUN, SHOW_COMPASS_SUN, SHOW_SKY };
enum { PENUMBRA_LEVELS = 8 }; // 0.011 degrees, for the error of the driver's asin and atan
#define CELL_EAST_M 10.0
#define CELL_SOUTH_M 17.0

// Someone else's shader, with a pixel for each vertex and north in the first row.
static const char host_shader[] =
    "uniform sampler2DArray layers;\n"
    "uniform sampler2D north, east, south, west, sky;\n"
    "uniform vec2 cell_m, extent_m, uv_scale, uv_offset;\n"
    "uniform vec3 to_sun;\n"
    "uniform float tangent_scale, radius_rad;\n"
    "uniform int shown;\n"
    "out vec4 colour;\n"
    "void main() {\n"
    "    vec2 uv = hz_maps_uv((gl_FragCoord.xy - 0.5) * cell_m, extent_m, uv_scale, uv_offset);\n"
    "    float horizon_rad = shown == 0\n"
    "        ? hz_maps_horizon_rad(layers, uv, to_sun, tangent_scale)\n"
    "        : hz_maps_compass_horizon_rad(north, east, south, west, uv, to_sun);\n"
    "    colour = vec4(shown == 2 ? hz_maps_sky_visibility(sky, uv)\n"
    "                             : hz_maps_sun_visibility(to_sun, horizon_rad, radius_rad));\n"
    "}\n";

static const char *const flat_names[] = {"north", "east", "south", "west", "sky"};

// It knows only the exported folder.
typedef struct engine {
    const char *json;
    GLuint program, layers, flat[HZ_COUNT(flat_names)];
    hz_target target;
} engine;

// The number after a key, or one of the list after it.
static double json_number(const char *json, const char *key, int32_t index) {
    char quoted[32];
    (void)snprintf(quoted, sizeof quoted, "\"%s\":", key);
    const char *next = strstr(json, quoted);
    check(next, "horizon.json lacks %s", key);
    next += strlen(quoted);
    double value = NAN;
    for (int32_t i = 0; i <= index; i++) {
        const char *start = next + strspn(next, " [,");
        char *end;
        value = strtod(start, &end);
        check(end != start, "%s has no number %d", key, i);
        next = end;
    }
    return value;
}

// Without hz_program_create, so that an #include or a project define cannot compile.
static void attach(GLuint program, GLenum stage, const char *first, const char *rest) {
    const GladGLContext *gl = &screen_context()->gl;
    const char *const texts[] = {"#version 330 core\n", first, rest};
    const GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, HZ_COUNT(texts), texts, NULL);
    gl->CompileShader(shader);
    GLint compiled = GL_FALSE;
    char log[1024] = "";
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    gl->GetShaderInfoLog(shader, sizeof log, NULL, log);
    check(compiled, "%s", log);
    gl->AttachShader(program, shader);
    gl->DeleteShader(shader);
}

// Widened to 16 bits, which leaves each value's share of white as it was.
static const uint16_t *read_texels(const char *name, int32_t bits) {
    char path[64];
    (void)snprintf(path, sizeof path, "maps/%s.png", name);
    const picture image = read_png(path);
    assert_true(image.columns == COLUMNS && image.rows == ROWS && image.bits == bits);
    for (int32_t i = 0; bits == 8 && i < AREA; i++)
        image.values[i] = (uint16_t)(image.values[i] * 257);
    return image.values;
}

static engine export_and_open(const char *directions) {
    const ground land = hills(COLUMNS, ROWS, 5);
    write_ground_png("hills.png", &land);
    SUCCEED("hzbake", "hills.png", "--cell-size", "10,17", "--height-scale", "1", "--directions",
            directions);
    SUCCEED("hzbake", "export", "hills.hzm", "maps", "--format", "png");

    hz_context *context = screen_context();
    const GladGLContext *gl = &context->gl;
    hz_gl_enter(context);
    engine game = {.json = (const char *)read_file("maps/horizon.json").data,
                   .program = gl->CreateProgram()};
    attach(game.program, GL_VERTEX_SHADER,
           "out vec2 uv; void main() { uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;",
           "gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0); }");
    attach(game.program, GL_FRAGMENT_SHADER,
           (const char *)read_file(project_path("shaders/export/horizon_maps.glsl")).data,
           host_shader);
    gl->LinkProgram(game.program);

    const int32_t count = (int32_t)json_number(game.json, "directions", 0);
    game.layers = hz_texture_create(context, GL_TEXTURE_2D_ARRAY, GL_LINEAR);
    gl->TexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_R8, COLUMNS, ROWS, count, 0, GL_RED,
                   GL_UNSIGNED_SHORT, NULL);
    for (int32_t k = 0; k < count; k++) {
        char name[32];
        (void)snprintf(name, sizeof name, "horizon_%03d", k);
        gl->TexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, k, COLUMNS, ROWS, 1, GL_RED,
                          GL_UNSIGNED_SHORT, read_texels(name, 8));
    }
    for (int32_t i = 0; i < HZ_COUNT(flat_names); i++) {
        game.flat[i] = hz_texture_create(context, GL_TEXTURE_2D, GL_LINEAR);
        gl->TexImage2D(GL_TEXTURE_2D, 0, GL_R16, COLUMNS, ROWS, 0, GL_RED, GL_UNSIGNED_SHORT,
                       read_texels(flat_names[i], 16));
    }
    hz_error error;
    assert_ok(hz_target_fit(context, &game.target, GL_R32F, COLUMNS, ROWS, &error), error);
    hz_gl_leave(context);
    return game;
}

static void close_engine(engine *game) {
    const GladGLContext *gl = &screen_context()->gl;
    gl->DeleteProgram(game->program);
    gl->DeleteTextures(1, &game->layers);
    gl->DeleteTextures(HZ_COUNT(game->flat), game->flat);
    hz_target_release(screen_context(), &game->target);
}

// Visibility from 0 to 1 at each vertex.
static const float *draw(const engine *game, int32_t shown, hz_sun sun) {
    hz_context *context = screen_context();
    hz_gl_enter(context);
    hz_use_program(context, game->program);
    hz_set_texture(context, "layers", GL_TEXTURE_2D_ARRAY, game->layers);
    for (int32_t i = 0; i < HZ_COUNT(flat_names); i++)
        hz_set_texture(context, flat_names[i], GL_TEXTURE_2D, game->flat[i]);
    const char *const pairs[] = {"extent_m", "uv_scale", "uv_offset"};
    for (int32_t i = 0; i < HZ_COUNT(pairs); i++)
        hz_set_vec2(context, pairs[i], json_number(game->json, pairs[i], 0),
                    json_number(game->json, pairs[i], 1));
    hz_set_float(context, "tangent_scale", json_number(game->json, "tangent_scale", 0));
    hz_set_vec2(context, "cell_m", CELL_EAST_M, CELL_SOUTH_M);
    const double azimuth = sun.azimuth_deg * HZ_RAD_PER_DEG;
    const double level = sin((90 - sun.elevation_deg) * HZ_RAD_PER_DEG); // exactly 0 overhead
    hz_set_vec3(context, "to_sun", level * sin(azimuth), sin(sun.elevation_deg * HZ_RAD_PER_DEG),
                -level * cos(azimuth));
    hz_set_float(context, "radius_rad", sun.radius_deg * HZ_RAD_PER_DEG);
    hz_set_int(context, "shown", shown);
    hz_target_bind(context, &game->target);
    hz_draw_screen(context);
    float *visibility = keep(AREA, sizeof *visibility);
    context->gl.ReadPixels(0, 0, COLUMNS, ROWS, GL_RED, GL_FLOAT, visibility);
    hz_gl_leave(context);
    assert_int_equal(context->gl.GetError(), GL_NO_ERROR);
    return visibility;
}

// One viewer takes all the shots of a test, since opening it is the slow part.
typedef struct ours {
    hz_map *map;
    viewer view;
} ours;

static void open_ours(ours *fly) {
    hz_error error;
    fly->map = hz_map_open("hills.hzm", NULL, &error);
    assert_ok(fly->map, error);
    assert_ok(viewer_open(&fly->view, screen_context(), fly->map, &error), error);
}

static void close_ours(ours *fly) {
    viewer_close(&fly->view);
    hz_map_destroy(fly->map);
}

// Against `--camera top --no-refine`. The tolerance is in levels of 255.
static void assert_same_plan(ours *fly, hz_view view, hz_sun sun, const float *found,
                             double tolerance) {
    scene shown = scene_defaults();
    shown.eye.is_top = true;
    shown.sun = sun;
    shown.terrain.view = view;
    shown.terrain.refines = false;
    hz_error error;
    uint8_t *rgb = viewer_shoot(&fly->view, &shown, COLUMNS, ROWS, &error);
    assert_ok(rgb, error);
    double worst = 0;
    int32_t dim = 0;
    for (ptrdiff_t i = 0; i < AREA; i++) {
        check(!isnan(found[i]), "pixel %td is not a number", i);
        worst = fmax(worst, fabs(255.0 * found[i] - rgb[3 * i]));
        dim += rgb[3 * i] < 240;
    }
    free(rgb);
    check(worst <= tolerance, "with the sun at %g,%g a pixel differs by %g", sun.azimuth_deg,
          sun.elevation_deg, worst);
    check(dim > AREA / 20 && dim < AREA - AREA / 20, "the picture is too plain to show a fault");
}

TEST(the_array_and_the_sky_give_our_picture) {
    const char *const counts[] = {"32", "12"};
    const double suns_deg[][2] = {{0, 8},    {90, 5},    {180, 12},  {270, 8},   {50.6, 10},
                                  {203, 20}, {354.4, 8}, {359.9, 6}, {-1e-6, 8}, {3, 8}};
    for (int32_t i = 0; i < HZ_COUNT(counts); i++) {
        engine game = export_and_open(counts[i]);
        ours fly;
        open_ours(&fly);
        hz_sun sun = {0};
        for (int32_t j = 0; j < HZ_COUNT(suns_deg); j++) {
            sun = (hz_sun){suns_deg[j][0], suns_deg[j][1], HZ_SUN_RADIUS_DEG};
            assert_same_plan(&fly, HZ_VIEW_SHADOW, sun, draw(&game, SHOW_SUN, sun),
                             PENUMBRA_LEVELS);
        }
        assert_same_plan(&fly, HZ_VIEW_SKY, sun, draw(&game, SHOW_SKY, sun), 1);
        close_ours(&fly);
        close_engine(&game);
    }
}

// We blend codes and the compass blends angles, so between directions the PNGs are the reference.
TEST(the_compass_gives_our_picture_on_the_axes_and_blends_between_them) {
    engine game = export_and_open("4");
    ours fly;
    open_ours(&fly);
    for (int32_t quarter = 0; quarter < 4; quarter++) {
        hz_sun sun = {90 * quarter, 9, 2};
        assert_same_plan(&fly, HZ_VIEW_SHADOW, sun, draw(&game, SHOW_COMPASS_SUN, sun), 2);

        sun.azimuth_deg += 60;
        const float *found = draw(&game, SHOW_COMPASS_SUN, sun);
        const uint16_t *before = read_texels(flat_names[quarter], 16);
        const uint16_t *after = read_texels(flat_names[(quarter + 1) % 4], 16);
        for (int32_t i = 0; i < AREA; i++) {
            const double horizon_deg = (30.0 * before[i] + 60.0 * after[i]) / UINT16_MAX;
            assert_near(found[i], hz_sun_visibility(&sun, (float)horizon_deg), 0.005);
        }
    }
    close_ours(&fly);
    close_engine(&game);
}

TEST(a_point_sun_overhead_lights_everything_and_one_that_has_set_nothing) {
    engine game = export_and_open("8");
    for (int32_t shown = SHOW_SUN; shown <= SHOW_COMPASS_SUN; shown++) {
        const float *noon = draw(&game, shown, (hz_sun){0, 90, 0});
        const float *night = draw(&game, shown, (hz_sun){250, -1, 0});
        for (int32_t i = 0; i < AREA; i++) {
            assert_near(noon[i], 1, 0);
            assert_near(night[i], 0, 0);
        }
    }
    close_engine(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_array_and_the_sky_give_our_picture),
        cmocka_unit_test(the_compass_gives_our_picture_on_the_axes_and_blends_between_them),
        cmocka_unit_test(a_point_sun_overhead_lights_everything_and_one_that_has_set_nothing),
    };
    return cmocka_run_group_tests_name("snippet", tests, open_screen, close_screen);
}
