// Owns the emitters and the programs.
#include "render/particles/particles.h"

#include <math.h>

#include "render/style/style.h"

hz_particles *hz_particles_create(hz_context *context, hz_error *error) {
    hz_particles *particles =
        context ? hz_allocate_zeroed(&context->hooks.allocator, 1, sizeof *particles, error) : NULL;
    if (particles)
        particles->context = context;
    return particles;
}

static void release_programs(const hz_particle_programs *programs, const hz_context *context) {
    for (int32_t pass = 0; pass < HZ_PARTICLE_PASSES; pass++)
        for (int32_t shape = 0; shape <= HZ_PARTICLE_GLOW; shape++) {
            context->gl.DeleteProgram(programs->variants[pass][shape][0]);
            context->gl.DeleteProgram(programs->variants[pass][shape][1]);
        }
}

void hz_particles_destroy(hz_particles *particles) {
    if (!particles)
        return;
    const hz_context *context = particles->context;
    release_programs(&particles->programs, context);
    context->gl.DeleteFramebuffers(1, &particles->holder);
    hz_target_release(context, &particles->picture);
    hz_hook_release(&particles->shadows, context);
    hz_style_destroy(particles->style);
    hz_release(&context->hooks.allocator, particles->emitters);
    hz_release(&context->hooks.allocator, particles);
}

bool hz_particles_update(hz_particles *particles, const hz_emitter *emitters, int32_t count,
                         double time_s, hz_error *error) {
    const hz_allocator *allocator = &particles->context->hooks.allocator;
    if (count < 0 || (count && !emitters))
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT, "the emitters are NULL, or fewer than none");
    if (!(fabs(time_s) < 1e15))
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT, "the particles' time must be within 1e15 s of 0");
    for (int32_t i = 0; i < count; i++)
        if (!hz_emitter_check(&emitters[i], i, error))
            return false;
    if (count > particles->capacity) {
        hz_emitter *room = hz_allocate(allocator, (size_t)count, sizeof *room, error);
        if (!room)
            return false;
        hz_release(allocator, particles->emitters);
        particles->emitters = room;
        particles->capacity = count;
    }
    for (int32_t i = 0; i < count; i++)
        particles->emitters[i] = emitters[i];
    particles->count = count;
    particles->time_s = time_s;
    return true;
}

// Natural light is the same all over a particle, and so is left to the vertex shader.
static bool is_styled(const hz_style *style) {
    const char *natural = hz_style_built_in("natural");
    return style && strncmp(hz_style_insert(style).text, natural, strlen(natural)) != 0;
}

GLuint hz_particles_program(hz_particles *particles, hz_particle_pass pass, hz_particle_shape shape,
                            bool has_sky, hz_error *error) {
    GLuint *program = &particles->programs.variants[pass][shape][has_sky];
    if (*program)
        return *program;
    const bool is_shadow = pass == HZ_PARTICLES_SHADOW;
    const bool is_lit = !is_shadow && shape != HZ_PARTICLE_GLOW;
    char defines[256];
    (void)snprintf(defines, sizeof defines,
                   "#define HZ_HAS_SKY %d\n#define HZ_IS_FLAKE %d\n#define HZ_IS_GLOW %d\n"
                   "#define HZ_IS_SHADOW %d\n#define HZ_IS_OVER %d\n#define HZ_HAS_HOOK %d\n"
                   "#define HZ_IS_STYLED %d\n",
                   has_sky, shape == HZ_PARTICLE_FLAKE, shape == HZ_PARTICLE_GLOW, is_shadow,
                   pass == HZ_PARTICLES_OVER, is_lit && particles->shadows.glsl,
                   is_lit && is_styled(particles->style));
    const hz_source_recipe recipe = {defines,
                                     {hz_style_insert(is_lit ? particles->style : NULL),
                                      {"the particles' hook", particles->shadows.name,
                                       is_lit ? particles->shadows.glsl : NULL}}};
    *program = hz_program_create(particles->context, "particles/particle.vert",
                                 "particles/particle.frag", &recipe, error);
    return *program;
}

// Tries one program, and drops the old ones if it compiles.
static bool recompile(hz_particles *particles, hz_error *error) {
    const hz_particle_programs old = particles->programs;
    particles->programs = (hz_particle_programs){0};
    const bool ok =
        hz_particles_program(particles, HZ_PARTICLES_TESTED, HZ_PARTICLE_FLAKE, false, error) != 0;
    if (ok)
        release_programs(&old, particles->context);
    else
        particles->programs = old;
    return ok;
}

bool hz_particles_set_style(hz_particles *particles, hz_style *style, hz_error *error) {
    hz_style *last = particles->style;
    particles->style = hz_style_share(style);
    const bool ok = recompile(particles, error);
    hz_style_destroy(ok ? last : particles->style);
    particles->style = ok ? particles->style : last;
    return ok;
}

bool hz_particles_set_shadows(hz_particles *particles, const hz_shader_hook *hook,
                              hz_error *error) {
    hz_kept_hook last = particles->shadows;
    const bool ok = hz_hook_keep(&particles->shadows, hook, particles->context, error) &&
                    recompile(particles, error);
    hz_hook_release(ok ? &last : &particles->shadows, particles->context);
    particles->shadows = ok ? particles->shadows : last;
    return ok;
}

void hz_particles_unhook(hz_particles *particles) {
    hz_hook_release(&particles->shadows, particles->context);
    release_programs(&particles->programs, particles->context);
    particles->programs = (hz_particle_programs){0};
}
