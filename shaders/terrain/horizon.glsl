// The one place where shaders read horizons. terrain/shadows/slots.c decides what is on the GPU.
//
// They stay in their stored form, t / (t + HZ_CODE_TANGENT) for a tangent t, and the light is put
// in the same.

uniform sampler2D hz_horizons;
uniform vec3 hz_slot_weights;
uniform vec2 hz_light_code; // of its centre, and its radius

float hz_horizon_code(vec2 uv, float level) {
    return dot(textureLod(hz_horizons, uv, level).rgb, hz_slot_weights);
}

// The share of a disc that is past an edge, as a smooth ramp one diameter wide.
float hz_disc_share(float clearance, float radius) {
    float across = clamp(0.5 + 0.5 * clearance / radius, 0.0, 1.0);
    return across * across * (3.0 - 2.0 * across);
}
