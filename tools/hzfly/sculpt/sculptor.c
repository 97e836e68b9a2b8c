#include "tools/hzfly/sculpt/sculptor.h"

#include "bake/heightmap/grid.h"
#include "bake/map/tiles.h"
#include "tools/common/memory.h"
#include "tools/hzfly/new_file.h"

bool sculptor_open(sculptor *tools, world *place, hz_error *error) {
    if (hz_terrain_describe(place->view.terrain).is_streamed)
        return HZ_FAIL(
            error, HZ_ERROR_LIMIT,
            "%s is streamed, and only a map that is held whole can be edited; raise --gpu-memory%s",
            world_name(place), hz_land_heights(place->view.land) ? "" : " and --land-memory");
    if (!tools->editor)
        tools->editor = hz_editor_create(place->view.land, place->view.gl, error);
    return tools->editor != NULL;
}

void sculptor_close(sculptor *tools) {
    if (tools->saving.is_running)
        (void)sculptor_finish_saving(tools, NULL);
    hz_editor_destroy(tools->editor);
    history_clear(&tools->past);
    *tools = (sculptor){0};
}

// ---- Changing the ground

// Adds the height of what each thing in the rectangle's cells stands on, or takes it away. The
// first makes the props' new places known.
static bool shift_things(world *place, hz_rect rect, double sign, hz_error *error) {
    const scenery *things = &place->view.things;
    const surroundings about = world_surroundings(place);
    const hz_spacing cell = hz_land_describe(about.land)->grid.cell;
    bool ok = true;
    for (int32_t i = 0; things->plan && i < things->plan->count; i++) {
        const scenery_group *group = &things->plan->groups[i];
        const placed_group *placed = &things->placed[i];
        const bool is_prop = group->kind == GROUP_PROPS;
        if (!isnan(group->rules.level_m) || (is_prop && group->rules.model == MODEL_PIER))
            continue;
        bool has_moved = false;
        for (int32_t k = 0; k < placed->count; k++) {
            double *at_m = placed->at[k].position_m;
            const double column = at_m[0] / cell.east_m - rect.column;
            const double row = at_m[2] / cell.south_m - rect.row;
            if (column <= -1 || column >= rect.columns || row <= -1 || row >= rect.rows)
                continue;
            const double base_m = is_prop ? hz_land_height_m(about.land, at_m[0], at_m[2])
                                          : surface_m(&about, at_m[0], at_m[2]);
            at_m[1] += isfinite(base_m) ? sign * base_m : 0;
            has_moved = true;
        }
        if (ok && is_prop && has_moved && sign > 0)
            ok = hz_props_place(things->props, placed->model, placed->at, placed->count, error);
    }
    return ok;
}

static void copy_ground(const hz_land *land, hz_rect rect, float *heights_m) {
    hz_copy_overlap(heights_m, rect, hz_land_heights(land),
                    hz_grid_rect(&hz_land_describe(land)->grid), sizeof *heights_m);
}

bool sculptor_dab(sculptor *tools, world *place, const dab *touch, hz_error *error) {
    const hz_land *land = place->view.land;
    const hz_grid *grid = &hz_land_describe(land)->grid;
    const hz_rect rect = dab_rect(touch, grid);
    if (!hz_rect_area(rect))
        return true;
    if (!sculptor_open(tools, place, error))
        return false;
    if (!tools->is_in_stroke)
        history_begin_stroke(&tools->past);
    tools->is_in_stroke = true;
    route_close(&place->way);
    float *heights_m = allocate(hz_rect_area(rect), sizeof *heights_m, error);
    bool ok = heights_m && history_keep(&tools->past, grid, hz_land_heights(land), rect, error);
    if (ok) {
        copy_ground(land, rect, heights_m);
        dab_apply(touch, grid, heights_m);
        (void)shift_things(place, rect, -1, NULL);
        ok = hz_editor_replace(tools->editor, rect, heights_m, error);
        ok = shift_things(place, rect, 1, error) && ok;
    }
    free(heights_m);
    return ok;
}

void sculptor_end_stroke(sculptor *tools) {
    tools->is_in_stroke = false;
}

bool sculptor_step(sculptor *tools, world *place, bool is_redo, hz_error *error) {
    const hz_rect whole = hz_grid_rect(&hz_land_describe(place->view.land)->grid);
    sculptor_end_stroke(tools);
    const stroke *swapped = history_step(&tools->past, is_redo);
    if (!swapped)
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT, "There is nothing to %s",
                       is_redo ? "redo" : "undo");
    route_close(&place->way);
    bool ok = shift_things(place, whole, -1, NULL);
    for (kept_tile *tile = swapped->tiles; ok && tile; tile = tile->next) {
        const kept_tile kept = *tile;
        copy_ground(place->view.land, tile->rect, tile->heights_m);
        ok = hz_editor_replace(tools->editor, kept.rect, kept.heights_m, error);
    }
    return shift_things(place, whole, 1, error) && ok;
}

// ---- Saving

bool sculptor_has_unsaved_work(const sculptor *tools) {
    return history_state(&tools->past) != tools->saved_state;
}

static bool bake_apart(void *user, const hz_hooks *hooks, hz_error *error) {
    (void)hooks; // a save is never cancelled
    const sculptor *tools = user;
    return hz_bake_to_file(&tools->saved_ground, &tools->baking, tools->path, error);
}

static bool end_save(sculptor *tools, bool ok) {
    free(tools->saved_heights_m);
    tools->saved_heights_m = NULL;
    tools->saved_state = ok ? tools->saving_state : tools->saved_state;
    tools->has_saved |= ok;
    if (!tools->has_saved)
        (void)remove(tools->path);
    return ok;
}

bool sculptor_start_saving(sculptor *tools, const world *place, hz_error *error) {
    const hz_map_info *info = hz_land_describe(place->view.land);
    const hz_rect whole = hz_grid_rect(&info->grid);
    if (!tools->has_saved && !new_numbered(tools->path, world_name(place), ".hzm", error))
        return false;
    tools->saved_heights_m = allocate(hz_rect_area(whole), sizeof(float), error);
    if (!tools->saved_heights_m)
        return end_save(tools, false);
    sculptor_end_stroke(tools);
    copy_ground(place->view.land, whole, tools->saved_heights_m);
    tools->saved_ground = (hz_heightmap){.grid = info->grid,
                                         .heights_m = tools->saved_heights_m,
                                         .georeference = info->georeference};
    tools->baking = hz_bake_defaults();
    tools->baking.directions = info->directions;
    tools->baking.hooks.thread_count = place->input.bake.hooks.thread_count;
    tools->saving_state = history_state(&tools->past);
    return hz_errand_start(&tools->saving, &(hz_allocator){0}, bake_apart, tools, error) ||
           end_save(tools, false);
}

bool sculptor_finish_saving(sculptor *tools, hz_error *error) {
    return end_save(tools, hz_errand_finish(&tools->saving, error));
}
