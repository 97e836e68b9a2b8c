// The sink that turns a sweep into a map's tiles: kept in memory, or written as soon as a row of
// them is whole.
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
    uint32_t *sky_sums;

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
    hz_sky_add(&state->sweep, pass, piece, state->sky_sums);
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

static bool write_whole_tiles(void *user, const hz_pass *pass, hz_rect done, hz_error *error) {
    baker *state = user;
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

static void fill_heights(const baker *state, hz_rect rect, float *heights_m) {
    const hz_heightmap *heightmap = state->sweep.ground.heightmap;
    rect.column += state->sweep.region.column;
    rect.row += state->sweep.region.row;
    hz_copy_overlap(heights_m, rect, heightmap->heights_m, hz_grid_rect(&heightmap->grid),
                    sizeof *heights_m);
}

// A void has no slope and no horizon, so its sum is that of open level ground.
static void fill_sky(const baker *state, hz_rect rect, uint16_t *sky) {
    const int32_t directions = state->info.directions;
    for (; rect.rows; rect.row++, rect.rows--) {
        const uint32_t *sums =
            state->sky_sums + hz_rect_offset(hz_grid_rect(&state->info.grid), rect);
        for (int32_t i = 0; i < rect.columns; i++) {
            const float level = hz_sky_from_sum(sums[i], directions) * ((1 << HZ_SKY_BITS) - 1);
            *sky++ = hz_sky_from_level((uint32_t)(int32_t)(level + 0.5F));
        }
    }
}

static const void *fill_tile(const baker *state, hz_tile_id id, void *values) {
    const hz_rect rect = hz_tile_rect(&state->info.grid, id.tile);
    if (id.layer == HZ_LAYER_HEIGHTS)
        fill_heights(state, rect, values);
    else
        fill_sky(state, rect, values);
    return values;
}

static bool fill_map_tile(void *context, int32_t index, int32_t worker, hz_error *error) {
    (void)worker, (void)error;
    const baker *state = context;
    const int32_t tiles = hz_tile_count(&state->info.grid);
    const hz_tile_id id = {index / tiles, index % tiles};
    fill_tile(state, id, hz_map_tile_memory(state->map, id));
    return true;
}

static const void *tile_to_write(const void *user, hz_tile_id id, hz_codec *codec,
                                 hz_error *error) {
    (void)error;
    const baker *state = user;
    for (int32_t d = 0; d < state->pass.count; d++)
        if (id.layer == HZ_LAYER_HORIZONS + state->pass.directions[d])
            return horizon_tile(state, d, id.tile);
    return fill_tile(state, id, codec->values);
}

static bool start(baker *state, const hz_heightmap *heightmap, const hz_bake_options *options,
                  hz_error *error) {
    *state = (baker){0};
    if (!hz_sweep_init(&state->sweep, heightmap, options, error))
        return false;
    const hz_rect region = state->sweep.region;
    state->info = hz_map_info_for(heightmap, region, options->directions);
    state->sky_sums = hz_allocate_large(&options->hooks.allocator, hz_rect_area(region),
                                        sizeof *state->sky_sums, error);
    return state->sky_sums != NULL;
}

hz_map *hz_bake(const hz_heightmap *heightmap, const hz_bake_options *options, hz_error *error) {
    baker state;
    if (!start(&state, heightmap, options, error))
        return NULL;
    const hz_hooks *hooks = &options->hooks;
    state.map = hz_map_create(hooks, error);
    const bool ok =
        state.map && hz_map_set_info(state.map, &state.info, error) &&
        hz_map_allocate_tiles(state.map, error) &&
        hz_sweep_run(&state.sweep, &(hz_sweep_sink){begin_pass, take, NULL, &state, true}, error) &&
        hz_run_jobs(hooks, fill_map_tile, &state,
                    HZ_LAYER_HORIZONS * hz_tile_count(&state.info.grid), error);
    hz_release(&hooks->allocator, state.sky_sums);
    if (!ok)
        hz_map_destroy(state.map);
    return ok ? state.map : NULL;
}

bool hz_bake_to_file(const hz_heightmap *heightmap, const hz_bake_options *options,
                     const char *path, hz_error *error) {
    baker state;
    if (!start(&state, heightmap, options, error))
        return false;
    const hz_hooks *hooks = &options->hooks;
    const hz_grid *grid = &state.info.grid;
    const hz_rect all = hz_tiles_over(hz_grid_rect(grid));
    state.open_tiles = hz_allocate_large(&hooks->allocator,
                                         (size_t)longest_tile_row(grid) * 2 * HZ_PASS_DIRECTIONS,
                                         hz_rect_area(hz_tile_rect(grid, 0)), error);
    state.writer = state.open_tiles
                       ? hz_writer_open(path, &state.info, hooks, tile_to_write, &state, error)
                       : NULL;
    const bool ok =
        state.writer && hz_writer_add(state.writer, HZ_LAYER_HEIGHTS, all, error) &&
        hz_sweep_run(&state.sweep,
                     &(hz_sweep_sink){begin_pass, take, write_whole_tiles, &state, true}, error) &&
        hz_writer_add(state.writer, HZ_LAYER_SKY, all, error) &&
        hz_writer_flush(state.writer, error) && hz_report_progress(hooks, 1, error) &&
        hz_writer_commit(state.writer, error);
    hz_writer_destroy(state.writer);
    hz_release(&hooks->allocator, state.open_tiles);
    hz_release(&hooks->allocator, state.sky_sums);
    return ok;
}
