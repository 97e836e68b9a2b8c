#include "tools/viewer/viewer.h"

#include <math.h>

#include "render/style/style.h"
#include "tools/common/memory.h"

enum { LAMP_VIEW_STOPS = 2 };

scene scene_defaults(void) {
    return (scene){.sun = {250, 12, HZ_SUN_RADIUS_DEG},
                   .terrain = hz_terrain_defaults(),
                   .water = hz_water_defaults(),
                   .mirrors_things = true,
                   .sky = hz_sky_defaults(),
                   .lamps = hz_lamp_defaults(),
                   .post = hz_post_defaults(),
                   .quality = QUALITY_HIGH};
}

float scene_water_level_m(const scene *shown) {
    return shown->has_water ? shown->water.level_m : -INFINITY;
}

bool scene_heavens(const scene *shown, const hz_land *land, hz_heavens *heavens, hz_error *error) {
    *heavens = hz_heavens_of_sun(&shown->sun);
    return !shown->when.has_time ||
           moment_heavens(&shown->when, &hz_land_describe(land)->georeference, heavens, error);
}

bool viewer_lay_land(viewer *view, const hz_map *map, const hz_land_options *options,
                     hz_error *error) {
    view->land = hz_land_of_map(map, options, error);
    return view->land != NULL;
}

bool viewer_begin(viewer *view, hz_context *gl, size_t gpu_bytes, hz_error *error) {
    view->gl = gl;
    view->terrain = hz_terrain_create_within(gl, view->land, gpu_bytes, error);
    view->sky = view->terrain ? hz_sky_create(gl, error) : NULL;
    view->post = view->sky ? hz_post_create(gl, error) : NULL;
    const hz_shader_hook shafts = hz_terrain_haze_hook(view->terrain);
    return view->post && hz_sky_set_shadows(view->sky, &shafts, error);
}

bool viewer_open(viewer *view, hz_context *gl, const hz_map *map, hz_error *error) {
    hz_land_options options = hz_land_defaults();
    options.hooks = gl->hooks;
    *view = (viewer){0};
    return viewer_lay_land(view, map, &options, error) &&
           viewer_begin(view, gl, HZ_DEFAULT_GPU_BYTES, error);
}

void viewer_close(viewer *view) {
    scenery_close(&view->things);
    hz_style_destroy(view->style);
    hz_post_destroy(view->post);
    hz_sky_destroy(view->sky);
    hz_terrain_destroy(view->terrain);
    hz_land_destroy(view->land);
    if (view->gl) {
        film_release(view->gl, &view->light, &view->depth);
        film_release(view->gl, &view->glass.light, &view->glass.depth);
    }
    *view = (viewer){0};
}

static bool hand_out(viewer *view, hz_style *style, hz_error *error) {
    hz_particles *particles = view->things.particles;
    return hz_terrain_set_style(view->terrain, style, error) &&
           (!particles || hz_particles_set_style(particles, style, error)) &&
           hz_post_set_style(view->post, style, error);
}

bool viewer_set_style(viewer *view, hz_style *style, hz_error *error) {
    if (!hand_out(view, style, error)) {
        (void)hand_out(view, view->style, NULL);
        return false;
    }
    hz_style *last = view->style;
    view->style = hz_style_share(style);
    hz_style_destroy(last);
    return true;
}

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

float *viewer_read_light(const viewer *view, hz_error *error) {
    const GladGLContext *gl = &view->gl->gl;
    float *rgb =
        allocate((size_t)view->light.width * (size_t)view->light.height, 3 * sizeof *rgb, error);
    gl->BindTexture(GL_TEXTURE_2D, view->resolved);
    if (rgb)
        gl->GetTexImage(GL_TEXTURE_2D, 0, GL_RGB, GL_FLOAT, rgb);
    return rgb;
}

uint8_t *viewer_read_picture(const hz_context *context, const hz_target *picture, hz_error *error) {
    const GladGLContext *gl = &context->gl;
    const ptrdiff_t row_bytes = 3 * (ptrdiff_t)picture->width;
    uint8_t *rgb = allocate((size_t)picture->height + 1, (size_t)row_bytes, error);
    if (!rgb)
        return NULL;
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, picture->framebuffer);
    gl->PixelStorei(GL_PACK_ALIGNMENT, 1);
    gl->ReadPixels(0, 0, picture->width, picture->height, GL_RGB, GL_UNSIGNED_BYTE, rgb);
    uint8_t *spare = rgb + picture->height * row_bytes;
    for (uint8_t *top = rgb, *bottom = spare - row_bytes; top < bottom;
         top += row_bytes, bottom -= row_bytes) {
        memcpy(spare, top, (size_t)row_bytes);
        memcpy(top, bottom, (size_t)row_bytes);
        memcpy(bottom, spare, (size_t)row_bytes);
    }
    return rgb;
}

uint8_t *viewer_shoot(viewer *view, const scene *shown, int32_t width, int32_t height,
                      hz_error *error) {
    hz_target picture = {0};
    const bool ok = hz_target_fit(view->gl, &picture, GL_RGBA8, width, height, error) &&
                    viewer_draw(view, shown, picture.framebuffer, width, height, HZ_SETTLE, error);
    uint8_t *rgb = ok ? viewer_read_picture(view->gl, &picture, error) : NULL;
    hz_target_release(view->gl, &picture);
    return rgb;
}
