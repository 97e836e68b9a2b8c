#include "bake/heightmap/ground.h"

#include <math.h>

#include "bake/core/parallel.h"
#include "bake/core/plane.h"
#include "bake/heightmap/grid.h"

enum { RUN = 128, PIECE_COLUMNS = 4 * HZ_PLANE_TILE_COLUMNS, PIECE_ROWS = HZ_PLANE_TILE_ROWS };

// A last line that repeats the first is the same ground, so the map's period leaves it out.
static bool find_period(const hz_heightmap *heightmap, bool of_columns, int32_t *period,
                        hz_error *error) {
    const hz_grid *grid = &heightmap->grid;
    const int32_t length = of_columns ? grid->rows : grid->columns;
    *period = of_columns ? grid->columns : grid->rows;
    for (int32_t done = 0; done < length; done += RUN) {
        const int32_t count = hz_min(RUN, length - done);
        float ends[2][RUN];
        for (int32_t end = 0; end < 2; end++) {
            const int32_t line = end * (*period - 1);
            const hz_rect run =
                of_columns ? (hz_rect){line, done, 1, count} : (hz_rect){done, line, count, 1};
            if (!hz_heightmap_read(heightmap, run, ends[end], run.columns, error))
                return false;
        }
        for (int32_t i = 0; i < count; i++)
            if (ends[0][i] != ends[1][i] && !(isnan(ends[0][i]) && isnan(ends[1][i])))
                return true;
    }
    --*period;
    return true;
}

bool hz_ground_open(hz_ground *ground, const hz_heightmap *heightmap, hz_error *error) {
    *ground = (hz_ground){heightmap, 0, 0, heightmap->heights_m, hz_grid_rect(&heightmap->grid)};
    return !heightmap->grid.wraps || (find_period(heightmap, true, &ground->column_period, error) &&
                                      find_period(heightmap, false, &ground->row_period, error));
}

hz_ground hz_ground_of(const hz_heightmap *heightmap) {
    hz_ground ground;
    (void)hz_ground_open(&ground, heightmap, NULL);
    return ground;
}

static int32_t wrapped(int32_t place, int32_t period) {
    return period && (place < 0 || place >= period) ? hz_modulo(place, period) : place;
}

float hz_ground_height_m(const hz_ground *ground, int32_t column, int32_t row) {
    const hz_rect held = ground->held;
    column = wrapped(column, ground->column_period) - held.column;
    row = wrapped(row, ground->row_period) - held.row;
    if (column < 0 || column >= held.columns || row < 0 || row >= held.rows)
        return NAN;
    if (ground->heights_m)
        return ground->heights_m[(ptrdiff_t)row * held.columns + column];
    float height_m;
    return hz_heightmap_read(ground->heightmap, (hz_rect){column, row, 1, 1}, &height_m, 1, NULL)
               ? height_m
               : NAN;
}

void hz_ground_read_row(const hz_ground *ground, int32_t column, int32_t row, int32_t count,
                        float *heights_m) {
    const hz_rect held = ground->held;
    const int32_t columns = ground->column_period ? ground->column_period : held.columns;
    row = wrapped(row, ground->row_period) - held.row;
    for (int32_t done = 0, run; done < count; done += run) {
        const int32_t from = wrapped(column + done, ground->column_period) - held.column;
        if (row >= 0 && row < held.rows && from >= 0 && from < columns) {
            run = hz_min(count - done, columns - from);
            memcpy(heights_m + done, ground->heights_m + (ptrdiff_t)row * held.columns + from,
                   (size_t)run * sizeof *heights_m);
        } else {
            run = from < 0 ? hz_min(count - done, -from) : count - done;
            for (int32_t i = 0; i < run; i++)
                heights_m[done + i] = NAN;
        }
    }
}

const float *hz_ground_peek(const hz_ground *ground, hz_rect rect) {
    const hz_rect held = ground->held;
    const hz_rect inside = {held.column, held.row,
                            ground->column_period ? ground->column_period : held.columns,
                            ground->row_period ? ground->row_period : held.rows};
    const hz_rect part = hz_rect_overlap(inside, rect);
    return part.columns == rect.columns && part.rows == rect.rows
               ? ground->heights_m + hz_rect_offset(held, rect)
               : NULL;
}

void hz_ground_prefetch_row(const hz_ground *ground, int32_t column, int32_t row, int32_t count) {
    const hz_rect part = hz_rect_overlap(ground->held, (hz_rect){column, row, count, 1});
    if (part.rows > 0 && part.columns > 0)
        hz_prefetch(ground->heights_m + hz_rect_offset(ground->held, part),
                    (size_t)part.columns * sizeof(float));
}

// ---- Windows

// The rectangle, widened to the north and west so that its pieces are whole tiles of a plane.
static hz_rect on_tiles(hz_rect rect) {
    const int32_t west = hz_modulo(rect.column, HZ_PLANE_TILE_COLUMNS);
    const int32_t north = hz_modulo(rect.row, HZ_PLANE_TILE_ROWS);
    return (hz_rect){rect.column - west, rect.row - north, rect.columns + west, rect.rows + north};
}

static int32_t run_within(int32_t from, int32_t count, int32_t period) {
    return period ? hz_min(count, period - from) : count;
}

static bool read_piece(void *context, int32_t index, int32_t worker, hz_error *error) {
    (void)worker;
    const hz_ground_window *window = context;
    const hz_ground *whole = window->whole;
    const hz_rect held = window->shown.held;
    const hz_rect piece =
        hz_rect_overlap(held, hz_nth_piece(on_tiles(held), PIECE_COLUMNS, PIECE_ROWS, index));
    hz_rect run = {0};
    for (int32_t row = piece.row; row < piece.row + piece.rows; row += run.rows) {
        run.row = wrapped(row, whole->row_period);
        run.rows = run_within(run.row, piece.row + piece.rows - row, whole->row_period);
        for (int32_t column = piece.column; column < piece.column + piece.columns;
             column += run.columns) {
            run.column = wrapped(column, whole->column_period);
            run.columns =
                run_within(run.column, piece.column + piece.columns - column, whole->column_period);
            float *to = window->copy + hz_rect_offset(held, (hz_rect){column, row, 1, 1});
            if (!hz_heightmap_read(whole->heightmap, run, to, held.columns, error))
                return false;
        }
    }
    return true;
}

// Where a map wraps, a window either holds one whole period and wraps too, or holds what it shows.
static void choose_span(int32_t *first, int32_t *count, int32_t *period) {
    if (*count < *period) {
        *period = 0;
    } else if (*period) {
        *first = 0;
        *count = *period;
    }
}

bool hz_ground_window_move(hz_ground_window *window, hz_rect rect, hz_error *error) {
    hz_ground *shown = &window->shown;
    *shown = *window->whole;
    if (shown->heights_m)
        return true;
    shown->held = shown->row_period ? rect : hz_rect_overlap(rect, shown->held);
    choose_span(&shown->held.column, &shown->held.columns, &shown->column_period);
    choose_span(&shown->held.row, &shown->held.rows, &shown->row_period);
    if (shown->held.columns <= 0 || shown->held.rows <= 0) {
        shown->held = (hz_rect){0};
        return true;
    }
    const size_t count = hz_rect_area(shown->held);
    if (count > window->room) {
        hz_ground_window_release(window);
        window->copy = hz_allocate_large(&window->hooks->allocator, count, sizeof(float), error);
        if (!window->copy)
            return false;
        window->room = count;
    }
    shown->heights_m = window->copy;
    return hz_run_jobs(window->hooks, read_piece, window,
                       hz_piece_count(on_tiles(shown->held), PIECE_COLUMNS, PIECE_ROWS), error);
}

void hz_ground_window_release(hz_ground_window *window) {
    hz_release(&window->hooks->allocator, window->copy);
    window->copy = NULL;
    window->room = 0;
}
