#include "terrain/mesh/strays.h"

#include "bake/map/relief.h"

// A node of level 1, or one quad where that is larger.
static int32_t side_at(int32_t level) {
    return hz_max(16, 1 << level);
}

static hz_rect squares_over(const hz_land *land, int32_t level, hz_rect cells) {
    return hz_rect_in_cells(
        hz_rect_overlap(cells, (hz_rect){0, 0, land->columns - 1, land->rows - 1}), side_at(level),
        side_at(level));
}

static hz_rect all_squares(const hz_land *land, int32_t level) {
    return squares_over(land, level, hz_grid_rect(&land->info->grid));
}

static float *error_at(const hz_strays *strays, int32_t level, int32_t x, int32_t y) {
    return strays->errors_m[level] + (ptrdiff_t)y * all_squares(strays->land, level).columns + x;
}

bool hz_strays_init(hz_strays *strays, const hz_land *land, int32_t levels,
                    const hz_allocator *allocator, hz_error *error) {
    size_t count = 0;
    for (int32_t level = 1; level < levels; level++)
        count += hz_rect_area(all_squares(land, level));
    float *next_m = hz_allocate(allocator, count, sizeof *next_m, error);
    if (!next_m)
        return false;
    *strays = (hz_strays){land, levels, {next_m}};
    for (int32_t level = 1; level < levels; level++) {
        strays->errors_m[level] = next_m;
        next_m += hz_rect_area(all_squares(land, level));
    }
    hz_strays_forget(strays, hz_grid_rect(&land->info->grid));
    return true;
}

void hz_strays_release(hz_strays *strays, const hz_allocator *allocator) {
    hz_release(allocator, strays->errors_m[0]);
    *strays = (hz_strays){0};
}

void hz_strays_forget(const hz_strays *strays, hz_rect cells) {
    for (int32_t level = 1; level < strays->levels; level++) {
        const hz_rect squares = squares_over(strays->land, level, cells);
        for (int32_t y = squares.row; y < squares.row + squares.rows; y++)
            for (int32_t x = squares.column; x < squares.column + squares.columns; x++)
                *error_at(strays, level, x, y) = -1;
    }
}

static float measure_m(const hz_land *land, const float *drawn_m, int32_t level, int32_t x,
                       int32_t y) {
    const hz_lattice ground = {drawn_m, land->columns, land->rows,
                               land->diagonal == HZ_DIAGONAL_NORTH_EAST};
    const int32_t side = side_at(level);
    float greatest_m = 0;
    for (hz_rect left = hz_rect_overlap((hz_rect){x * side, y * side, side + 1, side + 1},
                                        hz_grid_rect(&land->info->grid));
         left.columns > 0; left.column += HZ_STRAY_RUN, left.columns -= HZ_STRAY_RUN) {
        const hz_rect part = {left.column, left.row, hz_min(left.columns, HZ_STRAY_RUN), left.rows};
        float errors_m[HZ_STRAY_RUN];
        memset(errors_m, 0, (size_t)part.columns * sizeof *errors_m);
        hz_measure_stray(&ground, level, part, errors_m);
        for (int32_t i = 0; i < part.columns; i++)
            greatest_m = hz_higher(greatest_m, errors_m[i]);
    }
    return greatest_m;
}

float hz_strays_greatest_m(const hz_strays *strays, const float *drawn_m, int32_t level,
                           hz_rect cells) {
    const hz_rect squares = squares_over(strays->land, level, cells);
    float greatest_m = 0;
    for (int32_t y = squares.row; y < squares.row + squares.rows; y++) {
        for (int32_t x = squares.column; x < squares.column + squares.columns; x++) {
            float *error_m = error_at(strays, level, x, y);
            if (*error_m < 0)
                *error_m = measure_m(strays->land, drawn_m, level, x, y);
            greatest_m = hz_higher(greatest_m, *error_m);
        }
    }
    return greatest_m;
}
