#include "bake/sweep/sky.h"

// A row of a piece, with a vertex to each side and room for the last vector.
enum { ROW_FLOATS = HZ_MAX_PIECE_COLUMNS + 2 * HZ_LANES, WINDOW_ROWS = HZ_LANES + 2 };

static void add_terms(const hz_pass *pass, const hz_piece *piece, const hz_window *sums) {
    const hz_rect rect = piece->rect;
    for (int32_t row = 0; row < rect.rows; row++) {
        uint32_t *row_sums = hz_window_at(sums, rect.column, rect.row + row);
        if (pass->is_first)
            memset(row_sums, 0, (size_t)rect.columns * sizeof *row_sums);
        for (int32_t i = 0; piece->sky_terms && i < rect.columns; i++)
            row_sums[i] += piece->sky_terms[row * piece->stride + i];
    }
}

void hz_sky_add(const hz_sweep *sweep, const hz_pass *pass, const hz_piece *piece,
                const hz_window *sums) {
    if (piece->codes[0]) {
        add_terms(pass, piece, sums);
        return;
    }
    const hz_kernels *kernels = sweep->kernels;
    const hz_rect rect = piece->rect;
    const int32_t column = sweep->region.column + rect.column;
    const int32_t first_row = sweep->region.row + rect.row;
    const int32_t whole = rect.columns / HZ_LANES * HZ_LANES;

    _Alignas(64) float window[WINDOW_ROWS][ROW_FLOATS];
    const int32_t window_columns = hz_round_up(rect.columns, HZ_LANES) + 2;
    // Heights are copied only at the map's edges.
    const float *held_m = hz_ground_peek(
        piece->ground, (hz_rect){column - 1, first_row - 1, window_columns, rect.rows + 2});
    const float *corner_m = held_m ? held_m : &window[0][HZ_LANES - 1];
    const ptrdiff_t stride = held_m ? piece->ground->held.columns : ROW_FLOATS;
    for (int32_t row = -2; row < rect.rows; row++) {
        const int32_t ahead = row + HZ_PREFETCH_ROWS;
        hz_ground_prefetch_row(piece->ground, column - 1, first_row + ahead + 1, window_columns);
        if (rect.row + ahead < sums->rect.row + sums->rect.rows)
            hz_prefetch(hz_window_at(sums, rect.column, rect.row + ahead),
                        (size_t)rect.columns * sizeof(uint32_t));
        if (!held_m)
            hz_ground_read_row(piece->ground, column - 1, first_row + row + 1, window_columns,
                               &window[row + 2][HZ_LANES - 1]);
        if (row < 0)
            continue;
        const hz_spacing cell = hz_grid_spacing(&sweep->ground.heightmap->grid, first_row + row);
        const float *heights_m = corner_m + (row + 1) * stride + 1;
        _Alignas(64) float east[HZ_MAX_PIECE_COLUMNS];
        _Alignas(64) float south[HZ_MAX_PIECE_COLUMNS];
        kernels->gradients(east, heights_m, 1, (float)(1 / cell.east_m), rect.columns);
        kernels->gradients(south, heights_m, stride, (float)(1 / cell.south_m), rect.columns);

        uint32_t *row_sums = hz_window_at(sums, rect.column, rect.row + row);
        if (pass->is_first)
            memset(row_sums, 0, (size_t)rect.columns * sizeof *row_sums);
        const float *tangents[HZ_PASS_DIRECTIONS];
        for (int32_t d = 0; d < pass->count; d++)
            tangents[d] = piece->tangents[d] + row * piece->stride;
        kernels->sky_terms(row_sums, east, south, tangents, pass->headings, pass->count, whole);
        if (whole == rect.columns)
            continue;

        // The last vector must not touch the sums of the next piece.
        uint32_t tail[HZ_LANES] = {0};
        for (int32_t d = 0; d < pass->count; d++)
            tangents[d] += whole;
        kernels->sky_terms(tail, east + whole, south + whole, tangents, pass->headings, pass->count,
                           HZ_LANES);
        for (int32_t i = whole; i < rect.columns; i++)
            row_sums[i] += tail[i - whole];
    }
}
