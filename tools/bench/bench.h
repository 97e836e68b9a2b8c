#ifndef HZ_TOOLS_BENCH_H
#define HZ_TOOLS_BENCH_H

#include <math.h>

#include "tools/common/require.h"
#include "tools/common/source.h"
#include "tools/viewer/headless.h"

enum { MAX_SUBJECTS = 3, PATH_BYTES = 4096 };

// A map to measure on: square, in whole steps of 16 bits.
typedef struct subject {
    const char *name;
    hz_heightmap *ground;
} subject;

typedef struct bench {
    const char *build; // the folder with the tools, and for scratch files
    subject subjects[MAX_SUBJECTS];
    int32_t count;
} bench;

typedef enum bound { NO_TARGET, AT_MOST, AT_LEAST } bound;

// A row of the table, with a value for each subject. NaN is shown as not measured.
void report(const bench *run, const char *what, const double *values, int digits, bound kind,
            double target);

// A row with one value, which has no target unless `most` is above zero.
static inline void report_one(const bench *run, const char *what, double value, int digits,
                              double most) {
    report(run, what, (const double[MAX_SUBJECTS]){value, NAN, NAN}, digits,
           most > 0 ? AT_MOST : NO_TARGET, most);
}

// Paths, and the arguments that describe a subject.
typedef struct bench_files {
    char yardstick[PATH_BYTES], hzbake[PATH_BYTES];
    char folder[PATH_BYTES], floats[PATH_BYTES], png[PATH_BYTES], scratch[PATH_BYTES];
    char side[32], cell[32], range[64];
} bench_files;

bench_files bench_files_write(const bench *run, const hz_heightmap *ground);
void bench_files_remove(const bench_files *files);

typedef struct cost {
    double cpu_s, wall_s, peak_bytes;
} cost;

double cpu_clock_s(void);

// `words` ends with NULL.
cost run_hzbake(const bench *run, const char *const *words);

// The CPU time to load a file as cells of 1 m, and the wall time to bake 32 directions in memory.
double import_s(const char *path, hz_load_options options);
double bake_wall_s(const hz_heightmap *ground, hz_instruction_set set, int32_t threads);

// Past its edges, a subject is mirrored.
float mirrored_height_m(const hz_heightmap *ground, int32_t column, int32_t row);

// Its north-west corner at another size.
hz_heightmap *resized(const hz_heightmap *ground, int32_t side);

// Bakes a subject at such a size into the build folder.
void bake_resized(const bench *run, int32_t index, int32_t side, char path[PATH_BYTES]);

// Says what it draws on.
void open_screen_or_exit(headless *screen);

void measure_speed(const bench *run);
void measure_cores(const bench *run);
void measure_budget(const bench *run);
void measure_corners(const bench *run);
void measure_sizes(const bench *run);
void measure_codecs(const bench *run);
void measure_error(const bench *run);
void measure_terrain(const bench *run);
void measure_streaming(const bench *run);
void measure_light_error(const bench *run);
void measure_shadow_cost(const bench *run);
void measure_back_end(const bench *run);
void measure_lamps(const bench *run);
void measure_edits(const bench *run);
void measure_gpu_bake(const bench *run);
void measure_props(const bench *run);
void measure_crowds(const bench *run);

#endif
