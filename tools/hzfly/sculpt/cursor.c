#include "tools/hzfly/sculpt/cursor.h"

#include <string.h>

#include "tools/hzfly/numbers.h"

// Our cameras are centred, so two terms of the projection say all.
static hz_land_ray ray_through(const hz_camera *camera, const double aim[2]) {
    const bool is_plan = camera->projection[15] != 0;
    const double right = aim[0] / camera->projection[0];
    const double up = aim[1] / camera->projection[5];
    hz_land_ray ray = {.reach_m = INFINITY};
    for (ptrdiff_t i = 0; i < 3; i++) {
        const float *axes = &camera->view[4 * i];
        const double aside = right * axes[0] + up * axes[1];
        ray.start_m[i] = camera->position_m[i] + (is_plan ? aside : 0);
        ray.direction[i] = (float)(is_plan ? 0 : aside) - axes[2];
    }
    return ray;
}

void cursor_place(cursor *tip, const hz_land *land, const hz_camera *camera, bool is_in_stroke) {
    const double half_heights = 0.13; // of the picture
    const hz_land_ray ray = ray_through(camera, tip->aim);
    const hz_hit hit = tip->kind && tip->is_aimed ? hz_land_cast_ray(land, &ray) : (hz_hit){0};
    tip->is_on_ground = hit.is_hit;
    memcpy(tip->at_m, hit.position_m, sizeof tip->at_m);
    if (!hit.is_hit || is_in_stroke)
        return;
    const hz_spacing cell = hz_land_describe(land)->grid.cell;
    const double half_height_m =
        (camera->projection[15] != 0 ? 1 : hit.distance_m) / camera->projection[5];
    tip->radius_m =
        clamp(half_heights * half_height_m * pow(7.0 / 6, tip->size_steps),
              2 * fmax(cell.east_m, cell.south_m), 256 * fmax(cell.east_m, cell.south_m));
}

ring_point cursor_ring_point(const cursor *tip, const hz_land *land, const hz_camera *camera,
                             double radii, double turn) {
    const double out_m = radii * tip->radius_m;
    double at_m[3] = {tip->at_m[0] + out_m * cos(turn), 0, tip->at_m[2] + out_m * sin(turn)};
    at_m[1] = hz_land_height_m(land, at_m[0], at_m[2]);
    double seen_m[3] = {0};
    for (int32_t i = 0; i < 9; i++)
        seen_m[i % 3] +=
            camera->view[i / 3 * 4 + i % 3] * (at_m[i / 3] - camera->position_m[i / 3]);
    const double depth = camera->projection[15] != 0 ? 1 : -seen_m[2];
    ring_point point = {.place = {camera->projection[0] * seen_m[0] / depth,
                                  camera->projection[5] * seen_m[1] / depth}};
    point.is_in_front = depth > 0 && fabs(point.place[0]) + fabs(point.place[1]) < 20;
    if (point.is_in_front) {
        const hz_land_ray ray = ray_through(camera, point.place);
        const hz_hit hit = hz_land_cast_ray(land, &ray);
        point.is_hidden = hit.is_hit && hypot(hit.position_m[0] - at_m[0],
                                              hit.position_m[2] - at_m[2]) > 0.2 * tip->radius_m;
    }
    return point;
}
