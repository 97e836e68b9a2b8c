// Rectangles of vertices.
#ifndef HZ_RECT_H
#define HZ_RECT_H

#include "bake/core/support.h"
#include "hz_bake.h"

static inline size_t hz_rect_area(hz_rect rect) {
    return (size_t)rect.columns * (size_t)rect.rows;
}

// A side is zero or less where there is none.
static inline hz_rect hz_rect_overlap(hz_rect a, hz_rect b) {
    const int32_t column = hz_max(a.column, b.column);
    const int32_t row = hz_max(a.row, b.row);
    return (hz_rect){column, row, hz_min(a.column + a.columns, b.column + b.columns) - column,
                     hz_min(a.row + a.rows, b.row + b.rows) - row};
}

static inline hz_rect hz_rect_grown(hz_rect rect, int32_t by) {
    return (hz_rect){rect.column - by, rect.row - by, rect.columns + 2 * by, rect.rows + 2 * by};
}

// The least that holds both. `a` may be zeroed, for none.
static inline hz_rect hz_rect_around(hz_rect a, hz_rect b) {
    a = a.columns ? a : b;
    const int32_t column = hz_min(a.column, b.column);
    const int32_t row = hz_min(a.row, b.row);
    return (hz_rect){column, row, hz_max(a.column + a.columns, b.column + b.columns) - column,
                     hz_max(a.row + a.rows, b.row + b.rows) - row};
}

// Where `part` starts among the values of `whole`.
static inline size_t hz_rect_offset(hz_rect whole, hz_rect part) {
    return (size_t)(part.row - whole.row) * (size_t)whole.columns +
           (size_t)(part.column - whole.column);
}

// The cells of a coarser grid that a rectangle touches.
static inline hz_rect hz_rect_in_cells(hz_rect rect, int32_t cell_columns, int32_t cell_rows) {
    const int32_t column = rect.column / cell_columns;
    const int32_t row = rect.row / cell_rows;
    return (hz_rect){column, row, hz_divide_up(rect.column + rect.columns, cell_columns) - column,
                     hz_divide_up(rect.row + rect.rows, cell_rows) - row};
}

// A rectangle cut into pieces of at most that size, counted along each row of them.
static inline int32_t hz_piece_count(hz_rect whole, int32_t columns, int32_t rows) {
    return hz_divide_up(whole.columns, columns) * hz_divide_up(whole.rows, rows);
}

static inline hz_rect hz_nth_piece(hz_rect whole, int32_t columns, int32_t rows, int32_t n) {
    const int32_t across = hz_divide_up(whole.columns, columns);
    return hz_rect_overlap(whole, (hz_rect){whole.column + n % across * columns,
                                            whole.row + n / across * rows, columns, rows});
}

#endif
