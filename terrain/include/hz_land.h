/* A baked map placed in the world, and the questions that a game asks of it. Nothing here needs GL,
 * so a server can use it.
 *
 *     hz_land *land = hz_land_open("canyon.hzm", NULL, &error);
 *     float ground_m = hz_land_height_m(land, x_m, z_m);
 *     hz_land_ray ray = {{x_m, 3000, z_m}, {0.6f, -0.8f, 0}, 5000};
 *     hz_hit hit = hz_land_cast_ray(land, &ray);
 *
 * Positions are in the world of hz_base.h, moved by `origin_m`. Every query is safe from any
 * thread, while no editor (hz_editor.h) is writing. The answers are those of the full-detail mesh,
 * which is what is drawn to within the pixel error.
 */
#ifndef HZ_LAND_H
#define HZ_LAND_H

#include "hz_bake.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The corners that each cell's two triangles share. Choose that of your physics engine. */
typedef enum hz_diagonal { HZ_DIAGONAL_NORTH_WEST, HZ_DIAGONAL_NORTH_EAST } hz_diagonal;

typedef struct hz_land_options {
    double origin_m[3]; /* where the north-west vertex would be at a height of zero */
    hz_diagonal diagonal;
    /* Optional, and copied: a byte for each of the (columns - 1) x (rows - 1) cells, not zero to
     * cut it out, as for a cave mouth. A cell with a void at a corner is a hole anyway. */
    const uint8_t *holes;
    /* A land takes 5.4 bytes a vertex; past this (0 is 512 MiB) it is paged. Queries then
     * read the tiles that they need, which takes a few milliseconds each, and keep as many as fit.
     */
    size_t memory_bytes;
    hz_hooks hooks;
} hz_land_options;

hz_land_options hz_land_defaults(void);

typedef struct hz_land hz_land;

/* `options` may be NULL. A land borrows `bytes` or `map` until it is destroyed. */
hz_land *hz_land_open(const char *path, const hz_land_options *options, hz_error *error);
hz_land *hz_land_open_memory(const void *bytes, size_t size, const hz_land_options *options,
                             hz_error *error);
hz_land *hz_land_of_map(const hz_map *map, const hz_land_options *options, hz_error *error);

/* Bakes at the default settings. The heights are copied. */
hz_land *hz_land_bake(const hz_heightmap *heightmap, const hz_land_options *options,
                      hz_error *error);

/* Accepts NULL. Destroy a land after the terrains that draw it. */
void hz_land_destroy(hz_land *land);

/* Its size, spacing and range of heights. These leave out the origin. */
const hz_map_info *hz_land_describe(const hz_land *land);

/* From the first vertex to the last, east and south, and between them from the lowest to the
 * highest. */
void hz_land_size_m(const hz_land *land, double size_m[3]);

/* ---- For physics ----------------------------------------------------------------------------- */

/* Every vertex, row after row from the north, without the origin; NaN is a void. NULL for a paged
 * land. */
const float *hz_land_heights(const hz_land *land);

/* The same for a rectangle of any land. */
bool hz_land_read_heights(const hz_land *land, hz_rect rect, float *heights_m, hz_error *error);

/* Every cell, laid out as in the options: 1 for a hole, else 0. NULL when there is none. A paged
 * land leaves out those around voids. */
const uint8_t *hz_land_holes(const hz_land *land);

/* ---- Queries --------------------------------------------------------------------------------- */

/* On a paged land, a tile that cannot be read answers as a hole. This then fails, with the cause.
 */
bool hz_land_check(const hz_land *land, hz_error *error);

/* NaN off the map and in a hole: check it before it becomes a position. */
float hz_land_height_m(const hz_land *land, double x_m, double z_m);

/* The unit normal of the triangle there. False, with a normal straight up, where there is none. */
bool hz_land_normal(const hz_land *land, double x_m, double z_m, float normal[3]);

typedef struct hz_land_ray {
    double start_m[3];
    float direction[3]; /* of any length */
    float reach_m;      /* may be INFINITY */
} hz_land_ray;

typedef struct hz_hit {
    bool is_hit; /* the rest is zero for a miss */
    float distance_m;
    double position_m[3];
    float normal[3];
} hz_hit;

/* Finds where a ray first meets the ground from above. It passes through holes, and up through the
 * ground from below. */
hz_hit hz_land_cast_ray(const hz_land *land, const hz_land_ray *ray);

/* The share of the sun's disc that a point on or above the ground sees, from 0 to 1. A point below
 * the ground counts as on it. */
float hz_land_sun_visibility(const hz_land *land, const double position_m[3], const hz_sun *sun);

/* The baked sky visibility on the ground. Above it, an estimate that reaches 1 by the height of the
 * skyline. */
float hz_land_sky_visibility(const hz_land *land, const double position_m[3]);

/* ---- The same in batches --------------------------------------------------------------------- */

/* Positions are x, y, z triples; heights and normals ignore y. Normals are triples too. A batch
 * runs on the caller's thread, and is faster than single calls on a large map. */
void hz_land_heights_at(const hz_land *land, const double *positions_m, size_t count,
                        float *heights_m);
void hz_land_normals_at(const hz_land *land, const double *positions_m, size_t count,
                        float *normals);
void hz_land_cast_rays(const hz_land *land, const hz_land_ray *rays, size_t count, hz_hit *hits);
void hz_land_sun_visibilities(const hz_land *land, const double *positions_m, size_t count,
                              const hz_sun *sun, float *visibilities);
void hz_land_sky_visibilities(const hz_land *land, const double *positions_m, size_t count,
                              float *visibilities);

#ifdef __cplusplus
}
#endif
#endif
