#include "tools/common/source_budget.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "bake/heightmap/grid.h"
#include "bake/map/map.h"
#include "tools/common/gdal_library.h"

enum { PROGRAM_BYTES = 7 << 20 }; // code, libraries and the stack

// What the process keeps from start to end.
static uint64_t resident_bytes(const source *input) {
    return PROGRAM_BYTES + gdal_resident_bytes() +
           (input->map ? input->map->chunk_count * HZ_INDEX_ENTRY_BYTES : 0);
}

// The rest is for the system's cache of our files, and for other programs.
static uint64_t default_limit_bytes(void) {
    return hz_free_memory_bytes() / 4 * 3 + 1;
}

// Otherwise glibc keeps freed blocks of up to 32 MiB for itself.
static void return_freed_memory(void) {
#ifdef __GLIBC__
    (void)mallopt(M_MMAP_THRESHOLD, 128 << 10);
#endif
}

static hz_demand demand_of(const source *input, const source_settings *settings,
                           const hz_intake *intake) {
    hz_demand demand = {.grid = {.columns = intake->columns,
                                 .rows = intake->rows,
                                 .wraps = settings->load.wraps || input->info.grid.wraps},
                        .region = settings->bake.region,
                        .directions = input->bake.directions};
    if (!hz_check_rect(demand.region, &demand.grid, NULL))
        demand.region = hz_grid_rect(&demand.grid);
    settings->job.add_demand(input, settings->job.user, &demand);
    if (input->map) {
        demand.overhead.fixed_bytes += 3 * source_slab_bytes(hz_grid_rect(&demand.grid));
        demand.overhead.worker_bytes += hz_codec_bytes(&demand.grid);
    }
    return demand;
}

// Loading ends before the job starts, so the larger of the two is what counts.
static hz_plan plan_with(hz_demand demand, hz_whereabouts heights, const hz_intake *intake,
                         const hz_hooks *hooks, uint64_t limit_bytes) {
    demand.heights = heights;
    hz_plan plan = hz_plan_for(&demand, hooks, limit_bytes);
    const uint64_t load_bytes =
        hz_intake_bytes(intake, plan.holds_heights) + (uint64_t)plan.workers * HZ_THREAD_BYTES;
    plan.bytes = load_bytes > plan.bytes ? load_bytes : plan.bytes;
    return plan;
}

static hz_plan best_plan(const hz_demand *demand, const hz_intake *intake, const hz_hooks *hooks,
                         uint64_t limit_bytes) {
    const hz_hooks alone = {.thread_count = 1};
    hz_plan best = plan_with(*demand, HZ_EITHER, intake, hooks, limit_bytes);
    for (int32_t choice = 0; best.bytes > limit_bytes && choice < 3; choice++) {
        const hz_plan other = plan_with(*demand, choice < 2 ? HZ_ON_DISK : HZ_IN_MEMORY, intake,
                                        choice ? &alone : hooks, limit_bytes);
        best = other.bytes < best.bytes ? other : best;
    }
    return best;
}

bool source_plan(source *input, const source_settings *settings, const hz_intake *intake,
                 hz_error *error) {
    if (!settings->job.add_demand)
        return true;
    const hz_demand demand = demand_of(input, settings, intake);
    const uint64_t given_bytes = settings->bake.memory.limit_bytes;
    const uint64_t limit_bytes = given_bytes ? given_bytes : default_limit_bytes();
    const uint64_t kept_bytes = resident_bytes(input) + settings->driver_bytes;
    const uint64_t left_bytes = limit_bytes > kept_bytes ? limit_bytes - kept_bytes : 1;
    input->plan = best_plan(&demand, intake, &settings->bake.hooks, left_bytes);
    input->overhead = demand.overhead;
    input->bake.hooks.thread_count = input->plan.workers;
    input->bake.memory.limit_bytes = left_bytes;
    if (input->plan.bytes > left_bytes / 4)
        return_freed_memory();
    return hz_check_limit(kept_bytes + input->plan.bytes, limit_bytes, intake->name, error);
}
