#include "bake/sweep/workspace.h"

#include "bake/core/parallel.h"
#include "bake/heightmap/grid.h"

bool hz_workspace_open(hz_workspace *workspace, const hz_sweep *sweep, hz_error *error) {
    const hz_plan *plan = &sweep->plan;
    const hz_allocator *allocator = &sweep->hooks->allocator;
    const hz_grid *grid = &sweep->ground.heightmap->grid;
    hz_hull_store *hulls = &workspace->hulls;
    workspace->ground = (hz_ground_window){.whole = &sweep->ground, .hooks = sweep->hooks};
    hulls->allocator = allocator;
    hulls->kernels = sweep->kernels;
    atomic_init(&hulls->spare_bytes, (long long)plan->hull_bytes);

    size_t floats = 0;
    for (int32_t across = 0; across < 2; across++) {
        const hz_extent extent = hz_extent_of(grid, across, sweep->directions, plan->strip_rows);
        const size_t needed = extent.floats + (plan->has_homes ? extent.home_floats : 0);
        floats = needed > floats ? needed : floats;
        hulls->place_count =
            hz_max(hulls->place_count, extent.places * hz_pass_size(sweep->directions));
    }
    const size_t workers = (size_t)hz_worker_count(sweep->hooks);
    floats += workers * HZ_WORKER_FLOATS + HZ_LANES;
    workspace->memory = hz_allocate_large(allocator, floats, sizeof(float), error);
    hulls->places =
        hz_allocate_zeroed(allocator, (size_t)hulls->place_count, sizeof *hulls->places, error);
    if (!workspace->memory || !hulls->places)
        return false;
    if (hz_sweep_is_done(sweep, hz_grid_rect(grid))) // a region may leave most of it unused
        hz_fault_in(sweep->hooks, workspace->memory, floats * sizeof(float));
    hulls->desks = workspace->memory + -(uintptr_t)workspace->memory / sizeof(float) % HZ_LANES;
    workspace->turning = hulls->desks + workers * HZ_DESK_FLOATS;
    workspace->free = workspace->turning + workers * HZ_TURNING_FLOATS;
    return !plan->may_park ||
           hz_scratch_open(&hulls->scratch, sweep->memory.scratch_folder, 0, error);
}

void hz_workspace_close(hz_workspace *workspace) {
    hz_release(workspace->hulls.allocator, workspace->memory);
    hz_hull_store_release(&workspace->hulls);
    hz_ground_window_release(&workspace->ground);
}
