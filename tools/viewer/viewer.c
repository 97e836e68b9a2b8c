#include "tools/viewer/viewer.h"

#include <math.h>

#include "render/style/style.h"
#include "tools/common/memory.h"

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
