// Hands the sky's light to shaders: our own, and the host's.
#include "render/sky/sky.h"
#include "render/sky/state.h"

static void set_vector(const hz_context *context, const char *name, const float *vector) {
    hz_set_vec3(context, name, vector[0], vector[1], vector[2]);
}

static void set_air(const hz_sky *sky, const hz_context *context) {
    hz_set_float(context, "hz_haze", sky->settings.haze);
    hz_set_float(context, "hz_camera_altitude_km", sky->altitude_km);
}

void hz_sky_set_sources(const hz_sky *sky, hz_context *context) {
    set_air(sky, context);
    hz_set_texture(context, "hz_transmittance_table", GL_TEXTURE_2D,
                   sky->tables[HZ_TRANSMITTANCE].texture);
    hz_set_texture(context, "hz_scattering_table", GL_TEXTURE_2D,
                   sky->tables[HZ_SCATTERING].texture);
    set_vector(context, "hz_to_key", sky->beams.key.direction);
    set_vector(context, "hz_to_fill", sky->beams.fill.direction);
    set_vector(context, "hz_key_illuminance", sky->beams.key.illuminance);
    set_vector(context, "hz_fill_illuminance", sky->beams.fill.illuminance);
    hz_set_float(context, "hz_key_share", sky->beams.key_share);
    hz_set_float(context, "hz_night_gain", sky->settings.night_gain);
}

void hz_sky_set_view(const hz_sky *sky, hz_context *context) {
    const hz_target *view = &sky->tables[HZ_SKY_VIEW];
    set_air(sky, context);
    hz_set_texture(context, "hz_view_table", GL_TEXTURE_2D, view->texture);
    hz_set_vec2(context, "hz_view_table_size", view->width, view->height);
}

void hz_set_sky_fit(hz_context *context, const hz_sky *sky) {
    hz_set_uniform_buffer(context, "hz_sky_fit", sky->fit_buffer);
}

void hz_set_light(hz_context *context, const hz_light *light) {
    const hz_sky *sky = light->sky;
    vec3 to_light;
    hz_direction_to(&light->source, to_light);
    set_vector(context, "hz_to_light", to_light);
    hz_set_float(context, "hz_light_radius_rad", light->source.radius_deg * HZ_RAD_PER_DEG);
    if (!sky) {
        set_vector(context, "hz_host_direct", light->direct);
        set_vector(context, "hz_host_ambient", light->ambient);
        return;
    }
    hz_sky_set_view(sky, context);
    hz_set_texture(context, "hz_light_table", GL_TEXTURE_2D, sky->tables[HZ_SKY_LIGHT].texture);
    hz_set_texture(context, "hz_haze_volume", GL_TEXTURE_3D, sky->haze.volume);
    hz_set_mat3(context, "hz_to_haze", sky->haze.to_place[0]);
    hz_set_float(context, "hz_sea_level_m", sky->settings.sea_level_m);
    hz_set_float(context, "hz_haze_km_per_m", sky->haze.is_seen ? 1e-3 : 0);
}

hz_light hz_light_of_sun(double azimuth_deg, double elevation_deg) {
    return (hz_light){.source = {azimuth_deg, elevation_deg, HZ_SUN_RADIUS_DEG},
                      .direct = {2.4F, 2.15F, 1.8F},
                      .ambient = {0.3F, 0.4F, 0.6F}};
}

hz_light hz_sky_light(const hz_sky *sky) {
    return (hz_light){.source = hz_key_light(&sky->settings.heavens), .sky = sky};
}

const char *hz_sky_glsl(const hz_sky *sky) {
    return sky->glsl;
}

// It changes only what it is asked to, so it needs no guard, and a hook may call it inside one.
void hz_sky_bind(const hz_sky *sky, uint32_t program, uint32_t first_unit) {
    const hz_light light = hz_sky_light(sky);
    const hz_aim before = hz_aim_at_program(sky->context, program, first_unit);
    hz_set_light(sky->context, &light);
    hz_aim_back(sky->context, before);
}
