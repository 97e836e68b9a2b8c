/* Lamplight in two dimensions, by radiance cascades. A top-down game can use it alone.
 *
 *     hz_glow *glow = hz_glow_create(gl, &error);
 *     hz_glow_emitter torch = {.centre = {320, 180}, .radius = 4, .colour = {20, 14, 8}};
 *     hz_glow_blocker wall = {.from = {350, 100}, .to = {350, 260}, .radius = 3};
 *     hz_glow_scene scene = {640, 360, &torch, 1, &wall, 1};
 *     // Each frame:
 *     hz_glow_solve(glow, &scene, NULL, &error);
 *     glBindTexture(GL_TEXTURE_2D, hz_glow_light(glow)); // multiply the floor's colour by it
 *
 * Every length is in texels of the field, whose corner at texture coordinates (0, 0) is the origin.
 * Nothing is kept from one solve to the next, so everything may move.
 */
#ifndef HZ_GLOW_H
#define HZ_GLOW_H

#include "hz_context.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A glowing disc, which casts no shadow. It counts only while its centre is in the field. */
typedef struct hz_glow_emitter {
    float centre[2];
    float radius; /* above zero */
    /* As for hz_light_from_srgb. It is the disc's radiance: from a distance d, the field holds
     * colour * asin(radius / d) / pi. In a scene with heights it holds colour / d^2. */
    float colour[3];
    float height; /* over the ground, in a scene with heights */
} hz_glow_emitter;

/* All that is within `radius` of a segment: a wall, or a disc if the ends are the same. The
 * thinnest is 1.5 texels across. */
typedef struct hz_glow_blocker {
    float from[2], to[2];
    float radius;
    bool is_box;  /* with square ends, at `from` and `to` */
    float height; /* over the ground, in a scene with heights */
} hz_glow_blocker;

typedef struct hz_glow_scene {
    int32_t width, height;
    const hz_glow_emitter *emitters;
    size_t emitter_count;
    const hz_glow_blocker *blockers;
    size_t blocker_count;
    /* Emitters are then balls in the air, whose light passes over what is low enough. */
    bool has_heights;
    uint32_t ground_texture; /* optional with heights: the field's size, with the ground's in red */
} hz_glow_scene;

typedef enum hz_glow_solver {
    HZ_GLOW_CASCADES, /* the default; the other two are there to compare with */
    HZ_GLOW_BRUTE,    /* as many rays, in random directions */
    HZ_GLOW_CONVERGED /* every emitter from every texel: the reference, and slow */
} hz_glow_solver;

enum { HZ_GLOW_WIDEST_SPACING = 16, HZ_GLOW_MOST_KEY_LIGHTS = 31 };

typedef struct hz_glow_settings {
    hz_glow_solver solver;
    int32_t probe_spacing; /* from 1 up; closer probes give sharper shadows, for more work */
    float reach;           /* light fades out over the last quarter of this; may be INFINITY */
    /* Up to this many of the strongest emitters get shadow rays from every probe, since little else
     * fills their shadows: those with over 1 / (key_lights + 1) of the whole. Each costs time. */
    int32_t key_lights;
} hz_glow_settings;

hz_glow_settings hz_glow_defaults(void);

typedef struct hz_glow hz_glow;

/* Given NULL, it returns NULL and leaves `error` as it is. */
hz_glow *hz_glow_create(hz_context *context, hz_error *error);
void hz_glow_destroy(hz_glow *glow);

/* `settings` may be NULL for the defaults. A bad scene or setting leaves the last field. */
bool hz_glow_solve(hz_glow *glow, const hz_glow_scene *scene, const hz_glow_settings *settings,
                   hz_error *error);

/* The textures of the last solve, or 0 before the first. Their names never change. */

/* Linear light in RGB. */
uint32_t hz_glow_light(const hz_glow *glow);

/* For normal maps: the mean unit vector toward the light in RGB (x, y and up), and the mean of 1 /
 * distance in alpha. A short vector is light from many sides. */
uint32_t hz_glow_direction(const hz_glow *glow);

#ifdef __cplusplus
}
#endif
#endif
