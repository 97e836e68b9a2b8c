// A value for each vertex of a map: row after row in memory, or in a scratch file. The file is cut
// into tiles, so that some columns cost about as little to reach as some rows.
#ifndef HZ_PLANE_H
#define HZ_PLANE_H

#include "bake/core/system.h"
#include "hz_bake.h"

enum { HZ_PLANE_TILE_COLUMNS = 64, HZ_PLANE_TILE_ROWS = 128, HZ_BAND_ROWS = 32 };

typedef struct hz_plane {
    int32_t columns, rows;
    size_t value_bytes; // at most 4
    void *values;       // or:
    hz_scratch *scratch;
} hz_plane;

// The caller's array, which is not to be released.
static inline hz_plane hz_plane_over(void *values, int32_t columns, int32_t rows,
                                     size_t value_bytes) {
    return (hz_plane){columns, rows, value_bytes, values, NULL};
}

// Gives a plane of known size its memory, or its file. Release it whatever the result.
bool hz_plane_allocate(hz_plane *plane, bool is_in_memory, const char *scratch_folder,
                       const hz_allocator *allocator, hz_error *error);
void hz_plane_release(hz_plane *plane, const hz_allocator *allocator);

// `stride` counts values. Reads are safe from several threads at once, and so are writes to
// different rows or tiles.
bool hz_plane_read(const hz_plane *plane, hz_rect rect, void *to, ptrdiff_t stride,
                   hz_error *error);
bool hz_plane_write(const hz_plane *plane, hz_rect rect, const void *from, ptrdiff_t stride,
                    hz_error *error);

// ---- Windows

// Part of a plane as an array: the plane's own memory if it has any, or else a copy. Zero all but
// the first two fields.
typedef struct hz_window {
    const hz_plane *plane;
    const hz_hooks *hooks;
    hz_rect rect;
    void *values; // at the rectangle's north-west corner
    ptrdiff_t stride;
    size_t room; // of the copy, in values
} hz_window;

typedef enum hz_access { HZ_READ = 1, HZ_WRITE = 2, HZ_UPDATE = HZ_READ | HZ_WRITE } hz_access;

// Without HZ_READ, the values are undefined until they are set.
bool hz_window_move(hz_window *window, hz_rect rect, hz_access access, hz_error *error);
bool hz_window_store(const hz_window *window, hz_error *error);
void hz_window_release(hz_window *window);

static inline void *hz_window_at(const hz_window *window, int32_t column, int32_t row) {
    const ptrdiff_t offset =
        (row - window->rect.row) * window->stride + column - window->rect.column;
    return (char *)window->values + offset * (ptrdiff_t)window->plane->value_bytes;
}

// Reads a row of `part`, counted from its first, where all are asked for in turn. NULL comes with
// an error.
const void *hz_window_row(hz_window *window, hz_rect part, int32_t row, hz_error *error);

// Goes down the whole plane in bands of whole rows, whose `count` values have no gaps between them.
typedef bool hz_band_visitor(void *user, hz_rect rect, void *values, size_t count, hz_error *error);
bool hz_plane_visit(const hz_plane *plane, hz_access access, const hz_hooks *hooks,
                    hz_band_visitor *visit, void *user, hz_error *error);

// The same in any order, and on several threads where that pays.
bool hz_plane_share_out(const hz_plane *plane, hz_access access, const hz_hooks *hooks,
                        hz_band_visitor *visit, void *user, hz_error *error);

// Narrow planes take more rows at once, since each band has a cost of its own.
static inline int32_t hz_visited_rows(int32_t columns) {
    return HZ_BAND_ROWS * (1 + 512 / (columns + 1));
}

// The memory that a visit takes of a plane of floats in a file.
static inline uint64_t hz_band_bytes(int32_t columns) {
    return hz_large_bytes((uint64_t)columns * (uint64_t)hz_visited_rows(columns) * sizeof(float));
}

#endif
