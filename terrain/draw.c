// The terrain's passes, and its inputs for the host's own shaders.
#include "render/camera.h"
#include "render/sky/sky.h"
#include "terrain/surface/images.h"
#include "terrain/terrain.h"

hz_mesh_view hz_terrain_view(const hz_terrain *terrain, const hz_camera *camera,
                             const hz_camera *viewer) {
    const hz_terrain_settings *settings = &terrain->settings;
    return (hz_mesh_view){camera,
                          viewer,
                          hz_detail_for(viewer, settings->pixel_error),
                          .culls_back_faces = true,
                          .has_skirts = settings->has_skirts,
                          .is_plan = settings->is_plan};
}

// Those of shaders/terrain/host.glsl.
static void set_visibility_inputs(const hz_terrain *terrain, const double anchor_m[3]) {
    hz_context *context = terrain->context;
    const hz_sun *light = &terrain->light.source;
    const hz_shadow_mode mode = terrain->is_updated ? terrain->settings.shadows : HZ_SHADOWS_OFF;
    hz_surface_set_inputs(&terrain->surface, context, anchor_m);
    if (terrain->surface.stream)
        hz_stream_set_horizons(terrain->surface.stream, context);
    else
        hz_horizons_set_inputs(&terrain->horizons, context);
    hz_set_light_code(context, light);
    hz_air_set_inputs(&terrain->air, context, light, mode != HZ_SHADOWS_OFF);
    hz_set_float(context, "hz_outer_ridge_m", hz_land_outer_ridge_m(terrain->land));
    hz_set_int(context, "hz_has_horizons", mode == HZ_SHADOWS_HORIZON);
    hz_set_float(context, "hz_light_above_level",
                 mode == HZ_SHADOWS_OFF ? 1 : hz_sun_visibility(light, 0));
}

void hz_terrain_set_inputs(const hz_terrain *terrain, hz_pass_kind pass, const hz_camera *camera) {
    hz_context *context = terrain->context;
    hz_set_camera(context, camera);
    if (pass == HZ_PASS_DEPTH) {
        hz_surface_set_inputs(&terrain->surface, context, camera->position_m);
        return;
    }
    set_visibility_inputs(terrain, camera->position_m);
    if (terrain->settings.shadows == HZ_SHADOWS_CASCADES)
        hz_cascades_set_inputs(&terrain->cascades, context, camera);
    if (terrain->settings.shadows == HZ_SHADOWS_TRACED)
        hz_tracer_set_inputs(&terrain->tracer, context, terrain->land, &terrain->light.source);
    hz_set_int(context, "hz_view", (int32_t)terrain->settings.view);
    if (hz_pass_is_painted(pass)) {
        double eye_m[3];
        hz_land_local(terrain->land, camera->position_m, eye_m);
        hz_paint_set_inputs(&terrain->paint, context, eye_m);
        hz_set_texture(context, "hz_noise", GL_TEXTURE_2D_ARRAY, terrain->noise);
        hz_set_light(context, &terrain->light);
        hz_set_float(context, "hz_origin_altitude_m", terrain->land->origin_m[1]);
    }
    if (hz_pass_is_lit(pass)) {
        hz_bounce_set_inputs(&terrain->bounce, context, terrain->land, terrain->settings.bounce);
        hz_openings_set_inputs(&terrain->openings, context);
        if (terrain->light.sky)
            hz_set_sky_fit(context, terrain->light.sky);
    }
    for (const hz_part *part = terrain->parts; part < terrain->parts + HZ_PART_KINDS; part++)
        if (part->set_inputs)
            part->set_inputs(part->user, camera);
}

bool hz_terrain_use_program(hz_terrain *terrain, hz_pass_kind pass, const hz_camera *camera,
                            hz_error *error) {
    const bool needs_noise =
        pass == HZ_PASS_WATER || (hz_pass_is_painted(pass) && !terrain->paint.layer_count);
    if (needs_noise && !terrain->noise && !hz_noise_draw(terrain->context, &terrain->noise, error))
        return false;
    const GLuint program = hz_terrain_program(terrain, pass, error);
    if (program) {
        hz_use_program(terrain->context, program);
        hz_terrain_set_inputs(terrain, pass, camera);
    }
    return program != 0;
}

bool hz_terrain_begin_pass(hz_terrain *terrain, hz_pass_kind pass, const hz_mesh_view *view,
                           hz_error *error) {
    if (!hz_terrain_use_program(terrain, pass, view->camera, error))
        return false;
    hz_mesh_prepare(&terrain->mesh, terrain->context, view);
    return true;
}

bool hz_terrain_check_draw(const hz_terrain *terrain, const hz_camera *camera, hz_error *error) {
    return terrain->is_updated
               ? hz_camera_check(camera, error)
               : HZ_FAIL(error, HZ_ERROR_ARGUMENT,
                         "the terrain has no light yet; call hz_terrain_update first");
}

static void fetch_pages(hz_terrain *terrain, const hz_camera *viewer) {
    hz_stream *stream = terrain->surface.stream;
    if (!stream || viewer->width < 1 || viewer->height < 1)
        return;
    hz_stream_see(stream, terrain->context, viewer, terrain->settles);
    terrain->ground_revision = stream->arrivals;
}

// A draw that waited for its pages says if one did not come.
static bool has_all_pages(hz_terrain *terrain, hz_error *error) {
    return !terrain->surface.stream || !terrain->settles ||
           hz_stream_report(terrain->surface.stream, error);
}

static bool draw_shadows(hz_terrain *terrain, const hz_camera *camera, hz_error *error) {
    const hz_camera steady = hz_camera_without_jitter(camera);
    switch (terrain->settings.shadows) {
    case HZ_SHADOWS_CASCADES:
        return hz_cascades_draw(terrain, &steady, error);
    case HZ_SHADOWS_TRACED:
        return hz_tracer_gather(terrain, &steady, terrain->settles, error);
    default:
        return true;
    }
}

static bool draw_colour(hz_terrain *terrain, hz_pass_kind pass, const hz_camera *camera,
                        const hz_camera *previous, hz_error *error) {
    hz_context *context = terrain->context;
    if (!hz_terrain_check_draw(terrain, camera, error) || !hz_camera_check(previous, error))
        return false;
    if (camera->width < 1 || camera->height < 1)
        return true;
    const hz_mesh_view view = hz_terrain_view(terrain, camera, camera);
    hz_gl_enter(context);
    fetch_pages(terrain, camera);
    const bool bounces = pass == HZ_PASS_LIT && terrain->settings.bounce > 0;
    bool ok = draw_shadows(terrain, camera, error) &&
              (!bounces || hz_bounce_refresh(terrain, error)) &&
              hz_terrain_begin_pass(terrain, pass, &view, error);
    if (ok) {
        hz_gl_aim_at_scene(context, camera);
        if (pass != HZ_PASS_RAW)
            hz_hook_prepare(&terrain->paint.hook, context);
        if (pass == HZ_PASS_HOST) {
            mat4 to_clip;
            hz_camera_reprojection(camera, camera, to_clip);
            hz_set_mat4(context, "hz_to_steady_clip", to_clip[0]);
            hz_camera_reprojection(camera, previous, to_clip);
            hz_set_mat4(context, "hz_to_previous_clip", to_clip[0]);
            hz_hook_prepare(&terrain->fragment, context);
        }
        hz_mesh_draw(&terrain->mesh, context);
        ok = pass != HZ_PASS_LIT || !hz_outskirts_show(terrain, camera) ||
             hz_outskirts_draw(terrain, camera, error);
    }
    hz_gl_leave(context);
    return ok && has_all_pages(terrain, error);
}

bool hz_terrain_draw(hz_terrain *terrain, const hz_camera *camera, hz_error *error) {
    const hz_pass_kind pass = terrain->settings.view == HZ_VIEW_LIT ? HZ_PASS_LIT : HZ_PASS_RAW;
    return draw_colour(terrain, pass, camera, camera, error);
}

bool hz_terrain_draw_fragments(hz_terrain *terrain, const hz_camera *camera,
                               const hz_camera *previous, hz_error *error) {
    if (!terrain->fragment.glsl)
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT,
                       "the terrain has no fragment hook; call hz_terrain_set_fragment first");
    return draw_colour(terrain, HZ_PASS_HOST, camera, previous ? previous : camera, error);
}

bool hz_terrain_draw_depth(hz_terrain *terrain, const hz_camera *camera, const hz_camera *viewer,
                           hz_error *error) {
    hz_context *context = terrain->context;
    const GladGLContext *gl = &context->gl;
    viewer = viewer ? viewer : camera;
    if (!hz_camera_check(camera, error) || !hz_camera_check(viewer, error))
        return false;
    const bool is_offset = gl->IsEnabled(GL_POLYGON_OFFSET_FILL);
    hz_mesh_view view = hz_terrain_view(terrain, camera, viewer);
    view.clamps_depth = gl->IsEnabled(GL_DEPTH_CLAMP);
    view.culls_back_faces = viewer == camera; // light can come in under the map's edge
    hz_gl_enter(context);
    fetch_pages(terrain, viewer);
    const bool ok = hz_terrain_begin_pass(terrain, HZ_PASS_DEPTH, &view, error);
    if (ok) {
        hz_gl_aim_at_scene(context, camera);
        hz_gl_hide_colour(context);
        if (is_offset)
            gl->Enable(GL_POLYGON_OFFSET_FILL);
        hz_mesh_draw(&terrain->mesh, context);
    }
    hz_gl_leave(context);
    return ok && has_all_pages(terrain, error);
}

static void prepare_haze(uint32_t program, void *user) {
    (void)program;
    const hz_terrain *terrain = user;
    set_visibility_inputs(terrain, terrain->context->eye_m);
}

hz_shader_hook hz_terrain_haze_hook(hz_terrain *terrain) {
    return (hz_shader_hook){"the terrain's shadow",
                            HZ_HOST_CONSTANTS "#include \"terrain/shafts.glsl\"", prepare_haze,
                            terrain};
}

const char *hz_terrain_glsl(const hz_terrain *terrain) {
    return terrain->host_glsl;
}

void hz_terrain_bind(const hz_terrain *terrain, uint32_t program, uint32_t first_unit,
                     const double anchor_m[3]) {
    const hz_aim before = hz_aim_at_program(terrain->context, program, first_unit);
    set_visibility_inputs(terrain, anchor_m ? anchor_m : (const double[3]){0});
    hz_aim_back(terrain->context, before);
}
