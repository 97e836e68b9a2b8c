// One triangle over the whole viewport. It reads the eye here, which spares each pixel a fetch.
#include "post/exposure.glsl"

noperspective out vec2 hz_uv;
flat out float hz_exposure;
flat out float hz_night;

void main() {
    vec2 eye = hz_read_eye();
    hz_exposure = eye.x;
    hz_night = eye.y;
    hz_uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(hz_uv * 2.0 - 1.0, 0.0, 1.0);
}
