// A prop's silhouette.
#include "props/instance.glsl"

// 1 for a level of the mask, which holds a ball, or else 0: llvmpipe clips even when told not to.
uniform float hz_cuts_corners;

out vec3 uv_and_softness;

void main() {
    uv_and_softness = vec3(hz_model_uv, hz_model_traits.z * hz_prop_place.w);
    gl_Position = hz_to_clip * vec4(hz_placed(hz_model_position_m), 1.0);
    vec2 diagonals =
        hz_cuts_corners * sqrt(0.5) * (gl_Position.xx + vec2(1.0, -1.0) * gl_Position.y);
    gl_ClipDistance[0] = 1.0 + diagonals.x;
    gl_ClipDistance[1] = 1.0 - diagonals.x;
    gl_ClipDistance[2] = 1.0 + diagonals.y;
    gl_ClipDistance[3] = 1.0 - diagonals.y;
}
