// The passes over the props.
#include "render/camera.h"
#include "terrain/props/props.h"

bool hz_props_use(hz_props *props, GLuint *program, const char *vertex_file,
                  const char *fragment_file, hz_error *error) {
    const hz_source_recipe recipe = {.inserts = {{"the mask's texel", NULL, HZ_MASK_GLSL}}};
    if (!*program)
        *program = hz_program_create(props->context, vertex_file, fragment_file, &recipe, error);
    if (*program)
        hz_use_program(props->context, *program);
    return *program != 0;
}

static void bind_instances(const GladGLContext *gl, const hz_kept_form *form, int32_t first) {
    gl->BindVertexArray(form->vertex_array);
    for (GLuint i = 0; i < 2; i++) {
        gl->EnableVertexAttribArray(HZ_FIRST_INSTANCE_ATTRIBUTE + i);
        gl->VertexAttribDivisor(HZ_FIRST_INSTANCE_ATTRIBUTE + i, 1);
        gl->VertexAttribPointer(
            HZ_FIRST_INSTANCE_ATTRIBUTE + i, 4, GL_FLOAT, GL_FALSE, sizeof(hz_instance),
            (const void *)((size_t)first * sizeof(hz_instance) + i * sizeof(vec4)));
    }
}

static void set_model(hz_context *context, const hz_kept_model *model, GLuint texture,
                      GLuint sampler) {
    const GLuint unit = context->next_unit;
    hz_set_sampled_texture(context, "hz_model_texture", GL_TEXTURE_2D, texture, sampler);
    context->next_unit = unit;
    hz_set_vec4(context, "hz_model_finish", model->glow[0], model->glow[1], model->glow[2],
                model->roughness);
    hz_set_vec2(context, "hz_model_size_m", model->footprint_radius_m, model->top_m);
}

// Returns the count of triangles.
static double draw_form(hz_props *props, const hz_species *kind, int32_t number,
                        const hz_stand_view *view) {
    const GladGLContext *gl = &props->context->gl;
    const hz_kept_model *model = &kind->model;
    const hz_kept_form *form = &model->forms[number];
    const int32_t count = kind->stand.chosen_counts[number];
    if (!count)
        return 0;
    int32_t first = 0;
    for (int32_t i = 0; i < number; i++)
        first += kind->stand.chosen_counts[i];
    set_model(props->context, model,
              view->wants_footprints ? model->footprint.texture : model->texture,
              view->is_light ? props->quick_sampler : 0);
    gl->BindBuffer(GL_ARRAY_BUFFER, kind->instance_buffer);
    bind_instances(gl, form, first);
    if (view->wants_footprints)
        gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
    else
        gl->DrawElementsInstanced(GL_TRIANGLES, form->index_count, GL_UNSIGNED_INT, NULL, count);
    return (double)count * form->index_count / 3;
}

// Sends the props that a view needs to the GPU, and returns their count.
static int32_t choose(hz_props *props, const hz_stand_view *view) {
    const GladGLContext *gl = &props->context->gl;
    int32_t sum = 0;
    for (hz_species *kind = props->species; kind < props->species + props->species_count; kind++) {
        const int32_t total = hz_stand_choose(&kind->stand, &kind->model, view);
        if (!total)
            continue;
        gl->BindBuffer(GL_ARRAY_BUFFER, kind->instance_buffer);
        gl->BufferData(GL_ARRAY_BUFFER, total * (GLsizeiptr)sizeof(hz_instance), kind->stand.chosen,
                       GL_STREAM_DRAW);
        sum += total;
    }
    return sum;
}

// With a program in use. What is in front goes first: for a light, that is the coarsest forms.
// Returns the count of triangles.
static int32_t draw_chosen(hz_props *props, const hz_stand_view *view) {
    const hz_species *const end = props->species + props->species_count;
    double triangles = 0;
    for (int32_t i = 0; i < HZ_MAX_FORMS; i++)
        for (const hz_species *kind = props->species; kind < end; kind++)
            triangles += draw_form(props, kind, view->is_light ? HZ_MAX_FORMS - 1 - i : i, view);
    props->context->gl.BindVertexArray(props->context->empty_vertex_array);
    return (int32_t)fmin(triangles, 1 << 28); // so that the levels' sum fits too
}

static int32_t draw_stands(hz_props *props, const hz_stand_view *view) {
    return choose(props, view) ? draw_chosen(props, view) : 0;
}

static bool use_caster(hz_props *props, const hz_camera *camera, hz_error *error) {
    if (!hz_props_use(props, &props->caster_program, "props/caster.vert", "props/caster.frag",
                      error))
        return false;
    hz_set_camera(props->context, camera);
    return true;
}

static void cut_corners(const hz_context *context, bool cuts) {
    const GladGLContext *gl = &context->gl;
    hz_set_float(context, "hz_cuts_corners", cuts);
    for (GLenum corner = 0; corner < 4; corner++)
        (cuts ? gl->Enable : gl->Disable)(GL_CLIP_DISTANCE0 + corner);
}

int32_t hz_props_cast(hz_props *props, const hz_camera *light_camera, double ball_m,
                      hz_error *error) {
    const GladGLContext *gl = &props->context->gl;
    if (!use_caster(props, light_camera, error))
        return -1;
    gl->Disable(GL_CULL_FACE);
    gl->Enable(GL_DEPTH_TEST);
    gl->Enable(GL_DEPTH_CLAMP);
    const hz_stand_view view = {
        light_camera,
        light_camera,
        .clamps_depth = true,
        .is_light = true,
        .ball_m = (float)ball_m,
        .blur_rad = (float)(props->terrain->light.source.radius_deg * HZ_RAD_PER_DEG)};
    cut_corners(props->context, ball_m > 0);
    const int32_t triangles = draw_stands(props, &view);
    cut_corners(props->context, false);
    if (props->casters.draw) {
        props->casters.draw(light_camera, props->casters.user);
        gl->BindVertexArray(props->context->empty_vertex_array);
    }
    gl->Disable(GL_DEPTH_CLAMP);
    return triangles;
}

bool hz_props_splat(hz_props *props, const hz_camera *camera, hz_error *error) {
    hz_context *context = props->context;
    if (!hz_props_use(props, &props->splat_program, "props/splat.vert", "props/splat.frag", error))
        return false;
    hz_set_camera(context, camera);
    hz_gl_blend(context, GL_ONE, GL_ONE);
    draw_stands(props,
                &(hz_stand_view){camera, camera, .clamps_depth = true, .wants_footprints = true});
    hz_gl_stop_blending(context);
    return true;
}

// Each direction of the sky has a depth of its own, so the depth test counts it once.
bool hz_props_draw_footprint(hz_props *props, hz_kept_model *model, hz_error *error) {
    enum { SIDE = 64, DIRECTIONS = 128, MOST_TRIANGLES = 4 * SIDE * SIDE };
    hz_context *context = props->context;
    const GladGLContext *gl = &context->gl;
    if (!hz_target_fit(context, &model->footprint, GL_R16F, SIDE, SIDE, error) ||
        !hz_props_use(props, &props->footprint_program, "props/footprint.vert",
                      "props/footprint.frag", error))
        return false;
    GLuint depth = hz_texture_create(context, GL_TEXTURE_2D, GL_NEAREST);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, SIDE, SIDE, 0, GL_DEPTH_COMPONENT,
                   GL_FLOAT, NULL);
    hz_target_bind(context, &model->footprint);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth, 0);
    gl->ClearBufferfv(GL_COLOR, 0, (const GLfloat[4]){0});
    gl->ClearBufferfv(GL_DEPTH, 0, (const GLfloat[]){1});
    gl->Enable(GL_DEPTH_TEST);
    gl->Enable(GL_CLIP_DISTANCE0);
    hz_gl_blend(context, GL_ONE, GL_ONE);
    set_model(context, model, model->texture, 0);
    hz_set_float(context, "hz_direction_share", 1.0 / DIRECTIONS);
    const hz_kept_form *form = model->forms;
    while (form->index_count > 3 * MOST_TRIANGLES && form + 1 < model->forms + model->form_count)
        form++;
    gl->BindVertexArray(form->vertex_array);
    gl->DrawElementsInstanced(GL_TRIANGLES, form->index_count, GL_UNSIGNED_INT, NULL, DIRECTIONS);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, 0, 0);
    gl->DeleteTextures(1, &depth);
    gl->BindTexture(GL_TEXTURE_2D, model->footprint.texture);
    gl->GenerateMipmap(GL_TEXTURE_2D);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return true;
}

static bool use_lit(hz_props *props, const hz_camera *camera, hz_error *error) {
    const hz_terrain *terrain = props->terrain;
    if (props->lit_revision != terrain->programs.revision)
        hz_props_forget_programs(props);
    GLuint *program = &props->lit_programs[terrain->light.sky != NULL];
    if (!*program)
        *program =
            hz_terrain_compile(terrain, HZ_PASS_LIT, "props/lit.vert", "props/lit.frag", "", error);
    if (!*program)
        return false;
    hz_use_program(props->context, *program);
    hz_terrain_set_inputs(terrain, HZ_PASS_LIT, camera);
    return true;
}

void hz_props_forget_programs(hz_props *props) {
    for (int32_t i = 0; i < HZ_COUNT(props->lit_programs); i++) {
        props->context->gl.DeleteProgram(props->lit_programs[i]);
        props->lit_programs[i] = 0;
    }
    props->lit_revision = props->terrain->programs.revision;
}

// Depth goes first, so that each pixel is lit once, however many leaves and gaps lie over it.
static bool draw_lit(hz_props *props, const hz_camera *camera, hz_error *error) {
    hz_context *context = props->context;
    const hz_stand_view view = {camera, .viewer = camera};
    props->stats.props = choose(props, &view);
    if (!use_caster(props, camera, error))
        return false;
    hz_gl_aim_at_scene(context, camera);
    hz_gl_hide_colour(context);
    draw_chosen(props, &view);
    hz_gl_show_colour(context);
    if (!use_lit(props, camera, error))
        return false;
    context->gl.DepthFunc(GL_EQUAL);
    context->gl.DepthMask(GL_FALSE);
    props->stats.triangles = draw_chosen(props, &view);
    return true;
}

bool hz_props_draw(hz_props *props, const hz_camera *camera, hz_error *error) {
    if (!hz_terrain_check_draw(props->terrain, camera, error))
        return false;
    props->stats.props = props->stats.triangles = 0;
    if (!hz_props_are_placed(props) || props->terrain->settings.view != HZ_VIEW_LIT ||
        camera->width < 1 || camera->height < 1)
        return true;
    hz_gl_enter(props->context);
    const bool ok =
        (props->terrain->settings.bounce == 0 || hz_bounce_refresh(props->terrain, error)) &&
        draw_lit(props, camera, error);
    hz_gl_leave(props->context);
    return ok;
}

bool hz_props_draw_depth(hz_props *props, const hz_camera *camera, const hz_camera *viewer,
                         hz_error *error) {
    const GladGLContext *gl = &props->context->gl;
    const hz_stand_view view = {camera, viewer ? viewer : camera,
                                .clamps_depth = gl->IsEnabled(GL_DEPTH_CLAMP)};
    const bool is_offset = gl->IsEnabled(GL_POLYGON_OFFSET_FILL);
    if (!hz_camera_check(camera, error) || !hz_camera_check(view.viewer, error))
        return false;
    hz_gl_enter(props->context);
    const bool ok = use_caster(props, camera, error);
    if (ok) {
        hz_gl_aim_at_scene(props->context, camera);
        (is_offset ? gl->Enable : gl->Disable)(GL_POLYGON_OFFSET_FILL);
        (view.clamps_depth ? gl->Enable : gl->Disable)(GL_DEPTH_CLAMP);
        hz_gl_hide_colour(props->context);
        draw_stands(props, &view);
    }
    hz_gl_leave(props->context);
    return ok;
}
