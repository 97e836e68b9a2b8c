#include "terrain/edit/changes.h"

#include "bake/core/system.h"
#include "bake/map/voids.h"
#include "terrain/edit/drawn.h"

void hz_stamp(const hz_changes *changes, const hz_stamps *stamps, hz_rect rect) {
    rect = hz_rect_overlap(rect, hz_grid_rect(&changes->grid));
    for (int32_t y = rect.row / HZ_EDIT_SIDE; y * HZ_EDIT_SIDE < rect.row + rect.rows; y++)
        for (int32_t x = rect.column / HZ_EDIT_SIDE; x * HZ_EDIT_SIDE < rect.column + rect.columns;
             x++)
            stamps->blocks[y * changes->across + x] = stamps->latest;
}

bool hz_news_next(hz_news *news) {
    const hz_changes *changes = news->changes;
    const uint32_t *stamps = news->stamps->blocks;
    if (news->since == news->stamps->latest)
        return false;
    while (news->next < changes->block_count && stamps[news->next] <= news->since)
        news->next++;
    if (news->next == changes->block_count)
        return false;
    news->rect = hz_block_rect(changes, news->next);
    while (++news->next % changes->across && stamps[news->next] > news->since)
        news->rect.columns += hz_block_rect(changes, news->next).columns;
    return true;
}

// ---- Summaries

static void summarise(const hz_land *land, int32_t block) {
    const hz_changes *changes = land->changes;
    const hz_rect rect = hz_block_rect(changes, block);
    hz_block_summary found = {INFINITY, -INFINITY, false};
    for (int32_t row = rect.row; row < rect.row + rect.rows; row++) {
        const float *heights_m = hz_land_corner(land, rect.column, row);
        for (int32_t i = 0; i < rect.columns; i++) {
            found.lowest_m = heights_m[i] < found.lowest_m ? heights_m[i] : found.lowest_m;
            found.highest_m = hz_higher(found.highest_m, heights_m[i]);
            found.has_voids |= isnan(heights_m[i]) != 0;
        }
    }
    changes->summaries[block] = found;
}

static void describe(hz_land *land) {
    const hz_changes *changes = land->changes;
    hz_block_summary all = changes->summaries[0];
    for (const hz_block_summary *block = changes->summaries;
         block < changes->summaries + changes->block_count; block++) {
        all.lowest_m = block->lowest_m < all.lowest_m ? block->lowest_m : all.lowest_m;
        all.highest_m = hz_higher(all.highest_m, block->highest_m);
        all.has_voids |= block->has_voids;
    }
    const bool has_ground = all.lowest_m <= all.highest_m;
    land->described.lowest_m = has_ground ? all.lowest_m : NAN;
    land->described.highest_m = has_ground ? all.highest_m : NAN;
    land->lowest_m = has_ground ? all.lowest_m : 0;
    land->highest_m = has_ground ? all.highest_m : 0;
    land->has_voids = all.has_voids;
    land->holes = all.has_voids || land->cuts ? changes->holes : NULL;
}

// ---- Beginning and end

static void release(hz_changes *changes, const hz_allocator *allocator) {
    void *const owned[] = {
        changes->heights_m, changes->summaries, changes->drawn_m,        changes->line_m,
        changes->void_rows, changes->codes,     changes->heights.blocks, changes};
    for (int32_t i = 0; i < HZ_COUNT(owned); i++)
        hz_release(allocator, owned[i]);
}

void hz_changes_release(hz_land *land) {
    if (!land->changes)
        return;
    land->heightmap = land->changes->first_heights;
    land->holes = land->changes->holes;
    release(land->changes, &land->hooks.allocator);
}

static size_t cell_count(const hz_land *land) {
    return (size_t)(land->columns - 1) * (size_t)(land->rows - 1);
}

static bool allocate(hz_changes *changes, const hz_land *land, hz_error *error) {
    const hz_allocator *allocator = &land->hooks.allocator;
    const size_t blocks = (size_t)changes->block_count;
    uint32_t *stamps = hz_allocate_zeroed(allocator, 3 * blocks, sizeof *stamps, error);
    if (!stamps)
        return false;
    changes->heights = (hz_stamps){1, stamps};
    changes->skies = (hz_stamps){1, stamps + blocks};
    changes->lights = (hz_stamps){1, stamps + 2 * blocks};
    changes->heights_m = hz_allocate_large(allocator, hz_rect_area(hz_grid_rect(&changes->grid)),
                                           sizeof(float), error);
    changes->summaries = hz_allocate(allocator, blocks, sizeof *changes->summaries, error);
    changes->codes = hz_allocate_large(allocator, blocks * (size_t)changes->light_directions,
                                       HZ_EDIT_AREA, error);
    return changes->heights_m && changes->summaries && changes->codes &&
           (!land->has_voids || hz_drawn_begin(changes, land, error));
}

bool hz_changes_begin(hz_land *land, hz_error *error) {
    const hz_allocator *allocator = &land->hooks.allocator;
    if (land->changes)
        return true;
    hz_changes *changes = hz_allocate(allocator, 1, sizeof *changes, error);
    if (!changes)
        return false;
    const int32_t directions = land->info->directions;
    const int32_t across = hz_divide_up(land->columns, HZ_EDIT_SIDE);
    *changes = (hz_changes){.grid = land->info->grid,
                            .across = across,
                            .block_count = across * hz_divide_up(land->rows, HZ_EDIT_SIDE),
                            .heightmap = *land->heightmap,
                            .first_heights = land->heightmap,
                            .holes = land->holes,
                            .light_directions = directions / hz_light_step(directions)};
    if (!allocate(changes, land, error) ||
        (land->holes && !land->has_voids && !hz_land_keep_cuts(land, error))) {
        release(changes, allocator);
        return false;
    }
    land->heights_m = changes->heightmap.heights_m =
        memcpy(changes->heights_m, land->heights_m,
               hz_rect_area(hz_grid_rect(&changes->grid)) * sizeof(float));
    land->heightmap = &changes->heightmap;
    land->ground = hz_ground_of(land->heightmap);
    land->changes = changes;
    for (int32_t block = 0; block < changes->block_count; block++)
        summarise(land, block);
    return true;
}

// ---- Heights

static bool check_heights(const hz_land *land, hz_rect rect, const float *heights_m,
                          hz_error *error) {
    if (!hz_check_rect(rect, &land->info->grid, NULL))
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT,
                       "the edit's rectangle %d,%d,%d,%d does not lie inside the %d x %d map",
                       rect.column, rect.row, rect.columns, rect.rows, land->columns, land->rows);
    if (!heights_m)
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT, "the edit has no heights");
    for (size_t i = 0; i < hz_rect_area(rect); i++)
        if (fabsf(heights_m[i]) > HZ_MAX_HEIGHT_M)
            return HZ_FAIL(error, HZ_ERROR_LIMIT,
                           "the edit has a height of %.9g m, and the limit is %g m either way; NaN "
                           "makes a void",
                           heights_m[i], HZ_MAX_HEIGHT_M);
    return true;
}

static bool prepare_for_voids(hz_land *land, hz_error *error) {
    hz_changes *changes = land->changes;
    if (!changes->holes)
        changes->holes = hz_allocate_zeroed(&land->hooks.allocator, cell_count(land), 1, error);
    return changes->holes && (changes->drawn_m || hz_drawn_begin(changes, land, error));
}

// False if they were there already.
static bool copy_in(const hz_land *land, hz_rect rect, const float *heights_m) {
    const size_t bytes = (size_t)rect.columns * sizeof *heights_m;
    bool differs = false;
    for (ptrdiff_t row = rect.row; row < rect.row + rect.rows; row++, heights_m += rect.columns) {
        float *to_m = land->changes->heights_m + row * land->columns + rect.column;
        differs |= memcmp((const void *)to_m, (const void *)heights_m, bytes) != 0;
        memmove(to_m, heights_m, bytes);
    }
    return differs;
}

static void find_holes(const hz_land *land, hz_rect cells) {
    const ptrdiff_t across = land->columns - 1;
    for (int32_t row = cells.row; row < cells.row + cells.rows; row++)
        for (int32_t column = cells.column; column < cells.column + cells.columns; column++)
            land->changes->holes[row * across + column] =
                hz_land_cell_has_void(land, column, row) ||
                (land->cuts && land->cuts[row * across + column]);
}

bool hz_changes_replace(hz_land *land, hz_rect rect, const float *heights_m, hz_error *error) {
    hz_changes *changes = land->changes;
    if (!check_heights(land, rect, heights_m, error) ||
        (hz_count_voids(heights_m, hz_rect_area(rect)) && !prepare_for_voids(land, error)))
        return false;
    if (!copy_in(land, rect, heights_m))
        return true;
    changes->is_edited = true;
    const uint32_t before = changes->heights.latest++;
    hz_stamp(changes, &changes->heights, rect);
    for (int32_t block = 0; block < changes->block_count; block++)
        if (changes->heights.blocks[block] > before)
            summarise(land, block);
    describe(land);

    // Sky light takes the slope from a vertex's neighbours.
    const hz_rect around = hz_rect_grown(rect, 1);
    changes->lights.latest++;
    hz_stamp(changes, &changes->lights, around);
    const hz_rect cells = hz_land_cells_at(land, rect);
    hz_tops_update(&land->tops, land->heightmap, cells);
    if (changes->holes)
        find_holes(land, cells);
    if (changes->drawn_m)
        hz_drawn_follow(changes, land, rect);
    if (hz_rect_area(hz_rect_overlap(around, hz_grid_rect(&changes->grid))) < hz_rect_area(around))
        land->ground = hz_ground_of(land->heightmap);
    return true;
}

// ---- What a sweep finds

static bool rows_match(const uint8_t *kept, ptrdiff_t stride, const uint8_t *layer, hz_rect rect) {
    for (ptrdiff_t row = 0; row < rect.rows; row++)
        if (memcmp(kept + row * stride, layer + row * HZ_EDIT_SIDE, (size_t)rect.columns) != 0)
            return false;
    return true;
}

static bool sky_matches(const hz_land *land, hz_rect rect, const uint8_t *record) {
    return rows_match(land->sky + hz_rect_offset(hz_grid_rect(&land->changes->grid), rect),
                      land->columns, record, rect);
}

static bool codes_match(const hz_changes *changes, int32_t block, const uint8_t *record) {
    return changes->has_codes && memcmp(hz_block_codes(changes, block), record + HZ_EDIT_AREA,
                                        hz_record_bytes(changes) - HZ_EDIT_AREA) == 0;
}

bool hz_changes_match(const hz_land *land, int32_t block, const uint8_t *record) {
    return sky_matches(land, hz_block_rect(land->changes, block), record) &&
           codes_match(land->changes, block, record);
}

void hz_changes_take(hz_land *land, int32_t block, const uint8_t *record) {
    hz_changes *changes = land->changes;
    const hz_rect rect = hz_block_rect(changes, block);
    if (!sky_matches(land, rect, record)) {
        hz_copy_overlap(land->sky, hz_grid_rect(&changes->grid), record,
                        (hz_rect){rect.column, rect.row, HZ_EDIT_SIDE, HZ_EDIT_SIDE}, 1);
        changes->skies.blocks[block] = ++changes->skies.latest;
    }
    if (!codes_match(changes, block, record)) {
        memcpy(hz_block_codes(changes, block), record + HZ_EDIT_AREA,
               hz_record_bytes(changes) - HZ_EDIT_AREA);
        changes->lights.blocks[block] = ++changes->lights.latest;
    }
}
