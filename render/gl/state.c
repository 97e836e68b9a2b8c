#include <assert.h>

#include "render/gl/context.h"

static const GLenum switches[HZ_SWITCH_COUNT] = {GL_FRAMEBUFFER_SRGB,
                                                 GL_COLOR_LOGIC_OP,
                                                 GL_CULL_FACE,
                                                 GL_DEPTH_CLAMP,
                                                 GL_DEPTH_TEST,
                                                 GL_DITHER,
                                                 GL_POLYGON_OFFSET_FILL,
                                                 GL_POLYGON_SMOOTH,
                                                 GL_PRIMITIVE_RESTART,
                                                 GL_RASTERIZER_DISCARD,
                                                 GL_SAMPLE_ALPHA_TO_COVERAGE,
                                                 GL_SAMPLE_COVERAGE,
                                                 GL_SAMPLE_MASK,
                                                 GL_SCISSOR_TEST,
                                                 GL_STENCIL_TEST,
                                                 GL_CLIP_DISTANCE0,
                                                 GL_CLIP_DISTANCE1,
                                                 GL_CLIP_DISTANCE2,
                                                 GL_CLIP_DISTANCE3,
                                                 GL_CLIP_DISTANCE4,
                                                 GL_CLIP_DISTANCE5,
                                                 GL_CLIP_DISTANCE6,
                                                 GL_CLIP_DISTANCE7};
enum { SRGB_SWITCH = 0 };

static const GLenum unpack_settings[HZ_UNPACK_COUNT] = {
    GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH,  GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_PIXELS,
    GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_IMAGES, GL_UNPACK_SWAP_BYTES};

static const struct {
    GLenum target, binding;
} unit_targets[HZ_UNIT_TARGETS] = {{GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
                                   {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY},
                                   {GL_TEXTURE_3D, GL_TEXTURE_BINDING_3D}};

static void set_switch(const GladGLContext *gl, GLenum name, GLboolean is_on) {
    (is_on ? gl->Enable : gl->Disable)(name);
}

static void save_bindings(const GladGLContext *gl, hz_gl_state *host) {
    gl->GetIntegerv(GL_CURRENT_PROGRAM, &host->program);
    gl->GetIntegerv(GL_VERTEX_ARRAY_BINDING, &host->vertex_array);
    gl->GetIntegerv(GL_ARRAY_BUFFER_BINDING, &host->array_buffer);
    gl->GetIntegerv(GL_PIXEL_UNPACK_BUFFER_BINDING, &host->unpack_buffer);
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &host->draw_framebuffer);
    gl->GetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &host->read_framebuffer);
    gl->GetIntegerv(GL_ACTIVE_TEXTURE, &host->active_texture);
}

static void save_geometry(const GladGLContext *gl, hz_gl_state *host) {
    gl->GetIntegerv(GL_VIEWPORT, host->viewport);
    gl->GetIntegerv(GL_DEPTH_FUNC, &host->depth_function);
    gl->GetIntegerv(GL_POLYGON_MODE, host->polygon_mode);
    gl->GetIntegerv(GL_CULL_FACE_MODE, &host->culled_face);
    gl->GetIntegerv(GL_FRONT_FACE, &host->front_face);
    gl->GetDoublev(GL_DEPTH_RANGE, host->depth_range);
    gl->GetBooleanv(GL_DEPTH_WRITEMASK, &host->depth_mask);
    host->clip_origin = GL_LOWER_LEFT;
    host->clip_depth_mode = GL_NEGATIVE_ONE_TO_ONE;
    if (gl->ARB_clip_control) {
        gl->GetIntegerv(GL_CLIP_ORIGIN, &host->clip_origin);
        gl->GetIntegerv(GL_CLIP_DEPTH_MODE, &host->clip_depth_mode);
    }
}

static bool has_own_clipping(const hz_gl_state *host) {
    return host->depth_range[0] != 0 || host->depth_range[1] != 1 ||
           host->clip_origin != GL_LOWER_LEFT || host->clip_depth_mode != GL_NEGATIVE_ONE_TO_ONE;
}

static void set_clipping(const GladGLContext *gl, const hz_gl_state *host) {
    gl->DepthRange(host->depth_range[0], host->depth_range[1]);
    if (gl->ARB_clip_control)
        gl->ClipControl((GLenum)host->clip_origin, (GLenum)host->clip_depth_mode);
}

static bool is_masked(const GLboolean mask[4]) {
    return !(mask[0] && mask[1] && mask[2] && mask[3]);
}

// Setting state costs a driver far more than reading it, so most is set only where it differs.
void hz_gl_enter(hz_context *context) {
    const GladGLContext *gl = &context->gl;
    hz_gl_state *host = &context->host;
    assert(!host->is_saved);
    *host = (hz_gl_state){.is_saved = true};
    save_bindings(gl, host);
    save_geometry(gl, host);
    for (int32_t i = 0; i < HZ_SWITCH_COUNT; i++) {
        host->switches[i] = gl->IsEnabled(switches[i]);
        if (host->switches[i])
            gl->Disable(switches[i]);
    }
    for (int32_t i = 0; i < HZ_UNPACK_COUNT; i++) {
        gl->GetIntegerv(unpack_settings[i], &host->unpack[i]);
        if (host->unpack[i])
            gl->PixelStorei(unpack_settings[i], unpack_settings[i] == GL_UNPACK_ALIGNMENT);
    }
    for (GLuint i = 0; i < HZ_DRAW_BUFFERS; i++) {
        host->blends[i] = gl->IsEnabledi(GL_BLEND, i);
        gl->GetBooleani_v(GL_COLOR_WRITEMASK, i, host->colour_masks[i]);
        if (host->blends[i])
            gl->Disablei(GL_BLEND, i);
        if (is_masked(host->colour_masks[i]))
            gl->ColorMaski(i, GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    }
    hz_gl_use_unit(context, 0);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    gl->BindVertexArray(context->empty_vertex_array);
    if (host->polygon_mode[0] != GL_FILL)
        gl->PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    gl->CullFace(GL_BACK);
    gl->FrontFace(GL_CCW);
    gl->DepthFunc(GL_LESS);
    gl->DepthMask(GL_TRUE);
    if (has_own_clipping(host))
        set_clipping(gl, &(hz_gl_state){.depth_range = {0, 1},
                                        .clip_origin = GL_LOWER_LEFT,
                                        .clip_depth_mode = GL_NEGATIVE_ONE_TO_ONE});
}

// Units are saved as they are needed, since most calls use few.
void hz_gl_use_unit(hz_context *context, GLuint unit) {
    const GladGLContext *gl = &context->gl;
    hz_gl_state *host = &context->host;
    gl->ActiveTexture(GL_TEXTURE0 + unit);
    if (host->is_saved && unit < HZ_FIRST_HOST_UNIT && !(host->saved_units >> unit & 1)) {
        host->saved_units |= 1U << unit;
        gl->GetIntegerv(GL_SAMPLER_BINDING, &host->samplers[unit]);
        for (int32_t i = 0; i < HZ_UNIT_TARGETS; i++)
            gl->GetIntegerv(unit_targets[i].binding, &host->textures[unit][i]);
    }
    gl->BindSampler(unit, 0);
}

void hz_gl_bind_image(hz_context *context, GLuint unit, GLuint texture, GLenum format) {
    static const GLenum names[HZ_IMAGE_SETTINGS] = {
        GL_IMAGE_BINDING_NAME,  GL_IMAGE_BINDING_LEVEL,  GL_IMAGE_BINDING_LAYERED,
        GL_IMAGE_BINDING_LAYER, GL_IMAGE_BINDING_ACCESS, GL_IMAGE_BINDING_FORMAT};
    hz_gl_state *host = &context->host;
    assert(unit < HZ_IMAGE_UNITS);
    for (int32_t i = 0; i < HZ_IMAGE_SETTINGS && !(host->saved_images >> unit & 1); i++)
        context->gl.GetIntegeri_v(names[i], unit, &host->images[unit][i]);
    host->saved_images |= 1U << unit;
    context->gl.BindImageTexture(unit, texture, 0, GL_TRUE, 0, GL_WRITE_ONLY, format);
}

static void restore_images(const GladGLContext *gl, const hz_gl_state *host) {
    for (GLuint unit = 0; unit < HZ_IMAGE_UNITS; unit++) {
        const GLint *saved = host->images[unit];
        if (host->saved_images >> unit & 1)
            gl->BindImageTexture(unit, (GLuint)saved[0], saved[1], (GLboolean)saved[2], saved[3],
                                 (GLenum)saved[4], (GLenum)saved[5]);
    }
}

void hz_gl_bind_uniforms(hz_context *context, GLuint buffer) {
    const GladGLContext *gl = &context->gl;
    hz_gl_state *host = &context->host;
    if (!host->are_uniforms_saved) {
        host->are_uniforms_saved = true;
        gl->GetIntegerv(GL_UNIFORM_BUFFER_BINDING, &host->uniform_buffers[0]);
        gl->GetIntegeri_v(GL_UNIFORM_BUFFER_BINDING, HZ_UNIFORM_BINDING, &host->uniform_buffers[1]);
        gl->GetInteger64i_v(GL_UNIFORM_BUFFER_START, HZ_UNIFORM_BINDING, &host->uniform_range[0]);
        gl->GetInteger64i_v(GL_UNIFORM_BUFFER_SIZE, HZ_UNIFORM_BINDING, &host->uniform_range[1]);
    }
    gl->BindBufferBase(GL_UNIFORM_BUFFER, HZ_UNIFORM_BINDING, buffer);
}

static void rebind(const GladGLContext *gl, GLenum target, GLuint binding, GLint buffer,
                   const GLint64 range[2]) {
    if (buffer && range[1] > 0)
        gl->BindBufferRange(target, binding, (GLuint)buffer, (GLintptr)range[0],
                            (GLsizeiptr)range[1]);
    else
        gl->BindBufferBase(target, binding, (GLuint)buffer);
}

static void restore_uniforms(const GladGLContext *gl, const hz_gl_state *host) {
    rebind(gl, GL_UNIFORM_BUFFER, HZ_UNIFORM_BINDING, host->uniform_buffers[1],
           host->uniform_range);
    gl->BindBuffer(GL_UNIFORM_BUFFER, (GLuint)host->uniform_buffers[0]);
}

void hz_gl_bind_storage(hz_context *context, GLuint binding, GLuint buffer) {
    const GladGLContext *gl = &context->gl;
    hz_gl_state *host = &context->host;
    assert(binding < HZ_STORAGE_BINDINGS);
    if (!host->saved_storage)
        gl->GetIntegerv(GL_SHADER_STORAGE_BUFFER_BINDING, &host->storage_target);
    if (!(host->saved_storage >> binding & 1)) {
        host->saved_storage |= 1U << binding;
        gl->GetIntegeri_v(GL_SHADER_STORAGE_BUFFER_BINDING, binding, &host->storage[binding]);
        gl->GetInteger64i_v(GL_SHADER_STORAGE_BUFFER_START, binding,
                            &host->storage_ranges[binding][0]);
        gl->GetInteger64i_v(GL_SHADER_STORAGE_BUFFER_SIZE, binding,
                            &host->storage_ranges[binding][1]);
    }
    gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, buffer);
}

static void restore_storage(const GladGLContext *gl, const hz_gl_state *host) {
    for (GLuint i = 0; i < HZ_STORAGE_BINDINGS; i++)
        if (host->saved_storage >> i & 1)
            rebind(gl, GL_SHADER_STORAGE_BUFFER, i, host->storage[i], host->storage_ranges[i]);
    if (host->saved_storage)
        gl->BindBuffer(GL_SHADER_STORAGE_BUFFER, (GLuint)host->storage_target);
}

// Where each draw buffer has factors of its own, the plain calls would overwrite them all.
static void set_blending(const GladGLContext *gl, const GLint values[6]) {
    const GLenum *names = (const GLenum *)values;
    if (gl->ARB_draw_buffers_blend) {
        gl->BlendFuncSeparateiARB(0, names[0], names[1], names[2], names[3]);
        gl->BlendEquationSeparateiARB(0, names[4], names[5]);
    } else {
        gl->BlendFuncSeparate(names[0], names[1], names[2], names[3]);
        gl->BlendEquationSeparate(names[4], names[5]);
    }
}

void hz_gl_blend(hz_context *context, GLenum source_factor, GLenum target_factor) {
    static const GLenum names[] = {GL_BLEND_SRC_RGB,      GL_BLEND_DST_RGB,
                                   GL_BLEND_SRC_ALPHA,    GL_BLEND_DST_ALPHA,
                                   GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};
    const GladGLContext *gl = &context->gl;
    hz_gl_state *host = &context->host;
    if (!host->is_blending_saved) {
        host->is_blending_saved = true;
        gl->GetFloatv(GL_BLEND_COLOR, host->blend_colour);
        for (int32_t i = 0; i < HZ_COUNT(names); i++)
            gl->GetIntegerv(names[i], &host->blending[i]);
    }
    const GLint source = (GLint)source_factor;
    const GLint target = (GLint)target_factor;
    set_blending(gl, (GLint[]){source, target, source, target, GL_FUNC_ADD, GL_FUNC_ADD});
    gl->Enablei(GL_BLEND, 0);
}

void hz_gl_stop_blending(hz_context *context) {
    context->gl.Disablei(GL_BLEND, 0);
}

void hz_gl_hide_colour(hz_context *context) {
    context->host.is_colour_hidden = true;
    context->gl.ColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
}

void hz_gl_show_colour(const hz_context *context) {
    context->gl.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

void hz_gl_aim_at_host(hz_context *context) {
    const hz_gl_state *host = &context->host;
    context->gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)host->draw_framebuffer);
    context->gl.Viewport(host->viewport[0], host->viewport[1], host->viewport[2],
                         host->viewport[3]);
}

void hz_gl_aim_at_scene(hz_context *context, const hz_camera *camera) {
    const GladGLContext *gl = &context->gl;
    hz_gl_aim_at_host(context);
    if (has_own_clipping(&context->host))
        set_clipping(gl, &context->host);
    set_switch(gl, GL_FRAMEBUFFER_SRGB, context->host.switches[SRGB_SWITCH]);
    gl->Enable(GL_DEPTH_TEST);
    gl->DepthFunc(camera->depth >= HZ_DEPTH_REVERSED ? GL_GEQUAL : GL_LEQUAL);
}

static void restore_units(const GladGLContext *gl, const hz_gl_state *host) {
    for (GLuint unit = 0; unit < HZ_FIRST_HOST_UNIT; unit++) {
        if (!(host->saved_units >> unit & 1))
            continue;
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->BindSampler(unit, (GLuint)host->samplers[unit]);
        for (int32_t i = 0; i < HZ_UNIT_TARGETS; i++)
            gl->BindTexture(unit_targets[i].target, (GLuint)host->textures[unit][i]);
    }
    gl->ActiveTexture((GLenum)host->active_texture);
}

void hz_gl_enter_once(hz_context *context) {
    if (!context->host.is_saved)
        hz_gl_enter(context);
}

void hz_gl_leave(hz_context *context) {
    const GladGLContext *gl = &context->gl;
    hz_gl_state *host = &context->host;
    restore_units(gl, host);
    restore_images(gl, host);
    restore_storage(gl, host);
    if (host->are_uniforms_saved)
        restore_uniforms(gl, host);
    for (int32_t i = 0; i < HZ_SWITCH_COUNT; i++)
        if (gl->IsEnabled(switches[i]) != host->switches[i])
            set_switch(gl, switches[i], host->switches[i]);
    for (int32_t i = 0; i < HZ_UNPACK_COUNT; i++)
        if (host->unpack[i])
            gl->PixelStorei(unpack_settings[i], host->unpack[i]);
    for (GLuint i = 0; i < HZ_DRAW_BUFFERS; i++) {
        const GLboolean *mask = host->colour_masks[i];
        if (host->blends[i] || (!i && host->is_blending_saved))
            (host->blends[i] ? gl->Enablei : gl->Disablei)(GL_BLEND, i);
        if (host->is_colour_hidden || is_masked(mask))
            gl->ColorMaski(i, mask[0], mask[1], mask[2], mask[3]);
    }
    if (host->is_blending_saved) {
        const GLfloat *colour = host->blend_colour;
        set_blending(gl, host->blending);
        gl->BlendColor(colour[0], colour[1], colour[2], colour[3]);
    }
    gl->UseProgram((GLuint)host->program);
    gl->BindVertexArray((GLuint)host->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, (GLuint)host->array_buffer);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, (GLuint)host->unpack_buffer);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)host->read_framebuffer);
    hz_gl_aim_at_host(context);
    if (has_own_clipping(host))
        set_clipping(gl, host);
    gl->DepthFunc((GLenum)host->depth_function);
    gl->DepthMask(host->depth_mask);
    if (host->polygon_mode[0] != GL_FILL)
        gl->PolygonMode(GL_FRONT_AND_BACK, (GLenum)host->polygon_mode[0]);
    gl->CullFace((GLenum)host->culled_face);
    gl->FrontFace((GLenum)host->front_face);
    host->is_saved = false;
}
