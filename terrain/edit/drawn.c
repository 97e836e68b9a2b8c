#include "terrain/edit/drawn.h"

#include "bake/core/system.h"
#include "bake/map/voids.h"

static bool is_void_row(const hz_land *land, int32_t row) {
    return hz_count_voids(hz_land_corner(land, 0, row), (size_t)land->columns) ==
           (size_t)land->columns;
}

bool hz_drawn_begin(hz_changes *changes, const hz_land *land, hz_error *error) {
    const hz_allocator *allocator = &land->hooks.allocator;
    const size_t count = hz_rect_area(hz_grid_rect(&changes->grid));
    if (!changes->line_m)
        changes->line_m =
            hz_allocate(allocator, (size_t)hz_max(land->columns, land->rows), sizeof(float), error);
    if (!changes->void_rows)
        changes->void_rows = hz_allocate(allocator, (size_t)land->rows, sizeof(bool), error);
    if (changes->line_m && changes->void_rows)
        changes->drawn_m = hz_allocate_large(allocator, count, sizeof(float), error);
    if (!changes->drawn_m)
        return false;
    memcpy(changes->drawn_m, land->heights_m, count * sizeof(float));
    hz_fill_voids(changes->drawn_m, land->columns, land->rows, land->info);
    for (int32_t row = 0; row < land->rows; row++)
        changes->void_rows[row] = is_void_row(land, row);
    return true;
}

// Fills the scratch line, and puts it in the place of `line`, which is one row or one column.
static void refill(const hz_changes *changes, const hz_land *land, hz_rect line) {
    const int32_t length = line.columns * line.rows;
    hz_fill_voids(changes->line_m, length, 1, land->info);
    for (int32_t i = 0; i < length; i++) {
        const hz_rect vertex = {line.column + i % line.columns, line.row + i / line.columns, 1, 1};
        float *drawn_m = changes->drawn_m + hz_rect_offset(hz_grid_rect(&changes->grid), vertex);
        if (*drawn_m != changes->line_m[i])
            hz_stamp(changes, &changes->heights, vertex);
        *drawn_m = changes->line_m[i];
    }
}

// Rows that are all void ramp between the rows on both sides.
static void refill_columns(const hz_changes *changes, const hz_land *land, int32_t first_row,
                           int32_t last_row) {
    for (int32_t column = 0; column < land->columns; column++) {
        for (ptrdiff_t row = first_row; row <= last_row; row++)
            changes->line_m[row - first_row] =
                changes->void_rows[row] ? NAN : changes->drawn_m[row * land->columns + column];
        refill(changes, land, (hz_rect){column, first_row, 1, last_row - first_row + 1});
    }
}

void hz_drawn_follow(const hz_changes *changes, const hz_land *land, hz_rect rect) {
    const int32_t end_row = rect.row + rect.rows;
    bool meets_void_rows = false;
    for (int32_t row = rect.row; row < end_row; row++) {
        changes->void_rows[row] = is_void_row(land, row);
        meets_void_rows |= changes->void_rows[row];
        if (changes->void_rows[row])
            continue;
        memcpy(changes->line_m, hz_land_corner(land, 0, row),
               (size_t)land->columns * sizeof(float));
        refill(changes, land, (hz_rect){0, row, land->columns, 1});
    }
    int32_t above = rect.row - 1;
    int32_t below = end_row;
    for (; above >= 0 && changes->void_rows[above]; above--)
        meets_void_rows = true;
    for (; below < land->rows && changes->void_rows[below]; below++)
        meets_void_rows = true;
    if (meets_void_rows)
        refill_columns(changes, land, hz_max(above, 0), hz_min(below, land->rows - 1));
}
