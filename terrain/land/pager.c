#include "terrain/land/pager.h"

#include "bake/map/map.h"
#include "terrain/land/shelves.h"

typedef struct hz_pager {
    float *tops_m; // for each tile
    hz_shelves *parts;
} hz_pager;

static void *read_part(const void *user, int32_t tile, hz_error *error) {
    const hz_land *land = user;
    return hz_land_part(land, hz_relief_rect(&land->info->grid, tile), error);
}

static void destroy_part(const void *user, void *part) {
    (void)user;
    hz_land_destroy(part);
}

static bool find_tops(hz_pager *pager, const hz_land *land, hz_error *error) {
    hz_relief *reliefs = hz_map_reliefs(land->map, &land->hooks, error);
    for (int32_t tile = 0; reliefs && tile < hz_tile_count(&land->info->grid); tile++) {
        const hz_rect rect = hz_relief_rect(&land->info->grid, tile);
        pager->tops_m[tile] = -INFINITY;
        for (int32_t y = 0; y << HZ_BLOCK_SHIFT < rect.rows - 1; y++)
            for (int32_t x = 0; x << HZ_BLOCK_SHIFT < rect.columns - 1; x++)
                pager->tops_m[tile] =
                    hz_higher(pager->tops_m[tile], reliefs[tile].blocks[y][x].highest_m);
    }
    hz_release(&land->hooks.allocator, reliefs);
    return reliefs != NULL;
}

// Whether the last row repeats the first depends on those two alone, and likewise for columns.
static bool find_period(const hz_land *land, hz_rect first, hz_rect last, int32_t *period,
                        hz_error *error) {
    const int32_t length = (int32_t)hz_rect_area(first);
    float *lines_m = hz_allocate(&land->hooks.allocator, 2, (size_t)length * sizeof(float), error);
    const bool ok = lines_m && hz_land_read_heights(land, first, lines_m, error) &&
                    hz_land_read_heights(land, last, lines_m + length, error);
    hz_heightmap pair = hz_heightmap_of(lines_m, length, 2, 1);
    pair.grid.wraps = true;
    if (ok)
        *period = last.column + last.row + hz_ground_of(&pair).row_period - 1;
    hz_release(&land->hooks.allocator, lines_m);
    return ok;
}

bool hz_pager_create(hz_land *land, size_t memory_bytes, hz_error *error) {
    const hz_allocator *allocator = &land->hooks.allocator;
    const int32_t tiles = hz_tile_count(&land->info->grid);
    hz_pager *pager = land->pager = hz_allocate_zeroed(allocator, 1, sizeof *pager, error);
    if (!pager)
        return false;
    const double part_bytes = hz_land_bytes(hz_relief_rect(&land->info->grid, 0));
    pager->tops_m = hz_allocate(allocator, (size_t)tiles, sizeof *pager->tops_m, error);
    pager->parts =
        hz_shelves_create(&(hz_stock){tiles, read_part, destroy_part, land},
                          (int32_t)((double)memory_bytes / part_bytes), allocator, error);
    const int32_t columns = land->columns;
    const int32_t rows = land->rows;
    return pager->tops_m && pager->parts && find_tops(pager, land, error) &&
           (!land->info->grid.wraps ||
            (find_period(land, (hz_rect){0, 0, 1, rows}, (hz_rect){columns - 1, 0, 1, rows},
                         &land->ground.column_period, error) &&
             find_period(land, (hz_rect){0, 0, columns, 1}, (hz_rect){0, rows - 1, columns, 1},
                         &land->ground.row_period, error)));
}

void hz_pager_destroy(hz_land *land) {
    if (!land->pager)
        return;
    hz_shelves_destroy(land->pager->parts, &land->hooks.allocator);
    hz_release(&land->hooks.allocator, land->pager->tops_m);
    hz_release(&land->hooks.allocator, land->pager);
}

hz_loan hz_pager_lend(const hz_land *land, hz_spot spot) {
    const int32_t tile = hz_land_tile_of(land, spot);
    hz_land *part = hz_shelves_lend(land->pager->parts, tile);
    spot.column %= HZ_TILE_SIDE;
    spot.row %= HZ_TILE_SIDE;
    return (hz_loan){part, spot, tile, part};
}

void hz_pager_take_back(const hz_land *land, hz_loan loan) {
    hz_shelves_take_back(land->pager->parts, loan.tile, loan.pledge);
}

// Places off the map count as in the first tile.
static int32_t tile_under(const hz_land *land, const double *positions_m, size_t stride, size_t i) {
    const double *position_m = positions_m + i * (stride / sizeof(double));
    hz_spot spot;
    return hz_land_locate(land, position_m[0], position_m[2], &spot) ? hz_land_tile_of(land, spot)
                                                                     : 0;
}

// A counting sort. Without the memory for it, the answers are the same but slower.
size_t *hz_batch_order(const hz_land *land, const double *positions_m, size_t stride,
                       size_t count) {
    enum { FEWEST = 16 };
    const size_t tiles = (size_t)hz_tile_count(&land->info->grid);
    size_t *order =
        land->pager && count >= FEWEST
            ? hz_allocate_zeroed(&land->hooks.allocator, count + tiles + 1, sizeof *order, NULL)
            : NULL;
    if (!order)
        return NULL;
    size_t *starts = order + count;
    for (size_t i = 0; i < count; i++)
        starts[tile_under(land, positions_m, stride, i) + 1]++;
    for (size_t tile = 1; tile < tiles; tile++)
        starts[tile] += starts[tile - 1];
    for (size_t i = 0; i < count; i++)
        order[starts[tile_under(land, positions_m, stride, i)]++] = i;
    return order;
}

static bool walk_tile(hz_walk *ray, const int32_t tile[2], hz_walker *walker, void *user) {
    const hz_loan loan = hz_pager_lend(
        ray->land, (hz_spot){.column = tile[0] * HZ_TILE_SIDE, .row = tile[1] * HZ_TILE_SIDE});
    hz_walk part = *ray;
    part.land = loan.part;
    for (int32_t axis = 0; axis < 2; axis++)
        part.start[axis] -= tile[axis] * HZ_TILE_SIDE;
    const bool goes_on = !loan.part || walker(&part, user);
    ray->climb = part.climb;
    hz_pager_take_back(ray->land, loan);
    return goes_on;
}

static void walk_tiles(hz_walk *ray, hz_walker *walker, void *user) {
    const hz_land *land = ray->land;
    hz_walk clipped = *ray;
    if (!hz_walk_begin(&clipped))
        return;
    const int32_t lasts[2] = {(land->columns - 2) / HZ_TILE_SIDE, (land->rows - 2) / HZ_TILE_SIDE};
    int32_t tile[2] = {clipped.cell[0] / HZ_TILE_SIDE, clipped.cell[1] / HZ_TILE_SIDE};
    for (double enter_m = clipped.enter_m; enter_m <= clipped.end_m;) {
        double edges_m[2];
        for (int32_t axis = 0; axis < 2; axis++)
            edges_m[axis] =
                ((tile[axis] + (clipped.pace[axis] > 0)) * HZ_TILE_SIDE - clipped.start[axis]) *
                clipped.per_pace[axis];
        const int32_t axis = edges_m[1] <= edges_m[0];
        const double lowest_m =
            ray->height_m - 1e-6 +
            ray->climb * (ray->climb < 0 ? fmin(edges_m[axis], clipped.end_m) : enter_m);
        if (lowest_m <=
                land->pager->tops_m[tile[1] * hz_tiles_across(&land->info->grid) + tile[0]] &&
            !walk_tile(ray, tile, walker, user))
            return;
        enter_m = edges_m[axis];
        tile[axis] += clipped.pace[axis] > 0 ? 1 : -1;
        if (tile[axis] < 0 || tile[axis] > lasts[axis])
            return;
    }
}

double hz_pager_walk(hz_walk ray, hz_walker *walker, void *user) {
    walk_tiles(&ray, walker, user);
    return ray.climb;
}

bool hz_land_check(const hz_land *land, hz_error *error) {
    return hz_shelves_check(land->pager ? land->pager->parts : NULL, error) &&
           hz_shelves_check(land->horizon_tiles, error);
}
