// Speed, size and memory. Rivals take turns, and each keeps its best round, because other work on a
// machine only ever adds time.
#include <math.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bake/heightmap/heightmap.h"
#include "tools/bench/bench.h"
#include "tools/common/memory.h"

enum { ROUNDS = 5, DIRECTIONS = 32 };

// Rates are millions of horizons a second.
enum {
    YARDSTICK,
    COMMAND,
    TWO_THREADS,
    CURVED,
    FILE_BYTES,
    PEAK_BYTES,
    FIRST_SET,
    FIGURES = FIRST_SET + HZ_ISA_COUNT
};

static double rate(const hz_heightmap *ground, double seconds) {
    return 1e-6 * DIRECTIONS * ground->grid.columns * ground->grid.rows / seconds;
}

static double bake_rate(hz_heightmap ground, hz_instruction_set set, int32_t threads,
                        double planet_radius_m) {
    ground.grid.planet_radius_m = planet_radius_m;
    // Twice, since a virtual machine charges far more for pages that have lain idle.
    const double first_s = bake_wall_s(&ground, set, threads);
    return rate(&ground, fmin(first_s, bake_wall_s(&ground, set, threads)));
}

static void keep_best(double *best, double value) {
    *best = fmax(*best, value);
}

static void measure_subject(const bench *run, const hz_heightmap *ground, const bench_files *at,
                            double figures[FIGURES]) {
    const double vertices = (double)ground->grid.columns * ground->grid.rows;
    for (int32_t i = 0; i < FIGURES; i++)
        figures[i] = NAN;
    for (int32_t round = 0; round < ROUNDS; round++) {
        if (access(at->yardstick, X_OK) == 0)
            keep_best(&figures[YARDSTICK],
                      strtod(run_or_exit((const char *[]){at->yardstick, at->floats, at->side,
                                                          at->cell, "32", NULL})
                                 .out,
                             NULL));
        keep_best(&figures[FIRST_SET + HZ_ISA_BEST], bake_rate(*ground, HZ_ISA_BEST, 1, 0));
        keep_best(&figures[TWO_THREADS], bake_rate(*ground, HZ_ISA_BEST, 2, 0));
        (void)remove(at->scratch);
        const cost whole =
            run_hzbake(run, (const char *[]){at->png, "--cell-size", at->cell, "--height-range",
                                             at->range, "-o", at->scratch, NULL});
        keep_best(&figures[COMMAND], rate(ground, whole.cpu_s));
        keep_best(&figures[PEAK_BYTES], whole.peak_bytes / vertices);
        if (round % 3)
            continue;
        keep_best(&figures[CURVED], bake_rate(*ground, HZ_ISA_BEST, 1, HZ_EARTH_RADIUS_M));
        for (hz_instruction_set set = round ? HZ_ISA_SSE2 : HZ_ISA_PORTABLE; set < HZ_ISA_COUNT;
             set++)
            if (hz_instruction_set_name(set))
                keep_best(&figures[FIRST_SET + set], bake_rate(*ground, set, 1, 0));
    }
    struct stat status;
    figures[FILE_BYTES] = stat(at->scratch, &status) == 0 ? (double)status.st_size / vertices : NAN;
}

static double growth_in_cost(const hz_heightmap *ground) {
    hz_heightmap *small = resized(ground, 1024);
    hz_heightmap *large = resized(ground, 4096);
    double rates[2] = {0, 0};
    for (int32_t round = 0; round < 2; round++) {
        keep_best(&rates[0], bake_rate(*small, HZ_ISA_BEST, 1, 0));
        keep_best(&rates[1], bake_rate(*large, HZ_ISA_BEST, 1, 0));
    }
    hz_heightmap_destroy(small);
    hz_heightmap_destroy(large);
    return rates[0] / rates[1];
}

static void report_ratio(const bench *run, const char *what, double figures[][FIGURES],
                         int32_t figure, int32_t over, bound kind, double target) {
    double values[MAX_SUBJECTS];
    for (int32_t i = 0; i < run->count; i++)
        values[i] = figures[i][figure] / (over < 0 ? 1 : figures[i][over]);
    report(run, what, values, over < 0 ? 1 : 2, kind, target);
}

void measure_speed(const bench *run) {
    double figures[MAX_SUBJECTS][FIGURES];
    double growth[MAX_SUBJECTS];
    for (int32_t i = 0; i < run->count; i++) {
        const hz_heightmap *whole = run->subjects[i].ground;
        hz_heightmap *crop =
            resized(whole, whole->grid.columns / 16 * 16); // the yardstick needs this
        const bench_files files = bench_files_write(run, crop);
        measure_subject(run, crop, &files, figures[i]);
        bench_files_remove(&files);
        hz_heightmap_destroy(crop);
    }
    for (int32_t i = 0; i < run->count; i++)
        growth[i] = growth_in_cost(run->subjects[i].ground);

    const int32_t one_thread = FIRST_SET + HZ_ISA_BEST;
    report_ratio(run, "Yardstick, million horizons a second", figures, YARDSTICK, -1, NO_TARGET, 0);
    report_ratio(run, "In memory on one thread, times the yardstick", figures, one_thread,
                 YARDSTICK, AT_LEAST, 4);
    for (hz_instruction_set set = HZ_ISA_COUNT - 1; set > HZ_ISA_BEST; set--) {
        char what[64];
        (void)snprintf(what, sizeof what, "  %s",
                       hz_instruction_set_name(set) ? hz_instruction_set_name(set) : "");
        if (hz_instruction_set_name(set))
            report_ratio(run, what, figures, FIRST_SET + (int32_t)set, YARDSTICK, NO_TARGET, 0);
    }
    report_ratio(run, "  with curvature", figures, CURVED, YARDSTICK, NO_TARGET, 0);
    report_ratio(run, "PNG to .hzm per CPU-second, times the yardstick", figures, COMMAND,
                 YARDSTICK, AT_LEAST, 2);
    report_ratio(run, "Two threads, times one", figures, TWO_THREADS, one_thread, AT_LEAST, 1.8);
    report(run, "Cost of a horizon at 4096 a side, over 1024", growth, 2, AT_MOST, 1.25);
    report_ratio(run, "File, bytes a vertex", figures, FILE_BYTES, -1, AT_MOST, 21);
    report_ratio(run, "Peak memory of the command, bytes a vertex", figures, PEAK_BYTES, -1,
                 AT_MOST, 64);
}
