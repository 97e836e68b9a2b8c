#include "terrain/terrain.h"

enum { MOST_TEXELS = 128, FEWEST_TEXELS = 4 };

// The ground that hides the sky is about as far off as a fair part of the relief.
static double reach_m(const hz_land *land) {
    return fmax(0.25 * (land->highest_m - land->lowest_m), land->info->grid.cell.east_m);
}

static bool is_current(const hz_terrain *terrain) {
    const double interval_s = 0.1;
    const hz_bounce *bounce = &terrain->bounce;
    const hz_sun *light = &terrain->light.source;
    const double moved_deg = fabs(light->azimuth_deg - bounce->light.azimuth_deg) +
                             fabs(light->elevation_deg - bounce->light.elevation_deg);
    if (!bounce->blurred.width || bounce->revision != terrain->programs.revision || moved_deg > 2 ||
        bounce->shadows != terrain->settings.shadows)
        return false;
    return (moved_deg == 0 && bounce->was_settled) ||
           (!terrain->settles && terrain->time_s < bounce->time_s + interval_s);
}

bool hz_bounce_refresh(hz_terrain *terrain, hz_error *error) {
    hz_context *context = terrain->context;
    const hz_land *land = terrain->land;
    hz_bounce *bounce = &terrain->bounce;
    if (is_current(terrain))
        return true;
    double size_m[3];
    int32_t size[2];
    hz_land_size_m(land, size_m);
    for (ptrdiff_t axis = 0; axis < 2; axis++)
        size[axis] =
            (int32_t)fmin(fmax(size_m[2 * axis] / reach_m(land), FEWEST_TEXELS), MOST_TEXELS);
    if (!bounce->blur)
        bounce->blur = hz_screen_program_create(context, "terrain/bounce_blur.frag", NULL, error);
    const hz_camera corner = hz_camera_look(land->origin_m, 0, 0, 90, 1, 1);
    if (!bounce->blur ||
        !hz_target_fit(context, &bounce->sharp, GL_RGBA16F, size[0], size[1], error) ||
        !hz_target_fit(context, &bounce->blurred, GL_RGBA16F, size[0], size[1], error) ||
        !hz_terrain_use_program(terrain, HZ_PASS_BOUNCE, &corner, error))
        return false;
    hz_set_int(context, "hz_samples_across", 4);
    hz_set_vec2(context, "hz_plan_size", size[0], size[1]);
    hz_target_bind(context, &bounce->sharp);
    hz_hook_prepare(&terrain->paint.hook, context);
    hz_draw_screen(context);
    hz_use_program(context, bounce->blur);
    hz_set_texture(context, "source", GL_TEXTURE_2D, bounce->sharp.texture);
    hz_target_bind(context, &bounce->blurred);
    hz_draw_screen(context);
    bounce->time_s = terrain->time_s;
    bounce->light = terrain->light.source;
    bounce->shadows = terrain->settings.shadows;
    bounce->revision = terrain->programs.revision;
    bounce->was_settled = terrain->settles || hz_terrain_describe(terrain).is_settled;
    return true;
}

void hz_bounce_release(hz_bounce *bounce, const hz_context *context) {
    hz_target_release(context, &bounce->sharp);
    hz_target_release(context, &bounce->blurred);
    context->gl.DeleteProgram(bounce->blur);
}

void hz_bounce_set_inputs(const hz_bounce *bounce, hz_context *context, const hz_land *land,
                          float strength) {
    double size_m[3];
    hz_land_size_m(land, size_m);
    hz_set_texture(context, "hz_bounce_plan", GL_TEXTURE_2D, bounce->blurred.texture);
    hz_set_vec3(context, "hz_bounce", 1.5 * reach_m(land) / size_m[0],
                1.5 * reach_m(land) / size_m[2], bounce->blurred.width ? strength : 0);
}
