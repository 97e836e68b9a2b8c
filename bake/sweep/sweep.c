// Checks a request, and deals its directions into passes.
#include "bake/sweep/sweep.h"

#include "bake/heightmap/grid.h"
#include "bake/sweep/pass.h"

hz_bake_options hz_bake_defaults(void) {
    return (hz_bake_options){.directions = 32};
}

static bool init(hz_sweep *sweep, const hz_heightmap *heightmap, const hz_bake_options *options,
                 int32_t directions, hz_error *error) {
    const hz_grid *grid = &heightmap->grid;
    const hz_kernels *kernels = hz_kernels_for(options->instruction_set);
    if (!kernels)
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT, "this processor lacks that instruction set");
    if (!hz_heightmap_check(heightmap, "the heightmap", error))
        return false;

    hz_rect region = options->region;
    if (!region.column && !region.row && !region.columns && !region.rows)
        region = hz_grid_rect(grid);
    if (!hz_check_rect(region, grid, error) ||
        !hz_check_size(region.columns, region.rows, "the region", error))
        return false;
    *sweep = (hz_sweep){.ground = hz_ground_of(heightmap),
                        .region = region,
                        .directions = directions,
                        .lag = HZ_BAKE_LAG,
                        .kernels = kernels,
                        .hooks = &options->hooks,
                        .sweeper = options->sweeper};
    return true;
}

bool hz_sweep_init(hz_sweep *sweep, const hz_heightmap *heightmap, const hz_bake_options *options,
                   hz_error *error) {
    return hz_check_directions(options->directions, error) &&
           init(sweep, heightmap, options, options->directions, error);
}

bool hz_sweep_init_at(hz_sweep *sweep, const hz_heightmap *heightmap,
                      const hz_bake_options *options, double azimuth_deg, hz_error *error) {
    if (!init(sweep, heightmap, options, 1, error))
        return false;
    sweep->first_azimuth_deg = azimuth_deg;
    sweep->lag = HZ_SHADOW_LAG;
    return true;
}

static hz_ray ray_of(const hz_sweep *sweep, int32_t direction) {
    return hz_ray_at(&sweep->ground.heightmap->grid,
                     sweep->first_azimuth_deg + 360.0 * direction / sweep->directions);
}

hz_pass hz_sweep_pass_after(const hz_sweep *sweep, int32_t finished,
                            hz_ray rays[HZ_PASS_DIRECTIONS]) {
    hz_pass pass = {.is_first = !finished};
    int32_t directions[HZ_MAX_DIRECTIONS];
    int32_t count = 0;
    for (hz_side side = HZ_NORTH; side < HZ_SIDES && finished >= count; side++) {
        finished -= count;
        count = 0;
        pass.side = side;
        // Starting from the opposite side keeps neighbouring azimuths together.
        for (int32_t k = 0; k < sweep->directions; k++) {
            const int32_t opposite = ((int32_t)side + 2) * sweep->directions / HZ_SIDES;
            const int32_t direction = (opposite + k) % sweep->directions;
            if (ray_of(sweep, direction).side == side)
                directions[count++] = direction;
        }
    }
    const int32_t left = count - finished;
    pass.count = left > 0 ? hz_divide_up(left, hz_divide_up(left, HZ_PASS_DIRECTIONS)) : 0;
    for (int32_t i = 0; i < pass.count; i++) {
        pass.directions[i] = directions[finished + i];
        rays[i] = ray_of(sweep, pass.directions[i]);
        pass.headings[i] = rays[i].heading;
    }
    return pass;
}

bool hz_sweep_run(const hz_sweep *sweep, const hz_sweep_sink *sink, hz_error *error) {
    hz_sweeper *sweeper = sweep->sweeper;
    hz_workspace workspace = {0};
    bool ok = true;
    for (int32_t finished = 0; ok && finished < sweep->directions;) {
        hz_ray rays[HZ_PASS_DIRECTIONS];
        const hz_pass pass = hz_sweep_pass_after(sweep, finished, rays);
        ok = sweeper ? sweeper->run_pass(sweeper, sweep, &pass, rays, finished, sink, error)
                     : hz_pass_run(sweep, &pass, rays, finished, sink, &workspace, error);
        finished += pass.count;
    }
    hz_release(&sweep->hooks->allocator, workspace.memory);
    return ok;
}
