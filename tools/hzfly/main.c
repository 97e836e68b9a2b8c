// hzfly: flies over a terrain, or takes a picture of it.
#include <math.h>

#include "bake/heightmap/raster.h"
#include "tools/common/exr_write.h"
#include "tools/common/mountains.h"
#include "tools/common/png_write.h"
#include "tools/common/source.h"
#include "tools/hzfly/hzfly.h"
#include "tools/viewer/headless.h"
#include "tools/viewer/timing.h"

typedef struct settings {
    flight plan;
    int32_t shadows, right_shadows, view, tone_mapper;
    bool uses_baked_directions, runs_bench;
    hz_sun sun;
    double lake_m, sea_m;
} settings;

static bool parse_camera(const cli_option *option, const char *text, void *target) {
    (void)option;
    flight *plan = target;
    double values[5] = {0};
    const bool is_top = strcmp(text, "top") == 0;
    if (!is_top && !cli_numbers(text, values, HZ_COUNT(values)))
        return false;
    plan->scene.eye = (eye){is_top, {values[0], values[1], values[2]}, values[3], values[4]};
    plan->has_eye = true;
    return fabs(values[4]) <= 90 && fabs(values[0]) + fabs(values[1]) + fabs(values[2]) < 1e12;
}

static bool parse_between(const char *text, float *target, double lowest, double highest) {
    double value;
    if (!cli_numbers(text, &value, 1) || value < lowest || value > highest)
        return false;
    *target = (float)value;
    return true;
}

static bool parse_stops(const cli_option *option, const char *text, void *target) {
    (void)option;
    return parse_between(text, target, -30, 30);
}

static bool parse_share(const cli_option *option, const char *text, void *target) {
    (void)option;
    return parse_between(text, target, 0, 1);
}

static bool parse_pixels(const cli_option *option, const char *text, void *target) {
    (void)option;
    return parse_between(text, target, 0.1, 100);
}

static bool parse_haze(const cli_option *option, const char *text, void *target) {
    (void)option;
    return parse_between(text, target, 0, 2);
}

#define AT(field) offsetof(settings, field)

static const cli_option options[] = {
    {"shot", "OUT.png|OUT.exr", cli_text, AT(plan.shot),
     "write one frame, with no display; an EXR is linear", 0},
    {"window", "WxH", cli_size, AT(plan.window), "in pixels; 1280x720 by default", 0},
    {"sun", "AZ,EL", cli_sun, AT(sun), "degrees clockwise from north, and -90 to 90 up", 0},
    {"camera", "X,Y,Z,YAW,PITCH|top", parse_camera, AT(plan),
     "metres east, up and south; azimuth; -90 to 90 up", 0},
    {"shadows", "off|horizon|cascades|traced", cli_choice, AT(shadows), "horizon by default", 0},
    {"split", "off|horizon|cascades|traced", cli_choice, AT(right_shadows),
     "other shadows for the right half", 0},
    {"no-refine", NULL, cli_switch, AT(uses_baked_directions),
     "shadows from the baked directions alone", 0},
    {"view", "lit|shadow|sky|lod", cli_choice, AT(view), "shadow and sky show raw visibility", 0},
    {"water", "LEVEL", cli_number, AT(lake_m), "water up to this height in metres", 0},
    {"sea", "LEVEL", cli_number, AT(sea_m), "the same, out to the horizon", 0},
    {"haze", "DEPTH", parse_haze, AT(plan.scene.sky.haze),
     "0 to 2: 0.02 is the clearest air, 0.4 a hazy day", 0},
    {"pixel-error", "PIXELS", parse_pixels, AT(plan.scene.terrain.pixel_error),
     "0.1 to 100: how far the mesh may stray; 4 by default", 0},
    {"style", "natural|painted|FILE", cli_text, AT(plan.style),
     "the look; a file is read again when it is saved", 0},
    {"tonemap", "aces|agx|neutral|none", cli_choice, AT(tone_mapper), "aces by default", 0},
    {"exposure", "STOPS", parse_stops, AT(plan.scene.post.exposure_stops),
     "-30 to 30, on top of eye adaptation", 0},
    {"bloom", "SHARE", parse_share, AT(plan.scene.post.bloom_share),
     "0 to 1: the light that moves into the halo", 0},
    {"bench", NULL, cli_switch, AT(runs_bench),
     "fly a fixed path with no display, and time each pass", 0},
    {0}};

static const char usage[] =
    "Flies over a heightmap or a .hzm, or with no INPUT over generated mountains.\n\n"
    "  hzfly [INPUT]\n\n"
    "  left drag        look around           W A S D    fly; Shift is faster\n"
    "  right drag       move the sun          E, Q       up, down\n"
    "  arrow keys       the same, or the time wheel      set the speed\n"
    "  H, J             next shadows; split   V          next view\n"
    "  R                refinement on or off  T          next tone mapper\n"
    "  P                print the view        Esc        quit\n";

bool flight_begin(flight *plan, viewer *view, hz_context *gl, const hz_map *map, hz_error *error) {
    hz_style *style = style_file_open(&plan->style_file, gl, plan->style, error);
    hz_heavens heavens;
    const bool ok = style && viewer_open(view, gl, map, error) &&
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

static void apply_choices(settings *asked) {
    scene *shown = &asked->plan.scene;
    const bool has_sun = !isnan(asked->sun.azimuth_deg);
    cli_check_extension(asked->plan.shot, ".png .exr");
    moment_check(&shown->when, has_sun);
    if (asked->plan.shot && asked->runs_bench)
        cli_wrong_call("give --shot or --bench, not both");
    if (!isnan(asked->lake_m) && !isnan(asked->sea_m))
        cli_wrong_call("give --water or --sea, not both");
    if (has_sun)
        shown->sun = asked->sun;
    else if (asked->runs_bench)
        shown->sun.elevation_deg = TIMED_SUN_DEG;
    shown->terrain.shadows = (hz_shadow_mode)asked->shadows;
    shown->terrain.refines = !asked->uses_baked_directions;
    shown->terrain.view = (hz_view)asked->view;
    shown->is_split = asked->right_shadows >= 0;
    shown->right_shadows = (hz_shadow_mode)hz_max(asked->right_shadows, 0);
    shown->water.level_m = (float)fmax(asked->lake_m, asked->sea_m);
    shown->water.is_sea = !isnan(asked->sea_m);
    shown->has_water = !isnan(shown->water.level_m);
    shown->post.tone_mapper = (hz_tone_mapper)asked->tone_mapper;
}

static bool open_input(source *input, const char *path, const source_settings *asked,
                       hz_error *error) {
    if (path)
        return source_open(input, path, asked, error);
    *input = (source){.path = ""};
    return source_adopt(input, mountains_generate(MOUNTAINS_SIDE, MOUNTAINS_SEED, error), asked,
                        error);
}

int main(int argc, char **argv) {
    cli_begin("hzfly", argc, argv);
    settings asked = {
        .plan = {.scene = scene_defaults(), .window = {1280, 720}, .style = "natural"},
        .shadows = HZ_SHADOWS_HORIZON,
        .right_shadows = -1,
        .sun = {NAN, NAN, HZ_SUN_RADIUS_DEG},
        .lake_m = NAN,
        .sea_m = NAN};
    source_settings for_input = source_defaults();
    const cli_group groups[] = {{"Options", options, &asked},
                                {"Time options", moment_options, &asked.plan.scene.when},
                                {"Heightmap options", source_options, &for_input}};
    int32_t first;
    const int32_t operand_count = cli_parse(argc, argv, usage, groups, HZ_COUNT(groups), &first);
    if (operand_count > 1)
        cli_wrong_call("did not expect \"%s\" after \"%s\"", argv[first + 1], argv[first]);
    if (!operand_count && source_changes_the_ground(&for_input))
        cli_wrong_call("those options describe an INPUT, and there is none");
    flight *plan = &asked.plan;
    apply_choices(&asked);

    source input;
    hz_error error;
    bool ok = open_input(&input, argv[first], &for_input, &error) &&
              (!plan->shot || source_check_output(&input, plan->shot, &error));
    if (ok && !input.map) {
        input.map = hz_bake(input.heightmap, &input.bake, &error);
        ok = input.map != NULL;
    }
    cli_end_progress();
    ok = ok &&
         (plan->shot || asked.runs_bench ? fly_unseen : fly_in_window)(plan, input.map, &error);
    return source_end(&input, ok, &error);
}
