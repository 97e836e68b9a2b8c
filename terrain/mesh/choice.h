// Chooses the patches to draw by their error on screen. No GL.
//
// Vertices morph as in Strugar (2009), "Continuous distance-dependent level of detail for rendering
// heightmaps", but each node has a range of its own. So that patches still meet, an edge takes the
// coarseness of the coarser side, which is continuous in time as both sides' are.
#ifndef HZ_CHOICE_H
#define HZ_CHOICE_H

#include "hz_context.h"
#include "terrain/mesh/quadtree.h"

#define HZ_MORPH_STEPS 256

// Coarseness is in levels above the patch's own, times HZ_MORPH_STEPS.
typedef struct hz_patch {
    int16_t x, y, level; // of its node
    int16_t coarseness;
    int16_t edges[4]; // in the order of hz_side_steps
} hz_patch;

// The depth at which a metre of height just covers the pixel error, anywhere in the picture. In an
// orthographic view, one over the height that does so at any depth.
float hz_detail_for(const hz_camera *viewer, float pixel_error);

typedef struct hz_mesh_view {
    const hz_camera *camera; // what is seen
    const hz_camera *viewer; // whose detail it has
    float detail;
    bool clamps_depth;    // so that the near plane culls nothing
    bool casts_into_view; // the camera is a light's, and what can shade nothing that the viewer
                          // sees is left out
    bool culls_back_faces, has_skirts, is_plan;
} hz_mesh_view;

// Past this many, which is 134 million triangles, no more nodes split.
enum { HZ_MOST_PATCHES = 1 << 20 };

static inline size_t hz_patch_room(const hz_quadtree *tree) {
    return (size_t)hz_min(tree->columns[0] * tree->rows[0], HZ_MOST_PATCHES) + 16UL * HZ_MAX_LEVELS;
}

// Writes the patches nearest first, and returns how many.
int32_t hz_choose_patches(const hz_quadtree *tree, const hz_mesh_view *view, hz_patch *patches);

#endif
