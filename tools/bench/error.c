// Angles against the brute-force reference.
#include "tools/bench/bench.h"
#include "tools/common/accuracy.h"

enum { ANGLE_VERTICES = 8192 };

void measure_error(const bench *run) {
    enum { ON_GRID, MEAN, P99, STORED, SKY, FIGURES };
    double figures[FIGURES][MAX_SUBJECTS];
    hz_error error;
    for (int32_t i = 0; i < run->count; i++) {
        const source_settings settings = source_defaults();
        source input = {.path = run->subjects[i].name};
        accuracy exact;
        accuracy stored;
        require(source_adopt(&input, run->subjects[i].ground, &settings, &error), &error);
        input.bake.hooks.progress.report = NULL;
        require(accuracy_measure(&input, ANGLE_VERTICES, &exact, &error), &error);
        input.map = hz_bake(input.heightmap, &input.bake, &error);
        require(input.map && accuracy_measure(&input, ANGLE_VERTICES / 4, &stored, &error), &error);
        figures[ON_GRID][i] = exact.worst_on_grid_deg;
        figures[MEAN][i] = exact.mean_deg;
        figures[P99][i] = exact.p99_deg;
        figures[STORED][i] = stored.mean_deg;
        figures[SKY][i] = exact.sky_mean;
        hz_map_destroy(input.map);
    }
    report(run, "Worst error on axes and diagonals, degrees", figures[ON_GRID], 5, AT_MOST, 0.01);
    report(run, "Mean error over 32 directions, degrees", figures[MEAN], 3, AT_MOST, 0.05);
    report(run, "99th percentile of the same", figures[P99], 3, AT_MOST, 0.6);
    report(run, "Mean error as stored, degrees", figures[STORED], 3, AT_MOST, 0.12);
    report(run, "Mean error of sky visibility", figures[SKY], 5, NO_TARGET, 0);
}
