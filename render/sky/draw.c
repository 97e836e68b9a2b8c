// The sky behind the scene, and the stars and discs that add to it.
#include "render/sky/state.h"

enum { STAR_COUNT = 9000 }; // down to magnitude 6.6

static void set_body(const hz_context *context, const char *name, const hz_sun *body) {
    vec3 direction;
    hz_direction_to(body, direction);
    hz_set_vec4(context, name, direction[0], direction[1], direction[2],
                body->radius_deg * HZ_RAD_PER_DEG);
}

// By day the brightest star is lost in the sky, so they come in as the sun sets.
static double star_gain(const hz_sky_settings *settings) {
    return settings->night_gain * glm_smoothstep(0, 3, (float)-settings->heavens.sun.elevation_deg);
}

static void use_layer(const hz_sky *sky, int32_t layer, const hz_camera *camera) {
    hz_context *context = sky->context;
    const hz_heavens *heavens = &sky->settings.heavens;
    mat3 star_axes;
    hz_star_axes(heavens, star_axes);
    hz_use_program(context, sky->layer_programs[layer]);
    hz_set_camera(context, camera);
    hz_set_mat3(context, "hz_from_equatorial", star_axes[0]);
    hz_set_float(context, "star_gain", star_gain(&sky->settings));
    set_body(context, "moon", &heavens->moon);
    hz_set_float(context, "pixel_rad",
                 2.0 / hypotf(camera->projection[1], camera->projection[5]) / camera->height);
}

static void add_stars(const hz_sky *sky, const hz_camera *camera) {
    use_layer(sky, HZ_SKY_STARS, camera);
    hz_sky_set_view(sky, sky->context);
    hz_set_vec2(sky->context, "viewport_pixels", camera->width, camera->height);
    sky->context->gl.DrawArrays(GL_TRIANGLES, 0, 3 * STAR_COUNT);
}

static void add_discs(const hz_sky *sky, const hz_camera *camera) {
    use_layer(sky, HZ_SKY_DISCS, camera);
    hz_sky_set_sources(sky, sky->context);
    set_body(sky->context, "sun", &sky->settings.heavens.sun);
    hz_set_float(sky->context, "sun_illuminance", HZ_SUN_ILLUMINANCE);
    sky->context->gl.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, 2);
}

void hz_sky_draw(const hz_sky *sky, const hz_camera *camera) {
    hz_context *context = sky->context;
    if (!sky->is_updated || !hz_camera_check(camera, NULL) || camera->width < 1 ||
        camera->height < 1)
        return;
    hz_gl_enter(context);
    hz_gl_aim_at_scene(context, camera);
    context->gl.DepthMask(GL_FALSE);
    use_layer(sky, HZ_SKY_BACKGROUND, camera);
    hz_sky_set_view(sky, context);
    hz_set_texture(context, "shade_table", GL_TEXTURE_2D, hz_haze_shade(&sky->haze));
    hz_set_mat3(context, "hz_to_haze", sky->haze.to_place[0]);
    hz_draw_screen(context);
    if (!hz_camera_is_orthographic(camera)) {
        hz_gl_blend(context, GL_ONE, GL_ONE);
        if (star_gain(&sky->settings) > 0)
            add_stars(sky, camera);
        add_discs(sky, camera);
    }
    hz_gl_leave(context);
}
