// What follows from a camera.
#ifndef HZ_CAMERA_H
#define HZ_CAMERA_H

#include <cglm/mat3.h>
#include <cglm/mat4.h>

#include "render/gl/program.h"

// False, with the cause, for a camera that cannot be drawn from. An empty picture passes.
bool hz_camera_check(const hz_camera *camera, hz_error *error);

hz_camera hz_camera_without_jitter(const hz_camera *camera);

// To within what rounding does to a projection as jitter is added and taken away.
bool hz_camera_is_same(const hz_camera *a, const hz_camera *b);

// From world axes about the camera to clip space.
void hz_camera_matrix(const hz_camera *camera, mat4 to_clip);

// From world axes about `camera` to the clip space of `other`, less its jitter.
void hz_camera_reprojection(const hz_camera *camera, const hz_camera *other, mat4 to_other_clip);

static inline bool hz_camera_is_orthographic(const hz_camera *camera) {
    return camera->projection[11] == 0;
}

// The unit vector along which depth grows.
void hz_camera_forward(const hz_camera *camera, vec3 forward);

// From (x, y, 1) in device coordinates to the direction of that pixel's ray, at any length.
void hz_camera_rays(const hz_camera *camera, mat3 to_direction);

// Left, right, bottom, top, near and far, about the camera; inside is positive. Not normalised.
void hz_camera_planes(const hz_camera *camera, vec4 planes[6]);

// Whether the picture is a mirror image, which turns triangles over.
bool hz_camera_is_mirrored(const hz_camera *camera);

// A perspective camera's image in a level mirror below it, which becomes its near plane.
hz_camera hz_camera_reflect(const hz_camera *camera, double level_m);

// Sets the uniforms of shaders/common/camera.glsl. Call inside the guard.
void hz_set_camera(hz_context *context, const hz_camera *camera);

#endif
