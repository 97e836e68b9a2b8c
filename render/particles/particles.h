// The inside of the particles, and how other layers take their shadow.
#ifndef HZ_PARTICLES_INSIDE_H
#define HZ_PARTICLES_INSIDE_H

#include "hz_particles.h"
#include "render/gl/program.h"
#include "render/gl/target.h"

typedef enum hz_particle_pass {
    HZ_PARTICLES_TESTED, // against the depth buffer
    HZ_PARTICLES_OVER,   // faded against a depth texture
    HZ_PARTICLES_SHADOW,
    HZ_PARTICLE_PASSES
} hz_particle_pass;

typedef struct hz_particle_programs {
    GLuint variants[HZ_PARTICLE_PASSES][HZ_PARTICLE_GLOW + 1][2]; // by shape, and with a sky
} hz_particle_programs;

struct hz_particles {
    hz_context *context;
    hz_emitter *emitters;
    int32_t count, capacity;
    double time_s;
    hz_camera camera; // of the draw that is under way, for the hook
    hz_style *style;
    hz_kept_hook shadows;
    hz_particle_programs programs;
    hz_target picture;
    GLuint holder; // a framebuffer, for the host's texture
};

// Compiles it at first use. 0 on failure.
GLuint hz_particles_program(hz_particles *particles, hz_particle_pass pass, hz_particle_shape shape,
                            bool has_sky, hz_error *error);

// Takes the hook away, which cannot fail.
void hz_particles_unhook(hz_particles *particles);

bool hz_emitter_check(const hz_emitter *emitter, int32_t index, hz_error *error);

// The radius of a ball that holds every particle.
double hz_emitter_bounds(const hz_emitter *emitter, double centre_m[3]);

static inline bool hz_emitter_casts(const hz_emitter *emitter) {
    return emitter->count > 0 && emitter->shape != HZ_PARTICLE_GLOW;
}

// The time in lives: the whole ones, which wrap round, and the rest.
typedef struct hz_emitter_clock {
    uint32_t lives;
    float share;
} hz_emitter_clock;

hz_emitter_clock hz_emitter_clock_at(const hz_emitter *emitter, double time_s);

// Inside a guard, with one draw for each emitter. Adds to the bound target the optical depth along
// the camera's rays, and its first and second moments in half less the window's depth.
bool hz_particles_cast(hz_particles *particles, const hz_camera *light_camera, hz_error *error);

#endif
