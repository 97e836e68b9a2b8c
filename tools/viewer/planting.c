#include "tools/viewer/planting.h"

#include <math.h>

#include "tools/common/memory.h"
#include "tools/common/random.h"

planting planting_defaults(void) {
    return (planting){.seed = 1,
                      .height_m = {-INFINITY, INFINITY},
                      .slope_deg = {0, 90},
                      .scale = {1, 1},
                      .yaw_deg = NAN,
                      .level_m = NAN};
}

static bool ground_under(const hz_land *land, double x_m, double z_m, double *ground_m,
                         hz_error *error) {
    double size_m[3];
    hz_land_size_m(land, size_m);
    *ground_m = hz_land_height_m(land, x_m, z_m);
    return !isnan(*ground_m) ||
           HZ_FAIL(error, HZ_ERROR_FORMAT,
                   "there is no ground at %g, %g; the map runs from 0, 0 to %g, %g", x_m, z_m,
                   size_m[0], size_m[2]);
}

typedef struct planter {
    const planting *rules;
    const hz_land *land;
    float level_m;
    uint64_t random;
    hz_prop *props;
    int32_t count;
} planter;

static bool is_section(const planting *rules) {
    return rules->model == MODEL_WALL || rules->model == MODEL_PIER;
}

static bool is_tree(const planting *rules) {
    return !is_section(rules) && rules->model != MODEL_LANTERN;
}

static bool foot_at(const planter *work, double x_m, double z_m, double *foot_m, hz_error *error) {
    *foot_m = work->level_m;
    return isfinite(*foot_m) || ground_under(work->land, x_m, z_m, foot_m, error);
}

static void stand_on(planter *work, double x_m, double z_m, double foot_m) {
    const planting *rules = work->rules;
    hz_prop *prop = &work->props[work->count++];
    *prop = (hz_prop){{x_m, foot_m, z_m}, .yaw_deg = rules->yaw_deg};
    if (isnan(prop->yaw_deg))
        prop->yaw_deg = is_tree(rules) ? 360 * random_share(&work->random) : 0;
    prop->scale =
        rules->scale[0] + (rules->scale[1] - rules->scale[0]) * random_share(&work->random);
    prop->tint_stops = is_tree(rules) ? 0.6F * random_share(&work->random) - 0.3F : 0;
}

static bool stand(planter *work, double x_m, double z_m, hz_error *error) {
    double foot_m;
    if (!foot_at(work, x_m, z_m, &foot_m, error))
        return false;
    stand_on(work, x_m, z_m, foot_m);
    return true;
}

// ---- Rows

static double leg_m(const spots *path, int32_t leg) {
    return hypot(path->at_m[leg + 1][0] - path->at_m[leg][0],
                 path->at_m[leg + 1][1] - path->at_m[leg][1]);
}

// A whole number, so that every corner is met.
static double steps_on(const planting *rules, int32_t leg) {
    const double own_m = is_section(rules) ? SECTION_LENGTH_M * rules->scale[0] : 8;
    return fmax(round(leg_m(&rules->path, leg) / (rules->spacing_m > 0 ? rules->spacing_m : own_m)),
                1);
}

static bool join(planter *work, const double from_m[2], const double to_m[2], hz_error *error) {
    const double east_m = to_m[0] - from_m[0];
    const double south_m = to_m[1] - from_m[1];
    const double length_m = hypot(east_m, south_m);
    double feet_m[2];
    if (!foot_at(work, from_m[0], from_m[1], &feet_m[0], error) ||
        !foot_at(work, to_m[0], to_m[1], &feet_m[1], error))
        return false;
    work->props[work->count++] =
        (hz_prop){{from_m[0] + east_m / 2, (feet_m[0] + feet_m[1]) / 2, from_m[1] + south_m / 2},
                  .yaw_deg = (float)(atan2(south_m, east_m) / HZ_RAD_PER_DEG),
                  .scale = (float)length_m / SECTION_LENGTH_M,
                  .rise = (float)((feet_m[1] - feet_m[0]) / length_m)};
    return true;
}

static bool follow_path(planter *work, hz_error *error) {
    const planting *rules = work->rules;
    const double(*corners_m)[2] = rules->path.at_m;
    for (int32_t leg = 0; leg + 1 < rules->path.count; leg++) {
        const int32_t steps = (int32_t)steps_on(rules, leg);
        for (int32_t step = 0; step < steps; step++) {
            double ends_m[2][2];
            for (int32_t end = 0; end < 2; end++)
                for (int32_t axis = 0; axis < 2; axis++)
                    ends_m[end][axis] =
                        corners_m[leg][axis] +
                        (corners_m[leg + 1][axis] - corners_m[leg][axis]) * (step + end) / steps;
            if (is_section(rules) ? !join(work, ends_m[0], ends_m[1], error)
                                  : !stand(work, ends_m[0][0], ends_m[0][1], error))
                return false;
        }
    }
    const double *last_m = corners_m[rules->path.count - 1];
    const bool is_loop = last_m[0] == corners_m[0][0] && last_m[1] == corners_m[0][1];
    return is_section(rules) || is_loop || stand(work, last_m[0], last_m[1], error);
}

// ---- Scatters

// The places that the generator's next states would give. They are asked of the land in batches,
// since a paged one would read a tile for each single query.
typedef struct survey {
    int32_t count, next;
    uint64_t *states;
    double (*places_m)[3];
    float *heights_m, (*normals)[3];
} survey;

static survey survey_create(const planting *rules, hz_error *error) {
    const int32_t count = hz_clamp(rules->count, 1 << 11, 1 << 17) * 8;
    survey ahead = {count, count,
                    .states =
                        allocate((size_t)count,
                                 sizeof(uint64_t) + sizeof(double[3]) + sizeof(float[4]), error)};
    if (ahead.states) {
        ahead.places_m = (void *)(ahead.states + count);
        ahead.heights_m = (void *)(ahead.places_m + count);
        ahead.normals = (void *)(ahead.heights_m + count);
    }
    return ahead;
}

static void survey_ahead(survey *ahead, const planter *work) {
    const double *area_m = work->rules->area_m;
    double size_m[3];
    hz_land_size_m(work->land, size_m);
    uint64_t state = work->random;
    for (int32_t i = 0; i < ahead->count; i++, (void)random_next(&state)) {
        uint64_t random = ahead->states[i] = state;
        ahead->places_m[i][1] = 0;
        for (ptrdiff_t axis = 0; axis < 2; axis++) {
            const double share = random_share(&random);
            ahead->places_m[i][2 * axis] = area_m[2] > 0
                                               ? area_m[axis] + area_m[2] * (2 * share - 1)
                                               : share * size_m[2 * axis];
        }
    }
    hz_land_heights_at(work->land, ahead->places_m[0], (size_t)ahead->count, ahead->heights_m);
    hz_land_normals_at(work->land, ahead->places_m[0], (size_t)ahead->count, ahead->normals[0]);
    ahead->next = 0;
}

// Draws a place, and returns its number in the survey.
static int32_t draw_place(survey *ahead, planter *work) {
    while (ahead->next < ahead->count && ahead->states[ahead->next] != work->random)
        ahead->next++;
    if (ahead->next == ahead->count)
        survey_ahead(ahead, work);
    for (int32_t axis = 0; axis < 2; axis++)
        (void)random_next(&work->random);
    return ahead->next;
}

static bool suits(const planting *rules, const survey *ahead, int32_t i) {
    const double *area_m = rules->area_m;
    const double *place_m = ahead->places_m[i];
    const double slope_deg = acosf(fminf(ahead->normals[i][1], 1)) / HZ_RAD_PER_DEG;
    return !(area_m[2] > 0 && hypot(place_m[0] - area_m[0], place_m[2] - area_m[1]) > area_m[2]) &&
           ahead->heights_m[i] >= rules->height_m[0] && ahead->heights_m[i] <= rules->height_m[1] &&
           slope_deg >= rules->slope_deg[0] && slope_deg <= rules->slope_deg[1];
}

// Props are chained by a hash of their square, which is as wide as the spacing.
typedef struct squares {
    int32_t *first, *next; // a prop's number plus one, or zero at the end
    int32_t count;
    double side_m;
} squares;

static int32_t *chain_at(const squares *grid, double x_m, double z_m) {
    uint64_t square = ((uint64_t)(int64_t)floor(x_m / grid->side_m) << 32) +
                      (uint64_t)(int64_t)floor(z_m / grid->side_m);
    return &grid->first[random_below(&square, grid->count)];
}

static bool is_crowded(const planter *work, const squares *grid, double x_m, double z_m) {
    for (int32_t south = -1; south <= 1; south++)
        for (int32_t east = -1; east <= 1; east++)
            for (int32_t i = *chain_at(grid, x_m + east * grid->side_m, z_m + south * grid->side_m);
                 i; i = grid->next[i - 1]) {
                const double *other_m = work->props[i - 1].position_m;
                if (hypot(other_m[0] - x_m, other_m[2] - z_m) < grid->side_m)
                    return true;
            }
    return false;
}

static bool scatter(planter *work, hz_error *error) {
    enum { MOST_MISSES = 20000 }; // in a row
    const planting *rules = work->rules;
    survey ahead = survey_create(rules, error);
    squares grid = {allocate_zeroed((size_t)rules->count, 2 * sizeof(int32_t), error),
                    .count = rules->count, .side_m = rules->spacing_m > 0 ? rules->spacing_m : 3};
    if (!grid.first || !ahead.states) {
        free(grid.first);
        free(ahead.states);
        return false;
    }
    grid.next = grid.first + grid.count;
    for (int32_t misses = 0; misses < MOST_MISSES && work->count < rules->count; misses++) {
        const int32_t i = draw_place(&ahead, work);
        const double x_m = ahead.places_m[i][0];
        const double z_m = ahead.places_m[i][2];
        if (!suits(rules, &ahead, i) || is_crowded(work, &grid, x_m, z_m))
            continue;
        stand_on(work, x_m, z_m, isfinite(work->level_m) ? work->level_m : ahead.heights_m[i]);
        int32_t *chain = chain_at(&grid, x_m, z_m);
        grid.next[work->count - 1] = *chain;
        *chain = work->count;
        misses = 0;
    }
    free(grid.first);
    free(ahead.states);
    return work->count ||
           HZ_FAIL(error, HZ_ERROR_FORMAT, "no ground suits this area, height and slope");
}

hz_prop *planting_place(const planting *rules, const hz_land *land, float water_level_m,
                        int32_t *count, hz_error *error) {
    double most = rules->count + rules->at.count + 1;
    for (int32_t leg = 0; leg + 1 < rules->path.count; leg++)
        most += steps_on(rules, leg);
    if (most > MOST_PLANTED + 1) {
        hz_set_error(error, HZ_ERROR_LIMIT, "that is %.0f props; the limit is %d", most - 1,
                     MOST_PLANTED);
        return NULL;
    }
    planter work = {rules, land,
                    isnan(rules->level_m) && rules->model == MODEL_PIER ? water_level_m
                                                                        : rules->level_m,
                    (uint64_t)rules->seed, .props = allocate((size_t)most, sizeof(hz_prop), error)};
    bool ok = work.props && (!rules->count || scatter(&work, error)) &&
              (!rules->path.count || follow_path(&work, error));
    for (int32_t i = 0; ok && i < rules->at.count; i++)
        ok = stand(&work, rules->at.at_m[i][0], rules->at.at_m[i][1], error);
    *count = work.count;
    if (ok)
        return work.props;
    free(work.props);
    return NULL;
}
