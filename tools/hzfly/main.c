// hzfly: flies over a terrain, or takes a picture of it.
#include <math.h>

#include "tools/common/mountains.h"
#include "tools/common/png_write.h"
#include "tools/common/source.h"
#include "tools/hzfly/hzfly.h"
#include "tools/viewer/headless.h"

typedef struct settings {
    flight plan;
    int32_t shadows, view, tone_mapper;
    bool uses_baked_directions; // the only shadows there are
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

#define AT(field) offsetof(settings, field)

static const cli_option options[] = {
    {"shot", "OUT.png", cli_text, AT(plan.shot), "write one frame; needs no display", 0},
    {"window", "WxH", cli_size, AT(plan.window), "in pixels; 1280x720 by default", 0},
    {"sun", "AZ,EL", cli_sun, AT(plan.scene.sun), "degrees clockwise from north, and -90 to 90 up",
     0},
    {"camera", "X,Y,Z,YAW,PITCH|top", parse_camera, AT(plan),
     "metres east, up and south; azimuth; -90 to 90 up", 0},
    {"shadows", "off|horizon", cli_choice, AT(shadows), "horizon by default", 0},
    {"no-refine", NULL, cli_switch, AT(uses_baked_directions),
     "shadows from the baked directions alone", 0},
    {"view", "lit|shadow|sky|lod", cli_choice, AT(view), "shadow and sky show raw visibility", 0},
    {"tonemap", "aces|agx|neutral|none", cli_choice, AT(tone_mapper), "aces by default", 0},
    {"exposure", "STOPS", parse_stops, AT(plan.scene.post.exposure_stops),
     "-30 to 30, on top of eye adaptation", 0},
    {"bloom", "SHARE", parse_share, AT(plan.scene.post.bloom_share),
     "0 to 1: the light that moves into the halo", 0},
    {0}};

static const char usage[] =
    "Flies over a heightmap or a .hzm, or with no INPUT over generated mountains.\n\n"
    "  hzfly [INPUT]\n\n"
    "  left drag        look around           W A S D    fly; Shift is faster\n"
    "  right drag       move the sun          E, Q       up, down\n"
    "  arrow keys       move the sun          wheel      set the speed\n"
    "  H                shadows on or off     V          next view\n"
    "  P                print the view as options        Esc  quit\n";

bool flight_begin(flight *plan, viewer *view, hz_context *gl, const hz_map *map, hz_error *error) {
    if (!viewer_open(view, gl, map, error))
        return false;
    if (!plan->has_eye)
        plan->scene.eye = eye_over(view->terrain, view->info, &plan->scene.sun);
    return true;
}

static bool shoot(flight *plan, const hz_map *map, hz_error *error) {
    const int32_t width = plan->window[0];
    const int32_t height = plan->window[1];
    headless screen;
    viewer view = {0};
    const bool is_ready =
        headless_open(&screen, error) && flight_begin(plan, &view, screen.gl, map, error);
    uint8_t *rgb = is_ready ? viewer_shoot(&view, &plan->scene, width, height, error) : NULL;
    (void)cli_progress(1, NULL); // from here on, Ctrl-C lets the file finish
    const bool ok =
        rgb &&
        png_write_file(plan->shot, &(image){IMAGE_SRGB8, width, height, rgb, 3 * (ptrdiff_t)width},
                       error);
    free(rgb);
    viewer_close(&view);
    headless_close(&screen);
    return ok;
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
    settings asked = {.plan = {.scene = scene_defaults(), .window = {1280, 720}},
                      .shadows = HZ_SHADOWS_HORIZON};
    source_settings for_input = source_defaults();
    const cli_group groups[] = {{"Options", options, &asked},
                                {"Heightmap options", source_options, &for_input}};
    int32_t first;
    const int32_t operand_count = cli_parse(argc, argv, usage, groups, HZ_COUNT(groups), &first);
    if (operand_count > 1)
        cli_wrong_call("did not expect \"%s\" after \"%s\"", argv[first + 1], argv[first]);
    if (!operand_count && source_changes_the_ground(&for_input))
        cli_wrong_call("those options describe an INPUT, and there is none");
    flight *plan = &asked.plan;
    cli_check_extension(plan->shot, ".png");
    plan->scene.terrain.shadows = (hz_shadow_mode)asked.shadows;
    plan->scene.terrain.view = (hz_view)asked.view;
    plan->scene.post.tone_mapper = (hz_tone_mapper)asked.tone_mapper;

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
         (plan->shot ? shoot(plan, input.map, &error) : fly_in_window(plan, input.map, &error));
    return source_end(&input, ok, &error);
}
