#include "tools/common/formats/seams.h"

#include <math.h>

#include "bake/core/support.h"

enum { RUN = 1024 };

typedef struct seams {
    double across; // the steps from one tile's edge to the next one's
    double within; // those from each edge to the samples just inside it
    // How well the rows of tiles continue each other: slopes that go on count for it, steps and
    // creases against, and level ground, which would fit any way round, for nothing.
    double fit;
} seams;

static void add_run(seams *sums, const float *before, const float *after, ptrdiff_t inward,
                    ptrdiff_t along, int32_t length) {
    for (ptrdiff_t i = along; i < length * along; i += along) {
        const double arriving = (double)before[i] - before[i - inward];
        const double leaving = (double)after[i + inward] - after[i];
        const double across = fabs((double)after[i] - before[i]);
        const double within = (fabs(arriving) + fabs(leaving)) / 2;
        const double jump = across > 2 * within ? across - 2 * within : 0;
        const double fit =
            (arriving * leaving < 0 ? 4 : 1) * arriving * leaving +
            ((double)before[i] - before[i - along]) * ((double)after[i] - after[i - along]) -
            jump * jump;
        if (isfinite(fit)) {
            sums->across += across;
            sums->within += within;
            sums->fit += along == 1 ? fit : 0;
        }
    }
}

hz_rect laid_out_tile(const tile_layout *layout, int32_t x, int32_t row) {
    return (hz_rect){x * layout->columns,
                     (layout->y_step > 0 ? row : layout->down - 1 - row) * layout->rows,
                     layout->columns, layout->rows};
}

// Runs overlap by one, since each sample is also compared with the one before it.
static bool add_seam(seams *sums, const hz_plane *tiles, hz_rect before, hz_rect after,
                     bool is_between_rows, hz_error *error) {
    const int32_t length = is_between_rows ? after.columns : after.rows;
    for (int32_t first = 0; first < length - 1; first += RUN - 1) {
        const int32_t count = hz_min(RUN, length - first);
        const hz_rect edges[2][2] = {
            {{before.column + before.columns - 2, before.row + first, 2, count},
             {after.column, after.row + first, 2, count}},
            {{before.column + first, before.row + before.rows - 2, count, 2},
             {after.column + first, after.row, count, 2}}};
        const ptrdiff_t inward = is_between_rows ? count : 1;
        float values[2][2 * RUN];
        for (int32_t side = 0; side < 2; side++) {
            const hz_rect edge = edges[is_between_rows][side];
            if (!hz_plane_read(tiles, edge, values[side], edge.columns, error))
                return false;
        }
        add_run(sums, values[0] + inward, values[1], inward, is_between_rows ? 1 : 2, count);
    }
    return true;
}

static bool measure_seams(seams *sums, const hz_plane *tiles, tile_layout layout, int32_t y_step,
                          hz_error *error) {
    layout.y_step = y_step;
    bool ok = true;
    for (int32_t i = 0; ok && i < layout.across * layout.down; i++) {
        const int32_t x = i % layout.across;
        const int32_t row = i / layout.across;
        const hz_rect tile = laid_out_tile(&layout, x, row);
        ok =
            (!x || add_seam(sums, tiles, laid_out_tile(&layout, x - 1, row), tile, false, error)) &&
            (!row || add_seam(sums, tiles, laid_out_tile(&layout, x, row - 1), tile, true, error));
    }
    return ok;
}

bool choose_joins(const hz_plane *tiles, tile_layout *layout, tile_hints hints, bool is_flipped,
                  hz_error *error) {
    seams with_rows = {0};
    seams against_rows = {0};
    if (!measure_seams(&with_rows, tiles, *layout, 1, error) ||
        !measure_seams(&against_rows, tiles, *layout, -1, error))
        return false;
    const bool is_against =
        hints.y_grows_north >= 0
            ? (hints.y_grows_north == 1) != is_flipped
            : against_rows.fit > (with_rows.fit > 0 ? 4 * with_rows.fit : with_rows.fit / 4);
    layout->y_step = is_against ? -1 : 1;
    // Level seams say nothing; there, go by the editors' habit of 2^n + 1 for shared borders.
    const seams found = is_against ? against_rows : with_rows;
    layout->overlap = hints.shares_borders >= 0         ? hints.shares_borders
                      : found.within + found.across > 0 ? 10 * found.across < found.within
                                                        : layout->columns % 2;
    return true;
}
