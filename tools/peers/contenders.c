// How to call each program, and read its answer. Conversions on either side are not timed.
#include "bake/core/system.h"
#include "tools/peers/peers.h"

#define RUN(...) cpu_seconds((const char *[]){__VA_ARGS__, NULL})
#define TEXT(...) formatted((char[TEXT_BYTES]){0}, __VA_ARGS__)

enum { TEXT_BYTES = 64, GRASS_EARTH_RADIUS_M = 6371000 };

HZ_PRINTF(2) static const char *formatted(char *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, TEXT_BYTES, format, arguments);
    va_end(arguments);
    return text;
}

static double cpu_seconds(const char *const *arguments) {
    return run_or_exit(arguments).cpu_s;
}

static void read_floats(const char *path, float *to, size_t count) {
    hz_error error;
    hz_input input;
    require(hz_input_open(&input, path, &error) &&
                hz_input_read_at(&input, 0, to, count * sizeof *to, &error),
            &error);
    hz_input_close(&input);
}

static void read_raster(const char *path, const char *bare_path, float *to, size_t count) {
    RUN("gdal_translate", "-of", "ENVI", "-ot", "Float32", "-co", "INTERLEAVE=BSQ", path,
        bare_path);
    read_floats(bare_path, to, count);
}

static float *plane(const trial *test, int32_t direction) {
    return test->planes + (size_t)direction * plane_floats(test);
}

// Longer than the diagonal.
static int32_t reach_m(const trial *test) {
    return test->ground.grid.columns * CELL_M * 3 / 2;
}

// GRASS needs a projection, and measures from true north. On a plate carree at the equator that is
// the grid's north, and the projection costs it least.
void prepare_ground(const trial *test, const char *map, float *heights_m) {
    const char *side = TEXT("%d", test->ground.grid.columns);
    const char *side_m = TEXT("%d", test->ground.grid.columns * CELL_M);
    RUN("gdal_translate", "-ot", "Float32", "-srcwin", "0", "0", side, side, "-epo", "-a_srs",
        TEXT("+proj=eqc +R=%d", GRASS_EARTH_RADIUS_M), "-a_ullr", "0", side_m, side_m, "0", map,
        "ground.tif");
    read_raster("ground.tif", "ground.r32", heights_m, plane_floats(test));
}

static double run_export(const trial *test) {
    const double cpu_s =
        RUN("../hzbake", "export", "ground.tif", "export", "--format", "tiff", "--directions",
            TEXT("%d", DIRECTIONS), "--curvature", "none", "--threads", "1");
    read_raster("export/horizon.tif", "answer.r32", test->planes, DIRECTIONS * plane_floats(test));
    return cpu_s;
}

static double run_bake(const trial *test) {
    const double cpu_s = RUN("../hzbake", "ground.tif", "-o", "ground.hzm", "--directions",
                             TEXT("%d", DIRECTIONS), "--curvature", "none", "--threads", "1");
    const hz_rect whole = {0, 0, test->ground.grid.columns, test->ground.grid.rows};
    hz_error error;
    hz_map *map = hz_map_open("ground.hzm", NULL, &error);
    uint8_t *codes = hz_allocate(&(hz_allocator){0}, plane_floats(test), 1, &error);
    require(map && codes, &error);
    for (int32_t k = 0; k < DIRECTIONS; k++) {
        require(hz_map_read_horizons(map, k, whole, codes, &error), &error);
        for (size_t i = 0; i < plane_floats(test); i++)
            plane(test, k)[i] = hz_horizon_code_to_deg(codes[i]);
    }
    free(codes);
    hz_map_destroy(map);
    return cpu_s;
}

static double run_yardstick(const trial *test) {
    const double cpu_s = RUN("../yardstick", "ground.r32", TEXT("%d", test->ground.grid.columns),
                             TEXT("%d", CELL_M), TEXT("%d", DIRECTIONS), "answer.r32");
    read_floats("answer.r32", test->planes, DIRECTIONS * plane_floats(test));
    return cpu_s;
}

static double run_whitebox(const trial *test) {
    double cpu_s = 0;
    for (int32_t k = 0; k < DIRECTIONS; k++) {
        const double azimuth_deg = k ? 360.0 * k / DIRECTIONS : 0.01; // its 0 looks south
        cpu_s += RUN("whitebox_tools", "--run=HorizonAngle", "--dem=./ground.tif",
                     "--output=./whitebox.flt", TEXT("--azimuth=%g", azimuth_deg),
                     TEXT("--max_dist=%d", reach_m(test)));
        read_floats("whitebox.flt", plane(test, k), plane_floats(test));
    }
    return cpu_s;
}

static double run_grass(const trial *test) {
#define GRASS(...) RUN("grass", "grass/PERMANENT", "--exec", __VA_ARGS__)
    RUN("grass", "-e", "-c", "ground.tif", "grass");
    GRASS("r.in.gdal", "input=ground.tif", "output=ground");
    const double cpu_s =
        GRASS("r.horizon", "-d", "--quiet", "elevation=ground", "output=horizon",
              TEXT("step=%.1f", 360.0 / DIRECTIONS), TEXT("maxdistance=%d", reach_m(test)));
    for (int32_t k = 0; k < DIRECTIONS; k++) {
        // Its maps are named in degrees and tenths, anticlockwise from east.
        const int32_t tenths = hz_modulo(900 - 3600 * k / DIRECTIONS, 3600);
        GRASS("r.out.bin", "--overwrite", TEXT("input=horizon_%03d_%d", tenths / 10, tenths % 10),
              "output=answer.r32");
        read_floats("answer.r32", plane(test, k), plane_floats(test));
    }
    return cpu_s;
}

// Method 0 visits every cell along the ray; the other takes a few samples from a pyramid.
static double run_saga(const trial *test) {
    const double cpu_s = RUN("saga_cmd", "--cores=1", "--flags=q", "ta_lighting", "3", "-DEM",
                             "ground.tif", "-SVF", "saga.sdat", "-METHOD", "0", "-NDIRS",
                             TEXT("%d", DIRECTIONS), "-RADIUS", TEXT("%d", reach_m(test)));
    read_raster("saga.sdat", "answer.r32", test->planes, plane_floats(test));
    return cpu_s;
}

const contender contenders[] = {
    {"Horizon, to GeoTIFF", "../hzbake", run_export, .rounds = 7},
    {"Horizon, to .hzm", "../hzbake", run_bake, .rounds = 7},
    {"Yardstick", "../yardstick", run_yardstick, .rounds = 7},
    {"WhiteboxTools HorizonAngle", "whitebox_tools", run_whitebox, .rounds = 1},
    {"GRASS r.horizon", "grass", run_grass, .rounds = 1, .planet_radius_m = GRASS_EARTH_RADIUS_M},
    {"SAGA sky view factor", "saga_cmd", run_saga, .rounds = 1, .gives_sky = true},
    {0}};
