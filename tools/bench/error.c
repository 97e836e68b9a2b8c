// Angles and shadows against the brute-force reference.
#include <math.h>

#include "bake/core/parallel.h"
#include "bake/heightmap/grid.h"
#include "tools/bench/bench.h"
#include "tools/common/accuracy.h"
#include "tools/common/memory.h"
#include "tools/common/random.h"
#include "tools/viewer/headless.h"
#include "tools/viewer/viewer.h"

enum { AZIMUTHS = 16, VERTICES_PER_AZIMUTH = 20000, ANGLE_VERTICES = 8192 };

typedef struct comparison {
    const hz_heightmap *ground;
    hz_sun sun;
    int32_t places[VERTICES_PER_AZIMUTH];
    bool is_lit[VERTICES_PER_AZIMUTH];
} comparison;

static bool trace(void *context, int32_t index, int32_t worker, hz_error *error) {
    (void)worker, (void)error;
    comparison *truth = context;
    const int32_t columns = truth->ground->grid.columns;
    truth->is_lit[index] =
        truth->sun.elevation_deg >
        hz_reference_horizon_deg(truth->ground, truth->places[index] % columns,
                                 truth->places[index] / columns, truth->sun.azimuth_deg);
    return true;
}

static double wrong_percent(const comparison *truth, const uint8_t *visibility,
                            ptrdiff_t channels) {
    int32_t wrong = 0;
    for (int32_t i = 0; i < VERTICES_PER_AZIMUTH; i++)
        wrong += (visibility[truth->places[i] * channels] > UINT8_MAX / 2) != truth->is_lit[i];
    return 100.0 * wrong / VERTICES_PER_AZIMUTH;
}

static void measure_shadows(const source *input, hz_context *gl, double *on_screen,
                            double *in_mask) {
    static comparison truth;
    const hz_grid *grid = &input->info.grid;
    hz_error error;
    viewer view;
    uint8_t *mask = allocate(hz_rect_area(hz_grid_rect(grid)), 1, &error);
    require(mask && viewer_open(&view, gl, input->map, &error), &error);
    scene plan = scene_defaults();
    plan.eye.is_top = true;
    plan.terrain.view = HZ_VIEW_SHADOW;
    plan.terrain.refines = false;
    uint64_t seed = 5;
    *on_screen = *in_mask = 0;
    for (int32_t turn = 0; turn < AZIMUTHS; turn++) {
        truth.ground = input->heightmap;
        truth.sun = plan.sun = (hz_sun){360 * random_share(&seed), 5, HZ_SUN_RADIUS_DEG};
        for (int32_t i = 0; i < VERTICES_PER_AZIMUTH; i++)
            truth.places[i] = random_below(&seed, grid->columns * grid->rows);
        uint8_t *rgb = viewer_shoot(&view, &plan, grid->columns, grid->rows, &error);
        require(rgb &&
                    hz_run_jobs(&input->bake.hooks, trace, &truth, VERTICES_PER_AZIMUTH, &error) &&
                    hz_sun_mask(input->heightmap, &input->bake, &plan.sun, mask, &error),
                &error);
        *on_screen += wrong_percent(&truth, rgb, 3) / AZIMUTHS;
        *in_mask += wrong_percent(&truth, mask, 1) / AZIMUTHS;
        free(rgb);
    }
    viewer_close(&view);
    free(mask);
}

void measure_error(const bench *run) {
    enum { ON_GRID, MEAN, P99, STORED, SKY, SCREEN, MASK, FIGURES };
    double figures[FIGURES][MAX_SUBJECTS];
    hz_error error;
    headless screen;
    require(headless_open(&screen, &error), &error);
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
        measure_shadows(&input, screen.gl, &figures[SCREEN][i], &figures[MASK][i]);
        hz_map_destroy(input.map);
    }
    headless_close(&screen);
    report(run, "Worst error on axes and diagonals, degrees", figures[ON_GRID], 5, AT_MOST, 0.01);
    report(run, "Mean error over 32 directions, degrees", figures[MEAN], 3, AT_MOST, 0.05);
    report(run, "99th percentile of the same", figures[P99], 3, AT_MOST, 0.6);
    report(run, "Mean error as stored, degrees", figures[STORED], 3, AT_MOST, 0.12);
    report(run, "Mean error of sky visibility", figures[SKY], 5, NO_TARGET, 0);
    report(run, "Wrong share at 5 degrees, on screen, %", figures[SCREEN], 2, AT_MOST, 2);
    report(run, "Wrong share of hzbake shadow, %", figures[MASK], 3, AT_MOST, 0.25);
}
