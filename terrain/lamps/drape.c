// Lays the solver's field over the ground about the focus, and the rings of unshadowed light about
// that. shaders/terrain/lamps.glsl reads them.
#include "terrain/lamps/lamps.h"

hz_lamp_ring hz_lamps_square(const hz_lamps *lamps, int32_t texels, double texel_m, int32_t step) {
    const double step_m = step * texel_m;
    const double half_m = 0.5 * texels * texel_m;
    return (hz_lamp_ring){{step_m * round((lamps->focus_m[0] - half_m) / step_m),
                           step_m * round((lamps->focus_m[2] - half_m) / step_m)},
                          texel_m,
                          .texels = texels};
}

static void place_outer_rings(hz_lamps *lamps) {
    const int32_t texels = lamps->settings.field_texels;
    for (int32_t i = 1; i < HZ_LAMP_RINGS; i++) {
        hz_lamp_ring *ring = &lamps->rings[i];
        *ring = hz_lamps_square(lamps, texels / 2, ldexp(lamps->settings.texel_m, 2 * i + 1), 1);
        ring->column = texels + (i - 1) % 2 * ring->texels;
        ring->row = (i - 1) / 2 * ring->texels;
    }
}

static bool send_lamps(hz_lamps *lamps, const hz_lamp_scene *scene, hz_error *error) {
    const hz_context *context = lamps->terrain->context;
    const double *focus_m = lamps->focus_m;
    hz_quad *quads = hz_quads_open(&lamps->quads, context, scene->lamp_count, error);
    if (!quads)
        return false;
    for (size_t i = 0; i < scene->lamp_count; i++) {
        const hz_lamp *it = &scene->lamps[i];
        quads[i] = (hz_quad){
            {(float)(it->position_m[0] - focus_m[0]), (float)(it->position_m[1] - focus_m[1]),
             (float)(it->position_m[2] - focus_m[2]), it->is_unseen ? -it->radius_m : it->radius_m},
            {it->colour[0], it->colour[1], it->colour[2]}};
    }
    hz_quads_close(&lamps->quads, context, (int32_t)scene->lamp_count);
    return true;
}

void hz_lamps_use(const hz_lamps *lamps, GLuint program, const double anchor_m[3]) {
    hz_context *context = lamps->terrain->context;
    hz_use_program(context, program);
    hz_surface_set_inputs(&lamps->terrain->surface, context, anchor_m);
    hz_set_float(context, "texel_m", lamps->settings.texel_m);
    hz_set_float(context, "water_level_m", hz_lamps_water_m(lamps));
}

static void copy_field(const hz_lamps *lamps) {
    hz_context *context = lamps->terrain->context;
    hz_target part = lamps->atlas.light;
    part.width = lamps->rings->texels;
    hz_lamps_use(lamps, lamps->copy_kernel.program, lamps->focus_m);
    hz_set_texture(context, "field_light", GL_TEXTURE_2D, hz_glow_light(lamps->field.glow));
    hz_set_texture(context, "field_direction", GL_TEXTURE_2D, hz_glow_direction(lamps->field.glow));
    hz_kernel_run(&lamps->copy_kernel, context, &part, &lamps->atlas.bearing);
}

static void use_for_pools(const hz_lamps *lamps, GLuint program) {
    hz_context *context = lamps->terrain->context;
    hz_lamps_use(lamps, program, lamps->focus_m);
    hz_set_quads(context, &lamps->quads);
    hz_set_float(context, "lowest_m", lamps->settings.texel_m);
    hz_set_float(context, "reach_m", lamps->settings.reach_m);
}

static const hz_lamp_ring *set_ring(const hz_lamps *lamps, int32_t index) {
    const hz_context *context = lamps->terrain->context;
    const hz_lamp_ring *ring = &lamps->rings[index];
    const double half_m = 0.5 * ring->texels * ring->texel_m;
    hz_set_float(context, "texel_m", ring->texel_m);
    // A ring comes in over the last 30% of the one within it.
    hz_set_vec4(context, "ring", ring->corner_m[0] + half_m - lamps->focus_m[0],
                ring->corner_m[1] + half_m - lamps->focus_m[2], half_m,
                0.7 * ldexp(lamps->radius_m, 2 * index - 2) - 2 * ring->texel_m);
    return ring;
}

static void draw_pools(const hz_lamps *lamps) {
    hz_context *context = lamps->terrain->context;
    const hz_second_blending host =
        hz_begin_adding(context, &lamps->atlas.light, &lamps->atlas.bearing);
    hz_clear_sums(context);
    use_for_pools(lamps, lamps->pool_program);
    for (int32_t i = 1; i < HZ_LAMP_RINGS; i++) {
        const hz_lamp_ring *ring = set_ring(lamps, i);
        context->gl.Viewport(ring->column, ring->row, ring->texels, ring->texels);
        hz_quads_draw(&lamps->quads, context);
    }
    hz_end_adding(context, &host);
}

// The field's copy comes next, and waits for these.
static void gather_pools(const hz_lamps *lamps) {
    hz_context *context = lamps->terrain->context;
    hz_target part = lamps->atlas.light;
    use_for_pools(lamps, lamps->pool_kernel.program);
    for (int32_t i = 1; i < HZ_LAMP_RINGS; i++) {
        const hz_lamp_ring *ring = set_ring(lamps, i);
        part.width = part.height = ring->texels;
        hz_set_vec2(context, "hz_kernel_origin", ring->column, ring->row);
        hz_kernel_start(&lamps->pool_kernel, context, &part, &lamps->atlas.bearing);
    }
}

bool hz_lamps_drape(hz_lamps *lamps, const hz_lamp_scene *scene, hz_error *error) {
    const int32_t texels = lamps->settings.field_texels;
    if (!hz_pair_fit(&lamps->atlas, lamps->terrain->context, GL_RGBA16F, 2 * texels, texels,
                     error) ||
        !send_lamps(lamps, scene, error) || !hz_lamp_field_update(lamps, scene, error))
        return false;
    place_outer_rings(lamps);
    (lamps->pool_kernel.is_compute && scene->lamp_count <= HZ_MOST_GATHERED ? gather_pools
                                                                            : draw_pools)(lamps);
    copy_field(lamps);
    return true;
}
