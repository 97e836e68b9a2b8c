// The scene's depth buffer, whatever its convention.
#include "common/camera.glsl"

uniform sampler2D hz_depth;
uniform vec4 hz_size;     // in pixels, and one over that
uniform float hz_outward; // 1 if clip depth grows with distance, or else -1

float hz_clip_depth(float depth) {
    return depth * hz_window_to_clip.y + hz_window_to_clip.z;
}

bool hz_is_far_plane(float depth) {
    return (hz_clip_depth(depth) - hz_far_clip_depth) * hz_outward >= 0.0;
}
