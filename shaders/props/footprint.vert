// A model's shadow on level ground from one direction of the sky. The directions lie on a Fibonacci
// spiral over the unit disc, which weights them by the cosine.
#include "props/instance.glsl"

uniform float hz_direction_share;

out vec2 uv;

void main() {
    float sine2 = (float(gl_InstanceID) + 0.5) * hz_direction_share;
    float angle = 2.3999632 * float(gl_InstanceID);
    vec2 lean = sqrt(sine2 / (1.0 - sine2)) * vec2(cos(angle), sin(angle));
    vec2 ground_m = hz_model_position_m.xz - hz_model_position_m.y * lean;
    uv = hz_model_uv;
    gl_ClipDistance[0] = hz_model_position_m.y;
    gl_Position = vec4(ground_m / hz_model_size_m.x, 0.9 - 1.8 * sine2, 1.0);
}
