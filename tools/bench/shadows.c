// The four kinds of shadow side by side, and sky light: error, time and memory.
#include <math.h>

#include "terrain/terrain.h"
#include "tools/bench/bench.h"
#include "tools/common/memory.h"
#include "tools/common/random.h"
#include "tools/viewer/audit.h"
#include "tools/viewer/timing.h"

enum { AZIMUTHS = 16, POINTS_IN_AIR = 5000, SKY_VERTICES = 600, WIDTH = 1920, HEIGHT = 1080 };
enum { BAKED, REFINED, CASCADES, TRACED, OFF, KINDS };

static const struct {
    const char *name;
    hz_shadow_mode mode;
    double wrong_percent;
} kinds[KINDS] = {{"baked directions", HZ_SHADOWS_HORIZON, 2},
                  {"refined", HZ_SHADOWS_HORIZON, 0.25},
                  {"cascades", HZ_SHADOWS_CASCADES, 0},
                  {"traced", HZ_SHADOWS_TRACED, 0.25},
                  {"none", HZ_SHADOWS_OFF, 0}};

typedef struct figures {
    double wrong[OFF][MAX_SUBJECTS], in_mask[MAX_SUBJECTS], in_air[MAX_SUBJECTS];
    double sky_light[3][MAX_SUBJECTS];
    double frame_ms[KINDS][MAX_SUBJECTS], mebibytes[KINDS][MAX_SUBJECTS];
    double ground_percent[MAX_SUBJECTS];
    double refine_ms[MAX_SUBJECTS], air_ms[MAX_SUBJECTS];
} figures;

static void audit_shadows(viewer *view, const hz_heightmap *ground, figures *found, int32_t index) {
    static sun_audit audit;
    const hz_bake_options options = hz_bake_defaults();
    hz_error error;
    uint8_t *mask = allocate((size_t)ground->grid.columns, (size_t)ground->grid.rows, &error);
    uint64_t seed = 5;
    for (int32_t turn = 0; turn < AZIMUTHS; turn++) {
        audit.ground = ground;
        audit.sun = (hz_sun){360 * random_share(&seed), 5, HZ_SUN_RADIUS_DEG};
        audit.count = AUDIT_MOST_POINTS;
        require(mask && audit_choose_points(&audit, false, &seed, &error) &&
                    hz_sun_mask(ground, &options, &audit.sun, mask, &error),
                &error);
        found->in_mask[index] += audit_image(&audit, mask, 1) / AZIMUTHS;
        for (int32_t kind = 0; kind < OFF; kind++) {
            found->wrong[kind][index] +=
                audit_plan(&audit, view, kinds[kind].mode, kind != BAKED, &error) / AZIMUTHS;
            require(!isnan(found->wrong[kind][index]), &error);
        }
        audit.count = POINTS_IN_AIR;
        require(audit_choose_points(&audit, true, &seed, &error), &error);
        found->in_air[index] += audit_glsl(&audit, view, &error) / AZIMUTHS;
        require(!isnan(found->in_air[index]), &error);
    }
    free(mask);
}

static void audit_light(viewer *view, const hz_heightmap *ground, figures *found, int32_t index) {
    hz_error error;
    double errors[3];
    audit_shadows(view, ground, found, index);
    require(audit_sky_light(view, ground, &(hz_sun){262, 0, HZ_SUN_RADIUS_DEG}, SKY_VERTICES,
                            errors, &error),
            &error);
    for (int32_t channel = 0; channel < 3; channel++)
        found->sky_light[channel][index] = errors[channel];
}

typedef struct sweeping {
    const hz_terrain *terrain;
    hz_sun sun;
    bool is_of_air;
    double best_s[2];
} sweeping;

static bool sweep_once(void *user, const hz_hooks *hooks, hz_error *error) {
    sweeping *job = user;
    const hz_terrain *terrain = job->terrain;
    const double started_s = wall_clock_s();
    const bool ok =
        job->is_of_air
            ? hz_air_sweep(&terrain->air.maps, 0, &job->sun, hooks, error)
            : hz_horizons_write(terrain->land, &terrain->horizons.sheet, 0,
                                (hz_slot){HZ_SLOT_EXACT, job->sun.azimuth_deg}, hooks, error);
    job->best_s[job->is_of_air] = fmin(job->best_s[job->is_of_air], wall_clock_s() - started_s);
    return ok;
}

// In the background, as a terrain does. The mean over the azimuths of the best of three rounds.
static void time_sweeps(const viewer *view, figures *found, int32_t index) {
    hz_errand errand = {0};
    hz_error error;
    uint64_t seed = 5;
    for (int32_t turn = 0; turn < AZIMUTHS; turn++) {
        sweeping job = {view->terrain,
                        {360 * random_share(&seed), TIMED_SUN_DEG, HZ_SUN_RADIUS_DEG},
                        .best_s = {INFINITY, INFINITY}};
        for (int32_t i = 0; i < 6; i++) {
            job.is_of_air = i >= 3;
            require(hz_errand_start(&errand, &(hz_allocator){0}, sweep_once, &job, &error) &&
                        hz_errand_finish(&errand, &error),
                    &error);
        }
        found->refine_ms[index] += job.best_s[0] * 1e3 / AZIMUTHS;
        found->air_ms[index] += job.best_s[1] * 1e3 / AZIMUTHS;
    }
    hz_errand_release(&errand);
}

static void time_shadows(viewer *view, const hz_heightmap *ground, figures *found, int32_t index) {
    (void)ground;
    hz_error error;
    for (int32_t kind = 0; kind < KINDS; kind++) {
        scene shown = scene_defaults();
        shown.sun.elevation_deg = TIMED_SUN_DEG;
        shown.terrain.shadows = kinds[kind].mode;
        shown.terrain.refines = kind != BAKED;
        flight_times times;
        require(time_flight(view, &shown, WIDTH, HEIGHT, &times, &error), &error);
        found->frame_ms[kind][index] = times.gpu_ms[PASS_COUNT].mean;
        found->mebibytes[kind][index] =
            (double)hz_terrain_describe(view->terrain).shadow_gpu_bytes / (1 << 20);
        found->ground_percent[index] = 100 * times.ground_share.median;
    }
    require(
        hz_terrain_update(view->terrain, &(hz_light){.source = {0, 5, 0}}, NULL, HZ_SETTLE, &error),
        &error);
    time_sweeps(view, found, index);
}

static figures measure_each(const bench *run,
                            void (*measure)(viewer *, const hz_heightmap *, figures *, int32_t)) {
    figures found = {0};
    hz_error error;
    headless screen;
    open_screen_or_exit(&screen);
    for (int32_t i = 0; i < run->count; i++) {
        const hz_bake_options options = hz_bake_defaults();
        hz_map *map = hz_bake(run->subjects[i].ground, &options, &error);
        viewer view;
        require(viewer_open(&view, screen.gl, map, &error), &error);
        measure(&view, run->subjects[i].ground, &found, i);
        viewer_close(&view);
        hz_map_destroy(map);
    }
    headless_close(&screen);
    return found;
}

static void report_kind(const bench *run, const char *what, int32_t kind, const double *values,
                        double target) {
    char title[64];
    (void)snprintf(title, sizeof title, "%s: %s", what, kinds[kind].name);
    report(run, title, values, 3, target > 0 ? AT_MOST : NO_TARGET, target);
}

void measure_light_error(const bench *run) {
    const figures found = measure_each(run, audit_light);
    for (int32_t kind = 0; kind < OFF; kind++)
        report_kind(run, "Wrong share at 5 degrees, %", kind, found.wrong[kind],
                    kinds[kind].wrong_percent);
    report(run, "Wrong share of hzbake shadow, %", found.in_mask, 3, AT_MOST, 0.25);
    report(run, "Wrong share 2 to 500 m above the ground, %", found.in_air, 3, AT_MOST, 0.5);
    report(run, "Mean error of sky light at sunset, %: red", found.sky_light[0], 2, AT_MOST, 3);
    report(run, "  green", found.sky_light[1], 2, AT_MOST, 3);
    report(run, "  blue", found.sky_light[2], 2, AT_MOST, 3);
}

void measure_shadow_cost(const bench *run) {
    const figures found = measure_each(run, time_shadows);
    double added_ms[OFF][MAX_SUBJECTS];
    double cheaper[MAX_SUBJECTS];
    double traced_share[MAX_SUBJECTS];
    for (int32_t i = 0; i < run->count; i++) {
        for (int32_t kind = 0; kind < OFF; kind++)
            added_ms[kind][i] = found.frame_ms[kind][i] - found.frame_ms[OFF][i];
        cheaper[i] = added_ms[CASCADES][i] / added_ms[REFINED][i];
        traced_share[i] = added_ms[TRACED][i] / added_ms[CASCADES][i];
    }
    report(run, "1080p frame with no shadows, mean ms", found.frame_ms[OFF], 3, NO_TARGET, 0);
    report(run, "Ground in the picture, median %", found.ground_percent, 0, AT_LEAST, 50);
    for (int32_t kind = 0; kind < OFF; kind++)
        report_kind(run, "Shadows add, ms", kind, added_ms[kind], kind <= REFINED ? 0.15 : 0);
    report(run, "Cascades over refined horizons", cheaper, 1, AT_LEAST, 20);
    report(run, "Traced over cascades", traced_share, 2, AT_MOST, 1);
    for (int32_t kind = REFINED; kind < OFF; kind++)
        report_kind(run, "GPU memory, MiB", kind, found.mebibytes[kind], 0);
    report(run, "One refinement on one core, ms", found.refine_ms, 1, AT_MOST, 50);
    report(run, "One sweep of shadow heights on one core, ms", found.air_ms, 1, NO_TARGET, 0);
}
