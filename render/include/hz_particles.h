/* Petals, fireflies, smoke and sparks. A particle is a function of its emitter and the time, so
 * nothing is simulated, time may jump, and a picture is the same on every run.
 *
 *     hz_particles *particles = hz_particles_create(gl, &error);
 *     hz_emitter smoke = hz_emitter_preset(HZ_SMOKE);
 *     // Each frame, after everything solid, the sky and water:
 *     hz_particles_update(particles, &smoke, 1, time_s, &error);
 *     hz_particles_draw(particles, &light, &camera, &error);
 *
 * With temporal anti-aliasing, use hz_particles_draw_into. docs/props.md has more.
 */
#ifndef HZ_PARTICLES_H
#define HZ_PARTICLES_H

#include "hz_sky.h"
#include "hz_style.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Emitters -------------------------------------------------------------------------------- */

typedef enum hz_particle_shape {
    HZ_PARTICLE_FLAKE, /* tumbles; lit, and casts a shadow */
    HZ_PARTICLE_PUFF,  /* a soft cloud; lit, and casts a shadow */
    HZ_PARTICLE_GLOW   /* adds its own light, and is drawn out along its path */
} hz_particle_shape;

enum { HZ_MAX_PARTICLES = 1 << 22 };

/* A change to any of this applies at once to the particles that are already in the air. */
typedef struct hz_emitter {
    double position_m[3];
    float extent_m[3]; /* they start up to this far from the position, either way */
    int32_t count;     /* in the air at any moment, up to HZ_MAX_PARTICLES */
    uint32_t seed;
    float life_s;

    float launch_m_s[3], scatter_m_s; /* the first velocity, and how far each axis varies */
    float drift_m_s[3];               /* the last: the wind, and falling or rising */
    float settle_s;                   /* the time to go 63% of the way between them */
    float sway_m, sway_hz;

    hz_particle_shape shape;
    float radius_m[2];  /* at birth and at death */
    float colour[2][3]; /* likewise; a linear albedo, or a glow's linear light */
    float opacity;      /* 0 to 1 */
    float blink_hz;     /* 0 is steady */

    int32_t light_count;              /* how many of a glow's particles hz_particles_lights lists */
    float light_radius_m, light_gain; /* each is a lamp of this size, and of colour times gain */
} hz_emitter;

typedef enum hz_preset { HZ_PETALS, HZ_FIREFLIES, HZ_SMOKE, HZ_SPARKS } hz_preset;

/* At the origin: a tree's petals from its crown, a glade's fireflies, or a camp fire's smoke or
 * sparks. */
hz_emitter hz_emitter_preset(hz_preset preset);

/* ---- Drawing --------------------------------------------------------------------------------- */

typedef struct hz_particles hz_particles;

hz_particles *hz_particles_create(hz_context *context, hz_error *error);
void hz_particles_destroy(hz_particles *particles);

/* Copies the emitters, which are drawn in this order. On failure the last ones stay. */
bool hz_particles_update(hz_particles *particles, const hz_emitter *emitters, int32_t count,
                         double time_s, hz_error *error);

/* Blends linear light over the bound framebuffer, with one draw for each emitter in view. It tests
 * depth, and writes none. */
bool hz_particles_draw(hz_particles *particles, const hz_light *light, const hz_camera *camera,
                       hz_error *error);

/* The same between hz_post_resolve and hz_post_apply, since anti-aliasing would wipe out such small
 * and quick things. `*hdr_texture` is left as it is, and replaced by a copy that has the particles,
 * to read until the next call. Both textures have the camera's size; its jitter is ignored. Smoke
 * fades where it meets the scene. glClipControl and glDepthRange must be as for the scene. */
bool hz_particles_draw_over(hz_particles *particles, const hz_light *light, const hz_camera *camera,
                            uint32_t depth_texture, uint32_t *hdr_texture, hz_error *error);

/* As hz_particles_draw_over, but quicker, since it draws into the texture itself. A result of
 * hz_post_resolve needs the scene's `is_drawn_into`, or the particles leave trails. */
bool hz_particles_draw_into(hz_particles *particles, const hz_light *light, const hz_camera *camera,
                            uint32_t depth_texture, uint32_t hdr_texture, hz_error *error);

/* Takes the style's surface function; NULL is `natural`. A failure changes nothing. */
bool hz_particles_set_style(hz_particles *particles, hz_style *style, hz_error *error);

/* The hook runs in a vertex shader, and defines
 *
 *     void hz_particle_light(vec3 from_camera_m, inout float direct_visibility,
 *                            inout float sky_visibility, inout vec3 lamps);
 *
 * They start as 1, 1 and 0. NULL takes the hook away, and on failure the last one stays. On a
 * terrain, hz_props_set_particles gives it. */
bool hz_particles_set_shadows(hz_particles *particles, const hz_shader_hook *hook, hz_error *error);

/* ---- The light that they give ---------------------------------------------------------------- */

typedef struct hz_particle_light {
    double position_m[3];
    float radius_m;
    float colour[3]; /* linear: what a white, matte surface sends back from 1 m away */
} hz_particle_light;

/* As of the last update, for hz_lamp_of_particle. Returns how many it wrote. */
int32_t hz_particles_lights(const hz_particles *particles, hz_particle_light *lights,
                            int32_t capacity);

#ifdef __cplusplus
}
#endif
#endif
