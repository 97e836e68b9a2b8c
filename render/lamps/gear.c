#include "render/lamps/gear.h"

bool hz_room_fit(hz_room *room, const hz_context *context, size_t count, size_t item_bytes,
                 hz_error *error) {
    if (count <= room->capacity)
        return true;
    hz_release(&context->hooks.allocator, room->items);
    room->items = hz_allocate_zeroed(&context->hooks.allocator, 2 * count, item_bytes, error);
    room->capacity = room->items ? 2 * count : 0;
    return room->items != NULL;
}

hz_quad *hz_quads_open(hz_quads *quads, const hz_context *context, size_t most, hz_error *error) {
    const GladGLContext *gl = &context->gl;
    if (!quads->buffer) {
        gl->GenBuffers(1, &quads->buffer);
        gl->GenVertexArrays(1, &quads->vertex_array);
        gl->BindBuffer(GL_ARRAY_BUFFER, quads->buffer);
        gl->BindVertexArray(quads->vertex_array);
        for (GLuint i = 0; i < 2; i++) {
            gl->EnableVertexAttribArray(i);
            gl->VertexAttribPointer(i, 4, GL_FLOAT, GL_FALSE, sizeof(hz_quad),
                                    (const void *)(i * sizeof(float[4])));
            gl->VertexAttribDivisor(i, 1);
        }
        gl->BindVertexArray(context->empty_vertex_array);
    }
    const GLsizeiptr bytes = (GLsizeiptr)((most + 1) * sizeof(hz_quad));
    quads->count = 0;
    gl->BindBuffer(GL_ARRAY_BUFFER, quads->buffer);
    gl->BufferData(GL_ARRAY_BUFFER, bytes, NULL, GL_STREAM_DRAW);
    hz_quad *room = gl->MapBufferRange(GL_ARRAY_BUFFER, 0, bytes,
                                       GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
    if (!room)
        hz_set_error(error, HZ_ERROR_MEMORY, "the GPU has no room for %zu lamps or blockers", most);
    return room;
}

void hz_quads_close(hz_quads *quads, const hz_context *context, int32_t count) {
    context->gl.UnmapBuffer(GL_ARRAY_BUFFER);
    quads->count = count;
}

void hz_quads_draw(const hz_quads *quads, const hz_context *context) {
    if (!quads->count)
        return;
    context->gl.BindVertexArray(quads->vertex_array);
    context->gl.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, quads->count);
    context->gl.BindVertexArray(context->empty_vertex_array);
}

void hz_quads_release(hz_quads *quads, const hz_context *context) {
    context->gl.DeleteVertexArrays(1, &quads->vertex_array);
    context->gl.DeleteBuffers(1, &quads->buffer);
    *quads = (hz_quads){0};
}

bool hz_pair_fit(hz_pair *pair, const hz_context *context, GLenum format, int32_t width,
                 int32_t height, hz_error *error) {
    return hz_target_fit(context, &pair->light, format, width, height, error) &&
           hz_target_fit(context, &pair->bearing, format, width, height, error);
}

void hz_pair_release(hz_pair *pair, const hz_context *context) {
    hz_target_release(context, &pair->light);
    hz_target_release(context, &pair->bearing);
}

hz_second_blending hz_begin_adding(hz_context *context, const hz_target *first,
                                   const hz_target *second) {
    static const GLenum names[] = {GL_BLEND_SRC_RGB,      GL_BLEND_DST_RGB,
                                   GL_BLEND_SRC_ALPHA,    GL_BLEND_DST_ALPHA,
                                   GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};
    const GladGLContext *gl = &context->gl;
    hz_second_blending host = {{0}};
    hz_target_bind(context, first);
    hz_target_set_second(context, second);
    hz_gl_blend(context, GL_ONE, GL_ONE);
    if (gl->ARB_draw_buffers_blend) {
        for (int32_t i = 0; i < HZ_COUNT(names); i++)
            gl->GetIntegeri_v(names[i], 1, (GLint *)&host.values[i]);
        gl->BlendFunciARB(1, GL_ONE, GL_ONE);
        gl->BlendEquationiARB(1, GL_FUNC_ADD);
    }
    gl->Enablei(GL_BLEND, 1);
    return host;
}

void hz_end_adding(hz_context *context, const hz_second_blending *host) {
    const GladGLContext *gl = &context->gl;
    const GLenum *values = host->values;
    gl->Disablei(GL_BLEND, 1);
    hz_gl_stop_blending(context);
    if (gl->ARB_draw_buffers_blend) {
        gl->BlendFuncSeparateiARB(1, values[0], values[1], values[2], values[3]);
        gl->BlendEquationSeparateiARB(1, values[4], values[5]);
    }
    hz_target_set_second(context, NULL);
}

void hz_clear_sums(const hz_context *context) {
    for (GLint i = 0; i < 2; i++)
        context->gl.ClearBufferfv(GL_COLOR, i, (float[4]){0});
}

void hz_quads_keep_least(const hz_quads *quads, hz_context *context) {
    hz_gl_blend(context, GL_ONE, GL_ONE);
    if (context->gl.ARB_draw_buffers_blend)
        context->gl.BlendEquationiARB(0, GL_MIN);
    else
        context->gl.BlendEquation(GL_MIN);
    hz_quads_draw(quads, context);
    hz_gl_stop_blending(context);
}
