// What the solver's passes share. Lengths are in texels of the field.
#include "common/colour.glsl"

uniform vec4 field; // its size, then the reciprocals
uniform float reach;

// Light, and where it comes from. Both halves add and interpolate linearly.
struct hz_flow {
    vec4 light;   // alpha is its luminance, had nothing near the probe blocked it
    vec4 bearing; // the unit vector toward it and its nearness, times its luminance
};

const hz_flow NO_FLOW = hz_flow(vec4(0.0), vec4(0.0));

// Nearness stands for distance, and stays within a half float.
const float HALF_NEAR = 8.0;

float nearness(float span) {
    return HALF_NEAR / (HALF_NEAR + span);
}

hz_flow flow_from(vec3 light, vec3 offset) {
    float span = max(length(offset), 1e-3);
    float luminance = hz_luminance(light);
    return hz_flow(vec4(light, luminance), luminance * vec4(offset / span, nearness(span)));
}

// `near_share` of it gets past what is near the probe.
void add_flow(inout hz_flow sum, hz_flow flow, float gain, float near_share) {
    sum.light += flow.light * vec4(vec3(gain * near_share), gain);
    sum.bearing += flow.bearing * (gain * near_share);
}

// How far away the light is, on the whole.
float span_of(hz_flow flow) {
    return max(HALF_NEAR * (hz_luminance(flow.light.rgb) / max(flow.bearing.w, 1e-9) - 1.0), 0.5);
}

// The same along the ground, and upward.
vec2 offset_of(hz_flow flow) {
    float sine = clamp(flow.bearing.z / max(hz_luminance(flow.light.rgb), 1e-9), -0.999, 0.999);
    return span_of(flow) * vec2(sqrt(1.0 - sine * sine), sine);
}

// The light of a point of unit strength.
float falloff(float across, float up) {
    return 1.0 / (HZ_HAS_HEIGHTS ? max(across * across + up * up, 0.25) : max(across, 1e-3));
}

// What was found `shift` away, as it is here.
hz_flow brought_back(hz_flow flow, vec2 shift) {
    float luminance = hz_luminance(flow.light.rgb);
    if (shift == vec2(0.0) || luminance < 1e-6)
        return flow;
    vec2 there = offset_of(flow);
    // Shorter than 1 where light comes from several sides.
    vec2 heading =
        flow.bearing.xy / max(luminance * there.x / length(there), length(flow.bearing.xy));
    vec2 here = vec2(max(there.x + dot(shift, heading), 0.75 * there.x), there.y);
    float gain = falloff(here.x, here.y) / falloff(there.x, there.y);
    float span = length(here);
    return hz_flow(flow.light * gain,
                   luminance * gain * vec4(vec3(heading * here.x, here.y) / span, nearness(span)));
}

float fade(float across) {
    return 1.0 - smoothstep(0.75 * reach, reach, across);
}

// Neighbouring levels share the light along a ramp, which is given by its middle and half width.
float ramp(vec2 shape, float across) {
    return smoothstep(shape.x - shape.y, shape.x + shape.y, across);
}
