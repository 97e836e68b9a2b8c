// A model under construction, and the shapes that it is made of.
#ifndef HZ_TOOLS_BUILDER_H
#define HZ_TOOLS_BUILDER_H

#include <math.h>

#include "bake/core/support.h"
#include "tools/common/models/models.h"
#include "tools/common/random.h"

enum { MOST_VERTICES = 6000, MOST_INDICES = 24000, ATLAS_SIDE = 512, TILE_SIDE = ATLAS_SIDE / 2 };

enum { VIEW_WIDTH = 160, VIEW_GAP = 8, VIEW_HEIGHT = 208, MOST_BANDS = 4 };

#define TURN 6.2831853F
#define GOLDEN_ANGLE 2.3999632F

typedef struct point {
    float x, y, z;
} point;

static inline point plus(point a, point b, float times) {
    return (point){a.x + b.x * times, a.y + b.y * times, a.z + b.z * times};
}

static inline point crossed(point a, point b) {
    return (point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline point scaled(point a, float times) {
    return plus((point){0, 0, 0}, a, times);
}

static inline point unit(point a) {
    return scaled(a, 1 / (hypotf(hypotf(a.x, a.y), a.z) + 1e-9F));
}

static inline point heading(float around_rad, float up_rad) {
    return (point){cosf(around_rad) * cosf(up_rad), sinf(up_rad), sinf(around_rad) * cosf(up_rad)};
}

// The parts of the texture. The views are pictures of the finest form along x, y and z.
typedef enum tile { TILE_LEAF, TILE_SOLID, TILE_VIEW_X, TILE_VIEW_Y, TILE_VIEW_Z } tile;

// What the next vertices get.
typedef struct brush {
    tile tile;
    point colour; // linear
    float translucency, glow, softness_m;
} brush;

typedef struct builder {
    hz_model model; // first, so that freeing it frees all
    hz_prop_vertex vertices[MOST_VERTICES];
    uint32_t indices[MOST_INDICES];
    uint8_t atlas[ATLAS_SIDE][ATLAS_SIDE][4];
    int32_t vertex_count, index_count;
    brush brush;
    uint64_t seed, random;
    float low_m[3], high_m[3]; // what the views span
} builder;

static inline float between(builder *b, float low, float high) {
    return low + (high - low) * random_share(&b->random);
}

static inline uint8_t byte_of(float share) {
    return (uint8_t)lroundf(255 * fminf(fmaxf(share, 0), 1));
}

// ---- shapes.c

// Each form starts from the same random numbers.
void begin_form(builder *b, float least_pixels);

// `u` and `v` run from 0 to 1 over the brush's tile.
void add_vertex(builder *b, point at_m, point normal, float u, float v);

// Joins the last rows x columns vertices.
void add_grid(builder *b, int32_t rows, int32_t columns);

// `across_m` and `up_m` run from the middle to the edges.
void add_card(builder *b, point middle_m, point across_m, point up_m, point normal);
void add_box(builder *b, point middle_m, point half_m);
void add_tube(builder *b, const point *path_m, const float *radii_m, int32_t count, int32_t sides);
void add_rod(builder *b, point from_m, point to_m, float from_radius_m, float to_radius_m,
             int32_t sides);

// ---- atlas.c

// Left, top, width and height, in texels.
void tile_place(tile which, int32_t place[4]);

// A tapering stroke on the leaf tile, in its own 0 to 1. The colour is sRGB.
void paint_stroke(builder *b, point from, point to, float half_width, point colour);

// Fills the solid tile with grey noise that has this many features across and down.
void paint_grain(builder *b, float across, float down, float contrast);

// ---- views.c

// Draws the first form into the three views, less its first indices.
void paint_views(builder *b, int32_t skipped_indices);

// A card that shows a view, at this place along the view's axis, and then turned about y. With
// `roundness`, its normals lean outward as a crown's do. More bands fit its outline closer.
void add_view(builder *b, int32_t axis, float at_m, float turn_rad, float roundness, int32_t bands);

// ---- trees.c and works.c

void grow_palm(builder *b);
void grow_conifer(builder *b);
void grow_blossom(builder *b);
void build_wall(builder *b);
void build_pier(builder *b);
void build_lantern(builder *b);

#endif
