// A quadtree of patches, with how far each one's mesh strays from the heights. No GL.
#ifndef HZ_QUADTREE_H
#define HZ_QUADTREE_H

#include "terrain/land/land.h"

#define HZ_PATCH_SHIFT 4
#define HZ_PATCH_QUADS (1 << HZ_PATCH_SHIFT)

// A node splits at some distance, and its children have finished morphing at this much nearer.
#define HZ_MORPH_SPAN 1.3F

enum { HZ_MAX_LEVELS = 17 - HZ_PATCH_SHIFT };

// A node splits within `error_m` times a scale that depends on the camera, plus `reach_m`. Both are
// raised so that a node has finished morphing before its children split, and so that neighbours
// are never more than HZ_PATCH_SHIFT levels apart.
typedef struct hz_node {
    float lowest_m, highest_m;
    float error_m, reach_m;
} hz_node;

// Level 0 has a quad for each cell, and the last has one node.
typedef struct hz_quadtree {
    const hz_land *land;
    int32_t levels;
    int32_t columns[HZ_MAX_LEVELS], rows[HZ_MAX_LEVELS];
    hz_node *nodes[HZ_MAX_LEVELS]; // the first owns all
} hz_quadtree;

// `drawn_m` is the land's heights with the voids filled in.
bool hz_quadtree_init(hz_quadtree *tree, const hz_land *land, const float *drawn_m,
                      const hz_hooks *hooks, hz_error *error);
void hz_quadtree_release(hz_quadtree *tree, const hz_hooks *hooks);

static inline hz_node *hz_node_at(const hz_quadtree *tree, int32_t level, int32_t x, int32_t y) {
    return &tree->nodes[level][(ptrdiff_t)y * tree->columns[level] + x];
}

static inline bool hz_node_exists(const hz_quadtree *tree, int32_t level, int32_t x, int32_t y) {
    return x >= 0 && y >= 0 && x < tree->columns[level] && y < tree->rows[level];
}

// West, east, north, south.
static const int32_t hz_side_steps[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

#endif
