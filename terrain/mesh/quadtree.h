// A quadtree of patches, with how far each one's mesh strays from the heights. No GL.
#ifndef HZ_QUADTREE_H
#define HZ_QUADTREE_H

#include "bake/map/relief.h"
#include "terrain/land/land.h"
#include "terrain/mesh/strays.h"

#define HZ_PATCH_SHIFT 3
#define HZ_PATCH_QUADS (1 << HZ_PATCH_SHIFT)

// A node splits at some distance, and its children have finished morphing at this much nearer.
#define HZ_MORPH_SPAN 1.3F

enum { HZ_MAX_LEVELS = 17 - HZ_PATCH_SHIFT };

// Four nodes that share a parent, in one cache line and ready for vectors: north-west, north-east,
// south-west, south-east. A node splits within `error_m` times a scale that depends on the camera,
// plus `reach_m`. Both are raised so that a node has finished morphing before its children split,
// and so that neighbours are never more than HZ_PATCH_SHIFT levels apart.
typedef struct hz_family {
    float lowest_m[4], highest_m[4];
    float error_m[4], reach_m[4];
} hz_family;

// Level 0 has a quad for each cell, and the last has one node.
typedef struct hz_quadtree {
    const hz_land *land;
    int32_t levels;
    int32_t columns[HZ_MAX_LEVELS], rows[HZ_MAX_LEVELS]; // of nodes
    hz_family *families[HZ_MAX_LEVELS];
    void *memory;
    // A tree that is made from relief keeps no levels under its blocks, only their errors.
    int32_t first_level;
    float (*fine_errors_m)[HZ_BLOCK_LEVELS];
    hz_strays strays; // from the first edit on
} hz_quadtree;

// `drawn_m` is the land's heights with the voids filled in.
bool hz_quadtree_init(hz_quadtree *tree, const hz_land *land, const float *drawn_m,
                      const hz_hooks *hooks, hz_error *error);

// The same from the map's relief, without its heights. Finer nodes take after their block.
bool hz_quadtree_init_coarse(hz_quadtree *tree, const hz_land *land, const hz_relief *reliefs,
                             const hz_hooks *hooks, hz_error *error);
void hz_quadtree_release(hz_quadtree *tree, const hz_hooks *hooks);

// For an edited land: prepare, forget each rectangle of cells that has changed, and then refresh
// each. The tree is then the one that the new heights would give.
bool hz_quadtree_prepare_edits(hz_quadtree *tree, const float *drawn_m, const hz_hooks *hooks,
                               hz_error *error);
void hz_quadtree_forget(const hz_quadtree *tree, hz_rect cells);
void hz_quadtree_refresh(const hz_quadtree *tree, const float *drawn_m, hz_rect cells);

// The nodes of a level that are under (x, y) of the next.
static inline hz_family *hz_family_under(const hz_quadtree *tree, int32_t level, int32_t x,
                                         int32_t y) {
    return &tree->families[level][(ptrdiff_t)y * ((tree->columns[level] + 1) / 2) + x];
}

// The same for a level under the first.
hz_family hz_fine_family_under(const hz_quadtree *tree, int32_t level, int32_t x, int32_t y);

static inline bool hz_node_exists(const hz_quadtree *tree, int32_t level, int32_t x, int32_t y) {
    return x >= 0 && y >= 0 && x < tree->columns[level] && y < tree->rows[level];
}

// West, east, north, south.
static const int32_t hz_side_steps[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

#endif
