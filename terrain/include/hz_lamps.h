/* Lanterns, torches and fireflies on a terrain: hz_glow.h's field, draped over the ground.
 *
 *     hz_lamps *lamps = hz_lamps_create(terrain, &error);
 *     hz_lamp lantern = hz_lantern_at(x_m, hz_land_height_m(land, x_m, z_m) + 2.5, z_m);
 *     hz_lamp_blocker wall = {{x_m + 3, z_m - 5}, {x_m + 3, z_m + 5}, 0.25f, .height_m = 3};
 *     // Each frame, before the terrain is drawn:
 *     hz_lamps_update(lamps, &(hz_lamp_scene){&lantern, 1, &wall, 1}, camera.position_m, NULL,
 *                     &error);
 *
 * The terrain, its water and whatever else it lights then take the lamps' light.
 */
#ifndef HZ_LAMPS_H
#define HZ_LAMPS_H

#include "hz_glow.h"
#include "hz_particles.h"
#include "hz_terrain.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A glowing ball. */
typedef struct hz_lamp {
    double position_m[3]; /* in the world; one below the ground lights as if just above it */
    float radius_m;       /* above zero; a larger lamp is no brighter, but has softer shadows */
    /* As for hz_light_from_srgb: what a white, matte surface sends back when it faces the lamp from
     * 1 m. It falls with the square of distance. The noon sun gives about 3, and the moon 0.002. */
    float colour[3];
    bool is_unseen; /* hz_lamps_draw leaves it out, as for a spark that is drawn already */
} hz_lamp;

/* A warm lamp that, from 2.5 m up, outshines the full moon for about 10 m around. */
hz_lamp hz_lantern_at(double x_m, double y_m, double z_m);

/* An unseen lamp that gives the light of a firefly or a spark, from hz_particles_lights. */
hz_lamp hz_lamp_of_particle(const hz_particle_light *light);

/* What stands on the ground within `radius_m` of a segment: a wall, or a trunk if the ends are the
 * same. A lamp inside one gives no light, so end a post below its lantern. */
typedef struct hz_lamp_blocker {
    double from_m[2], to_m[2]; /* x and z */
    float radius_m;
    bool is_box;    /* with square ends, at `from_m` and `to_m` */
    float height_m; /* over the ground, or the water; above zero */
} hz_lamp_blocker;

typedef struct hz_lamp_scene {
    const hz_lamp *lamps;
    size_t lamp_count;
    const hz_lamp_blocker *blockers;
    size_t blocker_count;
} hz_lamp_scene;

typedef struct hz_lamp_settings {
    hz_glow_solver solver;
    int32_t probe_spacing; /* in texels: see hz_glow_settings */
    /* The field is a square about the focus. Beyond it lamps light the ground, without shadows. */
    int32_t field_texels;
    float texel_m;
    float reach_m;       /* of every lamp; its light fades out over the last quarter */
    float water_level_m; /* in the map's own heights; -INFINITY for none */
    int32_t key_lights;  /* see hz_glow_settings */
    /* From 1 to 4. More spread each solve over that many updates, for slow GPUs: light in the field
     * then lags behind the lamps. The first update, and one after a jump, still do all of it. */
    int32_t updates_per_solve;
} hz_lamp_settings;

hz_lamp_settings hz_lamp_defaults(void);

typedef struct hz_lamps hz_lamps;

/* A terrain has one set of lamps at most. Destroy them before it. Given NULL, this returns NULL and
 * leaves `error` as it is. */
hz_lamps *hz_lamps_create(hz_terrain *terrain, hz_error *error);
void hz_lamps_destroy(hz_lamps *lamps);

/* Solves the light about `focus_m`: the camera's position, or what it looks at from afar. The scene
 * is not kept, and all of it may change every frame; while nothing near the focus does, the last
 * solve stands. `settings` may be NULL for the defaults. A bad scene or setting leaves the last
 * light. */
bool hz_lamps_update(hz_lamps *lamps, const hz_lamp_scene *scene, const double focus_m[3],
                     const hz_lamp_settings *settings, hz_error *error);

/* Adds the lamps themselves to the bound framebuffer, after the solid things and the water. One
 * that is smaller than a pixel keeps its light, and does not flicker. */
bool hz_lamps_draw(hz_lamps *lamps, const hz_camera *camera, hz_error *error);

/* GLSL to put after that of hz_terrain_glsl. It defines what a white, matte surface sends back:
 *
 *     vec3 hz_lamp_light(vec3 position_m, vec3 normal);
 *
 * The text is the same for all lamps, and lasts as long as these. */
const char *hz_lamps_glsl(const hz_lamps *lamps);

enum { HZ_LAMPS_GLSL_UNITS = 2 };

/* As hz_terrain_bind, which the program needs too, with the same anchor. */
void hz_lamps_bind(const hz_lamps *lamps, uint32_t program, uint32_t first_unit,
                   const double anchor_m[3]);

#ifdef __cplusplus
}
#endif
#endif
