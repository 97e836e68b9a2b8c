// The look-up tables of Hillaire (2020), "A scalable and production ready sky and atmosphere
// rendering technique", and one more that holds the sky's light on a surface.
#include "render/sky/sky.h"

#include "render/camera.h"
#include "render/gl/target.h"

// Each table may read those before it. The first two never change.
enum { TRANSMITTANCE, SCATTERING, VIEW, AMBIENT, TABLE_COUNT };

static const struct {
    const char *shader, *uniform;
    int32_t width, height;
} table_kinds[TABLE_COUNT] = {{"sky/transmittance.frag", "hz_transmittance_table", 256, 64},
                              {"sky/scattering.frag", "hz_scattering_table", 32, 16},
                              {"sky/view.frag", "hz_sky_view_table", 96, 128},
                              {"sky/ambient.frag", "hz_ambient_table", 16, 8}};

struct hz_sky {
    hz_context *context;
    GLuint table_programs[TABLE_COUNT];
    hz_target tables[TABLE_COUNT];
    GLuint background;
    hz_sun sun;
    double altitude_m;
    double tables_elevation_deg, tables_altitude_m; // what the last two were drawn for
};

static void set_inputs(const hz_sky *sky, hz_context *context, int32_t table_count) {
    const double azimuth = sky->sun.azimuth_deg * HZ_RAD_PER_DEG;
    const double elevation = sky->sun.elevation_deg * HZ_RAD_PER_DEG;
    for (int32_t i = 0; i < table_count; i++)
        hz_set_texture(context, table_kinds[i].uniform, GL_TEXTURE_2D, sky->tables[i].texture);
    hz_set_vec3(context, "hz_to_sun", sin(azimuth) * cos(elevation), sin(elevation),
                -cos(azimuth) * cos(elevation));
    hz_set_float(context, "hz_sun_radius_rad", sky->sun.radius_deg * HZ_RAD_PER_DEG);
    hz_set_float(context, "hz_camera_altitude_m", sky->altitude_m);
}

void hz_set_light(hz_context *context, const hz_light *light) {
    vec3 to_light;
    hz_direction_of(light->source.azimuth_deg, light->source.elevation_deg, to_light);
    hz_set_vec3(context, "hz_to_light", to_light[0], to_light[1], to_light[2]);
    hz_set_float(context, "hz_light_radius_rad", light->source.radius_deg * HZ_RAD_PER_DEG);
    hz_set_vec3(context, "hz_host_direct", light->direct[0], light->direct[1], light->direct[2]);
    hz_set_vec3(context, "hz_host_ambient", light->ambient[0], light->ambient[1],
                light->ambient[2]);
    if (light->sky)
        set_inputs(light->sky, context, TABLE_COUNT);
}

hz_light hz_light_of_sun(double azimuth_deg, double elevation_deg) {
    return (hz_light){.source = {azimuth_deg, elevation_deg, HZ_SUN_RADIUS_DEG},
                      .direct = {2.4F, 2.15F, 1.8F},
                      .ambient = {0.3F, 0.4F, 0.6F}};
}

hz_light hz_sky_light(const hz_sky *sky) {
    return (hz_light){.source = sky->sun, .sky = sky};
}

static void draw_tables(hz_sky *sky, int32_t first) {
    for (int32_t i = first; i < TABLE_COUNT; i++) {
        hz_use_program(sky->context, sky->table_programs[i]);
        set_inputs(sky, sky->context, i);
        hz_set_vec2(sky->context, "table_size", table_kinds[i].width, table_kinds[i].height);
        hz_target_bind(sky->context, &sky->tables[i]);
        hz_draw_screen(sky->context);
    }
    sky->tables_elevation_deg = sky->sun.elevation_deg;
    sky->tables_altitude_m = sky->altitude_m;
}

hz_sky *hz_sky_create(hz_context *context, hz_error *error) {
    hz_sky *sky = hz_allocate(&context->hooks.allocator, 1, sizeof *sky, error);
    if (!sky)
        return NULL;
    *sky = (hz_sky){.context = context, .sun = {180, 45, HZ_SUN_RADIUS_DEG}};
    hz_gl_enter(context);
    sky->background = hz_screen_program_create(context, "sky/background.frag", NULL, error);
    bool ok = sky->background != 0;
    for (int32_t i = 0; ok && i < TABLE_COUNT; i++) {
        sky->table_programs[i] =
            hz_screen_program_create(context, table_kinds[i].shader, NULL, error);
        ok = sky->table_programs[i] &&
             hz_target_fit(context, &sky->tables[i], GL_RGBA32F, table_kinds[i].width,
                           table_kinds[i].height, error);
    }
    if (ok)
        draw_tables(sky, TRANSMITTANCE);
    else
        hz_sky_destroy(sky);
    hz_gl_leave(context);
    return ok ? sky : NULL;
}

void hz_sky_destroy(hz_sky *sky) {
    if (!sky)
        return;
    const hz_context *context = sky->context;
    for (int32_t i = 0; i < TABLE_COUNT; i++) {
        context->gl.DeleteProgram(sky->table_programs[i]);
        hz_target_release(context, &sky->tables[i]);
    }
    context->gl.DeleteProgram(sky->background);
    hz_release(&context->hooks.allocator, sky);
}

void hz_sky_update(hz_sky *sky, const hz_sun *sun, double camera_altitude_m) {
    sky->sun = *sun;
    sky->altitude_m = camera_altitude_m;
    if (sun->elevation_deg == sky->tables_elevation_deg &&
        camera_altitude_m == sky->tables_altitude_m)
        return;
    hz_gl_enter(sky->context);
    draw_tables(sky, VIEW);
    hz_gl_leave(sky->context);
}

void hz_sky_draw(const hz_sky *sky, const hz_camera *camera) {
    const GladGLContext *gl = &sky->context->gl;
    hz_gl_enter(sky->context);
    hz_use_program(sky->context, sky->background);
    set_inputs(sky, sky->context, TABLE_COUNT);
    hz_set_camera(sky->context, camera);
    hz_gl_aim_at_scene(sky->context, camera);
    gl->DepthMask(GL_FALSE);
    hz_draw_screen(sky->context);
    hz_gl_leave(sky->context);
}
