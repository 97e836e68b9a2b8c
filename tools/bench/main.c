// hzbench: measures speed and error beside their targets. docs/performance.md gives the method.
#include <math.h>
#include <unistd.h>

#include "render/gl/context.h"
#include "tools/bench/bench.h"
#include "tools/common/ground/mountains.h"

static const struct {
    const char *name, *file;
    double cell_m, lowest_m, highest_m;
} real_maps[MAX_SUBJECTS] = {
    {"canyon", "terrain/grand_canyon_2048_25m_dm.png", 25, 0, 6553.5},
    {"Puget Sound", "terrain/puget_sound_1k.png", 160, 0, 6553.5},
    {"Mont Blanc", "formats/png_grey16_montblanc_fullrange.png", 92.7, 454, 4810}};

void report(const bench *run, const char *what, const double *values, int digits, bound kind,
            double target) {
    bool is_missed = false;
    (void)printf("%-52s", what);
    for (int32_t i = 0; i < run->count; i++) {
        (void)(isnan(values[i]) ? printf("%12s", "-") : printf("%12.*f", digits, values[i]));
        is_missed |=
            (kind == AT_MOST && values[i] > target) || (kind == AT_LEAST && values[i] < target);
    }
    if (kind != NO_TARGET)
        (void)printf("   %s %g%s", kind == AT_MOST ? "<=" : ">=", target,
                     is_missed ? "  missed" : "");
    (void)putchar('\n');
    (void)fflush(stdout);
}

void open_screen_or_exit(headless *screen) {
    hz_error error;
    require(headless_open(screen, &error), &error);
    cli_note("drawing on %s", screen->gl->gl.GetString(GL_RENDERER));
}

static void find_subjects(bench *run, const char *folder) {
    hz_error error;
    for (int32_t i = 0; i < MAX_SUBJECTS; i++) {
        char path[PATH_BYTES];
        (void)snprintf(path, sizeof path, "%s/%s", folder, real_maps[i].file);
        if (access(path, R_OK) != 0)
            continue;
        hz_load_options options = hz_load_defaults();
        options.cell = (hz_spacing){real_maps[i].cell_m, real_maps[i].cell_m};
        options.height_range_m[0] = real_maps[i].lowest_m;
        options.height_range_m[1] = real_maps[i].highest_m;
        run->subjects[run->count] =
            (subject){real_maps[i].name, hz_heightmap_load(path, &options, &error)};
        require(run->subjects[run->count++].ground != NULL, &error);
    }
    if (run->count)
        return;
    cli_note("the real maps are not in %s, so the ground is generated", folder);
    run->subjects[run->count] =
        (subject){"generated", mountains_generate(MOUNTAINS_SIDE, MOUNTAINS_SEED, &error)};
    require(run->subjects[run->count++].ground != NULL, &error);
}

int main(int argc, char **argv) {
    cli_begin("hzbench", argc, argv);
    int32_t only = -1;
    const cli_option options[] = {
        {"only",
         "speed|cores|budget|corners|sizes|error|codecs|terrain|streaming|light-error|shadow-cost|"
         "back-end|props|lamps|crowds|gpu-bake|edits",
         cli_choice, 0, "one part of the table", 0},
        {0}};
    int32_t first;
    if (cli_parse(argc, argv, "hzbench BUILD_FOLDER HEIGHTMAP_FOLDER\n",
                  &(cli_group){"Options", options, &only}, 1, &first) != 2)
        cli_wrong_call("give the build folder and the folder of real heightmaps");
    bench run = {.build = argv[first]};
    find_subjects(&run, argv[first + 1]);
    (void)printf("%-52s", "");
    for (int32_t i = 0; i < run.count; i++)
        (void)printf("%12s", run.subjects[i].name);
    (void)puts("   target");
    void (*const parts[])(const bench *) = {
        measure_speed,     measure_cores,       measure_budget,      measure_corners,
        measure_sizes,     measure_error,       measure_codecs,      measure_terrain,
        measure_streaming, measure_light_error, measure_shadow_cost, measure_back_end,
        measure_props,     measure_lamps,       measure_crowds,      measure_gpu_bake,
        measure_edits};
    for (int32_t i = 0; i < HZ_COUNT(parts); i++)
        if (only < 0 || only == i)
            parts[i](&run);
    for (int32_t i = 0; i < run.count; i++)
        hz_heightmap_destroy(run.subjects[i].ground);
    return cli_end(true, NULL);
}
