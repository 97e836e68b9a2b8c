// Water at a level: shaders/terrain/water.frag.
#include "render/camera.h"
#include "terrain/terrain.h"

// Swell, waves and ripples. Each drifts its own way, as fast as a wave a tenth of its size.
static const struct {
    double tile_m, heading_deg;
} wave_scales[] = {{410, 60}, {47, 105}, {6.1, 20}};

hz_water hz_water_defaults(void) {
    return (hz_water){.colour = {0.02F, 0.035F, 0.042F}, .clarity_m = 5, .wave_slope = 0.08F};
}

static void set_waves(const hz_terrain *terrain, const double eye_m[3]) {
    const double gravity = 9.81;
    float tilings[HZ_COUNT(wave_scales)][4];
    for (int32_t i = 0; i < HZ_COUNT(wave_scales); i++) {
        const double drift_m =
            terrain->time_s * sqrt(gravity * wave_scales[i].tile_m / 10 / (2 * HZ_PI)) / 2;
        vec3 heading;
        hz_direction_of(wave_scales[i].heading_deg, 0, heading);
        hz_place_in_tile(
            (double[]){eye_m[0] - drift_m * heading[0], 0, eye_m[2] - drift_m * heading[2]},
            wave_scales[i].tile_m, tilings[i]);
    }
    hz_set_vec4s(terrain->context, "hz_wave_tilings", tilings[0], HZ_COUNT(wave_scales));
}

static void set_inputs(hz_terrain *terrain, const hz_camera *camera, const hz_water *water) {
    const double hour_s = 3600; // a float keeps milliseconds for this long
    hz_context *context = terrain->context;
    const hz_land *land = terrain->land;
    double size_m[3];
    hz_land_size_m(land, size_m);
    const bool has_outskirts = hz_outskirts_show(terrain, camera);
    const bool runs_on =
        water->is_sea || (has_outskirts && water->level_m > terrain->outskirts.lowest_m);
    const double margin_m = runs_on ? HZ_HORIZON_M : 0;
    double eye_m[3];
    hz_land_local(land, camera->position_m, eye_m);
    float colour[3];
    hz_light_from_srgb(water->colour, colour);
    hz_set_vec3(context, "hz_water_colour", colour[0], colour[1], colour[2]);
    hz_set_vec4(context, "hz_water_state", water->level_m, water->clarity_m, water->wave_slope,
                fmod(terrain->time_s, hour_s));
    hz_set_vec4(context, "hz_water_bounds_m", -margin_m - eye_m[0], -margin_m - eye_m[2],
                size_m[0] + margin_m - eye_m[0], size_m[2] + margin_m - eye_m[2]);
    hz_set_int(context, "hz_sees_under_map", water->is_sea && !has_outskirts);
    hz_set_int(context, "hz_has_mirror", water->mirror && !hz_camera_is_orthographic(camera));
    hz_set_texture(context, "hz_mirror", GL_TEXTURE_2D, water->mirror);
    hz_outskirts_set_inputs(terrain, has_outskirts);
    hz_set_float(context, "hz_water_below_m", eye_m[1] - water->level_m);
    set_waves(terrain, eye_m);
}

hz_camera hz_water_mirror_camera(const hz_terrain *terrain, const hz_camera *camera,
                                 const hz_water *water) {
    return hz_camera_reflect(camera, terrain->land->origin_m[1] + water->level_m);
}

static bool draw(hz_terrain *terrain, hz_pass_kind pass, const hz_camera *camera,
                 const hz_water *water, hz_error *error) {
    enum { FAN_VERTICES = 6 };
    hz_context *context = terrain->context;
    if (!isfinite(water->level_m + water->colour[0] + water->colour[1] + water->colour[2]) ||
        !(water->clarity_m > 0) || !(water->wave_slope >= 0 && water->wave_slope <= 1))
        return HZ_FAIL(
            error, HZ_ERROR_ARGUMENT,
            "water needs a finite level and colour, a clarity above zero and a wave slope "
            "from 0 to 1; start from hz_water_defaults()");
    if (!hz_terrain_check_draw(terrain, camera, error))
        return false;
    hz_gl_enter(context);
    const bool ok = hz_terrain_use_program(terrain, pass, camera, error);
    if (ok) {
        set_inputs(terrain, camera, water);
        hz_gl_aim_at_scene(context, camera);
        if (pass == HZ_PASS_WATER) {
            hz_gl_blend(context, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
            hz_hook_prepare(&terrain->paint.hook, context);
        }
        context->gl.DrawArrays(GL_TRIANGLE_FAN, 0, FAN_VERTICES);
    }
    hz_gl_leave(context);
    return ok;
}

bool hz_terrain_draw_deeps(hz_terrain *terrain, const hz_camera *camera, const hz_water *water,
                           hz_error *error) {
    return draw(terrain, HZ_PASS_DEEPS, camera, water, error);
}

bool hz_terrain_draw_water(hz_terrain *terrain, const hz_camera *camera, const hz_water *water,
                           hz_error *error) {
    return draw(terrain, HZ_PASS_WATER, camera, water, error);
}
