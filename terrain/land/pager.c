#include "terrain/land/pager.h"

#include <stdatomic.h>

#include "bake/map/map.h"

enum { ABSENT = -1, DAMAGED = -2 };

typedef struct shelf {
    hz_land *part;
    int32_t tile, readers;
    uint64_t last_use;
} shelf;

// The lock covers only the books: tiles are read and freed outside it.
typedef struct hz_pager {
    float *tops_m; // for each tile
    atomic_bool is_locked;
    int32_t *places; // each tile's shelf
    shelf *shelves;
    int32_t shelf_count;
    uint64_t uses;
    hz_error failure; // the first
} hz_pager;

static void lock(hz_pager *pager) {
    while (atomic_exchange_explicit(&pager->is_locked, true, memory_order_acquire))
        ;
}

static void unlock(hz_pager *pager) {
    atomic_store_explicit(&pager->is_locked, false, memory_order_release);
}

static bool find_tops(hz_pager *pager, const hz_land *land, hz_error *error) {
    hz_relief *reliefs = hz_map_reliefs(land->map, &land->hooks, error);
    for (int32_t tile = 0; reliefs && tile < hz_tile_count(&land->info->grid); tile++) {
        const hz_rect rect = hz_relief_rect(&land->info->grid, tile);
        pager->places[tile] = ABSENT;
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
    const size_t tiles = (size_t)hz_tile_count(&land->info->grid);
    hz_pager *pager = land->pager = hz_allocate_zeroed(allocator, 1, sizeof *pager, error);
    if (!pager)
        return false;
    const double part_bytes = hz_land_bytes(hz_relief_rect(&land->info->grid, 0));
    const int32_t shelf_count = (int32_t)fmax((double)memory_bytes / part_bytes, 1);
    pager->tops_m = hz_allocate(allocator, tiles, sizeof *pager->tops_m, error);
    pager->places = hz_allocate(allocator, tiles, sizeof *pager->places, error);
    pager->shelves = hz_allocate_zeroed(allocator, (size_t)shelf_count, sizeof(shelf), error);
    pager->shelf_count = pager->shelves ? shelf_count : 0;
    const int32_t columns = land->columns;
    const int32_t rows = land->rows;
    return pager->tops_m && pager->places && pager->shelves && find_tops(pager, land, error) &&
           (!land->info->grid.wraps ||
            (find_period(land, (hz_rect){0, 0, 1, rows}, (hz_rect){columns - 1, 0, 1, rows},
                         &land->ground.column_period, error) &&
             find_period(land, (hz_rect){0, 0, columns, 1}, (hz_rect){0, rows - 1, columns, 1},
                         &land->ground.row_period, error)));
}

// NOLINTNEXTLINE(misc-no-recursion): a part has no pager
void hz_pager_destroy(hz_land *land) {
    hz_pager *pager = land->pager;
    if (!pager)
        return;
    for (int32_t i = 0; i < pager->shelf_count; i++)
        hz_land_destroy(pager->shelves[i].part);
    hz_release(&land->hooks.allocator, pager->shelves);
    hz_release(&land->hooks.allocator, pager->places);
    hz_release(&land->hooks.allocator, pager->tops_m);
    hz_release(&land->hooks.allocator, pager);
}

static const hz_land *take_down(hz_pager *pager, int32_t place) {
    pager->shelves[place].readers++;
    pager->shelves[place].last_use = ++pager->uses;
    return pager->shelves[place].part;
}

// Of the shelves that nobody is reading, the one that was used longest ago; or ABSENT.
static int32_t stalest(const hz_pager *pager) {
    int32_t best = ABSENT;
    for (int32_t i = 0; i < pager->shelf_count; i++)
        if (!pager->shelves[i].readers &&
            (best == ABSENT || pager->shelves[i].last_use < pager->shelves[best].last_use))
            best = i;
    return best;
}

// A part that finds no shelf is the borrower's alone, and ends when it is given back.
static const hz_land *fetch(const hz_land *land, int32_t tile) {
    hz_pager *pager = land->pager;
    hz_error error;
    hz_land *part = hz_land_part(land, hz_relief_rect(&land->info->grid, tile), &error);
    hz_land *displaced = NULL;
    lock(pager);
    const int32_t place = part && pager->places[tile] == ABSENT ? stalest(pager) : ABSENT;
    if (place != ABSENT) {
        displaced = pager->shelves[place].part;
        if (displaced)
            pager->places[pager->shelves[place].tile] = ABSENT;
        pager->shelves[place] = (shelf){.part = part, .tile = tile};
        pager->places[tile] = place;
        (void)take_down(pager, place);
    }
    if (!part && pager->failure.status == HZ_OK)
        pager->failure = error;
    if (!part && error.status == HZ_ERROR_FORMAT && pager->places[tile] == ABSENT)
        pager->places[tile] = DAMAGED;
    unlock(pager);
    hz_land_destroy(displaced);
    return part;
}

static int32_t tile_at(const hz_land *land, int32_t x, int32_t y) {
    return y * hz_tiles_across(&land->info->grid) + x;
}

hz_loan hz_pager_lend(const hz_land *land, hz_spot spot) {
    hz_pager *pager = land->pager;
    const int32_t tile = tile_at(land, spot.column / HZ_TILE_SIDE, spot.row / HZ_TILE_SIDE);
    lock(pager);
    const int32_t place = pager->places[tile];
    const hz_land *part = place >= 0 ? take_down(pager, place) : NULL;
    unlock(pager);
    spot.column %= HZ_TILE_SIDE;
    spot.row %= HZ_TILE_SIDE;
    return (hz_loan){place == ABSENT ? fetch(land, tile) : part, spot, tile};
}

void hz_pager_take_back(const hz_land *land, hz_loan loan) {
    hz_pager *pager = land->pager;
    lock(pager);
    const int32_t place = pager->places[loan.tile];
    const bool is_shelved = place >= 0 && pager->shelves[place].part == loan.part;
    if (is_shelved)
        pager->shelves[place].readers--;
    unlock(pager);
    if (!is_shelved)
        hz_land_destroy((hz_land *)(uintptr_t)loan.part);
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
        if (lowest_m <= land->pager->tops_m[tile_at(land, tile[0], tile[1])] &&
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
    if (!land->pager)
        return true;
    lock(land->pager);
    const bool ok = land->pager->failure.status == HZ_OK;
    if (!ok && error)
        *error = land->pager->failure;
    unlock(land->pager);
    return ok;
}
