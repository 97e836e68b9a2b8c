// What the eye makes of the light.

uniform sampler2D hz_eye;
uniform bool hz_adapts;
uniform float hz_bias;
uniform float hz_night_blue;

// The exposure, and how far dim things turn blue.
vec2 hz_read_eye() {
    vec3 eye = hz_adapts ? texelFetch(hz_eye, ivec2(0), 0).rgb : vec3(0.0, 1.0, 0.0);
    return eye.yz * vec2(hz_bias, hz_night_blue);
}
