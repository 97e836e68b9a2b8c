// One triangle over the whole viewport, at the far plane of the camera if one is set.
#include "common/camera.glsl"

out vec2 uv;

void main() {
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(uv * 2.0 - 1.0, hz_far_clip_depth, 1.0);
}
