// hzpeers: measures Horizon beside other programs that find horizons. docs/peers.md gives the
// method.
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for sched_setaffinity
#define _GNU_SOURCE
#include <math.h>
#include <sched.h>
#include <unistd.h>

#include "tools/common/memory.h"
#include "tools/common/process.h"
#include "tools/common/random.h"
#include "tools/common/sort.h"
#include "tools/peers/peers.h"

enum { VERTICES = 8192, ANGLES = VERTICES * DIRECTIONS, MAP_SIDE = 1100, NOT_FOUND = 127 };

static const char map_file[] = "terrain/sierra_nevada_30m.tif";
static const double sky_target = 0.005;

static bool is_installed(const char *program) {
    return process_run((const char *[]){program, "--version", NULL}).status != NOT_FOUND;
}

// Children inherit this. WhiteboxTools' own option would be saved into its installation.
static void keep_to_one_core(void) {
    cpu_set_t cores;
    CPU_ZERO(&cores);
    CPU_SET((size_t)sched_getcpu(), &cores);
    (void)sched_setaffinity(0, sizeof cores, &cores);
}

// Prints the mean and the 99th percentile, and returns the mean.
static double print_errors(float *errors, size_t count) {
    double mean = 0;
    for (size_t i = 0; i < count; i++) {
        errors[i] = isnan(errors[i]) ? INFINITY : fabsf(errors[i]);
        mean += errors[i] / (double)count;
    }
    sort_floats(errors, count);
    (void)printf("%10.4f%10.4f", mean, errors[count * 99 / 100]);
    return mean;
}

// Both angles are raised to level, since not every program looks below it.
static void compare_angles(const trial *test, double planet_radius_m) {
    static float errors_deg[ANGLES];
    hz_heightmap ground = test->ground;
    ground.grid.planet_radius_m = planet_radius_m;
    const int32_t side = ground.grid.columns;
    uint64_t seed = 1;
    for (int32_t i = 0; i < VERTICES; i++) {
        const int32_t place = random_below(&seed, side * side);
        for (int32_t k = 0; k < DIRECTIONS; k++) {
            const float found = test->planes[(size_t)k * plane_floats(test) + (size_t)place];
            const double expected = hz_reference_horizon_deg(&ground, place % side, place / side,
                                                             360.0 * k / DIRECTIONS);
            errors_deg[i * DIRECTIONS + k] = (found < 0 ? 0 : found) - (float)fmax(expected, 0);
        }
    }
    print_errors(errors_deg, ANGLES);
    (void)puts(planet_radius_m > 0 ? "   degrees, against a curved reference" : "   degrees");
}

static void compare_sky(const trial *test) {
    hz_bake_options options = hz_bake_defaults();
    options.directions = DIRECTIONS;
    options.hooks.thread_count = 1;
    hz_error error;
    float *differences = test->planes + plane_floats(test);
    require(hz_bake_floats(&test->ground, &options, NULL, differences, &error), &error);
    for (size_t i = 0; i < plane_floats(test); i++)
        differences[i] -= test->planes[i];
    const double mean = print_errors(differences, plane_floats(test));
    (void)printf("   of the sky, against Horizon; mean <= %g%s\n", sky_target,
                 mean > sky_target ? "  missed" : "");
}

static void measure(const trial *test, const contender *entry) {
    (void)printf("%-28s", entry->name);
    if (!is_installed(entry->program)) {
        (void)printf("skipped: %s is not installed\n", basename(entry->program));
        return;
    }
    (void)fflush(stdout);
    double cpu_s = INFINITY;
    for (int32_t round = 0; round < entry->rounds; round++)
        cpu_s = fmin(cpu_s, entry->run(test));
    (void)printf("%10.3f%14.2f", cpu_s, 1e-6 * DIRECTIONS * (double)plane_floats(test) / cpu_s);
    if (entry->gives_sky)
        compare_sky(test);
    else
        compare_angles(test, entry->planet_radius_m);
}

int main(int argc, char **argv) {
    cli_begin("hzpeers", argc, argv);
    int32_t side = 1024;
    const cli_option options[] = {
        {"side", "N", cli_count, 0, "of the crop, a multiple of 16; 1024 by default", 0}, {0}};
    int32_t first;
    if (cli_parse(argc, argv, "hzpeers BUILD_FOLDER HEIGHTMAP_FOLDER\n",
                  &(cli_group){"Options", options, &side}, 1, &first) != 2)
        cli_wrong_call("give the build folder and the folder of real heightmaps");
    if (side % 16 || side > MAP_SIDE) // the yardstick needs the first
        cli_wrong_call("--side must be a multiple of 16, and at most %d", MAP_SIDE);

    char path[HZ_MAX_PATH_BYTES];
    (void)snprintf(path, sizeof path, "%s/%s", argv[first + 1], map_file);
    char *map = realpath(path, NULL);
    if (!map || !is_installed("gdal_translate")) {
        cli_note("skipped everything: %s is missing", map ? "gdal_translate" : path);
        free(map);
        return EXIT_SUCCESS;
    }
    hz_error error;
    char scratch[] = "peers-XXXXXX";
    require((chdir(argv[first]) == 0 && mkdtemp(scratch) && chdir(scratch) == 0) ||
                HZ_FAIL(&error, HZ_ERROR_IO, "cannot make a folder in %s", argv[first]),
            &error);
    keep_to_one_core();

    const size_t vertices = (size_t)side * (size_t)side;
    float *heights_m = allocate(vertices, (1 + DIRECTIONS) * sizeof *heights_m, &error);
    require(heights_m != NULL, &error);
    const trial test = {hz_heightmap_of(heights_m, side, side, CELL_M), heights_m + vertices};
    prepare_ground(&test, map, heights_m);
    (void)printf("%-28s%10s%14s%10s%10s\n", "", "CPU s", "M horizons/s", "mean", "99th");
    for (const contender *entry = contenders; entry->name; entry++)
        measure(&test, entry);

    if (chdir("..") == 0)
        (void)process_run((const char *[]){"rm", "-r", scratch, NULL});
    free(heights_m);
    free(map);
    return cli_end(true, NULL);
}
