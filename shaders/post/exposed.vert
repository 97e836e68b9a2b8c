// One triangle over the whole viewport. It reads the eye here, which spares each pixel a fetch.

uniform sampler2D hz_eye;
uniform bool hz_adapts;
uniform float hz_bias;
uniform float hz_night_blue;
noperspective out vec2 hz_uv;
flat out float hz_exposure;
flat out float hz_night;

void main() {
    vec3 eye = hz_adapts ? texelFetch(hz_eye, ivec2(0), 0).rgb : vec3(0.0, 1.0, 0.0);
    hz_exposure = eye.y * hz_bias;
    hz_night = eye.z * hz_night_blue;
    hz_uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(hz_uv * 2.0 - 1.0, 0.0, 1.0);
}
