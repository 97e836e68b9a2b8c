#include "render/camera.h"

#include <cglm/affine.h>

static const float clip_depths[][2] = {[HZ_DEPTH_STANDARD] = {-1, 1},
                                       [HZ_DEPTH_ZERO_TO_ONE] = {0, 1},
                                       [HZ_DEPTH_REVERSED] = {1, 0},
                                       [HZ_DEPTH_REVERSED_SIGNED] = {1, -1}};

hz_camera hz_camera_look(const double position_m[3], double yaw_deg, double pitch_deg,
                         double field_of_view_deg, int32_t width, int32_t height) {
    const float near_m = 0.25F;
    // Just short of 1, so that rounding never puts distant things past the far plane (Upchurch and
    // Desbrun 2012).
    const float far_depth = 1 - 0x1p-22F;
    const float focal = (float)(1 / tan(field_of_view_deg / 2 * HZ_RAD_PER_DEG));
    hz_camera camera = {
        .position_m = {position_m[0], position_m[1], position_m[2]},
        .projection = {[0] = focal * (float)hz_max(height, 1) / (float)hz_max(width, 1),
                       [5] = focal,
                       [10] = -far_depth,
                       [11] = -1,
                       [14] = -(1 + far_depth) * near_m},
        .width = width,
        .height = height};
    mat4 view = GLM_MAT4_IDENTITY_INIT;
    glm_rotate_x(view, glm_rad((float)-pitch_deg), view);
    glm_rotate_y(view, glm_rad((float)remainder(yaw_deg, 360)), view);
    memcpy(camera.view, view, sizeof view);
    return camera;
}

hz_camera hz_camera_jitter(const hz_camera *camera, float right_pixels, float up_pixels) {
    hz_camera shifted = *camera;
    const float pixels[2] = {right_pixels, up_pixels};
    const int32_t size[2] = {hz_max(camera->width, 1), hz_max(camera->height, 1)};
    for (int32_t axis = 0; axis < 2; axis++) {
        shifted.jitter_pixels[axis] += pixels[axis];
        for (int32_t column = 0; column < 16; column += 4)
            shifted.projection[column + axis] +=
                2 * pixels[axis] / (float)size[axis] * camera->projection[column + 3];
    }
    return shifted;
}

hz_camera hz_camera_without_jitter(const hz_camera *camera) {
    return hz_camera_jitter(camera, -camera->jitter_pixels[0], -camera->jitter_pixels[1]);
}

bool hz_camera_is_same(const hz_camera *a, const hz_camera *b) {
    bool is_same = a->width == b->width && a->height == b->height && a->depth == b->depth;
    for (int32_t i = 0; i < 16; i++) {
        const bool takes_jitter = i >= 8 && i % 4 < 2;
        is_same = is_same && a->position_m[i % 3] == b->position_m[i % 3] &&
                  a->view[i] == b->view[i] &&
                  fabsf(a->projection[i] - b->projection[i]) <= (takes_jitter ? 1e-6F : 0);
    }
    return is_same;
}

void hz_camera_matrix(const hz_camera *camera, mat4 to_clip) {
    mat4 view;
    mat4 projection;
    memcpy(view, camera->view, sizeof view);
    memcpy(projection, camera->projection, sizeof projection);
    glm_vec3_zero(view[3]);
    glm_mat4_mul(projection, view, to_clip);
}

// The rows of the matrix: clip x, y, z and w, each as a plane.
static void rows_of(const hz_camera *camera, mat4 rows) {
    hz_camera_matrix(camera, rows);
    glm_mat4_transpose(rows);
}

bool hz_camera_check(const hz_camera *camera, hz_error *error) {
    mat4 rows;
    rows_of(camera, rows);
    double sum = camera->position_m[0] + camera->position_m[1] + camera->position_m[2];
    for (int32_t i = 0; i < 16; i++)
        sum += rows[i / 4][i % 4];
    if (!isfinite(sum))
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT, "the camera's position or a matrix is not finite");
    if (glm_vec3_norm2(rows[0]) == 0 || glm_vec3_norm2(rows[1]) == 0)
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT, "the camera's view or projection matrix is empty");
    if ((unsigned)camera->depth > HZ_DEPTH_REVERSED_SIGNED)
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT, "the camera's depth is not an hz_depth");
    // Under a perspective, depth is a + b / distance, and b's sign tells which way it runs.
    const float *projection = camera->projection;
    const bool runs_reversed = projection[14] * fabsf(projection[11]) > 0;
    if (!hz_camera_is_orthographic(camera) && runs_reversed != (camera->depth >= HZ_DEPTH_REVERSED))
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT,
                       "the projection's depth is %sreversed, and camera.depth says otherwise",
                       runs_reversed ? "" : "not ");
    return true;
}

void hz_camera_reprojection(const hz_camera *camera, const hz_camera *other, mat4 to_other_clip) {
    const hz_camera steady = hz_camera_without_jitter(other);
    vec3 moved_m;
    for (int32_t axis = 0; axis < 3; axis++)
        moved_m[axis] = (float)(camera->position_m[axis] - other->position_m[axis]);
    hz_camera_matrix(&steady, to_other_clip);
    glm_translate(to_other_clip, moved_m);
}

void hz_camera_forward(const hz_camera *camera, vec3 forward) {
    const float *depths = clip_depths[camera->depth];
    mat4 rows;
    rows_of(camera, rows);
    if (hz_camera_is_orthographic(camera))
        glm_vec3_scale(rows[2], depths[1] - depths[0], forward);
    else
        glm_vec3_copy(rows[3], forward);
    // cglm's own gives zero for vectors as short as a deep orthographic view's.
    glm_vec3_divs(forward, fmaxf(glm_vec3_norm(forward), FLT_MIN), forward);
}

void hz_camera_rays(const hz_camera *camera, mat3 to_direction) {
    mat4 rows;
    rows_of(camera, rows);
    glm_mat3_zero(to_direction);
    if (hz_camera_is_orthographic(camera)) {
        hz_camera_forward(camera, to_direction[2]);
        return;
    }
    for (int32_t i = 0; i < 3; i++)
        glm_vec3_copy(rows[i < 2 ? i : 3], to_direction[i]);
    glm_mat3_transpose(to_direction);
    glm_mat3_inv(to_direction, to_direction);
}

void hz_camera_planes(const hz_camera *camera, vec4 planes[6]) {
    const float *depths = clip_depths[camera->depth];
    const float ends[6] = {-1, 1, -1, 1, depths[0], depths[1]};
    mat4 rows;
    rows_of(camera, rows);
    for (int32_t i = 0; i < 6; i++)
        for (int32_t k = 0; k < 4; k++)
            planes[i][k] = (rows[i / 2][k] - ends[i] * rows[3][k]) * (ends[i ^ 1] - ends[i]);
}

bool hz_camera_is_mirrored(const hz_camera *camera) {
    mat4 rows;
    vec3 backward;
    vec3 forward;
    rows_of(camera, rows);
    glm_vec3_cross(rows[0], rows[1], backward);
    hz_camera_forward(camera, forward);
    return glm_vec3_dot(backward, forward) > 0;
}

// The near plane is oblique, as in Lengyel (2005). The far one that follows from it cuts off only
// what is more than twice as high over the mirror as it is far ahead.
hz_camera hz_camera_reflect(const hz_camera *camera, double level_m) {
    const float *depths = clip_depths[camera->depth];
    hz_camera image = *camera;
    image.position_m[1] = 2 * level_m - camera->position_m[1];
    glm_vec3_negate(image.view + 4);
    const float surface[4] = {image.view[4], image.view[5], image.view[6],
                              (float)(image.position_m[1] - level_m)};
    for (ptrdiff_t i = 0; i < 4; i++)
        image.projection[4 * i + 2] =
            depths[0] * camera->projection[4 * i + 3] +
            (depths[1] - depths[0]) / 2 * fabsf(camera->projection[11]) * surface[i];
    return image;
}

void hz_set_camera(hz_context *context, const hz_camera *camera) {
    memcpy(context->eye_m, camera->position_m, sizeof context->eye_m);
    const hz_gl_state *host = &context->host;
    mat4 to_clip;
    mat3 to_direction;
    hz_camera_matrix(camera, to_clip);
    hz_camera_rays(camera, to_direction);
    hz_set_mat4(context, "hz_to_clip", to_clip[0]);
    hz_set_mat3(context, "hz_to_direction", to_direction[0]);
    glm_mat4_inv(to_clip, to_clip);
    hz_set_mat4(context, "hz_from_clip", to_clip[0]);
    hz_set_int(context, "hz_is_orthographic", hz_camera_is_orthographic(camera));
    hz_set_float(context, "hz_far_clip_depth", clip_depths[camera->depth][1]);
    const double lowest = host->clip_depth_mode == GL_ZERO_TO_ONE ? 0 : -1;
    const double scale = (1 - lowest) / (host->depth_range[1] - host->depth_range[0]);
    hz_set_vec3(context, "hz_window_to_clip", host->clip_origin == GL_UPPER_LEFT ? -1 : 1, scale,
                lowest - scale * host->depth_range[0]);
}

void hz_direction_of(double azimuth_deg, double elevation_deg, float direction[3]) {
    const double azimuth = azimuth_deg * HZ_RAD_PER_DEG;
    const double elevation = elevation_deg * HZ_RAD_PER_DEG;
    direction[0] = (float)(sin(azimuth) * cos(elevation));
    direction[1] = (float)sin(elevation);
    direction[2] = (float)(-cos(azimuth) * cos(elevation));
}
