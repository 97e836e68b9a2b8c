// The host's camera, whatever its depth convention. Positions are in world axes, about the camera.

uniform mat4 hz_to_clip;
uniform mat4 hz_from_clip;
uniform mat3 hz_to_direction;
uniform bool hz_is_orthographic;
uniform float hz_far_clip_depth;
uniform vec3 hz_window_to_clip; // the sign of y; the scale and the offset of depth

// The ray through a place in device coordinates.
vec3 hz_ray_direction(vec2 device) {
    return normalize(hz_to_direction * vec3(device, 1.0));
}

// The way back along the ray that meets a point.
vec3 hz_toward_eye(vec3 from_camera_m) {
    return hz_is_orthographic ? -hz_to_direction[2] : -normalize(from_camera_m);
}

// The point behind a texel of the host's depth buffer. It is homogeneous: w is 0 at infinity.
vec4 hz_point_at_depth(vec2 uv, float depth) {
    vec2 device = (2.0 * uv - 1.0) * vec2(1.0, hz_window_to_clip.x);
    return hz_from_clip * vec4(device, depth * hz_window_to_clip.y + hz_window_to_clip.z, 1.0);
}
