#include "tools/hzfly/pilot.h"

#include "bake/core/support.h"
#include "tools/hzfly/numbers.h"

static const double shoulder_m = 0.3, step_up_m = 0.7;

void pilot_turn(eye *pose, double right_deg, double up_deg) {
    pose->yaw_deg += right_deg;
    pose->pitch_deg = clamp(pose->pitch_deg + up_deg, -90, 90);
}

// Speed follows the height over the ground, so the same keys suit a valley floor and an overview.
static void fly(const pilot *self, eye *pose, const surroundings *about, double paced_s) {
    const double clearances_per_s = 0.7;
    const double farthest_m = 1e9;
    const steering *way = &self->eased;
    const double step_m =
        clearances_per_s * paced_s *
        (eye_clearance_m(pose, about->land) + hz_land_describe(about->land)->grid.cell.east_m);
    const double yaw = pose->yaw_deg * HZ_RAD_PER_DEG;
    const double pitch = pose->pitch_deg * HZ_RAD_PER_DEG;
    const double along[3] = {way->forward * cos(pitch) * sin(yaw) + way->right * cos(yaw),
                             way->forward * sin(pitch) + way->up,
                             way->right * sin(yaw) - way->forward * cos(pitch) * cos(yaw)};
    double *at_m = pose->position_m;
    for (int32_t i = 0; i < 3; i++)
        at_m[i] = clamp(at_m[i] + step_m * along[i], -farthest_m, farthest_m);
}

// Where the feet of a walker who comes here would rest: on the ground, afloat, or on a low prop.
static double footing_m(const surroundings *about, double x_m, double z_m, double feet_m) {
    const double afloat_m = 0.5;
    const double ground_m = hz_land_height_m(about->land, x_m, z_m);
    const double lowest_m = fmax(ground_m, about->water_m - afloat_m);
    const body legs = {x_m, z_m, shoulder_m, lowest_m, fmax(feet_m, lowest_m) + step_up_m};
    return isnan(ground_m) ? NAN : fmax(lowest_m, obstacles_top_m(about->props, &legs));
}

static bool is_blocked(const surroundings *about, double x_m, double z_m, double feet_m) {
    const body trunk = {x_m, z_m, shoulder_m, feet_m + step_up_m, feet_m + EYE_HEIGHT_M};
    return obstacles_top_m(about->props, &trunk) > -INFINITY;
}

static bool try_step(pilot *self, double *at_m, const surroundings *about, double east_m,
                     double south_m) {
    const double x_m = at_m[0] + east_m;
    const double z_m = at_m[2] + south_m;
    const double feet_m = footing_m(about, x_m, z_m, self->feet_m);
    // Whoever is set down inside a prop may walk out of it.
    if (isnan(feet_m) ||
        (is_blocked(about, x_m, z_m,
                    fmin(feet_m, fmax(self->feet_m, surface_m(about, x_m, z_m)))) &&
         !is_blocked(about, at_m[0], at_m[2], self->feet_m)))
        return false;
    at_m[0] = x_m;
    at_m[2] = z_m;
    self->feet_m = feet_m;
    return true;
}

static void walk(pilot *self, eye *pose, const surroundings *about, double paced_s) {
    const double speed_m_s = 2.5;
    const int32_t most_steps = 200;
    const steering *way = &self->eased;
    const double yaw = pose->yaw_deg * HZ_RAD_PER_DEG;
    const int32_t steps = (int32_t)clamp(ceil(speed_m_s * paced_s / shoulder_m), 1, most_steps);
    const double step_m = speed_m_s * paced_s / steps / fmax(hypot(way->forward, way->right), 1);
    const double east_m = step_m * (way->forward * sin(yaw) + way->right * cos(yaw));
    const double south_m = step_m * (way->right * sin(yaw) - way->forward * cos(yaw));
    // What stops a step may still let it slide.
    for (int32_t i = 0; i < steps; i++)
        if (!try_step(self, pose->position_m, about, east_m, south_m) &&
            !try_step(self, pose->position_m, about, east_m, 0))
            (void)try_step(self, pose->position_m, about, 0, south_m);
}

bool pilot_land(pilot *self, eye *pose, const surroundings *about) {
    const double deck_m = 1; // and a step up, so that a walker lands on a pier and not under it
    double size_m[3];
    hz_land_size_m(about->land, size_m);
    const double x_m = clamp(pose->position_m[0], 0, size_m[0]);
    const double z_m = clamp(pose->position_m[2], 0, size_m[2]);
    self->feet_m = footing_m(about, x_m, z_m, surface_m(about, x_m, z_m) + deck_m);
    self->walks = !isnan(self->feet_m);
    if (self->walks) {
        pose->position_m[0] = x_m;
        pose->position_m[2] = z_m;
    }
    return self->walks;
}

void pilot_move(pilot *self, eye *pose, const surroundings *about, steering asked,
                double elapsed_s) {
    const double share = catch_up(elapsed_s, 0.1);
    steering *way = &self->eased;
    *way = (steering){mix(way->forward, asked.forward, share), mix(way->right, asked.right, share),
                      mix(way->up, asked.up, share), false};
    const bool rests = !asked.forward && !asked.right && !asked.up &&
                       fabs(way->forward) + fabs(way->right) + fabs(way->up) < 0.01;
    if (rests)
        *way = (steering){0};
    if (pose->is_top || (rests && !self->walks))
        return;
    const double paced_s = elapsed_s * pow(1.25, self->pace_steps) * (asked.hurries ? 5 : 1);
    double *at_m = pose->position_m;
    if (!self->walks)
        fly(self, pose, about, paced_s);
    if (self->walks) {
        walk(self, pose, about, paced_s);
        const double gap_m = at_m[1] - self->feet_m - EYE_HEIGHT_M;
        // From the air this is a glide down, and the eye levels on the way.
        const double closed = catch_up(elapsed_s, gap_m > 3 ? 0.25 : 0.08);
        pose->pitch_deg *= gap_m > 20 ? 1 - closed : 1;
        at_m[1] -= gap_m * closed;
    }
    at_m[1] = fmax(at_m[1], surface_m(about, at_m[0], at_m[2]) + 1);
}
