// The GPU sweep: its kernels alone, and a whole bake beside the CPU's.
#include "bake/heightmap/grid.h"
#include "terrain/sweep/sweeper.h"
#include "tools/bench/bench.h"
#include "tools/common/accuracy.h"

enum { RUNS = 5 };

// With the heights there already and nothing read back: as an editor sweeps, or in a file's passes.
static double sweep_ms(hz_gear *gear, const hz_heightmap *ground, bool joins) {
    const hz_bake_options options = hz_bake_defaults();
    hz_sweep sweep;
    hz_error error;
    require(hz_sweep_init(&sweep, ground, &options, &error), &error);
    hz_gl_enter(gear->context);
    gear->context->gl.Finish();
    const double start_s = wall_clock_s();
    for (int32_t finished = 0; finished < sweep.directions;) {
        const hz_course course = hz_course_after(&sweep, finished, joins, gear->limit_bytes);
        const size_t bytes =
            (size_t)course.count * (size_t)course.strip_rows * (size_t)course.stride;
        require(hz_gear_fit(gear, HZ_RESULTS, bytes, &error) &&
                    hz_gear_begin(gear, &course, &error),
                &error);
        for (int32_t row = 0; row < hz_course_rows(&course); row += course.strip_rows) {
            const hz_rect part = hz_course_part(&course, hz_course_leg(&course, row).region_rows);
            hz_gear_sweep(gear, &course, row,
                          &(hz_outlet){hz_plane_around(part), true, finished > 0, HZ_SKY_TO_SUMS});
        }
        finished += course.count;
    }
    gear->context->gl.Finish();
    hz_gl_leave(gear->context);
    return 1000 * (wall_clock_s() - start_s);
}

static double bake_ms(hz_sweeper *sweeper, const hz_heightmap *ground) {
    hz_bake_options options = hz_bake_defaults();
    options.sweeper = sweeper;
    hz_error error;
    const double start_s = wall_clock_s();
    hz_map *map = hz_bake(ground, &options, &error);
    const double end_s = wall_clock_s();
    require(map != NULL, &error);
    hz_map_destroy(map);
    return 1000 * (end_s - start_s);
}

static accuracy error_of(hz_sweeper *sweeper, hz_heightmap *ground) {
    const source_settings settings = source_defaults();
    source input = {.path = "the map"};
    accuracy found;
    hz_error error;
    require(source_adopt(&input, ground, &settings, &error), &error);
    input.bake.sweeper = sweeper;
    require(accuracy_measure(&input, 4096, &found, &error), &error);
    return found;
}

enum { JOINED, PASSES, WHOLE, CPU, ON_GRID, MEAN, P99, ROWS };

static void measure(hz_context *gl, hz_heightmap *ground, double found[ROWS][MAX_SUBJECTS],
                    int32_t i) {
    hz_error error;
    hz_sweeper *sweeper = hz_sweeper_create(gl, &error);
    if (!sweeper) {
        cli_note("%s", error.message);
        return;
    }
    hz_heightmap *large = resized(ground, 4096);
    for (int32_t n = 0; n < RUNS; n++)
        found[WHOLE][i] = fmin(found[WHOLE][i], bake_ms(sweeper, large));
    for (int32_t row = JOINED; row <= PASSES; row++)
        for (int32_t n = 0; n < 4 * RUNS; n++)
            found[row][i] = fmin(found[row][i],
                                 sweep_ms(&hz_sweeper_inside(sweeper)->gear, large, row == JOINED));
    for (int32_t n = 0; n < RUNS; n++)
        found[CPU][i] = fmin(found[CPU][i], bake_ms(NULL, large));
    hz_heightmap_destroy(large);
    const accuracy errors = error_of(sweeper, ground);
    found[ON_GRID][i] = errors.worst_on_grid_deg;
    found[MEAN][i] = errors.mean_deg;
    found[P99][i] = errors.p99_deg;
    hz_sweeper_destroy(sweeper);
}

void measure_gpu_bake(const bench *run) {
    headless screen;
    hz_error error;
    require(headless_open(&screen, &error), &error);
    double found[ROWS][MAX_SUBJECTS];
    for (int32_t i = 0; i < run->count; i++) {
        for (int32_t row = 0; row < ROWS; row++)
            found[row][i] = NAN;
        // Mesa's compute shaders on the CPU would take an hour.
        if (!screen.gl->is_llvmpipe)
            measure(screen.gl, run->subjects[i].ground, found, i);
    }
    report(run, "GPU sweep, 4096 x 4096 x 32, no transfers, ms", found[JOINED], 1, AT_MOST, 15);
    report(run, "  in passes of five directions, as for a file", found[PASSES], 1, NO_TARGET, 0);
    report(run, "  the whole bake in memory, ms", found[WHOLE], 0, NO_TARGET, 0);
    report(run, "  the same on every core of the CPU, ms", found[CPU], 0, NO_TARGET, 0);
    report(run, "GPU error on axes and diagonals, degrees", found[ON_GRID], 5, AT_MOST, 0.01);
    report(run, "  mean over all directions", found[MEAN], 3, AT_MOST, 0.05);
    report(run, "  99th percentile", found[P99], 2, AT_MOST, 0.6);
    headless_close(&screen);
}
