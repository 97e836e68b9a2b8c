// Each stop has its hour, its height and its angle to the light. Views from all over the map are
// judged by a fan of rays: slopes and depth count for a view, and a wall in the face or the map's
// edge against it.
#include "tools/hzfly/tour/sights.h"

#include "tools/hzfly/daylight.h"
#include "tools/hzfly/numbers.h"

enum { SPOTS = 64, TURNS = 3, FAN_COLUMNS = 5, FAN_ROWS = 4 };

typedef struct recipe {
    double hour;
    double from_light_deg;           // either way
    double over_ground, over_lowest; // the camera is at least this high, in reliefs
    double pitch_deg;
    double likes_low_ground; // negative for high
    const char *caption;
} recipe;

static const recipe recipes[] = {
    {5.8, 115, 0.25, 0.95, -9, 0,
     "Dawn. Each vertex knows its skyline, so the summits light first."},
    {7.2, 70, 0.1, 0, -3, 1, "A shadow of any length costs one comparison with that skyline."},
    {11, 100, 0.6, 1.5, -22, 0, "The same angles say how much of the sky each valley sees."},
    {17, 100, 0.25, 0.5, -10, 0.3,
     "Shadows soften with the distance from the ridge that casts them."},
    {18.25, 25, 0.12, 0.7, -5, -0.5, "Sunset. The ridges shade the air as well as the ground."},
    {21.5, 60, 0.25, 0.8, -7, 0, "Moonlight, from the same horizons."}};

typedef struct survey {
    const surroundings *about;
    double size_m[3], side_m;
    double lowest_m, relief_m;
} survey;

static double worth_of_view(const survey *map, const eye *pose) {
    double worth = 0;
    double nearest_m = INFINITY;
    double farthest_m = 0;
    for (int32_t row = 0; row < FAN_ROWS; row++)
        for (int32_t column = 0; column < FAN_COLUMNS; column++) {
            hz_land_ray ray = {.reach_m = INFINITY};
            const double up_deg = pose->pitch_deg - 16 + 9 * row;
            memcpy(ray.start_m, pose->position_m, sizeof ray.start_m);
            hz_direction_of(pose->yaw_deg - 30 + 15 * column, up_deg, ray.direction);
            const hz_hit hit = hz_land_cast_ray(map->about->land, &ray);
            if (!hit.is_hit) {
                worth -= up_deg < -3 ? 1 : 0;
                continue;
            }
            const double steepness = hit.position_m[1] < map->about->water_m
                                         ? 0.2
                                         : hypotf(hit.normal[0], hit.normal[2]);
            worth +=
                (0.2 + fmin(steepness, 0.7)) * clamp(2 * hit.distance_m / map->relief_m - 1, -1, 1);
            nearest_m = fmin(nearest_m, hit.distance_m);
            farthest_m = fmax(farthest_m, hit.distance_m);
        }
    const double depth =
        farthest_m > 0 ? fmin(log(farthest_m / fmax(nearest_m, map->relief_m)), 2.5) : 0;
    return worth / (FAN_ROWS * FAN_COLUMNS) + 0.12 * depth;
}

// A stop should be somewhere new, and ahead of the last one, with no great turn between.
static double worth_of_order(const survey *map, const tour_plan *plan, const eye *pose) {
    double worth = 0;
    for (int32_t i = 0; i < plan->count; i++) {
        const eye *earlier = &plan->stops[i].eye;
        const double east_m = pose->position_m[0] - earlier->position_m[0];
        const double south_m = pose->position_m[2] - earlier->position_m[2];
        const double apart = hypot(east_m, south_m) / map->side_m;
        worth -= 2 * fmax(0.12 - apart, 0);
        if (i + 1 < plan->count)
            continue;
        const double midway = mix_deg(earlier->yaw_deg, pose->yaw_deg, 0.5) * HZ_RAD_PER_DEG;
        worth += 0.06 * cos(midway - atan2(east_m, -south_m)) - 0.3 * fmax(apart - 0.35, 0) +
                 0.05 * cos((pose->yaw_deg - earlier->yaw_deg) * HZ_RAD_PER_DEG);
    }
    return worth;
}

static eye best_view(const survey *map, const tour_plan *plan, const recipe *wanted,
                     const hz_sun *light) {
    eye best = eye_over(map->about->land, light);
    double most = -INFINITY;
    for (int32_t spot = 0; spot < SPOTS; spot++) {
        // Roberts' R2 sequence spreads any number of spots evenly.
        const double number = SPOTS * plan->count + spot + 1;
        const double x_m = map->size_m[0] * mix(0.08, 0.92, wrap(0.7548776662 * number, 1));
        const double z_m = map->size_m[2] * mix(0.08, 0.92, wrap(0.5698402910 * number, 1));
        const double ground_m = surface_m(map->about, x_m, z_m);
        const double y_m = fmax(ground_m + wanted->over_ground * map->relief_m,
                                map->lowest_m + wanted->over_lowest * map->relief_m);
        for (int32_t turn = 0; ground_m > -INFINITY && turn < 2 * TURNS; turn++) {
            const double off_deg = 20 * (turn % TURNS - 1);
            const double yaw_deg =
                light->azimuth_deg + (turn < TURNS ? 1 : -1) * wanted->from_light_deg + off_deg;
            const eye pose = {false, {x_m, y_m, z_m}, wrap(yaw_deg, 360), wanted->pitch_deg};
            const double worth =
                worth_of_view(map, &pose) + worth_of_order(map, plan, &pose) -
                0.4 * wanted->likes_low_ground * (ground_m - map->lowest_m) / map->relief_m;
            best = worth > most ? pose : best;
            most = fmax(most, worth);
        }
    }
    return best;
}

void sights_choose(tour_plan *plan, const surroundings *about) {
    const hz_map_info *info = hz_land_describe(about->land);
    survey map = {about, .lowest_m = fmax(info->lowest_m, about->water_m)};
    hz_land_size_m(about->land, map.size_m);
    map.side_m = sqrt(map.size_m[0] * map.size_m[2]);
    // A plain is seen from some height, and a spire from not too far.
    map.relief_m = clamp(info->highest_m - map.lowest_m, 0.01 * map.side_m, 0.2 * map.side_m);
    for (plan->count = 0; plan->count < HZ_COUNT(recipes); plan->count++) {
        const recipe *wanted = &recipes[plan->count];
        tour_stop stop = tour_stop_defaults();
        stop.sun = day_sun_at(wanted->hour);
        const hz_heavens heavens = hz_heavens_of_sun(&stop.sun);
        const hz_sun light = hz_key_light(&heavens);
        stop.eye = best_view(&map, plan, wanted, &light);
        stop.caption = wanted->caption;
        plan->stops[plan->count] = stop;
    }
}
