#include "bake/heightmap/heightmap.h"

#include <math.h>

#include "bake/core/parallel.h"
#include "bake/heightmap/grid.h"
#include "bake/simd/kernels.h"

typedef struct owned_heightmap {
    hz_heightmap shown;
    hz_plane heights_m;
    char *crs_wkt;
    hz_allocator allocator;
} owned_heightmap;

hz_heightmap hz_heightmap_of(const float *heights_m, int32_t columns, int32_t rows,
                             double cell_size_m) {
    return (hz_heightmap){
        .grid = {.columns = columns, .rows = rows, .cell = {cell_size_m, cell_size_m}},
        .heights_m = heights_m};
}

static bool read_plane(hz_rect rect, float *heights_m, ptrdiff_t stride, void *user,
                       hz_error *error) {
    return hz_plane_read(user, rect, heights_m, stride, error);
}

hz_heightmap *hz_heightmap_adopt_plane(const hz_heightmap *shape, hz_plane *heights_m,
                                       const hz_allocator *allocator, hz_error *error) {
    const char *crs_wkt = shape->georeference.crs_wkt;
    char *crs_copy = crs_wkt ? hz_copy_text(allocator, crs_wkt, error) : NULL;
    owned_heightmap *owned =
        crs_wkt && !crs_copy ? NULL : hz_allocate(allocator, 1, sizeof *owned, error);
    if (!owned) {
        hz_release(allocator, crs_copy);
        hz_plane_release(heights_m, allocator);
        return NULL;
    }
    *owned = (owned_heightmap){*shape, *heights_m, crs_copy, *allocator};
    *heights_m = (hz_plane){0};
    owned->shown.heights_m = owned->heights_m.values;
    owned->shown.reader = owned->heights_m.scratch
                              ? (hz_height_reader){read_plane, &owned->heights_m}
                              : (hz_height_reader){0};
    owned->shown.georeference.crs_wkt = crs_copy;
    return &owned->shown;
}

hz_heightmap *hz_heightmap_adopt(const hz_heightmap *shape, float *heights_m,
                                 const hz_allocator *allocator, hz_error *error) {
    hz_plane plane =
        hz_plane_over(heights_m, shape->grid.columns, shape->grid.rows, sizeof *heights_m);
    return hz_heightmap_adopt_plane(shape, &plane, allocator, error);
}

void hz_heightmap_destroy(hz_heightmap *heightmap) {
    owned_heightmap *owned = (owned_heightmap *)heightmap;
    if (!owned)
        return;
    const hz_allocator allocator = owned->allocator;
    hz_plane_release(&owned->heights_m, &allocator);
    hz_release(&allocator, owned->crs_wkt);
    hz_release(&allocator, owned);
}

bool hz_heightmap_read(const hz_heightmap *heightmap, hz_rect rect, float *heights_m,
                       ptrdiff_t stride, hz_error *error) {
    if (!hz_check_rect(rect, &heightmap->grid, error))
        return false;
    if (!heightmap->heights_m) {
        hz_error unheard;
        return heightmap->reader.read(rect, heights_m, stride, heightmap->reader.user,
                                      error ? error : &unheard);
    }
    for (; rect.rows; rect.row++, rect.rows--, heights_m += stride)
        memcpy(heights_m,
               heightmap->heights_m + hz_rect_offset(hz_grid_rect(&heightmap->grid), rect),
               (size_t)rect.columns * sizeof *heights_m);
    return true;
}

typedef struct survey {
    const hz_heightmap *heightmap;
    hz_rect rect;
    int32_t piece_columns, piece_rows;
    hz_range ranges[HZ_MAX_THREADS];
} survey;

static bool survey_piece(void *context, int32_t index, int32_t worker, hz_error *error) {
    survey *state = context;
    const hz_heightmap *heightmap = state->heightmap;
    const hz_kernels *kernels = hz_kernels_for(HZ_ISA_BEST);
    hz_rect piece = hz_nth_piece(state->rect, state->piece_columns, state->piece_rows, index);
    hz_range range = state->ranges[worker];
    if (heightmap->heights_m) {
        const int32_t run_rows = piece.columns == heightmap->grid.columns ? piece.rows : 1;
        for (; piece.rows; piece.row += run_rows, piece.rows -= run_rows)
            kernels->widen_range(&range,
                                 heightmap->heights_m +
                                     hz_rect_offset(hz_grid_rect(&heightmap->grid), piece),
                                 (size_t)piece.columns * (size_t)run_rows);
    } else {
        float heights_m[HZ_PLANE_TILE_COLUMNS * HZ_PLANE_TILE_ROWS];
        if (!hz_heightmap_read(heightmap, piece, heights_m, piece.columns, error))
            return false;
        kernels->widen_range(&range, heights_m, hz_rect_area(piece));
    }
    state->ranges[worker] = range;
    return true;
}

bool hz_heightmap_range(const hz_heightmap *heightmap, hz_rect rect, const hz_hooks *hooks,
                        hz_range *range_m, hz_error *error) {
    const int32_t job_heights = 1 << 17;
    survey state = {heightmap, rect, HZ_PLANE_TILE_COLUMNS, HZ_PLANE_TILE_ROWS, {{0, 0}}};
    if (heightmap->heights_m) {
        state.piece_columns = rect.columns;
        state.piece_rows = job_heights / rect.columns;
    }
    const int32_t workers = hz_worker_count(hooks);
    for (int32_t i = 0; i < workers; i++)
        state.ranges[i] = HZ_EMPTY_RANGE;
    if (!hz_run_jobs(hooks, survey_piece, &state,
                     hz_piece_count(rect, state.piece_columns, state.piece_rows), error))
        return false;
    hz_range all = HZ_EMPTY_RANGE;
    for (int32_t i = 0; i < workers; i++)
        all = hz_range_joined(all, state.ranges[i]);
    // Adding zero drops the sign of a zero, which would depend on the order of the pieces.
    *range_m = all.lowest <= all.highest ? (hz_range){all.lowest + 0.0F, all.highest + 0.0F}
                                         : (hz_range){NAN, NAN};
    return true;
}

bool hz_check_heights(hz_range range_m, const char *name, hz_error *error) {
    const bool is_too_low = range_m.lowest < -HZ_MAX_HEIGHT_M;
    return !(is_too_low || range_m.highest > HZ_MAX_HEIGHT_M) ||
           HZ_FAIL(error, HZ_ERROR_LIMIT,
                   "%s has a height of %.9g m, and the limit is %g m either way; if that value "
                   "marks voids, give it as --no-data",
                   name, is_too_low ? range_m.lowest : range_m.highest, HZ_MAX_HEIGHT_M);
}

bool hz_heightmap_check(const hz_heightmap *heightmap, const char *name, const hz_hooks *hooks,
                        hz_range *range_m, hz_error *error) {
    const hz_grid *grid = &heightmap->grid;
    if (!hz_grid_check(grid, name, error))
        return false;
    if (!heightmap->heights_m && !heightmap->reader.read)
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT, "%s has no heights", name);
    return hz_heightmap_range(heightmap, hz_grid_rect(grid), hooks, range_m, error) &&
           hz_check_heights(*range_m, name, error);
}
