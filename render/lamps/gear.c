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
    const int32_t rows = hz_max((int32_t)(most / HZ_QUAD_ROW) + 1, quads->table.height);
    quads->count = 0;
    const bool ok =
        hz_room_fit(&quads->listed, context, (size_t)rows * HZ_QUAD_ROW, sizeof(hz_quad), error) &&
        hz_target_fit(context, &quads->table, GL_RGBA32F, 2 * HZ_QUAD_ROW, rows, error);
    return ok ? quads->listed.items : NULL;
}

void hz_quads_close(hz_quads *quads, const hz_context *context, int32_t count) {
    quads->count = count;
    context->gl.BindTexture(GL_TEXTURE_2D, quads->table.texture);
    context->gl.TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 2 * hz_min(count, HZ_QUAD_ROW),
                              hz_divide_up(count, HZ_QUAD_ROW), GL_RGBA, GL_FLOAT,
                              quads->listed.items);
}

void hz_quads_release(hz_quads *quads, const hz_context *context) {
    hz_release(&context->hooks.allocator, quads->listed.items);
    hz_target_release(context, &quads->table);
    *quads = (hz_quads){0};
}

void hz_set_quads(hz_context *context, const hz_quads *quads) {
    hz_set_texture(context, "quads", GL_TEXTURE_2D, quads->table.texture);
    hz_set_int(context, "quad_count", quads->count);
}

void hz_quads_draw(const hz_quads *quads, const hz_context *context) {
    context->gl.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, quads->count);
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
    hz_set_quads(context, quads);
    hz_quads_draw(quads, context);
    hz_gl_stop_blending(context);
}
