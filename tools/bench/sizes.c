// A file's size against the error on screen, for each number of directions.
#include <math.h>
#include <sys/stat.h>

#include "tools/bench/bench.h"
#include "tools/common/random.h"
#include "tools/viewer/audit.h"

enum { AZIMUTHS = 16, COUNTS = 4, FEWEST_DIRECTIONS = 4 };

typedef struct figures {
    double bytes[MAX_SUBJECTS], wrong[2][MAX_SUBJECTS]; // without refinement, and with it
} figures;

static void measure_file(const headless *screen, const char *path, const sun_audit *audits,
                         figures *found, int32_t index) {
    const hz_grid *grid = &audits->ground->grid;
    struct stat status;
    found->bytes[index] =
        stat(path, &status) == 0 ? (double)status.st_size / grid->columns / grid->rows : NAN;
    hz_error error;
    hz_map *map = hz_map_open(path, NULL, &error);
    viewer view;
    require(map && viewer_open(&view, screen->gl, map, &error), &error);
    for (int32_t i = 0; i < 2 * AZIMUTHS; i++) {
        double *wrong = &found->wrong[i % 2][index];
        *wrong += audit_plan(&audits[i / 2], &view, HZ_SHADOWS_HORIZON, i % 2, &error) / AZIMUTHS;
        require(!isnan(*wrong), &error);
    }
    viewer_close(&view);
    hz_map_destroy(map);
}

void measure_sizes(const bench *run) {
    static sun_audit audits[AZIMUTHS];
    figures found[COUNTS] = {0};
    char path[PATH_BYTES];
    (void)snprintf(path, sizeof path, "%s/bench.hzm", run->build);
    headless screen;
    open_screen_or_exit(&screen);
    hz_error error;
    for (int32_t i = 0; i < run->count; i++) {
        uint64_t seed = 5;
        for (sun_audit *audit = audits; audit < audits + AZIMUTHS; audit++) {
            audit->ground = run->subjects[i].ground;
            audit->sun = (hz_sun){360 * random_share(&seed), 5, HZ_SUN_RADIUS_DEG};
            audit->count = AUDIT_MOST_POINTS;
            require(audit_choose_points(audit, false, &seed, &error), &error);
        }
        for (int32_t n = 0; n < COUNTS; n++) {
            const hz_bake_options options = {.directions = FEWEST_DIRECTIONS << n};
            require(hz_bake_to_file(audits->ground, &options, path, &error), &error);
            measure_file(&screen, path, audits, &found[n], i);
        }
    }
    (void)remove(path);
    headless_close(&screen);
    for (int32_t n = 0; n < COUNTS; n++) {
        char what[64];
        const int32_t directions = FEWEST_DIRECTIONS << n;
        (void)snprintf(what, sizeof what, "%d directions: file, bytes a vertex", directions);
        report(run, what, found[n].bytes, 2, directions == 8 ? AT_MOST : NO_TARGET, 8);
        report(run, "  wrong share at 5 degrees, %", found[n].wrong[0], 2, NO_TARGET, 0);
        report(run, "  the same, refined", found[n].wrong[1], 2, NO_TARGET, 0);
    }
}
