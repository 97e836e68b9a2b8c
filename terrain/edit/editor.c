#include "hz_editor.h"

#include "hz_sweeper.h"
#include "terrain/edit/rebake.h"

struct hz_editor {
    hz_land *land;
    hz_context *context; // NULL where the CPU bakes
    hz_cpu_rebake cpu;
    hz_gpu_rebake gpu;
};

static bool check_terrains(const hz_land *land, hz_error *error) {
    return !atomic_load(land->streams) ||
           HZ_FAIL(error, HZ_ERROR_LIMIT,
                   "a terrain streams this land from its map, and could not show an edit; give "
                   "hz_terrain_create_within a budget that holds it whole");
}

static bool check_land(const hz_land *land, hz_error *error) {
    if (land->pager)
        return HZ_FAIL(error, HZ_ERROR_LIMIT,
                       "a map of %d x %d is paged, and only a land that is held whole can be "
                       "edited; that takes a memory limit of %.0f MiB",
                       land->columns, land->rows,
                       ceil(hz_land_bytes(hz_grid_rect(&land->info->grid)) / (1 << 20)));
    if (land->info->is_region)
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT,
                       "the map is a region, and lacks the ground around it that shades it; edit "
                       "the whole map instead");
    return !land->changes || !land->changes->has_editor ||
           HZ_FAIL(error, HZ_ERROR_ARGUMENT, "the land has an editor already");
}

static bool choose_device(hz_editor *editor, hz_context *context, hz_error *error) {
    hz_land *land = editor->land;
    const bool computes = context && hz_storage_check(context, NULL);
    if (!computes || !hz_gpu_rebake_fits(context, land->changes)) {
        if (computes)
            hz_log(&land->hooks, HZ_LOG_WARNING,
                   "the map is past this GPU's buffers, so the CPU bakes its edits");
        return hz_cpu_rebake_init(&editor->cpu, land, error);
    }
    editor->context = context;
    hz_gl_enter(context);
    const bool ok = hz_gpu_rebake_init(&editor->gpu, land, context, error);
    hz_gl_leave(context);
    return ok;
}

hz_editor *hz_editor_create(hz_land *land, hz_context *context, hz_error *error) {
    if (!land || !check_land(land, error) || !check_terrains(land, error))
        return NULL;
    hz_editor *editor = hz_allocate_zeroed(&land->hooks.allocator, 1, sizeof *editor, error);
    if (!editor)
        return NULL;
    editor->land = land;
    if (!hz_changes_begin(land, error) || !choose_device(editor, context, error)) {
        hz_editor_destroy(editor);
        return NULL;
    }
    // The map may be another device's, so even the ground that stays is baked again.
    land->changes->heights.latest++;
    land->changes->has_editor = true;
    land->changes->computes = editor->context != NULL;
    return editor;
}

void hz_editor_destroy(hz_editor *editor) {
    if (!editor)
        return;
    hz_land *land = editor->land;
    hz_cpu_rebake_release(&editor->cpu);
    hz_gpu_rebake_release(&editor->gpu);
    if (land->changes)
        land->changes->has_editor = false;
    hz_release(&land->hooks.allocator, editor);
}

bool hz_editor_replace(hz_editor *editor, hz_rect rect, const float *heights_m, hz_error *error) {
    return check_terrains(editor->land, error) &&
           hz_changes_replace(editor->land, rect, heights_m, error);
}

bool hz_editor_is_settled(const hz_editor *editor) {
    return editor->land->changes->baked == hz_land_revision(editor->land);
}

bool hz_editor_update(hz_editor *editor, float elapsed_s, hz_error *error) {
    if (!(elapsed_s >= 0))
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT, "the elapsed time is negative, or NaN");
    const bool settles = elapsed_s >= HZ_SETTLE;
    if (hz_editor_is_settled(editor))
        return true;
    if (!editor->context)
        return hz_cpu_rebake_update(&editor->cpu, settles, error);
    hz_gl_enter(editor->context);
    const bool ok = hz_gpu_rebake_update(&editor->gpu, settles, error);
    hz_gl_leave(editor->context);
    return ok;
}

bool hz_editor_save(const hz_editor *editor, const char *path, hz_error *error) {
    const hz_land *land = editor->land;
    hz_bake_options options = hz_bake_defaults();
    options.directions = land->info->directions;
    options.hooks = land->hooks;
    options.sweeper = hz_sweeper_create(editor->context, error);
    const bool ok = (options.sweeper || !editor->context) &&
                    hz_bake_to_file(land->heightmap, &options, path, error);
    hz_sweeper_destroy(options.sweeper);
    return ok;
}
