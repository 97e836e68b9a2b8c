// Draws the chosen patches, in one instanced call.
#ifndef HZ_MESH_H
#define HZ_MESH_H

#include "render/gl/program.h"
#include "terrain/mesh/choice.h"

typedef struct hz_mesh {
    hz_quadtree tree;
    hz_patch *patches;
    int32_t patch_count, triangle_count; // of the last draw
    GLuint vertex_array, index_buffer, patch_buffer;
} hz_mesh;

// Follows the making of its tree. Release the mesh either way.
bool hz_mesh_init(hz_mesh *mesh, const hz_context *context, hz_error *error);
void hz_mesh_release(hz_mesh *mesh, const hz_context *context);

// Chooses the patches, and sets the mesh's own inputs of shaders/terrain/terrain.vert.
void hz_mesh_prepare(hz_mesh *mesh, const hz_context *context, const hz_mesh_view *view);
void hz_mesh_draw(const hz_mesh *mesh, const hz_context *context);

#endif
