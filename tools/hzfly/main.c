// hzfly: flies over a terrain or a scene, or takes a picture of it.
#include <unistd.h>

#include "bake/heightmap/raster.h"
#include "tools/common/exr_write.h"
#include "tools/common/png_write.h"
#include "tools/hzfly/scene_file.h"
#include "tools/viewer/headless.h"
#include "tools/viewer/text_file.h"

static const cli_option options[] = {{"shot", "OUT.png|OUT.exr", cli_text,
                                      offsetof(settings, plan.shot),
                                      "write one frame, with no display; an EXR is linear", 0},
                                     {"bench", NULL, cli_switch, offsetof(settings, runs_bench),
                                      "fly a fixed path with no display, and time each pass", 0},
                                     {0}};

static const char usage[] =
    "Flies over a scene, a heightmap or a .hzm, or with no INPUT over generated mountains.\n\n"
    "  hzfly [INPUT]\n"
    "  hzfly SCENE.ini  options override the file; island.ini comes with Horizon\n\n"
    "  left drag        look around           W A S D    fly; Shift is faster\n"
    "  right drag       move the sun          E, Q       up, down\n"
    "  arrow keys       the same, or the time wheel      set the speed\n"
    "  H, J             next shadows; split   V          next view\n"
    "  R                refinement on or off  T          next tone mapper\n"
    "  L                next lamp solver      Space      stop or start the time\n"
    "  P                print the view        Esc        quit\n";

static bool lay_material(const flight *plan, viewer *view, hz_error *error) {
    hz_material material = plan->material;
    const char *path = material.hook.name;
    char *glsl = path ? text_file_read(path, "material", error) : NULL;
    material.hook.glsl = glsl;
    const bool ok = (!path || glsl) && hz_terrain_set_material(view->terrain, &material, error);
    free(glsl);
    return ok;
}

bool flight_begin(flight *plan, viewer *view, hz_context *gl, const hz_map *map, hz_error *error) {
    hz_style *style = style_file_open(&plan->style_file, gl, plan->style, error);
    hz_heavens heavens;
    const bool ok = style && viewer_open(view, gl, map, error) &&
                    scenery_place(&view->things, &plan->things, view->land,
                                  scene_water_level_m(&plan->scene), error) &&
                    scenery_open(&view->things, gl, view->terrain, error) &&
                    lay_material(plan, view, error) &&
                    (strcmp(plan->style, "natural") == 0 || viewer_set_style(view, style, error)) &&
                    scene_heavens(&plan->scene, view->land, &heavens, error);
    hz_style_destroy(style);
    if (ok && !plan->has_eye) {
        const hz_sun key = hz_key_light(&heavens);
        plan->scene.eye = eye_over(view->land, &key);
    }
    return ok;
}

static bool shoot(const flight *plan, viewer *view, hz_error *error) {
    const int32_t width = plan->window[0];
    const int32_t height = plan->window[1];
    const bool is_linear = hz_has_extension(plan->shot, ".exr");
    uint8_t *rgb = viewer_shoot(view, &plan->scene, width, height, error);
    float *light = rgb && is_linear ? viewer_read_light(view, error) : NULL;
    (void)cli_progress(1, NULL); // from here on, Ctrl-C lets the file finish
    const bool ok =
        is_linear
            ? light && exr_write_file(plan->shot, light, width, height, error)
            : rgb && png_write_file(plan->shot,
                                    &(image){IMAGE_SRGB8, width, height, rgb, 3 * (ptrdiff_t)width},
                                    error);
    free(light);
    free(rgb);
    return ok;
}

static bool fly_unseen(flight *plan, const hz_map *map, hz_error *error) {
    headless screen;
    viewer view = {0};
    const bool ok = headless_open(&screen, error) &&
                    flight_begin(plan, &view, screen.gl, map, error) &&
                    (plan->shot ? shoot : print_pass_times)(plan, &view, error);
    viewer_close(&view);
    headless_close(&screen);
    return ok;
}

static bool open_input(source *input, const char *path, const settings *asked, hz_error *error) {
    if (path)
        return source_open(input, path, &asked->input, error);
    *input = (source){.path = ""};
    return source_adopt(input, generate_ground(&asked->generated, error), &asked->input, error);
}

// Returns INPUT, or NULL.
static const char *read_arguments(int argc, char **argv, settings *asked) {
    const cli_group groups[] = {{"Options", options, asked},
                                {"View options", view_options, asked},
                                {"Sky options", sky_options, asked},
                                {"Time options", moment_options, &asked->plan.scene.when},
                                {"Water options", water_options, asked},
                                {"Look options", look_options, asked},
                                {"Heightmap options", source_options, &asked->input}};
    int32_t first;
    optind = 0; // getopt starts again
    if (cli_parse(argc, argv, usage, groups, HZ_COUNT(groups), &first) > 1)
        cli_wrong_call("did not expect \"%s\" after \"%s\"", argv[first + 1], argv[first]);
    return argv[first];
}

static int fly(settings *asked, const char *path, const scene_file *file) {
    if (!path && source_changes_the_ground(&asked->input))
        cli_wrong_call("those options describe a heightmap, and there is none");
    flight *plan = &asked->plan;
    settings_apply(asked);

    source input;
    hz_error error;
    bool ok = open_input(&input, path, asked, &error);
    if (!ok && file)
        scene_file_blame_ground(file, &error);
    ok = ok && (!file || file_list_add(&input.files, file->path, &error));
    ok = ok &&
         (!file ||
          scene_file_check_time(file, &plan->scene.when, &input.info.georeference, &error)) &&
         (!plan->shot || source_check_output(&input, plan->shot, &error));
    if (ok && !input.map) {
        input.map = hz_bake(input.heightmap, &input.bake, &error);
        ok = input.map != NULL;
    }
    cli_end_progress();
    ok = ok &&
         (plan->shot || asked->runs_bench ? fly_unseen : fly_in_window)(plan, input.map, &error);
    return source_end(&input, ok, &error);
}

int main(int argc, char **argv) {
    cli_begin("hzfly", argc, argv);
    settings typed = settings_defaults();
    const char *path = read_arguments(argc, argv, &typed);
    if (!path || !hz_has_extension(path, ".ini"))
        return fly(&typed, path, NULL);

    settings asked = settings_defaults();
    scene_file file;
    hz_error error;
    int status;
    if (scene_file_read(&file, path, &asked, &error)) {
        settings_give_way(&asked, &typed);
        (void)read_arguments(argc, argv, &asked);
        asked.plan.scene.stays_near_eye = asked.plan.has_eye;
        status = fly(&asked, asked.ground_path, &file);
    } else {
        status = cli_end(false, &error);
    }
    scene_file_close(&file);
    return status;
}
