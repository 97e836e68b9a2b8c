#include "tools/viewer/eye.h"

#include <cglm/cglm.h>

#include "bake/core/support.h"

static const float field_of_view_deg = 45; // from the bottom of the picture to the top

static double or_else(double value, double otherwise) {
    return isnan(value) ? otherwise : value;
}

static hz_spacing extent_of(const hz_grid *grid) {
    return (hz_spacing){grid->cell.east_m * (grid->columns - 1),
                        grid->cell.south_m * (grid->rows - 1)};
}

eye eye_over(const hz_land *land, const hz_sun *sun) {
    const hz_map_info *info = hz_land_describe(land);
    enum { PROBES = 48 };
    const hz_spacing extent = extent_of(&info->grid);

    // The centre of the map's slopes.
    double target_m[3] = {extent.east_m / 2, or_else(info->lowest_m, 0), extent.south_m / 2};
    double total = 1e-9;
    for (int32_t i = 0; i < PROBES * PROBES; i++) {
        const int32_t row = i / PROBES;
        const double x_m = extent.east_m * (i % PROBES) / PROBES;
        const double z_m = extent.south_m * row / PROBES;
        const double here_m[3] = {x_m, hz_land_height_m(land, x_m, z_m), z_m};
        const double rise_m = hz_land_height_m(land, x_m + extent.east_m / PROBES / 2,
                                               z_m + extent.south_m / PROBES / 2) -
                              here_m[1];
        if (isnan(rise_m))
            continue;
        total += rise_m * rise_m;
        for (int32_t axis = 0; axis < 3; axis++)
            target_m[axis] += (here_m[axis] - target_m[axis]) * rise_m * rise_m / total;
    }

    eye viewer = {.yaw_deg = sun->azimuth_deg + 112};
    const double back_m = 0.33 * fmin(extent.east_m, extent.south_m);
    viewer.position_m[0] = target_m[0] - back_m * sin(viewer.yaw_deg * HZ_RAD_PER_DEG);
    viewer.position_m[2] = target_m[2] + back_m * cos(viewer.yaw_deg * HZ_RAD_PER_DEG);
    viewer.position_m[1] =
        fmax(or_else(info->highest_m, 0) + 0.11 * back_m, target_m[1] + 0.22 * back_m);
    viewer.pitch_deg = -1 - atan2(viewer.position_m[1] - target_m[1], back_m) / HZ_RAD_PER_DEG;
    return viewer;
}

double eye_clearance_m(const eye *viewer, const hz_land *land) {
    const hz_map_info *info = hz_land_describe(land);
    const double *position_m = viewer->position_m;
    const hz_spacing extent = extent_of(&info->grid);
    const double x_m = fmin(fmax(position_m[0], 0), extent.east_m);
    const double z_m = fmin(fmax(position_m[2], 0), extent.south_m);
    const double ground_m = or_else(hz_land_height_m(land, x_m, z_m), or_else(info->highest_m, 0));
    const double outside_m = hypot(position_m[0] - x_m, position_m[2] - z_m);
    return fmax(hypot(outside_m, fmax(position_m[1] - ground_m, 0)),
                0.05 * fmin(info->grid.cell.east_m, 20));
}

void eye_focus(const eye *viewer, const hz_land *land, double focus_m[3]) {
    const hz_map_info *info = hz_land_describe(land);
    const hz_spacing extent = extent_of(&info->grid);
    const double yaw = viewer->yaw_deg * HZ_RAD_PER_DEG;
    const double ahead_m =
        (16 + 1.5 * eye_clearance_m(viewer, land)) * cos(viewer->pitch_deg * HZ_RAD_PER_DEG);
    focus_m[0] = viewer->is_top ? extent.east_m / 2 : viewer->position_m[0] + ahead_m * sin(yaw);
    focus_m[1] = viewer->is_top ? or_else(info->highest_m, 0) : viewer->position_m[1];
    focus_m[2] = viewer->is_top ? extent.south_m / 2 : viewer->position_m[2] - ahead_m * cos(yaw);
}

// Cells take square pixels, whatever their shape on the ground.
static void look_down(hz_camera *camera, const hz_map_info *info) {
    const hz_grid *grid = &info->grid;
    const hz_spacing extent = extent_of(grid);
    const double cells_per_pixel =
        fmax((double)grid->columns / camera->width, (double)grid->rows / camera->height);
    const float half_width_m = (float)(0.5 * camera->width * cells_per_pixel * grid->cell.east_m);
    const float half_height_m =
        (float)(0.5 * camera->height * cells_per_pixel * grid->cell.south_m);
    const double relief_m = or_else(info->highest_m - info->lowest_m, 0);
    const double room_m = 1 + 0.1 * relief_m;
    camera->position_m[0] = extent.east_m / 2;
    camera->position_m[1] = or_else(info->highest_m, 0) + room_m;
    camera->position_m[2] = extent.south_m / 2;
    mat4 view;
    mat4 projection;
    glm_look(GLM_VEC3_ZERO, (vec3){0, -1, 0}, (vec3){0, 0, -1}, view);
    glm_ortho(-half_width_m, half_width_m, -half_height_m, half_height_m, 0,
              (float)(relief_m + 2 * room_m), projection);
    memcpy(camera->view, view, sizeof view);
    memcpy(camera->projection, projection, sizeof projection);
}

static float near_term(const hz_camera *camera, double near_m) {
    return (camera->projection[10] - 1) * (float)near_m;
}

hz_camera eye_camera(const eye *viewer, const hz_land *land, int32_t width, int32_t height) {
    hz_camera camera = hz_camera_look(viewer->position_m, viewer->yaw_deg, viewer->pitch_deg,
                                      field_of_view_deg, width, height);
    if (viewer->is_top) {
        look_down(&camera, hz_land_describe(land));
        return camera;
    }
    // Depth has the most to spare when the near plane is as far off as the ground allows.
    camera.projection[14] = near_term(&camera, 0.05 * eye_clearance_m(viewer, land));
    return camera;
}

void eye_keep_level_in_view(hz_camera *camera, double level_m) {
    const double near_m = fmax(0.3 * fabs(camera->position_m[1] - level_m), 0.05);
    camera->projection[14] = fmaxf(camera->projection[14], near_term(camera, near_m));
}
