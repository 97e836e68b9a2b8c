// The passes of one frame, in their order.
#include "tools/viewer/viewer.h"

enum { LAMP_VIEW_STOPS = 2 };

// One frame of a scene.
typedef struct take {
    const scene *shown;
    hz_camera camera;
    hz_sky_settings sky;
    hz_light light;
    float elapsed_s;
    int32_t width, height; // of the finished picture, which may be larger than the camera's
} take;

static void begin(const viewer *view, viewer_pass pass) {
    if (view->on_pass)
        view->on_pass(pass, view->user);
}

// The camera for some of a picture's columns.
static hz_camera crop(const hz_camera *whole, int32_t first, int32_t count) {
    hz_camera part = *whole;
    const float scale = (float)whole->width / (float)hz_max(count, 1);
    const float centre = (float)(2 * first + count) / (float)whole->width - 1;
    for (int32_t i = 0; i < 16; i += 4)
        part.projection[i] = scale * (whole->projection[i] - centre * whole->projection[i + 3]);
    part.width = count;
    return part;
}

static bool update_terrain(viewer *view, const take *frame, const hz_terrain_settings *settings,
                           float elapsed_s, hz_error *error) {
    hz_error cause;
    if (hz_terrain_update(view->terrain, &frame->light, settings, elapsed_s, &cause))
        return true;
    if (!view->outlasts_damage || (cause.status != HZ_ERROR_FORMAT && cause.status != HZ_ERROR_IO))
        return HZ_FAIL(error, cause.status, "%s", cause.message);
    view->damage = cause;
    return true;
}

// A split screen has a part for each side. Time passes in the first only, so that must be the one
// whose shadows follow the light.
static bool draw_part(viewer *view, const take *frame, int32_t part, hz_error *error) {
    const scene *shown = frame->shown;
    const bool is_lit = shown->terrain.view == HZ_VIEW_LIT;
    const bool starts_right =
        shown->right_shadows == HZ_SHADOWS_HORIZON || shown->terrain.shadows == HZ_SHADOWS_OFF;
    const bool is_right = shown->is_split && part != starts_right;
    const int32_t middle = shown->is_split ? frame->camera.width / 2 : frame->camera.width;
    const int32_t first = is_right ? middle : 0;
    const hz_camera camera =
        crop(&frame->camera, first, is_right ? frame->camera.width - middle : middle);
    hz_terrain_settings settings = shown->terrain;
    settings.shadows = is_right ? shown->right_shadows : settings.shadows;
    settings.is_plan = shown->eye.is_top;
    // From above, the mesh shows only in what water and shadow maps make of it, but there it shows
    // well.
    if (settings.is_plan && (shown->has_water || settings.shadows == HZ_SHADOWS_CASCADES))
        settings.pixel_error /= 64;
    settings.shades_air = settings.shades_air && is_lit;
    const float elapsed_s = part && frame->elapsed_s < HZ_SETTLE ? 0 : frame->elapsed_s;

    begin(view, PASS_SHADOW_UPKEEP);
    if (!update_terrain(view, frame, &settings, elapsed_s, error))
        return false;
    begin(view, PASS_SKY_TABLES);
    if (is_lit && !hz_sky_update(view->sky, &frame->sky, &frame->camera, error))
        return false;
    hz_props *props = view->things.props;
    begin(view, PASS_PROP_SHADOWS);
    if (props && !hz_props_update(props, &frame->camera, error))
        return false;
    begin(view, PASS_MIRROR);
    hz_water water = shown->water;
    if (is_lit && shown->has_water && shown->mirrors_things &&
        !mirror_draw(&view->glass, view->gl, view->terrain, &view->things, &camera, &water, error))
        return false;
    hz_target_bind(view->gl, &view->light);
    view->gl->gl.Viewport(first, 0, camera.width, camera.height);
    begin(view, PASS_DEEPS);
    if (is_lit && shown->has_water && !hz_terrain_draw_deeps(view->terrain, &camera, &water, error))
        return false;
    begin(view, PASS_PROPS);
    if (props && !hz_props_draw(props, &camera, error))
        return false;
    begin(view, PASS_TERRAIN);
    if (!hz_terrain_draw(view->terrain, &camera, error))
        return false;
    begin(view, PASS_SKY);
    if (is_lit)
        hz_sky_draw(view->sky, &camera);
    begin(view, PASS_WATER);
    if (is_lit && shown->has_water && !hz_terrain_draw_water(view->terrain, &camera, &water, error))
        return false;
    return !is_lit || !view->things.lamps || hz_lamps_draw(view->things.lamps, &camera, error);
}

static bool move_things(viewer *view, const take *frame, hz_error *error) {
    begin(view, PASS_LAMPS);
    scenery_moment now = {view->time_s, frame->sky.heavens.sun.elevation_deg,
                          .lamps = frame->shown->lamps};
    now.lamps.water_level_m = scene_water_level_m(frame->shown);
    eye_focus(&frame->shown->eye, view->land, now.focus_m);
    return scenery_update(&view->things, &now, error);
}

static bool draw_light(viewer *view, const take *frame, hz_error *error) {
    const GladGLContext *gl = &view->gl->gl;
    hz_target_bind(view->gl, &view->light);
    // Where there is no ground, nothing hides the sun and no lamp shines.
    const float empty = frame->shown->terrain.view == HZ_VIEW_LAMPS ? 0 : 1;
    gl->ClearColor(empty, empty, empty, 1);
    gl->Clear(GL_DEPTH_BUFFER_BIT |
              (frame->shown->terrain.view == HZ_VIEW_LIT ? 0 : GL_COLOR_BUFFER_BIT));
    view->resolved = view->light.texture;
    return draw_part(view, frame, 0, error) &&
           (!frame->shown->is_split || draw_part(view, frame, 1, error));
}

static bool finish(viewer *view, const take *frame, const hz_post_settings *post,
                   GLuint framebuffer, hz_error *error) {
    const hz_camera *camera = &frame->camera;
    view->gl->gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    view->gl->gl.Viewport(0, 0, frame->width, frame->height);
    return hz_post_apply(view->post, view->resolved, camera->width, camera->height, post,
                         frame->elapsed_s, error);
}

static bool finish_lamps(viewer *view, const take *frame, GLuint framebuffer, hz_error *error) {
    hz_post_settings fixed = hz_post_defaults();
    fixed.tone_mapper = HZ_TONE_NONE;
    fixed.exposure_stops = LAMP_VIEW_STOPS;
    fixed.bloom_share = 0;
    fixed.adaptation.is_on = fixed.dithers = false;
    return finish(view, frame, &fixed, framebuffer, error);
}

static bool draw_lit(viewer *view, take *frame, GLuint framebuffer, hz_error *error) {
    const hz_camera steady = frame->camera;
    const bool settles = frame->elapsed_s >= HZ_SETTLE;
    hz_post_settings post = frame->shown->post;
    post.anti_aliases = post.anti_aliases && !frame->shown->eye.is_top; // a pixel is a vertex there
    if (settles) {
        hz_post_cut(view->post);
        view->frame = 0;
    }
    for (int32_t left = settles && post.anti_aliases ? HZ_JITTER_FRAMES : 1; left; left--) {
        frame->camera = post.anti_aliases ? hz_post_jitter(&steady, view->frame++) : steady;
        const hz_post_scene drawn = {
            view->light.texture,      view->depth,
            .camera = &frame->camera, .time_s = (float)view->time_s,
            .is_still = settles,      .is_drawn_into = view->things.particles != NULL};
        if (!draw_light(view, frame, error))
            return false;
        begin(view, PASS_ANTI_ALIASING);
        if (!hz_post_resolve(view->post, &drawn, &post, &view->resolved, error))
            return false;
    }
    begin(view, PASS_PARTICLES);
    if (view->things.particles &&
        !hz_particles_draw_into(view->things.particles, &frame->light, &steady, view->depth,
                                view->resolved, error))
        return false;
    begin(view, PASS_BACK_END);
    const bool ok = finish(view, frame, &post, framebuffer, error);
    begin(view, PASS_COUNT);
    return ok;
}

bool viewer_draw(viewer *view, const scene *asked, GLuint framebuffer, int32_t width,
                 int32_t height, float elapsed_s, hz_error *error) {
    const GladGLContext *gl = &view->gl->gl;
    view->damage.status = HZ_OK;
    scene lowered = *asked;
    int32_t size[2] = {width, height};
    quality_apply(&lowered, size);
    if (elapsed_s >= HZ_SETTLE)
        lowered.lamps.updates_per_solve = 1;
    const scene *shown = &lowered;
    take frame = {shown,      eye_camera(&shown->eye, view->land, size[0], size[1]),
                  shown->sky, .elapsed_s = elapsed_s,
                  width,      height};
    if (shown->has_water && !shown->eye.is_top)
        eye_keep_level_in_view(&frame.camera, shown->water.level_m);
    if (!film_fit(view->gl, &view->light, &view->depth, size[0], size[1], error) ||
        !scene_heavens(shown, view->land, &frame.sky.heavens, error))
        return false;
    const bool is_lit = shown->terrain.view == HZ_VIEW_LIT;
    // A raw view shows the sun that was asked for, even after dark.
    frame.light =
        (hz_light){is_lit || shown->when.has_time ? hz_key_light(&frame.sky.heavens) : shown->sun,
                   .sky = view->sky};
    view->time_s += elapsed_s < HZ_SETTLE ? elapsed_s : 0;
    if (!move_things(view, &frame, error))
        return false;
    if (is_lit)
        return draw_lit(view, &frame, framebuffer, error);
    if (!draw_light(view, &frame, error))
        return false;
    if (shown->terrain.view == HZ_VIEW_LAMPS)
        return finish_lamps(view, &frame, framebuffer, error);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    gl->Disable(GL_DITHER);
    gl->BlitFramebuffer(0, 0, size[0], size[1], 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                        GL_NEAREST);
    return true;
}
