// The sink that turns a sweep into a map's tiles: kept in memory, or written as soon as a row of
// them is whole.
#include "bake/map/bake.h"

#include "bake/core/parallel.h"
#include "bake/heightmap/grid.h"
#include "bake/map/hzm_writer.h"
#include "bake/map/map.h"
#include "bake/sweep/sky.h"

_Static_assert((int)HZ_MAX_STRIP_ROWS <= (int)HZ_TILE_SIDE,
               "a strip touches at most two rows of tiles");

typedef struct baker {
    hz_sweep sweep;
    hz_map_info info;
    hz_plane sky_sums;
    hz_window strip_sums;

    hz_map *map; // or the rest

    hz_writer *writer;
    uint8_t *open_tiles; // the two rows of tiles that each direction of a pass is filling
    hz_pass pass;
    int32_t rows_written; // of tiles, in this pass
} baker;

static int32_t longest_tile_row(const hz_grid *grid) {
    return hz_divide_up(hz_max(grid->columns, grid->rows), HZ_TILE_SIDE);
}

static uint8_t *horizon_tile(const baker *state, int32_t slot, int32_t tile) {
    if (state->map)
        return hz_map_tile_memory(
            state->map, (hz_tile_id){HZ_LAYER_HORIZONS + state->pass.directions[slot], tile});
    const hz_grid *grid = &state->info.grid;
    const int32_t column = tile % hz_tiles_across(grid);
    const int32_t row = tile / hz_tiles_across(grid);
    const bool across = hz_side_is_across(state->pass.side);
    const int32_t place =
        (2 * slot + (across ? column : row) % 2) * longest_tile_row(grid) + (across ? row : column);
    return state->open_tiles + (size_t)place * hz_rect_area(hz_tile_rect(grid, 0));
}

static bool begin_pass(void *user, const hz_pass *pass, hz_error *error) {
    (void)error;
    baker *state = user;
    state->pass = *pass;
    state->rows_written = 0;
    return true;
}

static bool begin_strip(void *user, const hz_pass *pass, hz_rect rect, hz_error *error) {
    return hz_sky_begin_strip(&((baker *)user)->strip_sums, pass, rect, error);
}

static void store_codes(const hz_kernels *kernels, uint8_t *codes, const float *tangents,
                        int32_t count) {
    const int32_t whole = count / HZ_LANES * HZ_LANES;
    kernels->to_codes(codes, tangents, whole);
    if (whole < count) {
        uint8_t tail[HZ_LANES];
        kernels->to_codes(tail, tangents + whole, HZ_LANES);
        memcpy(codes + whole, tail, (size_t)(count - whole));
    }
}

static void take(void *user, const hz_pass *pass, const hz_piece *piece) {
    const baker *state = user;
    const hz_rect tiles = hz_tiles_over(piece->rect);
    hz_sky_add(&state->sweep, pass, piece, &state->strip_sums);
    for (int32_t n = 0; n < tiles.columns * tiles.rows; n++) {
        const int32_t tile = hz_nth_tile(&state->info.grid, tiles, n);
        const hz_rect tile_rect = hz_tile_rect(&state->info.grid, tile);
        const hz_rect part = hz_rect_overlap(tile_rect, piece->rect);
        const ptrdiff_t corner =
            (part.row - piece->rect.row) * piece->stride + part.column - piece->rect.column;
        for (int32_t d = 0; d < pass->count; d++) {
            uint8_t *codes = horizon_tile(state, d, tile) + hz_rect_offset(tile_rect, part);
            for (ptrdiff_t row = 0; row < part.rows; row++) {
                if (part.row + row + HZ_LANES < tile_rect.row + tile_rect.rows)
                    hz_prefetch(codes + (row + HZ_LANES) * tile_rect.columns, (size_t)part.columns);
                uint8_t *to = codes + row * tile_rect.columns;
                const ptrdiff_t from = corner + row * piece->stride;
                if (piece->codes[d])
                    memcpy(to, piece->codes[d] + from, (size_t)part.columns);
                else
                    store_codes(state->sweep.kernels, to, piece->tangents[d] + from, part.columns);
            }
        }
    }
}

static bool write_whole_tiles(baker *state, const hz_pass *pass, hz_rect done, hz_error *error) {
    const hz_grid *grid = &state->info.grid;
    const hz_rect all = hz_tiles_over(hz_grid_rect(grid));
    const bool across = hz_side_is_across(pass->side);
    const int32_t count = across ? all.columns : all.rows;
    for (; state->rows_written < count; state->rows_written++) {
        const int32_t next =
            hz_side_is_reversed(pass->side) ? count - 1 - state->rows_written : state->rows_written;
        const hz_rect tiles =
            across ? (hz_rect){next, 0, 1, all.rows} : (hz_rect){0, next, all.columns, 1};
        const hz_rect first = hz_tile_rect(grid, hz_nth_tile(grid, tiles, 0));
        const hz_rect covered = hz_rect_overlap(first, done);
        if (covered.columns < first.columns || covered.rows < first.rows)
            break;
        for (int32_t d = 0; d < pass->count; d++)
            if (!hz_writer_add(state->writer, HZ_LAYER_HORIZONS + pass->directions[d], tiles,
                               error))
                return false;
    }
    return hz_writer_flush(state->writer, error);
}

static bool end_strip(void *user, const hz_pass *pass, hz_rect done, hz_error *error) {
    baker *state = user;
    return hz_window_store(&state->strip_sums, error) &&
           (state->map || write_whole_tiles(state, pass, done, error));
}

static bool write_meanwhile(void *user, hz_error *error) {
    const baker *state = user;
    return hz_writer_drain(state->writer, (double)state->sweep.plan.strip_rows / HZ_TILE_SIDE,
                           error);
}

static bool fill_heights(const baker *state, hz_rect rect, float *heights_m, hz_error *error) {
    rect.column += state->sweep.region.column;
    rect.row += state->sweep.region.row;
    return hz_heightmap_read(state->sweep.ground.heightmap, rect, heights_m, rect.columns, error);
}

// A void has no slope and no horizon, so its sum is that of open level ground.
static bool fill_sky(const baker *state, hz_rect rect, uint16_t *sky, hz_error *error) {
    const int32_t directions = state->info.directions;
    for (int32_t n = 0; n < hz_piece_count(rect, HZ_TILE_SIDE, HZ_BAND_ROWS); n++) {
        const hz_rect band = hz_nth_piece(rect, HZ_TILE_SIDE, HZ_BAND_ROWS, n);
        uint32_t sums[HZ_TILE_SIDE * HZ_BAND_ROWS];
        if (!hz_plane_read(&state->sky_sums, band, sums, band.columns, error))
            return false;
        for (size_t i = 0; i < hz_rect_area(band); i++)
            *sky++ = hz_sky_stored(sums[i], directions);
    }
    return true;
}

static bool fill_tile(const baker *state, hz_tile_id id, void *values, hz_error *error) {
    const hz_rect rect = hz_tile_rect(&state->info.grid, id.tile);
    return id.layer == HZ_LAYER_HEIGHTS ? fill_heights(state, rect, values, error)
                                        : fill_sky(state, rect, values, error);
}

typedef struct filling {
    const baker *state;
    int32_t layer;
} filling;

static bool fill_map_tile(void *context, int32_t tile, int32_t worker, hz_error *error) {
    (void)worker;
    const filling *job = context;
    const hz_tile_id id = {job->layer, tile};
    return fill_tile(job->state, id, hz_map_tile_memory(job->state->map, id), error);
}

static bool fill_map_layer(const baker *state, int32_t layer, hz_error *error) {
    return hz_run_jobs(state->sweep.hooks, fill_map_tile, &(filling){state, layer},
                       hz_tile_count(&state->info.grid), error);
}

static const void *tile_to_write(const void *user, hz_tile_id id, hz_codec *codec,
                                 hz_error *error) {
    const baker *state = user;
    for (int32_t d = 0; d < state->pass.count; d++)
        if (id.layer == HZ_LAYER_HORIZONS + state->pass.directions[d])
            return horizon_tile(state, d, id.tile);
    return fill_tile(state, id, codec->values, error) ? codec->values : NULL;
}

static size_t open_tile_count(const hz_grid *grid, int32_t directions) {
    return (size_t)longest_tile_row(grid) * 2 * (size_t)hz_pass_size(directions);
}

static void demand_map(hz_demand *demand) {
    demand->overhead.fixed_bytes +=
        hz_large_bytes(hz_map_tile_bytes(demand->region, demand->directions));
}

void hz_demand_file(hz_demand *demand) {
    const hz_map_info info = {.grid = hz_grid_crop(&demand->grid, demand->region),
                              .directions = demand->directions};
    const hz_overhead writer = hz_writer_overhead(&info, hz_pass_size(info.directions));
    demand->sums_sky = true;
    demand->overhead.worker_bytes += writer.worker_bytes;
    demand->overhead.fixed_bytes +=
        writer.fixed_bytes + hz_large_bytes(open_tile_count(&info.grid, info.directions) *
                                            hz_rect_area(hz_tile_rect(&info.grid, 0)));
}

static bool start(baker *state, const hz_heightmap *heightmap, const hz_bake_options *options,
                  void (*add_demand)(hz_demand *), hz_error *error) {
    *state = (baker){0};
    hz_sweep *sweep = &state->sweep;
    if (!hz_sweep_init(sweep, heightmap, options, error))
        return false;
    hz_demand demand = hz_sweep_demand(sweep);
    add_demand(&demand);
    hz_range range_m = sweep->range_m;
    if (!hz_sweep_fit(sweep, &demand, error) ||
        (!hz_sweep_is_done(sweep, hz_grid_rect(&heightmap->grid)) &&
         !hz_heightmap_range(heightmap, sweep->region, sweep->hooks, &range_m, error)))
        return false;
    state->info = hz_map_info_for(heightmap, sweep->region, options->directions, range_m);
    state->strip_sums = (hz_window){.plane = &state->sky_sums, .hooks = sweep->hooks};
    return true;
}

static bool run_sweep(baker *state, hz_error *error) {
    const hz_sweep_sink sink = {begin_pass,
                                begin_strip,
                                take,
                                end_strip,
                                state,
                                true,
                                state->writer ? write_meanwhile : NULL};
    return hz_sweep_run(&state->sweep, &sink, error);
}

static bool bake_map(baker *state, hz_error *error) {
    const hz_hooks *hooks = state->sweep.hooks;
    if (!hz_map_set_info(state->map, &state->info, error) ||
        !hz_map_allocate_tiles(state->map, error))
        return false;
    hz_fault_in(hooks, state->map->tiles,
                (size_t)hz_map_tile_bytes(state->sweep.region, state->info.directions));
    // The sums borrow the memory of the heights, which are filled last.
    state->sky_sums =
        hz_plane_over(hz_map_tile_memory(state->map, (hz_tile_id){HZ_LAYER_HEIGHTS, 0}),
                      state->info.grid.columns, state->info.grid.rows, sizeof(uint32_t));
    return run_sweep(state, error) && fill_map_layer(state, HZ_LAYER_SKY, error) &&
           fill_map_layer(state, HZ_LAYER_HEIGHTS, error);
}

hz_map *hz_bake(const hz_heightmap *heightmap, const hz_bake_options *options, hz_error *error) {
    baker state;
    if (start(&state, heightmap, options, demand_map, error))
        state.map = hz_map_create(&options->hooks, error);
    const bool ok = state.map && bake_map(&state, error);
    if (!ok)
        hz_map_destroy(state.map);
    return ok ? state.map : NULL;
}

static bool bake_file(baker *state, const char *path, hz_error *error) {
    const hz_hooks *hooks = state->sweep.hooks;
    const hz_grid *grid = &state->info.grid;
    const hz_rect all = hz_tiles_over(hz_grid_rect(grid));
    if (!hz_sweep_allocate_plane(&state->sweep, &state->sky_sums, sizeof(uint32_t),
                                 state->sweep.plan.holds_sums, error))
        return false;
    state->open_tiles =
        hz_allocate_large(&hooks->allocator, open_tile_count(grid, state->info.directions),
                          hz_rect_area(hz_tile_rect(grid, 0)), error);
    state->writer = state->open_tiles
                        ? hz_writer_open(path, &state->info, hooks, tile_to_write, state, error)
                        : NULL;
    return state->writer && hz_writer_add(state->writer, HZ_LAYER_HEIGHTS, all, error) &&
           run_sweep(state, error) && hz_writer_add(state->writer, HZ_LAYER_SKY, all, error) &&
           hz_writer_flush(state->writer, error) && hz_report_progress(hooks, 1, error) &&
           hz_writer_commit(state->writer, error);
}

bool hz_bake_to_file(const hz_heightmap *heightmap, const hz_bake_options *options,
                     const char *path, hz_error *error) {
    baker state;
    const bool ok =
        start(&state, heightmap, options, hz_demand_file, error) && bake_file(&state, path, error);
    hz_writer_destroy(state.writer);
    hz_release(&options->hooks.allocator, state.open_tiles);
    hz_window_release(&state.strip_sums);
    hz_plane_release(&state.sky_sums, &options->hooks.allocator);
    return ok;
}
