/* Trees, walls and other things on a terrain: in its light and its shadow, and casting their own.
 *
 *     hz_props *props = hz_props_create(terrain, NULL, &error);
 *     int32_t palm = hz_props_add_model(props, &model, &error);
 *     hz_props_place(props, palm, &(hz_prop){{x_m, y_m, z_m}, .scale = 1}, 1, &error);
 *     // Each frame, after hz_terrain_update:
 *     hz_props_update(props, &camera, &error);
 *     hz_props_draw(props, &camera, &error);
 *     hz_terrain_draw(terrain, &camera, &error);
 *
 * They take the terrain's light, style, lamps and shadow mode. docs/props.md has the method.
 */
#ifndef HZ_PROPS_H
#define HZ_PROPS_H

#include "hz_particles.h"
#include "hz_terrain.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct hz_props_options {
    /* Texels a side of each level of the shadow mask: a multiple of 64 from 128 to 4096. */
    int32_t mask_side;
    /* The radius of the finest level. Shadows reach 81 times as far, and further from high up. */
    float near_m;
} hz_props_options;

hz_props_options hz_props_defaults(void);

typedef struct hz_props hz_props;

/* A terrain has one at most; destroy it before the terrain. `options` may be NULL. Given a NULL
 * terrain, this returns NULL and leaves `error` as it is. */
hz_props *hz_props_create(hz_terrain *terrain, const hz_props_options *options, hz_error *error);
void hz_props_destroy(hz_props *props);

/* ---- Models ---------------------------------------------------------------------------------- */

/* A model has the world's axes, and stands on y = 0. */
typedef struct hz_prop_vertex {
    float position_m[3], normal[3];
    float uv[2];        /* from the texture's top left; it repeats */
    float colour[3];    /* linear, and multiplies the texture */
    float translucency; /* the share of direct light that shows on the far side: a leaf's is 0.5 */
    float glow;         /* the share of the model's glow that it gives off */
    float softness_m;   /* of its shadow's edge: 0 for a pole, 0.3 for a crown, 1 at most */
} hz_prop_vertex;

/* A mesh of triangles, which are seen from both sides. */
typedef struct hz_form {
    const hz_prop_vertex *vertices;
    const uint32_t *indices;
    int32_t vertex_count, index_count;
    float least_pixels; /* it serves while the model is this large; then the next does, or none */
} hz_form;

enum { HZ_MAX_FORMS = 4, HZ_MAX_MODELS = 256 };

typedef struct hz_model {
    hz_form forms[HZ_MAX_FORMS]; /* the finest first */
    int32_t form_count;
    hz_image texture; /* optional, and sRGB; there is a gap wherever alpha is under a half */
    float roughness;  /* 0 to 1 */
    float glow[3];    /* linear light */
} hz_model;

/* Copies the model. Returns its number, counting from 0, or -1; for NULL, `error` stays as it is.
 */
int32_t hz_props_add_model(hz_props *props, const hz_model *model, hz_error *error);

/* Replaces a model's glow, as when lanterns are lit. */
bool hz_props_set_glow(hz_props *props, int32_t model, const float glow[3], hz_error *error);

typedef struct hz_prop {
    double position_m[3];
    float yaw_deg;    /* clockwise from above: at 90, the model's x points south */
    float scale;      /* above zero */
    float rise;       /* shears it up by this for each metre of its x, so a wall follows a slope */
    float tint_stops; /* lightens or darkens it, for variety */
} hz_prop;

/* Copies where a model stands, in place of wherever it stood. On failure nothing changes. They stay
 * put if the ground is edited, so place them again. The whole mask is then drawn again, so things
 * that always move are better given as hz_casters. */
bool hz_props_place(hz_props *props, int32_t model, const hz_prop *placed, int32_t count,
                    hz_error *error);

/* ---- Each frame ------------------------------------------------------------------------------ */

/* Brings the shadows up to date. Call it after the updates of the terrain and the particles, and
 * before drawing the terrain, its water, props or particles. */
bool hz_props_update(hz_props *props, const hz_camera *camera, hz_error *error);

/* Draws linear light and depth into the bound framebuffer, with two draws for each form in view. It
 * draws nothing unless the terrain's view is HZ_VIEW_LIT. */
bool hz_props_draw(hz_props *props, const hz_camera *camera, hz_error *error);

/* As hz_terrain_draw_depth, with the gaps between the leaves. */
bool hz_props_draw_depth(hz_props *props, const hz_camera *camera, const hz_camera *viewer,
                         hz_error *error);

typedef struct hz_props_stats {
    int32_t props, triangles;            /* of the last draw */
    int32_t mask_levels, mask_triangles; /* that the last update drew */
    size_t mask_gpu_bytes;
} hz_props_stats;

hz_props_stats hz_props_describe(const hz_props *props);

/* ---- Other things that cast shadows ---------------------------------------------------------- */

/* For the fragment shader of a host's caster, which writes the result to its first output. */
#define HZ_MASK_GLSL                                                                               \
    "vec4 hz_mask_texel(float softness_m) {\n"                                                     \
    "    return vec4(1.0, softness_m, round(1023.0 - 1023.0 * gl_FragCoord.z) / 1023.0, 0.0);\n"   \
    "}\n"

typedef struct hz_casters {
    /* Draws the host's meshes from this orthographic camera, which has standard depth. The target,
     * the depth test and the depth clamp are set. It may change the program, the vertex array, the
     * array buffer and the units from HZ_FIRST_HOST_UNIT on, and must not call Horizon. */
    void (*draw)(const hz_camera *light_camera, void *user);
    void *user;
    bool move; /* if so, the mask's three nearest levels are drawn in every frame */
} hz_casters;

/* They cast in every shadow mode. NULL takes them away; call it again when still ones change. */
void hz_props_set_casters(hz_props *props, const hz_casters *casters);

/* Gives particles the shadows of the terrain and the props, and the lamps' light, and takes their
 * own shadow into the mask. They are borrowed until a call with NULL, or the props' end. */
bool hz_props_set_particles(hz_props *props, hz_particles *particles, hz_error *error);

#ifdef __cplusplus
}
#endif
#endif
