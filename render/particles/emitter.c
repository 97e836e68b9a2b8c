// Emitters, and the path of a particle as shaders/particles/motion.glsl has it.
#include <math.h>

#include "render/particles/particles.h"

hz_emitter hz_emitter_preset(hz_preset preset) {
    switch (preset) {
    case HZ_FIREFLIES:
        return (hz_emitter){.extent_m = {12, 0.8F, 12},
                            .count = 120,
                            .life_s = 11,
                            .scatter_m_s = 0.12F,
                            .settle_s = 4,
                            .sway_m = 0.6F,
                            .sway_hz = 0.11F,
                            .shape = HZ_PARTICLE_GLOW,
                            .radius_m = {0.04F, 0.04F},
                            .colour = {{0.16F, 0.3F, 0.012F}, {0.22F, 0.3F, 0.012F}},
                            .opacity = 1,
                            .blink_hz = 0.35F,
                            .light_count = 32,
                            .light_radius_m = 0.15F,
                            .light_gain = 0.02F};
    case HZ_SMOKE:
        return (hz_emitter){.extent_m = {0.15F, 0.05F, 0.15F},
                            .count = 70,
                            .life_s = 9,
                            .launch_m_s = {0, 1.3F, 0},
                            .scatter_m_s = 0.2F,
                            .drift_m_s = {0.55F, 0.7F, 0.15F},
                            .settle_s = 2.5F,
                            .sway_m = 0.35F,
                            .sway_hz = 0.12F,
                            .shape = HZ_PARTICLE_PUFF,
                            .radius_m = {0.25F, 1.7F},
                            .colour = {{0.3F, 0.29F, 0.28F}, {0.6F, 0.6F, 0.62F}},
                            .opacity = 0.4F};
    case HZ_SPARKS:
        return (hz_emitter){.extent_m = {0.2F, 0.05F, 0.2F},
                            .count = 90,
                            .life_s = 1.8F,
                            .launch_m_s = {0, 3.2F, 0},
                            .scatter_m_s = 1.3F,
                            .drift_m_s = {0.5F, 0.3F, 0.15F},
                            .settle_s = 0.7F,
                            .sway_m = 0.12F,
                            .sway_hz = 1.1F,
                            .shape = HZ_PARTICLE_GLOW,
                            .radius_m = {0.018F, 0.008F},
                            .colour = {{4, 1.1F, 0.1F}, {0.8F, 0.06F, 0.003F}},
                            .opacity = 1,
                            .light_count = 8,
                            .light_radius_m = 0.15F,
                            .light_gain = 0.004F};
    default:
        return (hz_emitter){.extent_m = {2.5F, 1, 2.5F},
                            .count = 400,
                            .life_s = 9,
                            .scatter_m_s = 0.4F,
                            .drift_m_s = {0.6F, -0.6F, 0.2F},
                            .settle_s = 1,
                            .sway_m = 0.3F,
                            .sway_hz = 0.35F,
                            .shape = HZ_PARTICLE_FLAKE,
                            .radius_m = {0.035F, 0.035F},
                            .colour = {{0.9F, 0.5F, 0.6F}, {0.9F, 0.68F, 0.72F}},
                            .opacity = 1};
    }
}

static bool is_amount(float value) {
    return value >= 0 && isfinite(value);
}

static const char *fault_of(const hz_emitter *e) {
    for (int32_t axis = 0; axis < 3; axis++) {
        if (!isfinite(e->position_m[axis] + e->launch_m_s[axis] + e->drift_m_s[axis]))
            return "a finite position, launch and drift";
        if (!is_amount(e->extent_m[axis]) || !is_amount(e->radius_m[axis % 2]) ||
            !is_amount(e->colour[0][axis]) || !is_amount(e->colour[1][axis]))
            return "extents, radii and colours of zero or more";
    }
    if (e->count < 0 || e->count > HZ_MAX_PARTICLES)
        return "a count from 0 to 4194304";
    if (!is_amount(e->life_s - 1e-3F) || !is_amount(e->settle_s - 1e-3F))
        return "a life_s and a settle_s of 0.001 or more";
    if (!is_amount(e->scatter_m_s) || !is_amount(e->sway_m) || !is_amount(e->sway_hz) ||
        !is_amount(e->blink_hz))
        return "a scatter, a sway and a blink of zero or more";
    if (e->light_count < 0 || !is_amount(e->light_radius_m) || !is_amount(e->light_gain))
        return "a light count, radius and gain of zero or more";
    if (!(e->opacity >= 0 && e->opacity <= 1))
        return "an opacity from 0 to 1";
    return (unsigned)e->shape > HZ_PARTICLE_GLOW ? "a shape that is an hz_particle_shape" : NULL;
}

bool hz_emitter_check(const hz_emitter *emitter, int32_t index, hz_error *error) {
    const char *fault = fault_of(emitter);
    return !fault || HZ_FAIL(error, HZ_ERROR_ARGUMENT,
                             "emitter %d needs %s; start from hz_emitter_preset()", index, fault);
}

// For how long, in effect, the first velocity has acted.
static double launched_s(const hz_emitter *emitter, double age_s) {
    return -expm1(-age_s / emitter->settle_s) * emitter->settle_s;
}

double hz_emitter_bounds(const hz_emitter *emitter, double centre_m[3]) {
    const double first_s = launched_s(emitter, emitter->life_s);
    double radius_m = 0;
    for (int32_t axis = 0; axis < 3; axis++) {
        const double thrown_m = emitter->launch_m_s[axis] * first_s;
        const double drifted_m = emitter->drift_m_s[axis] * (emitter->life_s - first_s);
        centre_m[axis] = emitter->position_m[axis] + (thrown_m + drifted_m) / 2;
        radius_m = hypot(radius_m, emitter->extent_m[axis] + emitter->sway_m +
                                       emitter->scatter_m_s * first_s +
                                       (fabs(thrown_m) + fabs(drifted_m)) / 2);
    }
    return radius_m + fmaxf(emitter->radius_m[0], emitter->radius_m[1]);
}

hz_emitter_clock hz_emitter_clock_at(const hz_emitter *emitter, double time_s) {
    const double lives = time_s / emitter->life_s;
    return (hz_emitter_clock){(uint32_t)(int64_t)fmod(floor(lives), 0x1p32),
                              (float)(lives - floor(lives))};
}

// Three numbers from 0 to 1, from the PCG hash of Jarzynski and Olano (2020).
static void draw_shares(uint32_t *state, double shares[3]) {
    *state = *state * 747796405U + 2891336453U;
    uint32_t bits = (*state >> ((*state >> 28) + 4) ^ *state) * 277803737U;
    bits ^= bits >> 22;
    *state ^= bits;
    for (int32_t i = 0; i < 3; i++)
        shares[i] = (bits >> 10 * i & 1023) / 1023.0;
}

static hz_particle_light light_of(const hz_emitter *emitter, hz_emitter_clock now, uint32_t index) {
    const float lives = now.share + (float)(index * 2654435769U >> 8) * 0x1p-24F;
    const double spent = lives - floorf(lives);
    const double age_s = spent * emitter->life_s;
    const double first_s = launched_s(emitter, age_s);
    uint32_t state =
        index + (now.lives + (uint32_t)lives) * 0x85EBCA6BU + emitter->seed * 0xC2B2AE35U;
    double start[3];
    double scatter[3];
    double phase[3];
    draw_shares(&state, start);
    draw_shares(&state, scatter);
    draw_shares(&state, phase);
    const double blink = 0.5 + 0.5 * sin(2 * HZ_PI * (emitter->blink_hz * age_s + phase[0]));
    const double strength = emitter->opacity * fmin(10 * spent, 1) * fmin(4 - 4 * spent, 1) *
                            (emitter->blink_hz > 0 ? blink * blink : 1);
    hz_particle_light light = {.radius_m = emitter->light_radius_m};
    for (int32_t axis = 0; axis < 3; axis++) {
        const double turns = emitter->sway_hz * age_s * (0.6 + 0.8 * scatter[axis]) + phase[axis];
        light.position_m[axis] =
            emitter->position_m[axis] + emitter->extent_m[axis] * (2 * start[axis] - 1) +
            (emitter->launch_m_s[axis] + emitter->scatter_m_s * (2 * scatter[axis] - 1)) * first_s +
            emitter->drift_m_s[axis] * (age_s - first_s) +
            emitter->sway_m * first_s / emitter->settle_s * sin(2 * HZ_PI * turns);
        light.colour[axis] =
            (float)((emitter->colour[0][axis] * (1 - spent) + emitter->colour[1][axis] * spent) *
                    strength * emitter->light_gain);
    }
    return light;
}

int32_t hz_particles_lights(const hz_particles *particles, hz_particle_light *lights,
                            int32_t capacity) {
    int32_t written = 0;
    for (int32_t i = 0; i < particles->count; i++) {
        const hz_emitter *emitter = &particles->emitters[i];
        const hz_emitter_clock now = hz_emitter_clock_at(emitter, particles->time_s);
        const int32_t count =
            emitter->shape == HZ_PARTICLE_GLOW ? hz_min(emitter->light_count, emitter->count) : 0;
        for (int32_t k = 0; k < count && written < capacity; k++)
            lights[written++] = light_of(emitter, now, (uint32_t)k);
    }
    return written;
}
