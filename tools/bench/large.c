// The first subject, mirrored out to large maps: within a budget, by regions, and on every core.
#include <math.h>

#include "bake/core/parallel.h"
#include "tools/bench/bench.h"
#include "tools/common/memory.h"

enum { LARGE_SIDE = 16385, MIDDLE_SIDE = 4096 };

static void report_first(const char *what, double value, bound kind, double target) {
    report(&(bench){.count = 1}, what, &value, 2, kind, target);
}

// In decimetres, a row at a time.
static void write_raw(const char *path, const hz_heightmap *ground, int32_t side) {
    static uint8_t row_bytes[LARGE_SIDE][2];
    hz_output output;
    hz_error error;
    require(hz_output_open(&output, path, &error), &error);
    for (int32_t row = 0; row < side; row++) {
        for (int32_t column = 0; column < side; column++) {
            const uint32_t steps = (uint32_t)(10 * mirrored_height_m(ground, column, row) + 0.5F);
            row_bytes[column][0] = (uint8_t)steps;
            row_bytes[column][1] = (uint8_t)(steps >> 8);
        }
        require(hz_output_write(&output, row_bytes, 2 * (size_t)side, &error), &error);
    }
    require(hz_output_commit(&output, &error), &error);
}

typedef struct large_files {
    const bench *run;
    bench_files at;
    char raw[PATH_BYTES + 16];
} large_files;

static large_files write_files(const bench *run, int32_t side) {
    large_files files = {run, bench_files_write(run, run->subjects[0].ground), ""};
    (void)snprintf(files.raw, sizeof files.raw, "%s/large.r16", files.at.folder);
    write_raw(files.raw, run->subjects[0].ground, side);
    return files;
}

static cost bake_with(const large_files *files, const char *option, const char *value) {
    (void)remove(files->at.scratch);
    return run_hzbake(files->run,
                      (const char *[]){files->raw, "--cell-size", files->at.cell, "--height-scale",
                                       "0.1", "-o", files->at.scratch, option, value, NULL});
}

static double export_s(const large_files *files, const char *region) {
    return run_hzbake(files->run,
                      (const char *[]){"export", files->raw, files->at.folder, "--format",
#ifdef HZ_GDAL_LIBRARY
                                       "tiff",
#else
                                       "png",
#endif
                                       "--cell-size", files->at.cell, "--height-scale", "0.1",
                                       "--threads", "1", "--region", region, NULL})
        .cpu_s;
}

void measure_budget(const bench *run) {
    large_files files = write_files(run, MIDDLE_SIDE);
    const double whole_s = export_s(&files, "0,0,4096,4096");
    report_first("A sixteenth of 4096 a side, % of its export: inside",
                 100 * export_s(&files, "1024,1024,1024,1024") / whole_s, NO_TARGET, 0);
    report_first("  in a corner", 100 * export_s(&files, "0,0,1024,1024") / whole_s, NO_TARGET, 0);

    files = write_files(run, LARGE_SIDE);
    const cost roomy = bake_with(&files, "--memory", "1T");
    report_first("16385 a side in memory: CPU-seconds", roomy.cpu_s, NO_TARGET, 0);
    report_first("  peak, MiB", roomy.peak_bytes / (1 << 20), NO_TARGET, 0);
    const cost within = bake_with(&files, "--memory", "2G");
    report_first("Within 2 GiB: CPU time over that", within.cpu_s / roomy.cpu_s, AT_MOST, 1.5);
    report_first("  peak, MiB", within.peak_bytes / (1 << 20), AT_MOST, 2048);
    const cost tight = bake_with(&files, "--memory", "400M");
    report_first("Within 400 MiB: CPU time over that", tight.cpu_s / roomy.cpu_s, NO_TARGET, 0);
    report_first("  peak, MiB", tight.peak_bytes / (1 << 20), AT_MOST, 400);
    bench_files_remove(&files.at);
}

static double bake_s(const hz_heightmap *ground, int32_t threads, int32_t rounds) {
    double best_s = INFINITY;
    for (int32_t round = 0; round < rounds; round++)
        best_s = fmin(best_s, bake_wall_s(ground, HZ_ISA_BEST, threads));
    return best_s;
}

void measure_cores(const bench *run) {
    const int32_t cores = hz_worker_count(&(hz_hooks){0});
    const bound kind = cores == 16 ? AT_LEAST : NO_TARGET;
    char what[64];
    for (int32_t side = MIDDLE_SIDE / 2; side <= MIDDLE_SIDE; side *= 2) {
        hz_heightmap *ground = resized(run->subjects[0].ground, side);
        (void)snprintf(what, sizeof what, "%d threads times one, in memory, %d a side", cores,
                       side);
        report_first(what, bake_s(ground, 1, 2) / bake_s(ground, cores, 6), kind, 12);
        hz_heightmap_destroy(ground);
    }
    const large_files files = write_files(run, MIDDLE_SIDE);
    const double alone_s = bake_with(&files, "--threads", "1").wall_s;
    const double all_s =
        fmin(bake_with(&files, NULL, NULL).wall_s, bake_with(&files, NULL, NULL).wall_s);
    report_first("  the whole command, RAW to .hzm", alone_s / all_s, kind, 12);
    bench_files_remove(&files.at);
}
