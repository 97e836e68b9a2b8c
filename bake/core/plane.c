#include "bake/core/plane.h"

#include "bake/core/parallel.h"
#include "bake/core/rect.h"

enum { TILE_VALUES = HZ_PLANE_TILE_COLUMNS * HZ_PLANE_TILE_ROWS, JOB_TILES = 4 };

bool hz_plane_allocate(hz_plane *plane, bool is_in_memory, const char *scratch_folder,
                       const hz_allocator *allocator, hz_error *error) {
    if (is_in_memory) {
        plane->values = hz_allocate_large(allocator, (size_t)plane->columns * (size_t)plane->rows,
                                          plane->value_bytes, error);
        return plane->values != NULL;
    }
    const uint64_t bytes = (uint64_t)hz_round_up(plane->columns, HZ_PLANE_TILE_COLUMNS) *
                           (uint64_t)hz_round_up(plane->rows, HZ_PLANE_TILE_ROWS) *
                           plane->value_bytes;
    plane->scratch = hz_allocate_zeroed(allocator, 1, sizeof *plane->scratch, error);
    return plane->scratch && hz_scratch_open(plane->scratch, scratch_folder, bytes, error);
}

void hz_plane_release(hz_plane *plane, const hz_allocator *allocator) {
    if (plane->scratch)
        hz_input_close(&plane->scratch->file);
    hz_release(allocator, plane->scratch);
    hz_release(allocator, plane->values);
    plane->scratch = plane->values = NULL;
}

// One of `to` and `from` is NULL.
typedef struct transfer {
    const hz_plane *plane;
    hz_rect rect;
    uint8_t *to;
    const uint8_t *from;
    ptrdiff_t stride;
} transfer;

// Between the caller's array and `held`, which has the values of `whole`.
static void copy_part(const transfer *job, hz_rect part, uint8_t *held, hz_rect whole) {
    const ptrdiff_t value_bytes = (ptrdiff_t)job->plane->value_bytes;
    const size_t bytes = (size_t)(part.columns * value_bytes);
    for (; part.rows; part.row++, part.rows--) {
        uint8_t *inside = held + hz_rect_offset(whole, part) * (size_t)value_bytes;
        const ptrdiff_t outside =
            ((part.row - job->rect.row) * job->stride + part.column - job->rect.column) *
            value_bytes;
        if (job->to)
            memcpy(job->to + outside, inside, bytes);
        else
            memcpy(inside, job->from + outside, bytes);
    }
}

static hz_rect tiles_of(hz_rect rect) {
    return hz_rect_in_cells(rect, HZ_PLANE_TILE_COLUMNS, HZ_PLANE_TILE_ROWS);
}

static bool transfer_tile(const transfer *job, int32_t n, hz_error *error) {
    const hz_plane *plane = job->plane;
    const hz_rect tiles = tiles_of(job->rect);
    const int32_t column = tiles.column + n % tiles.columns;
    const int32_t row = tiles.row + n / tiles.columns;
    const hz_rect tile = {column * HZ_PLANE_TILE_COLUMNS, row * HZ_PLANE_TILE_ROWS,
                          HZ_PLANE_TILE_COLUMNS, HZ_PLANE_TILE_ROWS};
    const hz_rect part = hz_rect_overlap(tile, job->rect);
    const hz_rect rows = {tile.column, part.row, tile.columns, part.rows};
    const int32_t earlier = row * hz_divide_up(plane->columns, HZ_PLANE_TILE_COLUMNS) + column;
    const uint64_t offset =
        ((uint64_t)earlier * TILE_VALUES + hz_rect_offset(tile, rows)) * plane->value_bytes;
    const size_t bytes = hz_rect_area(rows) * plane->value_bytes;

    uint8_t held[TILE_VALUES * sizeof(float)];
    if ((job->to || part.columns < tile.columns) &&
        !hz_input_read_at(&plane->scratch->file, offset, held, bytes, error))
        return false;
    copy_part(job, part, held, rows);
    return job->to || hz_scratch_write_at(plane->scratch, offset, held, bytes, error);
}

static bool transfer_some_tiles(void *context, int32_t index, int32_t worker, hz_error *error) {
    (void)worker;
    const transfer *job = context;
    const int32_t count = (int32_t)hz_rect_area(tiles_of(job->rect));
    for (int32_t n = index * JOB_TILES; n < hz_min((index + 1) * JOB_TILES, count); n++)
        if (!transfer_tile(job, n, error))
            return false;
    return true;
}

static bool run(transfer *job, const hz_hooks *hooks, hz_error *error) {
    const hz_plane *plane = job->plane;
    if (plane->scratch)
        return hz_run_jobs(hooks, transfer_some_tiles, job,
                           hz_divide_up((int32_t)hz_rect_area(tiles_of(job->rect)), JOB_TILES),
                           error);
    copy_part(job, job->rect, plane->values, (hz_rect){0, 0, plane->columns, plane->rows});
    return true;
}

static const hz_hooks one_thread = {.thread_count = 1};

bool hz_plane_read(const hz_plane *plane, hz_rect rect, void *to, ptrdiff_t stride,
                   hz_error *error) {
    return run(&(transfer){plane, rect, to, NULL, stride}, &one_thread, error);
}

bool hz_plane_write(const hz_plane *plane, hz_rect rect, const void *from, ptrdiff_t stride,
                    hz_error *error) {
    return run(&(transfer){plane, rect, NULL, from, stride}, &one_thread, error);
}

// ---- Windows

bool hz_window_move(hz_window *window, hz_rect rect, hz_access access, hz_error *error) {
    const hz_plane *plane = window->plane;
    window->rect = rect;
    if (!plane->scratch) {
        window->stride = plane->columns;
        window->values = (char *)plane->values +
                         (size_t)(rect.row * window->stride + rect.column) * plane->value_bytes;
        return true;
    }
    if (hz_rect_area(rect) > window->room) {
        hz_window_release(window);
        window->values = hz_allocate_large(&window->hooks->allocator, hz_rect_area(rect),
                                           plane->value_bytes, error);
        if (!window->values)
            return false;
        window->room = hz_rect_area(rect);
    }
    window->stride = rect.columns;
    return !(access & HZ_READ) ||
           run(&(transfer){plane, rect, window->values, NULL, rect.columns}, window->hooks, error);
}

bool hz_window_store(const hz_window *window, hz_error *error) {
    return !window->plane->scratch ||
           run(&(transfer){window->plane, window->rect, NULL, window->values, window->stride},
               window->hooks, error);
}

void hz_window_release(hz_window *window) {
    if (window->room)
        hz_release(&window->hooks->allocator, window->values);
    window->values = NULL;
    window->room = 0;
}

const void *hz_window_row(hz_window *window, hz_rect part, int32_t row, hz_error *error) {
    const hz_rect band = hz_nth_piece(part, part.columns, HZ_BAND_ROWS, row / HZ_BAND_ROWS);
    return row % HZ_BAND_ROWS || hz_window_move(window, band, HZ_READ, error)
               ? hz_window_at(window, part.column, part.row + row)
               : NULL;
}

bool hz_plane_visit(const hz_plane *plane, hz_access access, const hz_hooks *hooks,
                    hz_band_visitor *visit, void *user, hz_error *error) {
    hz_window band = {.plane = plane, .hooks = hooks};
    bool ok = true;
    const int32_t rows = hz_visited_rows(plane->columns);
    for (int32_t row = 0; ok && row < plane->rows; row += rows) {
        const hz_rect rect = {0, row, plane->columns, hz_min(rows, plane->rows - row)};
        ok = hz_window_move(&band, rect, access, error) &&
             visit(user, rect, band.values, hz_rect_area(rect), error) &&
             (!(access & HZ_WRITE) || hz_window_store(&band, error));
    }
    hz_window_release(&band);
    return ok;
}

typedef struct sharing {
    const hz_plane *plane;
    hz_band_visitor *visit;
    void *user;
} sharing;

static bool visit_band(void *context, int32_t index, int32_t worker, hz_error *error) {
    (void)worker;
    const sharing *job = context;
    const hz_plane *plane = job->plane;
    const hz_rect whole = {0, 0, plane->columns, plane->rows};
    const hz_rect band = hz_nth_piece(whole, whole.columns, HZ_BAND_ROWS, index);
    return job->visit(job->user, band,
                      (char *)plane->values + hz_rect_offset(whole, band) * plane->value_bytes,
                      hz_rect_area(band), error);
}

bool hz_plane_share_out(const hz_plane *plane, hz_access access, const hz_hooks *hooks,
                        hz_band_visitor *visit, void *user, hz_error *error) {
    const int64_t fewest_values = 1 << 23;
    if (plane->scratch || (int64_t)plane->columns * plane->rows < fewest_values)
        return hz_plane_visit(plane, access, hooks, visit, user, error);
    return hz_run_jobs(hooks, visit_band, &(sharing){plane, visit, user},
                       hz_divide_up(plane->rows, HZ_BAND_ROWS), error);
}
