#include "tools/viewer/viewer.h"

#include <math.h>

#include "tools/common/memory.h"

scene scene_defaults(void) {
    return (scene){.sun = {250, 12, HZ_SUN_RADIUS_DEG},
                   .terrain = hz_terrain_defaults(),
                   .post = hz_post_defaults()};
}

bool viewer_open(viewer *view, hz_context *gl, const hz_map *map, hz_error *error) {
    *view = (viewer){.gl = gl, .info = hz_map_describe(map)};
    gl->gl.GenFramebuffers(1, &view->framebuffer);
    gl->gl.GenRenderbuffers(HZ_COUNT(view->renderbuffers), view->renderbuffers);
    view->terrain = hz_terrain_create(gl, map, error);
    view->sky = view->terrain ? hz_sky_create(gl, error) : NULL;
    view->post = view->sky ? hz_post_create(gl, error) : NULL;
    return view->post != NULL;
}

void viewer_close(viewer *view) {
    if (!view->gl)
        return;
    hz_post_destroy(view->post);
    hz_sky_destroy(view->sky);
    hz_terrain_destroy(view->terrain);
    hz_target_release(view->gl, &view->light);
    view->gl->gl.DeleteFramebuffers(1, &view->framebuffer);
    view->gl->gl.DeleteRenderbuffers(HZ_COUNT(view->renderbuffers), view->renderbuffers);
    *view = (viewer){0};
}

static bool fit_targets(viewer *view, int32_t width, int32_t height, int32_t samples,
                        hz_error *error) {
    static const GLenum formats[] = {GL_RGBA16F, GL_DEPTH_COMPONENT24};
    static const GLenum attachments[] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT};
    const GladGLContext *gl = &view->gl->gl;
    if (view->light.width == width && view->light.height == height && view->samples == samples)
        return true;
    if (!hz_target_fit(view->gl, &view->light, formats[0], width, height, error))
        return false;
    view->samples = samples;
    gl->BindFramebuffer(GL_FRAMEBUFFER, view->framebuffer);
    for (int32_t i = 0; i < HZ_COUNT(formats); i++) {
        gl->BindRenderbuffer(GL_RENDERBUFFER, view->renderbuffers[i]);
        gl->RenderbufferStorageMultisample(GL_RENDERBUFFER, samples, formats[i], width, height);
        gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, attachments[i], GL_RENDERBUFFER,
                                    view->renderbuffers[i]);
    }
    return gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE ||
           HZ_FAIL(error, HZ_ERROR_GL, "this GPU has no room for a picture of %d x %d", width,
                   height);
}

static void copy(const GladGLContext *gl, GLuint from, GLuint to, int32_t width, int32_t height) {
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, from);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    gl->BlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

bool viewer_draw(viewer *view, const scene *shown, GLuint framebuffer, int32_t width,
                 int32_t height, float elapsed_s, hz_error *error) {
    const GladGLContext *gl = &view->gl->gl;
    const bool is_lit = shown->terrain.view == HZ_VIEW_LIT;
    if (!fit_targets(view, width, height, is_lit && !shown->eye.is_top ? 4 : 0, error))
        return false;
    const hz_camera camera = eye_camera(&shown->eye, view->terrain, view->info, width, height);
    hz_sky_settings sky = hz_sky_defaults();
    sky.heavens = hz_heavens_of_sun(&shown->sun);
    if (!is_lit) // raw views show the sun that was asked for, even after dark
        sky.heavens.moon = shown->sun;
    if (!hz_sky_update(view->sky, &sky, &camera, error))
        return false;

    gl->BindFramebuffer(GL_FRAMEBUFFER, view->framebuffer);
    gl->Viewport(0, 0, width, height);
    gl->Disable(GL_DITHER);
    gl->ClearColor(
        1, 1, 1, 1); // in the raw views, nothing hides the sun or the sky where there is no ground
    gl->Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    if (!hz_terrain_draw(view->terrain, &camera, view->sky, &shown->terrain, error))
        return false;
    if (!is_lit) {
        copy(gl, view->framebuffer, framebuffer, width, height);
        return true;
    }
    hz_sky_draw(view->sky, &camera);
    copy(gl, view->framebuffer, view->light.framebuffer, width, height);
    gl->BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    return hz_post_apply(view->post, view->light.texture, width, height, &shown->post, elapsed_s,
                         error);
}

uint8_t *viewer_shoot(viewer *view, const scene *shown, int32_t width, int32_t height,
                      hz_error *error) {
    const GladGLContext *gl = &view->gl->gl;
    hz_target picture = {0};
    uint8_t *rgb = NULL;
    if (hz_target_fit(view->gl, &picture, GL_RGBA8, width, height, error) &&
        viewer_draw(view, shown, picture.framebuffer, width, height, INFINITY, error))
        rgb = allocate((size_t)width * (size_t)height, 3, error);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, picture.framebuffer);
    gl->PixelStorei(GL_PACK_ALIGNMENT, 1);
    for (int32_t row = 0; rgb && row < height; row++)
        gl->ReadPixels(0, height - 1 - row, width, 1, GL_RGB, GL_UNSIGNED_BYTE,
                       rgb + (ptrdiff_t)row * width * 3);
    hz_target_release(view->gl, &picture);
    return rgb;
}
