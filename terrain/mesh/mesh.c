#include "terrain/mesh/mesh.h"

#include "render/camera.h"

enum {
    ROW = HZ_PATCH_QUADS + 1,
    LOWERED = ROW * ROW, // added to a vertex's number, for the foot of a skirt
    PATCH_TRIANGLES = 2 * HZ_PATCH_QUADS * HZ_PATCH_QUADS,
    SKIRT_TRIANGLES = 2 * 4 * HZ_PATCH_QUADS,
    STRIP_QUADS = 4 // across; narrow strips keep shared vertices in the GPU's small cache
};

// Anticlockwise from outside.
static uint16_t *add_quad(uint16_t *indices, int32_t a, int32_t b, int32_t c, int32_t d) {
    const int32_t corners[] = {a, b, c, a, c, d};
    for (int32_t i = 0; i < HZ_COUNT(corners); i++)
        *indices++ = (uint16_t)corners[i];
    return indices;
}

// Quads are split from the north-west. The shader mirrors a patch for the other diagonal.
static void send_indices(const GladGLContext *gl) {
    static const int32_t sides[4][2] = {
        {0, 1}, {ROW - 1, ROW}, {LOWERED - 1, -1}, {LOWERED - ROW, -ROW}}; // first vertex, step
    uint16_t indices[3 * (PATCH_TRIANGLES + SKIRT_TRIANGLES)];
    uint16_t *next = indices;
    for (int32_t strip = 0; strip < HZ_PATCH_QUADS; strip += STRIP_QUADS) {
        for (int32_t i = 0; i < STRIP_QUADS * HZ_PATCH_QUADS; i++) {
            const int32_t corner = i / STRIP_QUADS * ROW + strip + i % STRIP_QUADS;
            next = add_quad(next, corner, corner + ROW, corner + ROW + 1, corner + 1);
        }
    }
    for (int32_t i = 0; i < SKIRT_TRIANGLES / 2; i++) {
        const int32_t *side = sides[i / HZ_PATCH_QUADS];
        const int32_t from = side[0] + i % HZ_PATCH_QUADS * side[1];
        next = add_quad(next, from, from + side[1], from + side[1] + LOWERED, from + LOWERED);
    }
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
}

bool hz_mesh_init(hz_mesh *mesh, const hz_context *context, hz_error *error) {
    const GladGLContext *gl = &context->gl;
    gl->GenVertexArrays(1, &mesh->vertex_array);
    gl->BindVertexArray(mesh->vertex_array);
    gl->GenBuffers(1, &mesh->index_buffer);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->index_buffer);
    send_indices(gl);
    gl->GenBuffers(1, &mesh->patch_buffer);
    gl->BindBuffer(GL_ARRAY_BUFFER, mesh->patch_buffer);
    for (GLuint i = 0; i < 2; i++) {
        gl->EnableVertexAttribArray(i);
        gl->VertexAttribIPointer(i, 4, GL_SHORT, sizeof(hz_patch),
                                 (const void *)(i * offsetof(hz_patch, edges)));
        gl->VertexAttribDivisor(i, 1);
    }
    gl->BindVertexArray(context->empty_vertex_array);

    mesh->patches = hz_allocate(&context->hooks.allocator, hz_patch_room(&mesh->tree),
                                sizeof *mesh->patches, error);
    return mesh->patches != NULL;
}

void hz_mesh_release(hz_mesh *mesh, const hz_context *context) {
    context->gl.DeleteVertexArrays(1, &mesh->vertex_array);
    context->gl.DeleteBuffers(1, &mesh->index_buffer);
    context->gl.DeleteBuffers(1, &mesh->patch_buffer);
    hz_quadtree_release(&mesh->tree, &context->hooks);
    hz_release(&context->hooks.allocator, mesh->patches);
}

void hz_mesh_prepare(hz_mesh *mesh, const hz_context *context, const hz_mesh_view *view) {
    const GladGLContext *gl = &context->gl;
    const bool is_mirrored = mesh->tree.land->diagonal != HZ_DIAGONAL_NORTH_WEST;
    mesh->patch_count = hz_choose_patches(&mesh->tree, view, mesh->patches);
    mesh->triangle_count =
        mesh->patch_count * (PATCH_TRIANGLES + (view->has_skirts ? SKIRT_TRIANGLES : 0));

    hz_set_int(context, "hz_is_plan", view->is_plan);
    // Either side of a seam may be off by the pixel error.
    hz_set_float(context, "hz_skirt_per_depth", 2 / fmaxf(view->detail, 1e-3F));
    if (view->culls_back_faces)
        gl->Enable(GL_CULL_FACE);
    if (view->clamps_depth)
        gl->Enable(GL_DEPTH_CLAMP);
    gl->FrontFace(is_mirrored != hz_camera_is_mirrored(view->camera) ? GL_CW : GL_CCW);
    gl->BindBuffer(GL_ARRAY_BUFFER, mesh->patch_buffer);
    gl->BufferData(GL_ARRAY_BUFFER, mesh->patch_count * (GLsizeiptr)sizeof(hz_patch), mesh->patches,
                   GL_STREAM_DRAW);
}

void hz_mesh_draw(const hz_mesh *mesh, const hz_context *context) {
    const GladGLContext *gl = &context->gl;
    gl->BindVertexArray(mesh->vertex_array);
    if (mesh->patch_count)
        gl->DrawElementsInstanced(GL_TRIANGLES, 3 * (mesh->triangle_count / mesh->patch_count),
                                  GL_UNSIGNED_SHORT, NULL, mesh->patch_count);
    gl->BindVertexArray(context->empty_vertex_array);
    gl->Disable(GL_CULL_FACE);
    gl->Disable(GL_DEPTH_CLAMP);
}
