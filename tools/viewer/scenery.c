#include "tools/viewer/scenery.h"

#include "tools/common/memory.h"
#include "tools/common/noise.h"

static bool is_lantern(const scenery_group *group) {
    return group->kind == GROUP_PROPS && group->rules.model == MODEL_LANTERN;
}

static bool has_lamps(const scenery_group *group) {
    return group->kind == GROUP_LAMPS || is_lantern(group);
}

// ---- Setting out

static bool place(placed_group *placed, const scenery_group *group, const hz_land *land,
                  float water_level_m, hz_error *error) {
    placed->at = planting_place(&group->rules, land, water_level_m, &placed->count, error);
    for (int32_t i = 0; placed->at && group->kind != GROUP_PROPS && i < placed->count; i++) {
        double *y_m = &placed->at[i].position_m[1];
        *y_m = (isnan(group->rules.level_m) ? fmax(*y_m, water_level_m) : *y_m) + group->above_m;
    }
    return placed->at != NULL;
}

static void block_light(scenery *things, int32_t model, const hz_prop *prop) {
    // Light passes under a pier, and a lantern's post is below its flame.
    static const struct {
        float radius_m, height_m, length_m;
    } solids[MODEL_KINDS] = {
        [MODEL_PALM] = {0.2F, 7, 0},
        [MODEL_CONIFER] = {0.25F, 12, 0},
        [MODEL_BLOSSOM] = {0.22F, 3, 0},
        [MODEL_WALL] = {WALL_THICKNESS_M / 2, WALL_HEIGHT_M, SECTION_LENGTH_M}};
    const double *at_m = prop->position_m;
    const double half_m = solids[model].length_m * prop->scale / 2;
    const double east_m = half_m * cos(prop->yaw_deg * HZ_RAD_PER_DEG);
    const double south_m = half_m * sin(prop->yaw_deg * HZ_RAD_PER_DEG);
    if (solids[model].height_m > 0)
        things->blockers[things->blocker_count++] =
            (hz_lamp_blocker){{at_m[0] - east_m, at_m[2] - south_m},
                              {at_m[0] + east_m, at_m[2] + south_m},
                              solids[model].radius_m * prop->scale,
                              .height_m = solids[model].height_m * prop->scale};
}

static bool add_props(scenery *things, placed_group *placed, const planting *rules,
                      hz_error *error) {
    hz_model *model = model_generate((model_kind)rules->model, (uint64_t)rules->seed, error);
    placed->model = model ? hz_props_add_model(things->props, model, error) : -1;
    free(model);
    for (int32_t i = 0; things->lamps && i < placed->count; i++)
        block_light(things, rules->model, &placed->at[i]);
    return placed->model >= 0 &&
           hz_props_place(things->props, placed->model, placed->at, placed->count, error);
}

static bool create_objects(scenery *things, hz_context *gl, hz_terrain *terrain, hz_error *error) {
    size_t props = 0;
    size_t lamps = 0;
    size_t emitters = 0;
    for (int32_t i = 0; i < things->plan->count; i++) {
        const scenery_group *group = &things->plan->groups[i];
        const int32_t count = things->placed[i].count;
        props += group->kind == GROUP_PROPS ? (size_t)count : 0;
        lamps += has_lamps(group) ? (size_t)count : 0;
        emitters += group->kind == GROUP_PARTICLES ? (size_t)count : 0;
        things->spark_room += count * group->emitter.light_count;
    }
    lamps += (size_t)things->spark_room;
    things->blockers = allocate(props + 1, sizeof *things->blockers, error);
    things->shining = allocate(lamps + 1, sizeof *things->shining, error);
    things->emitters = allocate(emitters + 1, sizeof *things->emitters, error);
    things->sparks = allocate((size_t)things->spark_room + 1, sizeof *things->sparks, error);
    // Particles take the terrain's light and shade through the props.
    things->props = props || emitters ? hz_props_create(terrain, NULL, error) : NULL;
    things->lamps = lamps ? hz_lamps_create(terrain, error) : NULL;
    things->particles = emitters ? hz_particles_create(gl, error) : NULL;
    return things->blockers && things->shining && things->emitters && things->sparks &&
           (things->props || !(props || emitters)) && (things->lamps || !lamps) &&
           (!emitters ||
            (things->particles && hz_props_set_particles(things->props, things->particles, error)));
}

bool scenery_place(scenery *things, const scenery_plan *plan, const hz_land *land,
                   float water_level_m, hz_error *error) {
    if (!plan->count)
        return true;
    *things = (scenery){
        .plan = plan, .placed = allocate_zeroed((size_t)plan->count, sizeof(placed_group), error)};
    if (!things->placed)
        return false;
    hz_error cause;
    for (int32_t i = 0; i < plan->count; i++)
        if (!place(&things->placed[i], &plan->groups[i], land, water_level_m, &cause))
            return HZ_FAIL(error, cause.status, "%s:%d: %s", plan->path, plan->groups[i].line,
                           cause.message);
    return true;
}

bool scenery_open(scenery *things, hz_context *gl, hz_terrain *terrain, hz_error *error) {
    const scenery_plan *plan = things->plan;
    if (!plan)
        return true;
    bool ok = create_objects(things, gl, terrain, error);
    for (int32_t i = 0; ok && i < plan->count; i++)
        ok = plan->groups[i].kind != GROUP_PROPS ||
             add_props(things, &things->placed[i], &plan->groups[i].rules, error);
    return ok;
}

void scenery_close(scenery *things) {
    hz_props_destroy(things->props);
    hz_particles_destroy(things->particles);
    hz_lamps_destroy(things->lamps);
    for (int32_t i = 0; things->placed && i < things->plan->count; i++)
        free(things->placed[i].at);
    free(things->placed);
    free(things->blockers);
    free(things->shining);
    free(things->emitters);
    free(things->sparks);
    *things = (scenery){0};
}

// ---- Each frame

// From nothing when the sun is 4 degrees up, to full as it sets.
static float strength_of(const scenery_group *group, const scenery_moment *now) {
    return group->on == ON_ALWAYS ? 1 : ease((4 - (float)now->sun_elevation_deg) / 4);
}

static hz_lamp lamp_of(const scenery_group *group, const hz_prop *at, const scenery_moment *now,
                       size_t number) {
    const float flicker_hz = 3;
    hz_lamp lamp = group->lamp;
    memcpy(lamp.position_m, at->position_m, sizeof lamp.position_m);
    lamp.position_m[1] += is_lantern(group) ? LANTERN_FLAME_M * at->scale : 0;
    const float waver = noise(number, flicker_hz * (float)fmod(now->time_s, 3600), 0, 2);
    for (int32_t i = 0; i < 3; i++)
        lamp.colour[i] *= strength_of(group, now) * fmaxf(1 + group->flicker * waver, 0);
    return lamp;
}

static bool light_glass(const scenery *things, int32_t index, const scenery_moment *now,
                        hz_error *error) {
    const float glass_gain = 0.5F; // far below a real pane's, which would be a white blot at night
    const scenery_group *group = &things->plan->groups[index];
    float glow[3];
    hz_light_from_srgb(group->lamp.colour, glow);
    for (int32_t i = 0; i < 3; i++)
        glow[i] *= glass_gain * strength_of(group, now);
    return hz_props_set_glow(things->props, things->placed[index].model, glow, error);
}

static bool move_particles(scenery *things, const scenery_moment *now, hz_error *error) {
    int32_t count = 0;
    for (int32_t i = 0; i < things->plan->count; i++) {
        const scenery_group *group = &things->plan->groups[i];
        const float strength = group->kind == GROUP_PARTICLES ? strength_of(group, now) : 0;
        for (int32_t k = 0; strength > 0 && k < things->placed[i].count; k++) {
            hz_emitter *emitter = &things->emitters[count++];
            *emitter = group->emitter;
            memcpy(emitter->position_m, things->placed[i].at[k].position_m,
                   sizeof emitter->position_m);
            emitter->seed = (uint32_t)group->rules.seed * MOST_SPOTS + (uint32_t)k;
            emitter->opacity *= strength;
        }
    }
    return hz_particles_update(things->particles, things->emitters, count, now->time_s, error);
}

bool scenery_update(scenery *things, const scenery_moment *now, hz_error *error) {
    if (things->particles && !move_particles(things, now, error))
        return false;
    if (!things->lamps)
        return true;
    size_t count = 0;
    for (int32_t i = 0; i < things->plan->count; i++) {
        const scenery_group *group = &things->plan->groups[i];
        if (is_lantern(group) && !light_glass(things, i, now, error))
            return false;
        for (int32_t k = 0;
             has_lamps(group) && strength_of(group, now) > 0 && k < things->placed[i].count;
             k++, count++)
            things->shining[count] = lamp_of(group, &things->placed[i].at[k], now, count);
    }
    const int32_t sparks =
        things->particles
            ? hz_particles_lights(things->particles, things->sparks, things->spark_room)
            : 0;
    for (int32_t i = 0; i < sparks; i++)
        things->shining[count++] = hz_lamp_of_particle(&things->sparks[i]);
    const hz_lamp_scene lit = {things->shining, count, things->blockers, things->blocker_count};
    return hz_lamps_update(things->lamps, &lit, now->focus_m, &now->lamps, error);
}
