// Lays the solver's field over the ground about the focus, and the rings of unshadowed light about
// that. shaders/terrain/lamps.glsl reads them.
#include "terrain/lamps/lamps.h"

// Of the field's half width, once it has snapped: how far out it is read, and where the lamps in it
// begin to fade, so that none leaves it with a pop.
#define READ_SHARE 0.88
#define FADE_SHARE 0.9

static hz_glow_settings solver_settings(const hz_lamp_settings *settings) {
    // Probes that are too far apart for a small field would leave none of it after the snap.
    return (hz_glow_settings){settings->solver,
                              hz_min(settings->probe_spacing, settings->field_texels / 32),
                              settings->reach_m / settings->texel_m, settings->traces_key_lights};
}

static void place_rings(hz_lamps *lamps) {
    const hz_lamp_settings *settings = &lamps->settings;
    const int32_t texels = settings->field_texels;
    const int32_t outer_texels = texels / 2;
    const hz_glow_settings solver = solver_settings(settings);
    const hz_levels levels = hz_levels_plan(texels, texels, true, &solver);
    const int32_t snap = levels.at[levels.count - 1].spacing;
    for (int32_t i = 0; i < HZ_LAMP_RINGS; i++) {
        hz_lamp_ring *ring = &lamps->rings[i];
        *ring = i ? (hz_lamp_ring){.texel_m = ldexp(settings->texel_m, 2 * i + 1),
                                   .column = texels + (i - 1) % 2 * outer_texels,
                                   .row = (i - 1) / 2 * outer_texels,
                                   .texels = outer_texels}
                  : (hz_lamp_ring){.texel_m = settings->texel_m, .texels = texels};
        const double step_m = (i ? 1 : snap) * ring->texel_m;
        const double half_m = 0.5 * ring->texels * ring->texel_m;
        ring->corner_m[0] = step_m * round((lamps->focus_m[0] - half_m) / step_m);
        ring->corner_m[1] = step_m * round((lamps->focus_m[2] - half_m) / step_m);
    }
    lamps->radius_m = READ_SHARE * 0.5 * (texels - snap) * settings->texel_m;
}

// In the world. The map's border goes on outward, as it does on the GPU.
static double ground_under_m(const hz_lamps *lamps, const double position_m[3]) {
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

static bool make_room(hz_lamp_room *room, const hz_context *context, size_t count,
                      size_t item_bytes, hz_error *error) {
    if (count <= room->capacity)
        return true;
    hz_release(&context->hooks.allocator, room->items);
    room->items = hz_allocate(&context->hooks.allocator, 2 * count, item_bytes, error);
    room->capacity = room->items ? 2 * count : 0;
    return room->items != NULL;
}

static float in_texels(const hz_lamps *lamps, double world_m, int32_t axis) {
    return (float)((world_m - lamps->rings->corner_m[axis]) / lamps->rings->texel_m);
}

// Sends all of them to the GPU, and lists those of the field for the solver.
static bool place_lamps(hz_lamps *lamps, const hz_lamp_scene *scene, hz_glow_scene *field,
                        hz_error *error) {
    const hz_context *context = lamps->terrain->context;
    const double texel_m = lamps->rings->texel_m;
    const double edge_m = lamps->radius_m / READ_SHARE;
    hz_glow_emitter *emitters = lamps->emitters.items;
    hz_quad *quads = hz_quads_open(&lamps->quads, context, scene->lamp_count, error);
    if (!quads)
        return false;
    for (size_t i = 0; i < scene->lamp_count; i++) {
        const hz_lamp *it = &scene->lamps[i];
        const double ground_m = ground_under_m(lamps, it->position_m);
        const double height_m = fmax(it->position_m[1] - ground_m, texel_m);
        const double east_m = it->position_m[0] - lamps->focus_m[0];
        const double south_m = it->position_m[2] - lamps->focus_m[2];
        quads[i] = (hz_quad){{(float)east_m, (float)(ground_m + height_m - lamps->focus_m[1]),
                              (float)south_m, it->is_unseen ? -it->radius_m : it->radius_m},
                             {it->colour[0], it->colour[1], it->colour[2], (float)height_m}};
        const double inside = 1 - fmax(fabs(east_m), fabs(south_m)) / edge_m;
        const float gain =
            (float)(fmin(inside / (1 - FADE_SHARE), 1) * HZ_LAMP_GAIN / (texel_m * texel_m));
        if (inside > 0)
            emitters[field->emitter_count++] = (hz_glow_emitter){
                {in_texels(lamps, it->position_m[0], 0), in_texels(lamps, it->position_m[2], 1)},
                (float)(it->radius_m / texel_m),
                {gain * it->colour[0], gain * it->colour[1], gain * it->colour[2]},
                (float)(height_m / texel_m)};
    }
    hz_quads_close(&lamps->quads, context, (int32_t)scene->lamp_count);
    field->emitters = emitters;
    return true;
}

static void place_blockers(const hz_lamps *lamps, const hz_lamp_scene *scene,
                           hz_glow_scene *field) {
    const float texel_m = lamps->settings.texel_m;
    hz_glow_blocker *blockers = lamps->blockers.items;
    for (size_t i = 0; i < scene->blocker_count; i++) {
        const hz_lamp_blocker *it = &scene->blockers[i];
        hz_glow_blocker blocker = {.radius = it->radius_m / texel_m,
                                   .is_box = it->is_box,
                                   .height = it->height_m / texel_m};
        bool is_near = true;
        for (int32_t axis = 0; axis < 2; axis++) {
            const float from = blocker.from[axis] = in_texels(lamps, it->from_m[axis], axis);
            const float to = blocker.to[axis] = in_texels(lamps, it->to_m[axis], axis);
            is_near &= fmaxf(from, to) + blocker.radius > 0 &&
                       fminf(from, to) - blocker.radius < (float)field->width;
        }
        if (is_near)
            blockers[field->blocker_count++] = blocker;
    }
    field->blockers = blockers;
}

static void begin(const hz_lamps *lamps, hz_lamp_pass pass, const double anchor_m[3]) {
    hz_context *context = lamps->terrain->context;
    hz_use_program(context, lamps->programs[pass]);
    hz_surface_set_inputs(&lamps->terrain->surface, context, anchor_m);
    hz_set_float(context, "texel_m", lamps->settings.texel_m);
    hz_set_float(context, "water_level_m", hz_lamps_water_m(lamps));
}

// Heights are measured from the field's middle, where a half float then has most digits.
static void draw_ground(const hz_lamps *lamps) {
    const hz_lamp_ring *ring = lamps->rings;
    const double half_m = 0.5 * ring->texels * ring->texel_m;
    const double middle_m[3] = {ring->corner_m[0] + half_m, 0, ring->corner_m[1] + half_m};
    begin(lamps, HZ_LAMP_GROUND,
          (double[]){ring->corner_m[0], ground_under_m(lamps, middle_m), ring->corner_m[1]});
    hz_target_bind(lamps->terrain->context, &lamps->ground);
    hz_draw_screen(lamps->terrain->context);
}

static void draw_atlas(const hz_lamps *lamps) {
    hz_context *context = lamps->terrain->context;
    const GladGLContext *gl = &context->gl;
    hz_pair_clear(&lamps->atlas, context);
    begin(lamps, HZ_LAMP_FIELD, lamps->focus_m);
    hz_set_texture(context, "field_light", GL_TEXTURE_2D, hz_glow_light(lamps->glow));
    hz_set_texture(context, "field_direction", GL_TEXTURE_2D, hz_glow_direction(lamps->glow));
    gl->Viewport(0, 0, lamps->rings->texels, lamps->rings->texels);
    hz_draw_screen(context);
    begin(lamps, HZ_LAMP_POOLS, lamps->focus_m);
    hz_set_float(context, "reach_m", lamps->settings.reach_m);
    for (int32_t i = 1; i < HZ_LAMP_RINGS; i++) {
        const hz_lamp_ring *ring = &lamps->rings[i];
        const double half_m = 0.5 * ring->texels * ring->texel_m;
        gl->Viewport(ring->column, ring->row, ring->texels, ring->texels);
        hz_set_float(context, "texel_m", ring->texel_m);
        // A ring comes in over the last 30% of the one within it.
        hz_set_vec4(context, "ring", ring->corner_m[0] + half_m - lamps->focus_m[0],
                    ring->corner_m[1] + half_m - lamps->focus_m[2], half_m,
                    0.7 * ldexp(lamps->radius_m, 2 * i - 2) - 2 * ring->texel_m);
        hz_quads_add_to_pair(&lamps->quads, context);
    }
}

bool hz_lamps_drape(hz_lamps *lamps, const hz_lamp_scene *scene, hz_error *error) {
    const hz_context *context = lamps->terrain->context;
    const int32_t texels = lamps->settings.field_texels;
    const hz_glow_settings solver = solver_settings(&lamps->settings);
    if (!make_room(&lamps->emitters, context, scene->lamp_count, sizeof(hz_glow_emitter), error) ||
        !make_room(&lamps->blockers, context, scene->blocker_count, sizeof(hz_glow_blocker),
                   error) ||
        !hz_target_fit(context, &lamps->ground, GL_R32F, texels, texels, error) ||
        !hz_pair_fit(&lamps->atlas, context, GL_RGBA16F, 2 * texels, texels, error))
        return false;
    hz_glow_scene field = {texels, texels, .has_heights = true,
                           .ground_texture = lamps->ground.texture};
    place_rings(lamps);
    place_blockers(lamps, scene, &field);
    draw_ground(lamps);
    if (!place_lamps(lamps, scene, &field, error) ||
        !hz_glow_solve_guarded(lamps->glow, &field, &solver, error))
        return false;
    draw_atlas(lamps);
    return true;
}
