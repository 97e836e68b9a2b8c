// The camera drifts through each stop, and eases from one drift to the next. Each leg arches over
// what lies between. Whatever is still in the way then lifts the path: the lift that each moment
// needs is spread to its neighbours, and blurred no wider, which leaves it smooth and nowhere less.
#include "tools/hzfly/tour/route.h"

#include "tools/common/memory.h"
#include "tools/hzfly/numbers.h"

enum { LIFTS_PER_S = 30, LIFT_REACH = 45, MOST_ROUNDS = 24 };

static const double body_m = 0.6; // kept free about the camera

// ---- The plain path

typedef struct leg {
    const waypoint *from, *to; // the same during a stay
    double share;
} leg;

static leg leg_at(const route *way, double time_s) {
    const waypoint *to = way->points;
    while (to + 1 < way->points + way->count && time_s > to->departure_s)
        to++;
    if (to == way->points || time_s >= to->arrival_s)
        return (leg){to, to, 0};
    return (leg){to - 1, to, (time_s - to[-1].departure_s) / to->stop.travel_s};
}

static double arch_share(double share) {
    return pow(sin(HZ_PI * share), 2);
}

// The drift dies away within a few seconds of the stay.
static double drifted_m(const waypoint *point, int32_t axis, double time_s) {
    const double fade_s = 3;
    const double within_s = clamp(time_s, point->arrival_s, point->departure_s);
    const double drifted_s = within_s - (point->arrival_s + point->departure_s) / 2 +
                             fade_s * tanh((time_s - within_s) / fade_s);
    return point->stop.eye.position_m[axis] + point->drift_m_s[axis] * drifted_s;
}

static eye plain_eye(const route *way, double time_s) {
    const leg now = leg_at(way, time_s);
    const eye *from = &now.from->stop.eye;
    const eye *to = &now.to->stop.eye;
    const double turned = now.share * now.share * (3 - 2 * now.share);
    eye pose = {.yaw_deg = mix_deg(from->yaw_deg, to->yaw_deg, turned),
                .pitch_deg = mix(from->pitch_deg, to->pitch_deg, turned)};
    for (int32_t i = 0; i < 3; i++)
        pose.position_m[i] =
            mix(drifted_m(now.from, i, time_s), drifted_m(now.to, i, time_s), glide(now.share));
    pose.position_m[1] += now.to->arch_m * arch_share(now.share);
    // From high on an arch, the ground stays in view.
    if (now.to->arch_m > 0)
        pose.pitch_deg = mix(pose.pitch_deg, fmin(pose.pitch_deg, -8), arch_share(now.share));
    return pose;
}

static double distance_m(const eye *a, const eye *b) {
    return hypot(hypot(a->position_m[0] - b->position_m[0], a->position_m[2] - b->position_m[2]),
                 a->position_m[1] - b->position_m[1]);
}

static void set_out(route *way, const tour_plan *plan, const scene *start,
                    const surroundings *about) {
    const double drift_per_s = 0.035; // of the height over the ground
    const double turn_deg_per_s = 14;
    tour_stop last = {.when = start->when, .sun = start->sun};
    for (int32_t i = 0; i < plan->count; i++) {
        waypoint *point = &way->points[i];
        tour_stop *stop = &point->stop;
        *stop = plan->stops[i];
        if (!stop->when.has_time && isnan(stop->sun.azimuth_deg)) {
            stop->when = last.when;
            stop->sun = last.sun;
        }
        if (!(stop->travel_s > 0))
            stop->travel_s = (float)fmax(
                clamp(2.2 * log(1 + distance_m(&last.eye, &stop->eye) / 15), 4, 13),
                fabs(remainder(stop->eye.yaw_deg - last.eye.yaw_deg, 360)) / turn_deg_per_s);
        point->arrival_s = i ? way->length_s + stop->travel_s : 0;
        point->departure_s = way->length_s = point->arrival_s + stop->stay_s;
        const double *at_m = stop->eye.position_m;
        const double height_m =
            fmin(eye_clearance_m(&stop->eye, about->land), fabs(at_m[1] - about->water_m));
        // Forward and a little sideways, for parallax. A long stay covers no more ground.
        const double speed_m_s = drift_per_s * height_m * fmin(8 / fmax(stop->stay_s, 1), 1);
        const double heading = (stop->eye.yaw_deg + (i % 2 ? 35 : -35)) * HZ_RAD_PER_DEG;
        point->drift_m_s[0] = speed_m_s * sin(heading);
        point->drift_m_s[2] = -speed_m_s * cos(heading);
        last = *stop;
    }
    way->count = plan->count;
    way->length_s = fmax(way->length_s, 1);
}

// ---- Keeping clear

// The least height for a camera that is on its way from here to there. The faster it goes, the more
// room it wants.
static double floor_m(const surroundings *about, const eye *here, const eye *there) {
    const hz_spacing cell = hz_land_describe(about->land)->grid.cell;
    const double *a = here->position_m;
    const double *b = there->position_m;
    const double step_m = hypot(b[0] - a[0], b[2] - a[2]);
    const double room_m = body_m + 6 * step_m;
    const int32_t probes =
        (int32_t)clamp(ceil(step_m / fmin(fmin(cell.east_m, cell.south_m) / 2, 2 * body_m)), 1, 12);
    double least_m = -INFINITY;
    for (int32_t i = 0; i <= probes; i++) {
        const double x_m = mix(a[0], b[0], (double)i / probes);
        const double z_m = mix(a[2], b[2], (double)i / probes);
        const body camera = {x_m, z_m, body_m, fmin(a[1], b[1]) - room_m,
                             fmax(a[1], b[1]) + body_m};
        least_m =
            fmax(least_m, fmax(surface_m(about, x_m, z_m), obstacles_top_m(about->props, &camera)));
    }
    return least_m + room_m;
}

static eye lifted_eye(const route *way, double time_s) {
    const double place = clamp(time_s * LIFTS_PER_S, 0, way->lift_count - 1);
    const int32_t first = hz_min((int32_t)place, way->lift_count - 2);
    eye pose = plain_eye(way, time_s);
    pose.position_m[1] += mix(way->lifts_m[first], way->lifts_m[first + 1], place - first);
    return pose;
}

// How far the path is too low between this lift and the next.
static double shortfall_m(const route *way, const surroundings *about, int32_t index) {
    const eye here = lifted_eye(way, (double)index / LIFTS_PER_S);
    const eye there = lifted_eye(way, (index + 1.0) / LIFTS_PER_S);
    return fmax(floor_m(about, &here, &there) - fmin(here.position_m[1], there.position_m[1]), 0);
}

static void raise_arches(route *way, const surroundings *about) {
    for (waypoint *to = way->points + 1; to < way->points + way->count; to++) {
        double arch_m = 0;
        for (int32_t i = (int32_t)ceil(to[-1].departure_s * LIFTS_PER_S);
             i < to->arrival_s * LIFTS_PER_S; i++) {
            const double share = arch_share(leg_at(way, (double)i / LIFTS_PER_S).share);
            arch_m = fmax(arch_m, shortfall_m(way, about, i) / fmax(share, 0.3));
        }
        to->arch_m = arch_m;
    }
}

// False if the path was clear already.
static bool lift(route *way, const surroundings *about, double *needs_m) {
    const int32_t count = way->lift_count;
    bool is_low = false;
    memset(needs_m, 0, (size_t)count * sizeof *needs_m);
    for (int32_t i = 0; i + 1 < count; i++) {
        const double short_m = shortfall_m(way, about, i);
        is_low |= short_m > 0;
        for (int32_t k = hz_max(i - LIFT_REACH, 0);
             short_m > 0 && k <= hz_min(i + 1 + LIFT_REACH, count - 1); k++)
            needs_m[k] = fmax(needs_m[k], short_m + 0.05);
    }
    double weights[2 * LIFT_REACH + 1]; // a raised cosine, which sums to 1
    for (int32_t k = 0; k < HZ_COUNT(weights); k++)
        weights[k] = arch_share(k / (2.0 * LIFT_REACH)) / LIFT_REACH;
    for (int32_t i = 0; is_low && i < count; i++)
        for (int32_t k = 0; k < HZ_COUNT(weights); k++)
            way->lifts_m[i] += weights[k] * needs_m[hz_clamp(i + k - LIFT_REACH, 0, count - 1)];
    return is_low;
}

bool route_open(route *way, const tour_plan *plan, const scene *start, const surroundings *about,
                hz_error *error) {
    *way = (route){0};
    set_out(way, plan, start, about);
    way->lift_count = (int32_t)ceil(way->length_s * LIFTS_PER_S) + 2;
    way->lifts_m = allocate_zeroed((size_t)way->lift_count, sizeof(double), error);
    double *needs_m = allocate((size_t)way->lift_count, sizeof(double), error);
    const bool ok = way->lifts_m && needs_m;
    if (ok)
        raise_arches(way, about);
    // Rising clear of a trunk may lead into its crown, so this goes on until nothing is met.
    for (int32_t round = 0; ok && round < MOST_ROUNDS && lift(way, about, needs_m); round++)
        ;
    free(needs_m);
    if (!ok)
        route_close(way);
    return ok;
}

void route_close(route *way) {
    free(way->lifts_m);
    *way = (route){0};
}

// ---- Following it

void route_follow(const route *way, double time_s, scene *shown) {
    const leg now = leg_at(way, time_s);
    const tour_stop *from = &now.from->stop;
    const tour_stop *to = &now.to->stop;
    const double share = now.share * now.share * (3 - 2 * now.share);
    // During a stay the sun creeps on by a degree or so, and so do the shadows.
    const double crept =
        mix(tanh((time_s - (now.from->arrival_s + now.from->departure_s) / 2) / 5),
            tanh((time_s - (now.to->arrival_s + now.to->departure_s) / 2) / 5), share);
    shown->eye = lifted_eye(way, time_s);
    shown->when.has_time = to->when.has_time;
    if (to->when.has_time) {
        shown->when.unix_s = mix(from->when.unix_s, to->when.unix_s, share) + 150 * crept;
        return;
    }
    shown->sun.azimuth_deg =
        wrap(mix_deg(from->sun.azimuth_deg, to->sun.azimuth_deg, share) + 0.8 * crept, 360);
    shown->sun.elevation_deg = mix(from->sun.elevation_deg, to->sun.elevation_deg, share);
}

static double brightness(const route *way, double time_s) {
    const double fade_s = fmin(0.8, way->length_s / 4);
    return glide(fmin(time_s, way->length_s - time_s) / fade_s);
}

const char *route_caption(const route *way, double time_s, double *opacity) {
    const double fade_s = 0.7;
    const leg now = leg_at(way, time_s);
    const waypoint *nearest = now.share < 0.5 ? now.from : now.to;
    // It comes as the camera slows, and stays as it sets off.
    const double lead_s = now.from == now.to ? 2 : fmin(2, now.to->stop.travel_s / 2);
    const double outside_s = fmax(nearest->arrival_s - time_s, time_s - nearest->departure_s);
    *opacity = glide((lead_s - outside_s) / fmin(fade_s, lead_s)) * brightness(way, time_s);
    return *opacity > 0 ? nearest->stop.caption : NULL;
}

void route_fade(const route *way, double time_s, scene *shown) {
    const double gamma = 2.2;
    shown->post.exposure_stops =
        (float)fmax(shown->post.exposure_stops + gamma * log2(brightness(way, time_s)), -30);
}
