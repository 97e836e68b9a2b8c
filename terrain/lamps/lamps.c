// A terrain's lamps: their life, their checks, and the shaders that read them.
#include "terrain/lamps/lamps.h"

#include "render/camera.h"
#include "render/style/style.h"

enum { FEWEST_TEXELS = 64, MOST_TEXELS = 2048 };

#define FURTHEST_M 1e9
#define DEFINES(is_streamed)                                                                       \
    HZ_LAMP_CONSTANTS HZ_GLSL_DEFINE(HZ_QUAD_ROW) "#define HZ_IS_STREAMED " #is_streamed "\n"

hz_lamp hz_lantern_at(double x_m, double y_m, double z_m) {
    return (hz_lamp){{x_m, y_m, z_m}, .radius_m = 0.12F, .colour = {1.0F, 0.74F, 0.44F}};
}

hz_lamp hz_lamp_of_particle(const hz_particle_light *light) {
    const double *at_m = light->position_m;
    const float *linear = light->colour;
    const float most = fmaxf(fmaxf(linear[0], linear[1]), linear[2]);
    hz_lamp lamp = {{at_m[0], at_m[1], at_m[2]}, fmaxf(light->radius_m, 1e-3F), .is_unseen = true};
    for (int32_t i = 0; most > 0 && i < 3; i++)
        lamp.colour[i] = most * hz_srgb_encode(linear[i] / most);
    return lamp;
}

hz_lamp_settings hz_lamp_defaults(void) {
    return (hz_lamp_settings){HZ_GLOW_CASCADES,    hz_glow_defaults().probe_spacing,
                              .field_texels = 512, .texel_m = 0.2F,
                              .reach_m = 40,       .water_level_m = -INFINITY,
                              .key_lights = 7,     .updates_per_solve = 1};
}

static void set_inputs_about(const hz_lamps *lamps, const double anchor_m[3]) {
    hz_context *context = lamps->terrain->context;
    const double *focus_m = lamps->focus_m;
    const hz_target *atlas = &lamps->atlas.light;
    float rings[HZ_LAMP_RINGS][4] = {{0}};
    for (int32_t i = 0; i < HZ_LAMP_RINGS && lamps->radius_m > 0; i++) {
        const hz_lamp_ring *ring = &lamps->rings[i];
        const double east = ring->column + (focus_m[0] - ring->corner_m[0]) / ring->texel_m;
        const double south = ring->row + (focus_m[2] - ring->corner_m[1]) / ring->texel_m;
        rings[i][0] = (float)(east / atlas->width);
        rings[i][1] = (float)(south / atlas->height);
        rings[i][2] = (float)(1 / (ring->texel_m * atlas->width));
        rings[i][3] = (float)(1 / (ring->texel_m * atlas->height));
    }
    hz_set_texture(context, "hz_lamp_colours", GL_TEXTURE_2D, atlas->texture);
    hz_set_texture(context, "hz_lamp_bearings", GL_TEXTURE_2D, lamps->atlas.bearing.texture);
    hz_set_vec4(context, "hz_lamp_focus_m", focus_m[0] - anchor_m[0], focus_m[1] - anchor_m[1],
                focus_m[2] - anchor_m[2], lamps->radius_m);
    hz_set_vec2(context, "hz_lamp_ground_m", HZ_THINNEST * lamps->settings.texel_m,
                hz_lamps_water_m(lamps));
    hz_set_vec4s(context, "hz_lamp_rings", rings[0], HZ_LAMP_RINGS);
}

static void set_inputs(void *user, const hz_camera *camera) {
    set_inputs_about(user, camera->position_m);
}

static bool compile(hz_lamps *lamps, hz_error *error) {
    static const hz_source_recipe hosts = {.defines = HZ_LAMP_CONSTANTS};
    const hz_source_recipe recipe = {.defines =
                                         lamps->terrain->surface.stream ? DEFINES(1) : DEFINES(0)};
    const hz_context *context = lamps->terrain->context;
    if (!hz_kernel_build(&lamps->field.ground_kernel, context, "lamps/drape/ground.glsl", &recipe,
                         error) ||
        !hz_kernel_build(&lamps->copy_kernel, context, "lamps/drape/copy.glsl", &recipe, error) ||
        (context->computes && !hz_kernel_build(&lamps->pool_kernel, context,
                                               "lamps/drape/pool_gather.glsl", &recipe, error)))
        return false;
    lamps->pool_program = hz_program_create(context, "lamps/drape/pool.vert",
                                            "lamps/drape/pool.frag", &recipe, error);
    lamps->flame_program = hz_program_create(context, "lamps/drape/flame.vert",
                                             "lamps/drape/flame.frag", &recipe, error);
    lamps->host_glsl =
        hz_source_join("terrain/lamps.glsl", &hosts, NULL, &context->hooks.allocator, error);
    return lamps->pool_program && lamps->flame_program && lamps->host_glsl;
}

hz_lamps *hz_lamps_create(hz_terrain *terrain, hz_error *error) {
    if (!terrain)
        return NULL;
    if (terrain->parts[HZ_PART_LAMPS].glsl) {
        hz_set_error(error, HZ_ERROR_ARGUMENT,
                     "this terrain has lamps already; put all of them in one hz_lamp_scene");
        return NULL;
    }
    hz_context *context = terrain->context;
    hz_lamps *lamps = hz_allocate_zeroed(&context->hooks.allocator, 1, sizeof *lamps, error);
    if (!lamps)
        return NULL;
    lamps->terrain = terrain;
    lamps->field.glow = hz_glow_create(context, error);
    if (!lamps->field.glow || !compile(lamps, error)) {
        hz_lamps_destroy(lamps);
        return NULL;
    }
    hz_terrain_attach(
        terrain, HZ_PART_LAMPS,
        &(hz_part){HZ_LAMP_CONSTANTS "#include \"terrain/lamps.glsl\"", set_inputs, .user = lamps});
    return lamps;
}

void hz_lamps_destroy(hz_lamps *lamps) {
    if (!lamps)
        return;
    const hz_context *context = lamps->terrain->context;
    const hz_allocator *allocator = &context->hooks.allocator;
    if (lamps->terrain->parts[HZ_PART_LAMPS].user == lamps)
        hz_terrain_attach(lamps->terrain, HZ_PART_LAMPS, NULL);
    hz_kernel_release(&lamps->copy_kernel, context);
    hz_kernel_release(&lamps->pool_kernel, context);
    context->gl.DeleteProgram(lamps->pool_program);
    context->gl.DeleteProgram(lamps->flame_program);
    hz_pair_release(&lamps->atlas, context);
    hz_quads_release(&lamps->quads, context);
    hz_lamp_field_release(&lamps->field, context);
    hz_release(allocator, lamps->host_glsl);
    hz_release(allocator, lamps);
}

static bool is_a_place(const double *position_m, int32_t axes) {
    bool is_good = true;
    for (int32_t axis = 0; axis < axes; axis++)
        is_good &= fabs(position_m[axis]) <= FURTHEST_M;
    return is_good;
}

static bool check_settings(const hz_lamp_settings *settings, hz_error *error) {
    if (settings->field_texels < FEWEST_TEXELS || settings->field_texels > MOST_TEXELS)
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT,
                       "field_texels is %d, and must be from %d to %d; start from "
                       "hz_lamp_defaults()",
                       settings->field_texels, FEWEST_TEXELS, MOST_TEXELS);
    if (!(settings->texel_m >= 1e-3F && settings->texel_m <= 1e3F))
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT, "texel_m must be from 0.001 to 1000");
    if (!(settings->reach_m >= settings->texel_m))
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT, "reach_m must be texel_m at least");
    if (!(settings->water_level_m <= FURTHEST_M))
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT, "water_level_m must be a height, or -INFINITY");
    if (settings->updates_per_solve < 1 || settings->updates_per_solve > HZ_GLOW_STEPS)
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT,
                       "updates_per_solve is %d, and must be from 1 to %d",
                       settings->updates_per_solve, HZ_GLOW_STEPS);
    return hz_glow_check_settings(
        &(hz_glow_settings){settings->solver, settings->probe_spacing, 1, settings->key_lights},
        error);
}

static bool check_scene(const hz_lamp_scene *scene, hz_error *error) {
    if (!hz_check_count(scene->lamps, scene->lamp_count, "lamps", error) ||
        !hz_check_count(scene->blockers, scene->blocker_count, "blockers", error))
        return false;
    for (size_t i = 0; i < scene->lamp_count; i++) {
        const hz_lamp *it = &scene->lamps[i];
        if (!is_a_place(it->position_m, 3) || !hz_are_within(&it->radius_m, 1, 1e-9F) ||
            !hz_are_within(it->colour, 3, 0))
            return HZ_FAIL(error, HZ_ERROR_ARGUMENT,
                           "lamp %zu needs finite numbers, a radius above zero, and no negative "
                           "colour",
                           i);
    }
    for (size_t i = 0; i < scene->blocker_count; i++) {
        const hz_lamp_blocker *it = &scene->blockers[i];
        if (!is_a_place(it->from_m, 2) || !is_a_place(it->to_m, 2) ||
            !hz_are_within(&it->radius_m, 1, 0) || !(it->height_m > 0))
            return HZ_FAIL(error, HZ_ERROR_ARGUMENT,
                           "blocker %zu needs finite ends, no negative radius, and a height above "
                           "zero",
                           i);
    }
    return true;
}

bool hz_lamps_update(hz_lamps *lamps, const hz_lamp_scene *scene, const double focus_m[3],
                     const hz_lamp_settings *settings, hz_error *error) {
    const hz_lamp_settings chosen = settings ? *settings : hz_lamp_defaults();
    if (!check_settings(&chosen, error) || !check_scene(scene, error))
        return false;
    if (!is_a_place(focus_m, 3))
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT, "the lamps' focus is not a finite position");
    lamps->settings = chosen;
    memcpy(lamps->focus_m, focus_m, sizeof lamps->focus_m);
    hz_gl_enter(lamps->terrain->context);
    const bool is_lit = scene->lamp_count && hz_lamps_drape(lamps, scene, error);
    hz_gl_leave(lamps->terrain->context);
    if (!is_lit) {
        lamps->radius_m = 0;
        lamps->field.has_solved = false;
    }
    return is_lit || !scene->lamp_count;
}

bool hz_lamps_draw(hz_lamps *lamps, const hz_camera *camera, hz_error *error) {
    if (!hz_camera_check(camera, error))
        return false;
    if (lamps->radius_m == 0 || camera->width < 1 || camera->height < 1)
        return true;
    hz_context *context = lamps->terrain->context;
    const double *eye_m = camera->position_m;
    hz_gl_enter(context);
    hz_use_program(context, lamps->flame_program);
    hz_set_camera(context, camera);
    hz_set_quads(context, &lamps->quads);
    hz_set_vec3(context, "focus_m", lamps->focus_m[0] - eye_m[0], lamps->focus_m[1] - eye_m[1],
                lamps->focus_m[2] - eye_m[2]);
    hz_set_vec3(context, "viewport", camera->width, camera->height,
                0.5 * fabsf(camera->projection[5]) * camera->height);
    hz_gl_aim_at_scene(context, camera);
    context->gl.DepthMask(GL_FALSE);
    hz_gl_blend(context, GL_ONE, GL_ONE);
    hz_quads_draw(&lamps->quads, context);
    hz_gl_leave(context);
    return true;
}

const char *hz_lamps_glsl(const hz_lamps *lamps) {
    return lamps->host_glsl;
}

void hz_lamps_bind(const hz_lamps *lamps, uint32_t program, uint32_t first_unit,
                   const double anchor_m[3]) {
    const hz_aim before = hz_aim_at_program(lamps->terrain->context, program, first_unit);
    set_inputs_about(lamps, anchor_m ? anchor_m : (const double[3]){0});
    hz_aim_back(lamps->terrain->context, before);
}
