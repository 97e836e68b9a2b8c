// Where a particle is, from its number and the time. render/particles/emitter.c has the same.

uniform vec4 hz_emitter[7];   // as render/particles/draw.c packs it
uniform uvec2 hz_emitter_key; // whole lives so far, and the seed

const float HZ_TURN = 6.2831853;

struct hz_particle {
    vec3 from_camera_m, velocity_m_s;
    vec3 colour;
    float radius_m, opacity;
    float age_s, spent; // of its life, 0 to 1
    vec3 luck;          // its own, 0 to 1
};

// The PCG hash of Jarzynski and Olano (2020).
vec3 hz_draw_shares(inout uint state) {
    state = state * 747796405u + 2891336453u;
    uint bits = (state >> ((state >> 28u) + 4u) ^ state) * 277803737u;
    bits ^= bits >> 22u;
    state ^= bits;
    return vec3(uvec3(bits, bits >> 10u, bits >> 20u) & 1023u) / 1023.0;
}

// Births are spread by the golden ratio, so any count of them is a steady stream.
hz_particle hz_particle_number(uint index) {
    float lives = hz_emitter[0].w + float(index * 2654435769u >> 8u) / 16777216.0;
    uint state =
        index + (hz_emitter_key.x + uint(lives)) * 0x85EBCA6Bu + hz_emitter_key.y * 0xC2B2AE35u;
    vec3 start = hz_draw_shares(state);
    vec3 scatter = hz_draw_shares(state);
    vec3 phase = hz_draw_shares(state);

    hz_particle p;
    p.spent = fract(lives);
    p.age_s = p.spent * hz_emitter[1].w;
    p.luck = phase.yzx;
    float settled = 1.0 - exp(-p.age_s / hz_emitter[3].w);
    float first_s = settled * hz_emitter[3].w;
    vec3 launch_m_s = hz_emitter[2].xyz + hz_emitter[2].w * (2.0 * scatter - 1.0);
    vec3 turns = hz_emitter[6].y * p.age_s * (0.6 + 0.8 * scatter) + phase;
    p.from_camera_m = hz_emitter[0].xyz + hz_emitter[1].xyz * (2.0 * start - 1.0) +
                      launch_m_s * first_s + hz_emitter[3].xyz * (p.age_s - first_s) +
                      hz_emitter[6].x * settled * sin(HZ_TURN * turns);
    p.velocity_m_s = mix(launch_m_s, hz_emitter[3].xyz, settled);

    vec4 look = mix(hz_emitter[4], hz_emitter[5], p.spent);
    float blink = 0.5 + 0.5 * sin(HZ_TURN * (hz_emitter[6].w * p.age_s + phase.x));
    p.colour = look.rgb;
    p.radius_m = look.w;
    p.opacity = hz_emitter[6].z * min(10.0 * p.spent, 1.0) * min(4.0 - 4.0 * p.spent, 1.0) *
                (hz_emitter[6].w > 0.0 ? blink * blink : 1.0);
    return p;
}
