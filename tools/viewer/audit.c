#include "tools/viewer/audit.h"

#include <math.h>

#include "bake/core/parallel.h"
#include "bake/heightmap/grid.h"
#include "render/camera.h"
#include "tools/common/memory.h"
#include "tools/common/random.h"
#include "tools/viewer/probe.h"

typedef struct tracing {
    sun_audit *audit;
    hz_heightmap ground;
    float *heights_m; // a copy, in which a vertex can be lifted; NULL for points on the ground
} tracing;

// No crossing takes weight from the ray's own vertex, so lifting that gives a point in the air.
static bool trace(void *context, int32_t index, int32_t worker, hz_error *error) {
    (void)worker, (void)error;
    const tracing *job = context;
    sun_audit *audit = job->audit;
    const int32_t place = audit->places[index];
    const int32_t columns = job->ground.grid.columns;
    if (job->heights_m)
        job->heights_m[place] = audit->points_m[index][1];
    audit->is_lit[index] = audit->sun.elevation_deg >
                           hz_reference_horizon_deg(&job->ground, place % columns, place / columns,
                                                    audit->sun.azimuth_deg);
    if (job->heights_m)
        job->heights_m[place] = audit->ground->heights_m[place];
    return true;
}

bool audit_choose_points(sun_audit *audit, bool is_in_air, uint64_t *seed, hz_error *error) {
    const hz_grid *grid = &audit->ground->grid;
    const size_t area = hz_rect_area(hz_grid_rect(grid));
    for (int32_t i = 0; i < audit->count; i++) {
        int32_t place;
        do
            place = audit->places[i] = random_below(seed, (int32_t)area);
        while (isnan(audit->ground->heights_m[place]));
        const int32_t row = place / grid->columns;
        audit->points_m[i][0] = (float)(place % grid->columns * grid->cell.east_m);
        audit->points_m[i][1] = audit->ground->heights_m[place] +
                                (is_in_air ? (float)(2 * pow(250, random_share(seed))) : 0);
        audit->points_m[i][2] = (float)(row * grid->cell.south_m);
    }
    tracing job = {audit, *audit->ground, NULL};
    if (is_in_air) {
        job.heights_m = allocate(area, sizeof *job.heights_m, error);
        if (!job.heights_m)
            return false;
        job.ground.heights_m =
            memcpy(job.heights_m, audit->ground->heights_m, area * sizeof *job.heights_m);
    }
    const bool ok =
        hz_run_jobs(&(hz_hooks){.thread_count = is_in_air}, trace, &job, audit->count, error);
    free(job.heights_m);
    return ok;
}

double audit_image(const sun_audit *audit, const uint8_t *visibility, ptrdiff_t channels) {
    int32_t wrong = 0;
    for (int32_t i = 0; i < audit->count; i++)
        wrong += (visibility[audit->places[i] * channels] > UINT8_MAX / 2) != audit->is_lit[i];
    return 100.0 * wrong / audit->count;
}

static scene plan_of(const hz_sun *sun) {
    scene plan = scene_defaults();
    plan.eye.is_top = true;
    plan.sun = *sun;
    return plan;
}

double audit_plan(const sun_audit *audit, viewer *view, hz_shadow_mode shadows, bool refines,
                  hz_error *error) {
    scene plan = plan_of(&audit->sun);
    plan.terrain.view = HZ_VIEW_SHADOW;
    plan.terrain.shadows = shadows;
    plan.terrain.refines = refines;
    uint8_t *rgb =
        viewer_shoot(view, &plan, audit->ground->grid.columns, audit->ground->grid.rows, error);
    const double wrong = rgb ? audit_image(audit, rgb, 3) : NAN;
    free(rgb);
    return wrong;
}

double audit_glsl(const sun_audit *audit, viewer *view, hz_error *error) {
    float(*results)[4] = allocate((size_t)audit->count, sizeof *results, error);
    const probe asked = {view->gl, view->terrain,
                         .expression = "vec4(hz_terrain_sun_visibility(point))"};
    const bool ok = results &&
                    hz_terrain_update(view->terrain, &(hz_light){.source = audit->sun}, NULL,
                                      HZ_SETTLE, error) &&
                    probe_run(&asked, audit->points_m, audit->count, results, error);
    int32_t wrong = 0;
    for (int32_t i = 0; ok && i < audit->count; i++)
        wrong += (results[i][0] >= 0.5F) != audit->is_lit[i];
    free(results);
    return ok ? 100.0 * wrong / audit->count : NAN;
}

// ---- Sky light

enum { SPOKES = 96, RINGS = 90, DIRECTIONS = SPOKES * RINGS };

typedef struct dome {
    float directions[DIRECTIONS][3];
    float radiance[DIRECTIONS][4];
} dome;

static void integrate(const dome *sky, const hz_heightmap *ground, int32_t column, int32_t row,
                      double light[3]) {
    const float *own_m = ground->heights_m + (ptrdiff_t)row * ground->grid.columns + column;
    vec3 normal = {(float)((own_m[-1] - own_m[1]) / (2 * ground->grid.cell.east_m)), 1,
                   (float)((own_m[-ground->grid.columns] - own_m[ground->grid.columns]) /
                           (2 * ground->grid.cell.south_m))};
    glm_vec3_normalize(normal);
    light[0] = light[1] = light[2] = 0;
    for (int32_t spoke = 0; spoke < SPOKES; spoke++) {
        const double horizon_deg =
            hz_reference_horizon_deg(ground, column, row, 360.0 * spoke / SPOKES);
        for (int32_t ring = 0; ring < RINGS; ring++) {
            const float *way = sky->directions[spoke * RINGS + ring];
            const double cosine = way[0] * normal[0] + way[1] * normal[1] + way[2] * normal[2];
            const double weight = fmin(fmax(ring + 1 - horizon_deg, 0), 1) * fmax(cosine, 0) *
                                  hypotf(way[0], way[2]) * HZ_RAD_PER_DEG * 2 / SPOKES;
            for (int32_t channel = 0; channel < 3; channel++)
                light[channel] += weight * sky->radiance[spoke * RINGS + ring][channel];
        }
    }
}

// A plan of the sky's light alone, on the ground's own normals.
static float *draw_sky_light(viewer *view, const hz_grid *grid, const hz_sun *sun,
                             hz_error *error) {
    scene plan = plan_of(sun);
    plan.terrain.bounce = 0;
    hz_material bare = hz_material_defaults();
    bare.hook.glsl =
        "void hz_host_material(hz_point point, inout hz_material m) { m.normal = point.normal; }";
    hz_style *style = hz_style_create(
        view->gl, "sky light",
        "vec3 hz_style_surface(hz_shading s) { return s.ambient * s.ambient_visibility; }", error);
    uint8_t *rgb = style && viewer_set_style(view, style, error) &&
                           hz_terrain_set_material(view->terrain, &bare, error)
                       ? viewer_shoot(view, &plan, grid->columns, grid->rows, error)
                       : NULL;
    float *light = rgb ? viewer_read_light(view, error) : NULL;
    hz_style_destroy(style);
    free(rgb);
    return light;
}

bool audit_sky_light(viewer *view, const hz_heightmap *ground, const hz_sun *sun, int32_t count,
                     double errors[3], hz_error *error) {
    const hz_grid *grid = &ground->grid;
    dome *sky = allocate(1, sizeof *sky, error);
    float *drawn = sky ? draw_sky_light(view, grid, sun, error) : NULL;
    for (int32_t i = 0; sky && i < DIRECTIONS; i++) {
        const int32_t spoke = i / RINGS;
        hz_direction_of(360.0 * spoke / SPOKES, i % RINGS + 0.5, sky->directions[i]);
    }
    const probe asked = {view->gl, .sky = view->sky,
                         .expression = "vec4(hz_sky_radiance(point), 1.0)"};
    const bool ok = drawn && probe_run(&asked, (const float(*)[3])sky->directions, DIRECTIONS,
                                       sky->radiance, error);
    uint64_t seed = 3;
    int32_t found = 0;
    errors[0] = errors[1] = errors[2] = 0;
    for (int32_t tries = 1000 * count; ok && tries && found < count; tries--) {
        const int32_t column = 1 + random_below(&seed, grid->columns - 2);
        const int32_t row = 1 + random_below(&seed, grid->rows - 2);
        const double on_ground_m[3] = {column * grid->cell.east_m, -HZ_MAX_HEIGHT_M,
                                       row * grid->cell.south_m};
        if (hz_land_sky_visibility(view->land, on_ground_m) >= 0.9F)
            continue;
        double expected[3];
        integrate(sky, ground, column, row, expected);
        const float *light =
            drawn + 3 * ((ptrdiff_t)(grid->rows - 1 - row) * grid->columns + column);
        found++;
        for (int32_t channel = 0; channel < 3; channel++)
            errors[channel] +=
                (100 * fabs(light[channel] / expected[channel] - 1) - errors[channel]) / found;
    }
    free(sky);
    free(drawn);
    return ok &&
           (found || HZ_FAIL(error, HZ_ERROR_ARGUMENT, "no vertex has a sky visibility under 0.9"));
}
