#include "terrain/props/model.h"

#include <math.h>

enum { VERTEX_FLOATS = sizeof(hz_prop_vertex) / sizeof(float) };

static bool is_sound(const hz_prop_vertex *vertex) {
    float values[VERTEX_FLOATS];
    memcpy(values, vertex, sizeof values);
    float sum = 0;
    for (int32_t i = 0; i < VERTEX_FLOATS; i++)
        sum += values[i];
    return isfinite(sum) && vertex->softness_m >= 0 && vertex->glow >= 0 &&
           fminf(fminf(vertex->colour[0], vertex->colour[1]), vertex->colour[2]) >= 0 &&
           vertex->translucency >= 0 && vertex->translucency <= 1;
}

static bool check_form(const hz_form *form, int32_t number, hz_error *error) {
    if (!form->vertices || !form->indices || form->index_count < 3 || form->index_count % 3 ||
        !(form->least_pixels >= 0))
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT,
                       "form %d needs vertices, three indices for each triangle, and a "
                       "least_pixels of zero or more",
                       number);
    for (int32_t i = 0; i < form->index_count; i++)
        if ((int64_t)form->indices[i] >= form->vertex_count)
            return HZ_FAIL(error, HZ_ERROR_ARGUMENT,
                           "index %d of form %d is %u, and there are %d vertices", i, number,
                           form->indices[i], form->vertex_count);
    for (int32_t i = 0; i < form->vertex_count; i++)
        if (!is_sound(&form->vertices[i]))
            return HZ_FAIL(error, HZ_ERROR_ARGUMENT,
                           "vertex %d of form %d needs finite values, a translucency from 0 to 1, "
                           "and a colour, a glow and a softness of zero or more",
                           i, number);
    return true;
}

bool hz_model_check_glow(const float glow[3], hz_error *error) {
    return (isfinite(glow[0] + glow[1] + glow[2]) &&
            fminf(fminf(glow[0], glow[1]), glow[2]) >= 0) ||
           HZ_FAIL(error, HZ_ERROR_ARGUMENT, "a model's glow must be finite, and zero or more");
}

bool hz_model_check(const hz_model *model, hz_error *error) {
    if (model->form_count < 1 || model->form_count > HZ_MAX_FORMS)
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT, "a model has 1 to %d forms, not %d", HZ_MAX_FORMS,
                       model->form_count);
    if (!(model->roughness >= 0 && model->roughness <= 1))
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT, "a model's roughness is from 0 to 1");
    for (int32_t i = 0; i < model->form_count; i++)
        if (!check_form(&model->forms[i], i, error))
            return false;
    return hz_model_check_glow(model->glow, error);
}

static void measure(hz_kept_model *kept, const hz_model *model) {
    // Further out than this many heights, a wall hides a twelfth of the sky, and a tree far less.
    const float heights_about = 1.5F;
    float bottom_m = INFINITY;
    float wide_m = 0;
    kept->top_m = -INFINITY;
    for (const hz_form *form = model->forms; form < model->forms + model->form_count; form++)
        for (int32_t i = 0; i < form->vertex_count; i++) {
            const float *at_m = form->vertices[i].position_m;
            bottom_m = fminf(bottom_m, at_m[1]);
            kept->top_m = fmaxf(kept->top_m, at_m[1]);
            wide_m = fmaxf(wide_m, hypotf(at_m[0], at_m[2]));
        }
    kept->middle_m = (bottom_m + kept->top_m) / 2;
    kept->radius_m = hypotf(wide_m, kept->top_m - kept->middle_m);
    kept->top_m = fmaxf(kept->top_m, 0.01F);
    kept->footprint_radius_m = wide_m + heights_about * kept->top_m;
}

static hz_kept_form keep_form(const GladGLContext *gl, const hz_form *form) {
    static const GLint floats[HZ_FIRST_INSTANCE_ATTRIBUTE] = {3, 3, 2, 3, 3};
    hz_kept_form kept = {.index_count = form->index_count, .least_pixels = form->least_pixels};
    gl->GenVertexArrays(1, &kept.vertex_array);
    gl->GenBuffers(2, kept.buffers);
    gl->BindVertexArray(kept.vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, kept.buffers[0]);
    gl->BufferData(GL_ARRAY_BUFFER, form->vertex_count * (GLsizeiptr)sizeof *form->vertices,
                   form->vertices, GL_STATIC_DRAW);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, kept.buffers[1]);
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, form->index_count * (GLsizeiptr)sizeof *form->indices,
                   form->indices, GL_STATIC_DRAW);
    size_t offset = 0;
    for (GLuint i = 0; i < HZ_FIRST_INSTANCE_ATTRIBUTE; i++) {
        gl->EnableVertexAttribArray(i);
        gl->VertexAttribPointer(i, floats[i], GL_FLOAT, GL_FALSE, sizeof *form->vertices,
                                (const void *)offset);
        offset += (size_t)floats[i] * sizeof(float);
    }
    return kept;
}

bool hz_model_keep(hz_kept_model *kept, hz_context *context, const hz_model *model,
                   hz_error *error) {
    const hz_image white = {(const uint8_t[]){255, 255, 255, 255}, 1, 1};
    *kept = (hz_kept_model){.form_count = model->form_count, .roughness = model->roughness};
    memcpy(kept->glow, model->glow, sizeof kept->glow);
    measure(kept, model);
    for (int32_t i = 0; i < model->form_count; i++)
        kept->forms[i] = keep_form(&context->gl, &model->forms[i]);
    return hz_leaves_send(context, model->texture.rgba ? &model->texture : &white, &kept->texture,
                          error);
}

void hz_model_release(hz_kept_model *kept, const hz_context *context) {
    for (int32_t i = 0; i < kept->form_count; i++) {
        context->gl.DeleteVertexArrays(1, &kept->forms[i].vertex_array);
        context->gl.DeleteBuffers(2, kept->forms[i].buffers);
    }
    context->gl.DeleteTextures(1, &kept->texture);
    hz_target_release(context, &kept->footprint);
    *kept = (hz_kept_model){0};
}
