// Gives the solver the lamps, blockers and ground about the focus, when any of them has changed.
#include "terrain/lamps/lamps.h"

// Of the field's half width, once it has snapped: how far out it is read, and where the lamps in it
// begin to fade, so that none leaves it with a pop.
#define READ_SHARE 0.88
#define FADE_SHARE 0.9

static hz_glow_settings solver_settings(const hz_lamp_settings *settings) {
    // Probes that are too far apart for a small field would leave none of it after the snap.
    return (hz_glow_settings){settings->solver,
                              hz_min(settings->probe_spacing, settings->field_texels / 32),
                              settings->reach_m / settings->texel_m, settings->key_lights};
}

static uint64_t fold(uint64_t print, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    print = (print ^ bits) * 0x9E3779B97F4A7C15U;
    return print ^ print >> 32;
}

static uint64_t fold_all(uint64_t print, const double *values, int32_t count) {
    for (int32_t i = 0; i < count; i++)
        print = fold(print, values[i]);
    return print;
}

static uint64_t print_of_settings(const hz_lamp_settings *it) {
    const double values[] = {it->solver,  it->probe_spacing, it->field_texels, it->texel_m,
                             it->reach_m, it->water_level_m, it->key_lights};
    return fold_all(1, values, HZ_COUNT(values));
}

static uint64_t print_of_scene(uint64_t print, const hz_glow_scene *scene) {
    for (size_t i = 0; i < scene->emitter_count; i++) {
        const hz_glow_emitter *it = &scene->emitters[i];
        const double values[] = {it->centre[0], it->centre[1], it->radius, it->colour[0],
                                 it->colour[1], it->colour[2], it->height};
        print = fold_all(print, values, HZ_COUNT(values));
    }
    for (size_t i = 0; i < scene->blocker_count; i++) {
        const hz_glow_blocker *it = &scene->blockers[i];
        const double values[] = {it->from[0], it->from[1], it->to[0], it->to[1],
                                 it->radius,  it->is_box,  it->height};
        print = fold_all(print, values, HZ_COUNT(values));
    }
    return fold(print, (double)scene->emitter_count);
}

static float in_texels(const hz_lamp_ring *square, double world_m, int32_t axis) {
    return (float)((world_m - square->corner_m[axis]) / square->texel_m);
}

// Of the ground or the water under a place, in the world. The map's border goes on outward.
static double floor_m(const hz_lamps *lamps, const double position_m[3]) {
    const hz_land *land = lamps->terrain->land;
    const double *origin_m = land->origin_m;
    const double width_m = (land->columns - 1) / land->cells_per_metre[0];
    const double depth_m = (land->rows - 1) / land->cells_per_metre[1];
    hz_spot spot;
    const double ground_m =
        hz_land_locate(land, fmin(fmax(position_m[0], origin_m[0]), origin_m[0] + width_m),
                       fmin(fmax(position_m[2], origin_m[2]), origin_m[2] + depth_m), &spot)
            ? hz_land_surface_m(land, spot)
            : NAN;
    return origin_m[1] + fmax(fmax(ground_m, land->lowest_m), hz_lamps_water_m(lamps));
}

static size_t list_emitters(const hz_lamps *lamps, const hz_lamp_scene *scene) {
    const hz_lamp_ring *square = &lamps->field.begun;
    const double texel_m = square->texel_m;
    const double edge_m = lamps->radius_m / READ_SHARE;
    hz_glow_emitter *emitters = lamps->field.emitters.items;
    size_t count = 0;
    for (const hz_lamp *it = scene->lamps; it < scene->lamps + scene->lamp_count; it++) {
        const double *at_m = it->position_m;
        const double inside =
            1 - fmax(fabs(at_m[0] - lamps->focus_m[0]), fabs(at_m[2] - lamps->focus_m[2])) / edge_m;
        const float gain =
            (float)(fmin(inside / (1 - FADE_SHARE), 1) * HZ_LAMP_GAIN / (texel_m * texel_m));
        if (inside > 0)
            emitters[count++] = (hz_glow_emitter){
                {in_texels(square, at_m[0], 0), in_texels(square, at_m[2], 1)},
                (float)(it->radius_m / texel_m),
                {gain * it->colour[0], gain * it->colour[1], gain * it->colour[2]},
                (float)fmax((at_m[1] - floor_m(lamps, at_m)) / texel_m, 1)};
    }
    return count;
}

// A long wall is cut off outside the field, so that its ends keep their digits.
static bool clip_wall(const hz_lamp_ring *square, const hz_lamp_blocker *it, hz_glow_blocker *cut) {
    const double side_m = square->texels * square->texel_m;
    const double margin_m = 2 * it->radius_m + square->texel_m;
    double shares[2] = {0, 1};
    for (int32_t axis = 0; axis < 2; axis++) {
        const double from_m = it->from_m[axis] - square->corner_m[axis];
        const double to_m = it->to_m[axis] - square->corner_m[axis];
        if ((from_m < -margin_m && to_m < -margin_m) ||
            (from_m > side_m + margin_m && to_m > side_m + margin_m))
            return false;
        if (fabs(to_m - from_m) < side_m)
            continue;
        const double low = (-margin_m - from_m) / (to_m - from_m);
        const double high = (side_m + margin_m - from_m) / (to_m - from_m);
        shares[0] = fmax(shares[0], fmin(low, high));
        shares[1] = fmin(shares[1], fmax(low, high));
    }
    for (int32_t axis = 0; axis < 2; axis++) {
        const double run_m = it->to_m[axis] - it->from_m[axis];
        cut->from[axis] = in_texels(square, it->from_m[axis] + shares[0] * run_m, axis);
        cut->to[axis] = in_texels(square, it->from_m[axis] + shares[1] * run_m, axis);
    }
    return shares[0] < shares[1];
}

static size_t list_blockers(const hz_lamps *lamps, const hz_lamp_scene *scene) {
    const float texel_m = lamps->settings.texel_m;
    hz_glow_blocker *blockers = lamps->field.blockers.items;
    size_t count = 0;
    for (size_t i = 0; i < scene->blocker_count; i++) {
        const hz_lamp_blocker *it = &scene->blockers[i];
        hz_glow_blocker blocker = {.radius = it->radius_m / texel_m,
                                   .is_box = it->is_box,
                                   .height = it->height_m / texel_m};
        if (clip_wall(&lamps->field.begun, it, &blocker))
            blockers[count++] = blocker;
    }
    return count;
}

// Heights are measured from the field's middle, where a half float then has most digits.
static void draw_ground(const hz_lamps *lamps) {
    const hz_lamp_field *field = &lamps->field;
    const double *corner_m = field->begun.corner_m;
    const double half_m = 0.5 * field->begun.texels * field->begun.texel_m;
    const double middle_m[3] = {corner_m[0] + half_m, 0, corner_m[1] + half_m};
    hz_lamps_use(lamps, field->ground_kernel.program,
                 (double[]){corner_m[0], floor_m(lamps, middle_m), corner_m[1]});
    hz_kernel_run(&field->ground_kernel, lamps->terrain->context, &field->ground, NULL);
}

// Sets `is_needed` unless the last solve had just the same to go on.
static bool begin_solve(hz_lamps *lamps, const hz_lamp_scene *scene, bool *is_needed,
                        hz_error *error) {
    const hz_context *context = lamps->terrain->context;
    hz_lamp_field *field = &lamps->field;
    const int32_t texels = field->begun.texels;
    if (!hz_room_fit(&field->emitters, context, scene->lamp_count, sizeof(hz_glow_emitter),
                     error) ||
        !hz_room_fit(&field->blockers, context, scene->blocker_count, sizeof(hz_glow_blocker),
                     error) ||
        !hz_target_fit(context, &field->ground, GL_R32F, texels, texels, error))
        return false;
    const hz_glow_scene near = {texels,
                                texels,
                                field->emitters.items,
                                list_emitters(lamps, scene),
                                field->blockers.items,
                                list_blockers(lamps, scene),
                                true,
                                field->ground.texture};
    const uint64_t print = print_of_scene(
        fold(fold_all(1, field->begun.corner_m, 2), lamps->terrain->ground_revision), &near);
    *is_needed = !field->has_solved || print != field->scene_print;
    field->scene_print = print;
    if (!*is_needed)
        return true;
    const hz_glow_settings solver = solver_settings(&lamps->settings);
    draw_ground(lamps);
    return hz_glow_begin(&field->job, field->glow, &near, &solver, error);
}

static bool holds_what_is_read(const hz_lamps *lamps, const hz_lamp_ring *square) {
    const double half_m = 0.5 * square->texels * square->texel_m;
    return fmax(fabs(square->corner_m[0] + half_m - lamps->focus_m[0]),
                fabs(square->corner_m[1] + half_m - lamps->focus_m[2])) < half_m - lamps->radius_m;
}

bool hz_lamp_field_update(hz_lamps *lamps, const hz_lamp_scene *scene, hz_error *error) {
    const hz_lamp_settings *settings = &lamps->settings;
    hz_lamp_field *field = &lamps->field;
    const int32_t texels = settings->field_texels;
    const hz_glow_settings solver = solver_settings(settings);
    const hz_levels levels = hz_levels_plan(texels, texels, true, &solver);
    const int32_t snap = levels.at[levels.count - 1].spacing;
    const uint64_t settings_print = print_of_settings(settings);
    lamps->radius_m = READ_SHARE * 0.5 * (texels - snap) * settings->texel_m;
    field->has_solved = field->has_solved && settings_print == field->settings_print &&
                        holds_what_is_read(lamps, &field->solved) &&
                        holds_what_is_read(lamps, &field->begun);
    field->settings_print = settings_print;

    const int32_t updates = field->has_solved ? settings->updates_per_solve : 1;
    const int32_t first = updates > 1 ? field->next_step : 0;
    bool is_needed = true;
    if (!first) {
        field->has_solved = field->has_solved && !field->next_step;
        field->begun = hz_lamps_square(lamps, texels, settings->texel_m, snap);
        if (!begin_solve(lamps, scene, &is_needed, error))
            return false;
    }
    const int32_t end =
        hz_divide_up((first * updates / HZ_GLOW_STEPS + 1) * HZ_GLOW_STEPS, updates);
    if (is_needed)
        hz_glow_run(&field->job, first, end);
    field->next_step = is_needed ? end % HZ_GLOW_STEPS : 0;
    if (!field->next_step)
        field->solved = field->begun;
    field->has_solved = true;
    lamps->rings[0] = field->solved;
    return true;
}

void hz_lamp_field_release(hz_lamp_field *field, const hz_context *context) {
    hz_glow_destroy(field->glow);
    hz_kernel_release(&field->ground_kernel, context);
    hz_target_release(context, &field->ground);
    hz_release(&context->hooks.allocator, field->emitters.items);
    hz_release(&context->hooks.allocator, field->blockers.items);
}
