// Each stop has its hour, its height and its angle to the light. Views from all over the map are
// judged by a fan of rays: slopes, depth and a mix of light and shade count for a view, and a wall
// in the face or the map's edge against it.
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
    bool shows_summit;
    const char *caption;
} recipe;

static const recipe recipes[] = {
    {5.9, 125, 0.15, 0.6, -5, 0, true,
     "Dawn. Each vertex knows its skyline, so the summits light first."},
    {7.2, 70, 0.06, 0, 0, 1.2, false,
     "A shadow of any length costs one comparison with that skyline."},
    {10.5, 80, 0.4, 1, -16, 0, true, "The same angles say how much of the sky each valley sees."},
    {17, 100, 0.14, 0.3, -7, 0.3, false,
     "Shadows soften with the distance from the ridge that casts them."},
    {18.4, 32, 0.12, 0.6, -5, -0.5, false,
     "Sunset. The ridges shade the air as well as the ground."},
    {21.5, 100, 0.15, 0.5, -5, 0, true, "Moonlight, from the same horizons."}};

typedef struct survey {
    const surroundings *about;
    double size_m[3], side_m;
    double lowest_m, relief_m, summit_m[3];
} survey;

static double worth_of_view(const survey *map, const eye *pose, const hz_sun *light) {
    double worth = 0;
    double lit = 0;
    int32_t hits = 0;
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
            lit += hz_land_sun_visibility(map->about->land, hit.position_m, light);
            hits++;
            nearest_m = fmin(nearest_m, hit.distance_m);
            farthest_m = fmax(farthest_m, hit.distance_m);
        }
    const double depth =
        farthest_m > 0 ? fmin(log(farthest_m / fmax(nearest_m, map->relief_m)), 2.5) : 0;
    return worth / (FAN_ROWS * FAN_COLUMNS) + 0.12 * depth -
           0.4 * fabs(lit / hz_max(hits, 1) - 0.55);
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

static double worth_of_summit(const survey *map, const eye *pose) {
    const double *at_m = pose->position_m;
    const double to_m[3] = {map->summit_m[0] - at_m[0],
                            map->summit_m[1] + 0.05 * map->relief_m - at_m[1],
                            map->summit_m[2] - at_m[2]};
    const double away_m = hypot(to_m[0], to_m[2]);
    const hz_land_ray ray = {{at_m[0], at_m[1], at_m[2]},
                             {(float)to_m[0], (float)to_m[1], (float)to_m[2]},
                             (float)away_m};
    const bool is_framed =
        fabs(remainder(atan2(to_m[0], -to_m[2]) / HZ_RAD_PER_DEG - pose->yaw_deg, 360)) < 22 &&
        fabs(atan2(to_m[1], away_m) / HZ_RAD_PER_DEG - pose->pitch_deg) < 17;
    return is_framed && !hz_land_cast_ray(map->about->land, &ray).is_hit
               ? fmin(1.2 * map->relief_m / away_m, 0.3)
               : 0;
}

// Every other one of those for a view of the summit stands back from it. Its y is -INFINITY where
// there is no ground.
static eye candidate(const survey *map, const recipe *wanted, int32_t number, double yaw_deg) {
    // Roberts' R2 sequence spreads any number of spots evenly.
    const double across = wrap(0.7548776662 * number, 1);
    const double along = wrap(0.5698402910 * number, 1);
    eye pose = {
        false,
        {map->size_m[0] * mix(0.08, 0.92, across), 0, map->size_m[2] * mix(0.08, 0.92, along)},
        wrap(yaw_deg, 360),
        wanted->pitch_deg};
    double *at_m = pose.position_m;
    if (wanted->shows_summit && number % 2) {
        const double bearing = (yaw_deg + mix(-15, 15, across)) * HZ_RAD_PER_DEG;
        at_m[0] = map->summit_m[0] - mix(1.5, 5, along) * map->relief_m * sin(bearing);
        at_m[2] = map->summit_m[2] + mix(1.5, 5, along) * map->relief_m * cos(bearing);
    }
    at_m[1] = surface_m(map->about, at_m[0], at_m[2]);
    return pose;
}

static eye best_view(const survey *map, const tour_plan *plan, const recipe *wanted,
                     const hz_sun *light) {
    eye best = eye_over(map->about->land, light);
    double most = -INFINITY;
    for (int32_t spot = 1; spot <= SPOTS; spot++)
        for (int32_t turn = 0; turn < 2 * TURNS; turn++) {
            const double yaw_deg = light->azimuth_deg +
                                   (turn < TURNS ? 1 : -1) * wanted->from_light_deg +
                                   20 * (turn % TURNS - 1);
            eye pose = candidate(map, wanted, SPOTS * plan->count + spot, yaw_deg);
            const double ground = (pose.position_m[1] - map->lowest_m) / map->relief_m;
            if (!isfinite(ground))
                continue;
            pose.position_m[1] = map->lowest_m + map->relief_m * fmax(ground + wanted->over_ground,
                                                                      wanted->over_lowest);
            const double worth = worth_of_view(map, &pose, light) +
                                 worth_of_order(map, plan, &pose) +
                                 (wanted->shows_summit ? worth_of_summit(map, &pose) : 0) -
                                 0.4 * wanted->likes_low_ground * ground;
            best = worth > most ? pose : best;
            most = fmax(most, worth);
        }
    return best;
}

static void find_summit(survey *map) {
    enum { PROBES = 160 };
    map->summit_m[1] = -INFINITY;
    for (int32_t row = 0; row < PROBES; row++)
        for (int32_t column = 0; column < PROBES; column++) {
            double at_m[3] = {map->size_m[0] * (column + 0.5) / PROBES, 0,
                              map->size_m[2] * (row + 0.5) / PROBES};
            at_m[1] = hz_land_height_m(map->about->land, at_m[0], at_m[2]);
            if (at_m[1] > map->summit_m[1])
                memcpy(map->summit_m, at_m, sizeof at_m);
        }
}

void sights_choose(tour_plan *plan, const surroundings *about) {
    const hz_map_info *info = hz_land_describe(about->land);
    survey map = {about, .lowest_m = fmax(info->lowest_m, about->water_m)};
    hz_land_size_m(about->land, map.size_m);
    map.side_m = sqrt(map.size_m[0] * map.size_m[2]);
    // A plain is seen from some height, and a spire from not too far.
    map.relief_m = clamp(info->highest_m - map.lowest_m, 0.01 * map.side_m, 0.2 * map.side_m);
    find_summit(&map);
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
