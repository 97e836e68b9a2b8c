// The look-up tables of Hillaire (2020), "A scalable and production ready sky and atmosphere
// rendering technique", and two more that hold the light on a surface.
#include "render/sky/sky.h"
#include "render/camera.h"
#include "render/sky/state.h"

enum { FIT_TERMS = 7 };

typedef struct effort {
    int32_t view_columns, view_rows, view_steps;
    int32_t ambient_rings;
    int32_t haze_rays, shadow_samples;
} effort;

static const effort efforts[] = {[HZ_SKY_LOW] = {48, 41, 12, 8, 32 * 18, 2},
                                 [HZ_SKY_MEDIUM] = {128, 81, 24, 12, 112 * 63, 4},
                                 [HZ_SKY_HIGH] = {256, 161, 40, 20, 224 * 126, 8}};

static const char *const table_shaders[HZ_SKY_TABLES] = {
    "sky/transmittance_table.glsl", "sky/scattering_table.glsl", "sky/view_table.glsl",
    "sky/light_table.glsl", "sky/fit_table.glsl"};
static const char *const layer_shaders[HZ_SKY_LAYERS][2] = {
    {"common/screen.vert", "sky/background.frag"},
    {"sky/stars.vert", "sky/stars.frag"},
    {"sky/disc.vert", "sky/disc.frag"}};

hz_sky_settings hz_sky_defaults(void) {
    return (hz_sky_settings){.heavens = hz_heavens_of_sun(&(hz_sun){225, 35, HZ_SUN_RADIUS_DEG}),
                             .haze = 0.06F,
                             .night_gain = 2000,
                             .quality = HZ_SKY_MEDIUM};
}

static bool build(hz_sky *sky, hz_error *error) {
    static const hz_source_recipe ours = {
        .defines = HZ_SKY_DEFINES HZ_GLSL_DEFINE(HZ_HIGH_GLOW_POWER)
            HZ_GLSL_DEFINE(HZ_LOW_GLOW_POWER) HZ_GLSL_DEFINE(HZ_SIDE_GLOW_POWER)};
    static const hz_source_recipe hosts = {.defines = "#define HZ_HAS_SKY 1\n"};
    const hz_context *context = sky->context;
    sky->glsl = hz_source_join("sky/light.glsl", &hosts, NULL, &context->hooks.allocator, error);
    bool ok = sky->glsl && hz_haze_set_shadows(&sky->haze, context, NULL, error);
    for (int32_t i = 0; ok && i < HZ_SKY_TABLES; i++)
        ok = hz_kernel_build(&sky->table_kernels[i], context, table_shaders[i], &ours, error);
    for (int32_t i = 0; ok && i < HZ_SKY_LAYERS; i++) {
        sky->layer_programs[i] =
            hz_program_create(context, layer_shaders[i][0], layer_shaders[i][1], &ours, error);
        ok = sky->layer_programs[i] != 0;
    }
    return ok;
}

hz_sky *hz_sky_create(hz_context *context, hz_error *error) {
    hz_sky *sky = hz_allocate(&context->hooks.allocator, 1, sizeof *sky, error);
    if (!sky)
        return NULL;
    *sky = (hz_sky){.context = context, .settings = hz_sky_defaults()};
    if (build(sky, error))
        return sky;
    hz_sky_destroy(sky);
    return NULL;
}

void hz_sky_destroy(hz_sky *sky) {
    if (!sky)
        return;
    const hz_context *context = sky->context;
    for (int32_t i = 0; i < HZ_SKY_TABLES; i++) {
        hz_kernel_release(&sky->table_kernels[i], context);
        hz_target_release(context, &sky->tables[i]);
    }
    for (int32_t i = 0; i < HZ_SKY_LAYERS; i++)
        context->gl.DeleteProgram(sky->layer_programs[i]);
    context->gl.DeleteBuffers(1, &sky->fit_buffer);
    hz_haze_release(&sky->haze, context);
    hz_release(&context->hooks.allocator, sky->glsl);
    hz_release(&context->hooks.allocator, sky);
}

bool hz_sky_set_shadows(hz_sky *sky, const hz_shader_hook *hook, hz_error *error) {
    return hz_haze_set_shadows(&sky->haze, sky->context, hook, error);
}

static bool check_settings(const hz_sky_settings *settings, hz_error *error) {
    if (!(settings->haze >= 0 && settings->haze <= 2))
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT, "the haze is %g, and must be from 0 to 2",
                       settings->haze);
    if (!(settings->night_gain >= 1 && settings->night_gain <= 10000))
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT,
                       "the night gain is %g, and must be from 1 to 10000", settings->night_gain);
    if (!isfinite(settings->sea_level_m))
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT, "the sea level is not finite");
    if ((unsigned)settings->quality > HZ_SKY_HIGH)
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT, "the sky's quality is not an hz_sky_quality");
    return hz_heavens_check(&settings->heavens, error);
}

static bool is_same_body(const hz_sun *a, const hz_sun *b) {
    return a->azimuth_deg == b->azimuth_deg && a->elevation_deg == b->elevation_deg;
}

static int32_t first_stale_table(const hz_sky *sky, const hz_sky_settings *settings,
                                 double altitude_km) {
    const hz_sky_settings *drawn = &sky->settings;
    if (!sky->is_updated || settings->haze != drawn->haze)
        return HZ_TRANSMITTANCE;
    const bool is_same = is_same_body(&settings->heavens.sun, &drawn->heavens.sun) &&
                         is_same_body(&settings->heavens.moon, &drawn->heavens.moon) &&
                         settings->night_gain == drawn->night_gain &&
                         settings->quality == drawn->quality && altitude_km == sky->altitude_km;
    return is_same ? HZ_SKY_TABLES : HZ_SKY_VIEW;
}

static bool draw_table(hz_sky *sky, int32_t table, const effort *asked, hz_error *error) {
    hz_context *context = sky->context;
    const int32_t sizes[HZ_SKY_TABLES][2] = {{HZ_TRANSMITTANCE_COLUMNS, HZ_TRANSMITTANCE_ROWS},
                                             {HZ_SCATTERING_COLUMNS, HZ_SCATTERING_ROWS},
                                             {asked->view_columns, asked->view_rows},
                                             {64, 18}, // HZ_LIGHT_TABLE_SIZE
                                             {FIT_TERMS, 1}};
    // Whole floats, since half ones would band a sky, and lose a night that has no gain.
    if (!hz_target_fit(context, &sky->tables[table],
                       table == HZ_SKY_LIGHT ? GL_RGBA16F : GL_RGBA32F, sizes[table][0],
                       sizes[table][1], error))
        return false;
    hz_use_program(context, sky->table_kernels[table].program);
    hz_sky_set_sources(sky, context);
    hz_sky_set_view(sky, context);
    hz_set_int(context, "steps", asked->view_steps);
    hz_set_int(context, "rings", asked->ambient_rings);
    // Neither the haze nor another table reads the last two, so they all run side by side.
    (table < HZ_SKY_LIGHT ? hz_kernel_run : hz_kernel_start)(&sky->table_kernels[table], context,
                                                             &sky->tables[table], NULL);
    return true;
}

bool hz_sky_update(hz_sky *sky, const hz_sky_settings *settings, const hz_camera *camera,
                   hz_error *error) {
    if (!check_settings(settings, error) || !hz_camera_check(camera, error))
        return false;
    hz_context *context = sky->context;
    const effort *asked = &efforts[settings->quality];
    // A map may put its ground at any height, and still wants a sky over it.
    const double altitude_km =
        fmin(fmax((camera->position_m[1] - settings->sea_level_m) / 1000, 0.002), 80);
    const int32_t stale = first_stale_table(sky, settings, altitude_km);
    sky->settings = *settings;
    sky->beams = hz_beams_of(&settings->heavens);
    sky->altitude_km = altitude_km;

    hz_gl_enter(context);
    bool ok = hz_haze_aim(&sky->haze, context, camera, asked->haze_rays, error);
    for (int32_t table = stale; ok && table < HZ_SKY_TABLES; table++)
        ok = draw_table(sky, table, asked, error);
    if (ok) {
        hz_use_program(context, sky->haze.march.program);
        hz_sky_set_sources(sky, context);
        hz_sky_set_view(sky, context);
        hz_set_camera(context, camera); // the hook may place itself by it
        hz_haze_draw(&sky->haze, context, asked->shadow_samples);
    }
    if (ok && stale <= HZ_SKY_FIT) {
        hz_target_bind(context, &sky->tables[HZ_SKY_FIT]);
        hz_target_copy_to_buffer(context, &sky->tables[HZ_SKY_FIT], &sky->fit_buffer);
    }
    hz_gl_leave(context);
    sky->is_updated = ok;
    return ok;
}
