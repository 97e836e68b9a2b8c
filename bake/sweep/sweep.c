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
                        .hooks = &options->hooks};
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

static bool run_passes(const hz_sweep *sweep, const hz_sweep_sink *sink, hz_workspace *workspace,
                       hz_error *error) {
    int32_t finished = 0;
    for (hz_side side = HZ_NORTH; side < HZ_SIDES; side++) {
        // Starting from the opposite side keeps neighbouring azimuths together.
        int32_t directions[HZ_MAX_DIRECTIONS];
        int32_t count = 0;
        for (int32_t k = 0; k < sweep->directions; k++) {
            const int32_t opposite = ((int32_t)side + 2) * sweep->directions / HZ_SIDES;
            const int32_t direction = (opposite + k) % sweep->directions;
            if (ray_of(sweep, direction).side == side)
                directions[count++] = direction;
        }
        for (int32_t next = 0, passes = hz_divide_up(count, HZ_PASS_DIRECTIONS); passes; passes--) {
            hz_pass pass = {!finished, side, hz_divide_up(count - next, passes), {0}, {{0, 0}}};
            hz_ray rays[HZ_PASS_DIRECTIONS];
            for (int32_t i = 0; i < pass.count; i++) {
                pass.directions[i] = directions[next++];
                rays[i] = ray_of(sweep, pass.directions[i]);
                pass.headings[i] = rays[i].heading;
            }
            if (!hz_pass_run(sweep, &pass, rays, finished, sink, workspace, error))
                return false;
            finished += pass.count;
        }
    }
    return true;
}

bool hz_sweep_run(const hz_sweep *sweep, const hz_sweep_sink *sink, hz_error *error) {
    hz_workspace workspace = {0};
    const bool ok = run_passes(sweep, sink, &workspace, error);
    hz_release(&sweep->hooks->allocator, workspace.memory);
    return ok;
}
