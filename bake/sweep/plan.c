// A plan starts as small as it can be, and takes each comfort in turn that still fits, those that
// save most time first. Every figure is a bound that holds on any ground.
#include "bake/sweep/plan.h"

#include "bake/core/parallel.h"
#include "bake/heightmap/grid.h"
#include "bake/sweep/workspace.h"

enum {
    FEWEST_STRIP_ROWS = 32,
    USUAL_STRIP_ROWS = HZ_MAX_STRIP_ROWS / 2,
    SMALL_THINGS_BYTES = 256 << 10
};

int32_t hz_pass_size(int32_t directions) {
    return hz_clamp(directions / 2 - 1, 1, HZ_PASS_DIRECTIONS); // long cells give one side all that
}

hz_extent hz_extent_of(const hz_grid *grid, bool across, int32_t directions, int32_t strip_rows) {
    const size_t count = (size_t)hz_pass_size(directions);
    hz_extent extent = {.width = across ? grid->rows : grid->columns,
                        .length = across ? grid->columns : grid->rows,
                        .halo = hz_strip_halo(directions == 1 ? HZ_SHADOW_LAG : HZ_BAKE_LAG)};
    extent.length += grid->wraps ? hz_wrap_reach(extent.length, extent.width) : 0;
    // Narrow maps take more rows at once, to keep the threads' meetings rare.
    const bool doubles = extent.width <= 256 && strip_rows == USUAL_STRIP_ROWS;
    extent.rows = hz_min(strip_rows << doubles, hz_round_up(extent.length, HZ_LANES));
    extent.columns = hz_strip_stride((grid->wraps ? 2 : 1) * extent.width +
                                     2 * (hz_strip_slack(extent.halo) + HZ_LANES));
    extent.places = (extent.width + extent.rows + extent.halo) / HZ_LANES + 2;
    extent.floats =
        (size_t)extent.columns * ((size_t)extent.halo + (size_t)extent.rows * (1 + count)) +
        (size_t)hz_table_floats(extent.length) * (1 + count);
    if (extent.rows < extent.length)
        extent.home_floats = (size_t)extent.places * count * HZ_HOME_FLOATS;
    return extent;
}

static uint64_t larger(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

static uint64_t place_count(const hz_extent extents[2], int32_t directions) {
    return (uint64_t)hz_max(extents[0].places, extents[1].places) *
           (uint64_t)hz_pass_size(directions);
}

static uint64_t bytes_of(const hz_demand *demand, const hz_plan *plan) {
    const hz_grid *grid = &demand->grid;
    const uint64_t workers = (uint64_t)plan->workers;
    uint64_t bytes = SMALL_THINGS_BYTES + demand->overhead.fixed_bytes +
                     workers * (HZ_THREAD_BYTES + demand->overhead.worker_bytes);
    if (plan->holds_heights)
        bytes += hz_large_bytes(hz_rect_area(hz_grid_rect(grid)) * sizeof(float));
    if (!demand->directions)
        return bytes;

    hz_extent extents[2];
    uint64_t floats = 0;
    uint64_t ground_window = 0;
    uint64_t region_window = 0;
    for (int32_t across = 0; across < 2; across++) {
        const hz_extent extent = extents[across] =
            hz_extent_of(grid, across, demand->directions, plan->strip_rows);
        const hz_rect region = demand->region;
        floats = larger(floats, extent.floats + (plan->has_homes ? extent.home_floats : 0));
        ground_window = larger(ground_window,
                               (uint64_t)extent.width * (uint64_t)(extent.halo + extent.rows + 1));
        region_window = larger(region_window, (uint64_t)(across ? region.rows : region.columns) *
                                                  (uint64_t)extent.rows);
    }
    floats += workers * HZ_WORKER_FLOATS + HZ_LANES;
    bytes += hz_large_bytes(floats * sizeof(float)) +
             place_count(extents, demand->directions) * sizeof(hz_hull_place);
    if (!plan->holds_heights)
        bytes += hz_large_bytes(ground_window * sizeof(float));
    const uint64_t area = hz_rect_area(demand->region);
    if (demand->sums_sky)
        bytes += hz_large_bytes((plan->holds_sums ? area : region_window) * sizeof(uint32_t));
    return bytes + (uint64_t)hz_pass_size(demand->directions) *
                       hz_large_bytes((plan->holds_outputs ? area : region_window) *
                                      (uint64_t)demand->output_bytes);
}

typedef struct planner {
    const hz_demand *demand;
    uint64_t limit_bytes;
    hz_plan plan, wish;
} planner;

// On a small map, a comfort can even save memory.
static bool grant(planner *state) {
    state->wish.bytes = bytes_of(state->demand, &state->wish);
    const bool fits = state->wish.bytes <= larger(state->limit_bytes, state->plan.bytes);
    if (fits)
        state->plan = state->wish;
    state->wish = state->plan;
    return fits;
}

static void wish_for(planner *state, bool *comfort) {
    *comfort = true;
    (void)grant(state);
}

static void wish_for_rows(planner *state, int32_t rows) {
    state->wish.strip_rows = rows;
    (void)grant(state);
}

// On a small map, more threads than this only wait for each other.
static int32_t useful_workers(const hz_grid *grid, const hz_hooks *hooks) {
    const int32_t workers = hz_worker_count(hooks);
    return hooks->thread_count
               ? workers
               : hz_min(workers, 1 + (int32_t)(hz_rect_area(hz_grid_rect(grid)) / 65536));
}

hz_plan hz_plan_for(const hz_demand *demand, const hz_hooks *hooks, uint64_t limit_bytes) {
    hz_plan least = {1, FEWEST_STRIP_ROWS, .holds_heights = demand->heights == HZ_IN_MEMORY};
    least.bytes = bytes_of(demand, &least);
    planner state = {demand, limit_bytes ? limit_bytes : INT64_MAX, least, least};
    wish_for_rows(&state, 2 * FEWEST_STRIP_ROWS);
    for (const int32_t most = useful_workers(&demand->grid, hooks); state.plan.workers < most;) {
        state.wish.workers++;
        if (!grant(&state))
            break;
    }
    wish_for(&state, &state.wish.has_homes);
    wish_for_rows(&state, USUAL_STRIP_ROWS);
    wish_for(&state, &state.wish.holds_sums);
    wish_for(&state, &state.wish.holds_outputs);
    if (demand->heights == HZ_EITHER)
        wish_for(&state, &state.wish.holds_heights);

    hz_plan plan = state.plan;
    const hz_extent extents[] = {
        hz_extent_of(&demand->grid, false, demand->directions, plan.strip_rows),
        hz_extent_of(&demand->grid, true, demand->directions, plan.strip_rows)};
    plan.hull_bytes = larger(state.limit_bytes, plan.bytes) - plan.bytes;
    plan.may_park = !plan.has_homes || plan.hull_bytes < place_count(extents, demand->directions) *
                                                             HZ_GROWN_FLOATS * sizeof(float);
    return plan;
}
