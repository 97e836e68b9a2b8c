#include "bake/heightmap/raster.h"

#include <math.h>

#include "bake/core/parallel.h"
#include "bake/heightmap/grid.h"
#include "bake/heightmap/heightmap.h"
#include "bake/simd/kernels.h"

hz_load_options hz_load_defaults(void) {
    return (hz_load_options){.cell = {NAN, NAN},
                             .extent = {NAN, NAN},
                             .height_range_m = {NAN, NAN},
                             .height_scale = NAN,
                             .no_data = NAN,
                             .planet_radius_m = NAN};
}

static bool is_given(hz_spacing spacing) {
    return !isnan(spacing.east_m) || !isnan(spacing.south_m);
}

static bool is_positive(double value) {
    return value > 0 && isfinite(value);
}

static bool has_range(const hz_load_options *options) {
    return !isnan(options->height_range_m[0]) || !isnan(options->height_range_m[1]);
}

bool hz_load_options_check(const hz_load_options *options, hz_error *error) {
    const hz_spacing spacing = is_given(options->cell) ? options->cell : options->extent;
    const char *complaint = NULL;
    if (is_given(options->cell) && is_given(options->extent))
        complaint = "give --cell-size or --extent, not both";
    else if (is_given(spacing) && !(is_positive(spacing.east_m) && is_positive(spacing.south_m)))
        complaint = "--cell-size and --extent must be above zero";
    else if (has_range(options) && !isnan(options->height_scale))
        complaint = "give --height-range or --height-scale, not both";
    else if (has_range(options) &&
             !is_positive(options->height_range_m[1] - options->height_range_m[0]))
        complaint = "--height-range needs its low end first, and below its high end";
    else if (!isnan(options->height_scale) && !is_positive(options->height_scale))
        complaint = "--height-scale must be above zero";
    else if (options->encoding != HZ_ENCODING_GREY && has_range(options))
        complaint = "--encoding gives heights in metres, so --height-range does not apply";
    return !complaint || HZ_FAIL(error, HZ_ERROR_ARGUMENT, "%s", complaint);
}

uint64_t hz_intake_bytes(const hz_intake *intake, bool is_in_memory) {
    const uint64_t values = (uint64_t)intake->columns * (uint64_t)intake->rows * sizeof(float);
    return intake->reader_bytes + (is_in_memory ? (uint64_t)intake->copies * hz_large_bytes(values)
                                                : 2 * hz_band_bytes(intake->columns));
}

// The rest of the limit is left for a bake.
static bool admit_within(const hz_intake *intake, uint64_t limit_bytes, bool *is_in_memory,
                         hz_error *error) {
    const uint64_t on_disk_bytes = hz_intake_bytes(intake, false);
    const uint64_t in_memory_bytes = hz_intake_bytes(intake, true);
    *is_in_memory = !limit_bytes || in_memory_bytes <= on_disk_bytes ||
                    (in_memory_bytes <= limit_bytes &&
                     in_memory_bytes - intake->reader_bytes <= limit_bytes / 4);
    return hz_check_limit(*is_in_memory ? in_memory_bytes : on_disk_bytes, limit_bytes,
                          intake->name, error);
}

bool hz_raster_allocate(hz_raster *raster, int64_t columns, int64_t rows, uint64_t reader_bytes,
                        const char *name, const hz_load_options *options, hz_error *error) {
    if (!hz_check_size(columns, rows, name, error))
        return false;
    const hz_intake intake = {name, (int32_t)columns, (int32_t)rows, reader_bytes, 1};
    bool is_in_memory;
    if (!(raster->gate.admit
              ? raster->gate.admit(&intake, &is_in_memory, raster->gate.user, error)
              : admit_within(&intake, options->memory.limit_bytes, &is_in_memory, error)))
        return false;
    // The system promises memory that it lacks, and kills the process later.
    const uint64_t bytes = (uint64_t)(columns * rows) * sizeof(float);
    const bool may_fit =
        !is_in_memory || bytes < (uint64_t)1 << 26 || bytes < hz_free_memory_bytes();
    raster->known.grid.columns = intake.columns;
    raster->known.grid.rows = intake.rows;
    raster->values = hz_plane_over(NULL, intake.columns, intake.rows, sizeof(float));
    if (may_fit && hz_plane_allocate(&raster->values, is_in_memory, options->memory.scratch_folder,
                                     &options->hooks.allocator, error))
        return true;
    return is_in_memory &&
           HZ_FAIL(error, HZ_ERROR_MEMORY,
                   "out of memory: the %d x %d heights of %s need %.0f MiB; with a lower --memory "
                   "they go to a scratch file",
                   intake.columns, intake.rows, name, ceil((double)bytes / (1 << 20)));
}

static void swap(float *first, float *second, ptrdiff_t second_step, ptrdiff_t count) {
    for (ptrdiff_t i = 0; i < count; i++) {
        const float value = first[i];
        first[i] = second[i * second_step];
        second[i * second_step] = value;
    }
}

static bool flip_columns(void *user, hz_rect rect, void *values, size_t count, hz_error *error) {
    (void)user, (void)error;
    for (float *row = values; row < (float *)values + count; row += rect.columns)
        swap(row, row + rect.columns - 1, -1, rect.columns / 2);
    return true;
}

bool hz_raster_flip(hz_raster *raster, bool flips_rows, const hz_hooks *hooks, hz_error *error) {
    const hz_plane *plane = &raster->values;
    if (!flips_rows)
        return hz_plane_visit(plane, HZ_UPDATE, hooks, flip_columns, NULL, error);
    hz_window top = {.plane = plane, .hooks = hooks};
    hz_window bottom = top;
    bool ok = true;
    for (int32_t row = 0; ok && row < plane->rows / 2; row += HZ_BAND_ROWS) {
        const int32_t rows = hz_min(HZ_BAND_ROWS, plane->rows / 2 - row);
        ok = hz_window_move(&top, (hz_rect){0, row, plane->columns, rows}, HZ_UPDATE, error) &&
             hz_window_move(&bottom, (hz_rect){0, plane->rows - row - rows, plane->columns, rows},
                            HZ_UPDATE, error);
        for (int32_t i = row; ok && i < row + rows; i++)
            swap(hz_window_at(&top, 0, i), hz_window_at(&bottom, 0, plane->rows - 1 - i), 1,
                 plane->columns);
        ok = ok && hz_window_store(&top, error) && hz_window_store(&bottom, error);
    }
    hz_window_release(&top);
    hz_window_release(&bottom);
    return ok;
}

// ---- Scale

static void choose_cells(hz_grid *grid, const hz_load_options *options) {
    if (is_given(options->cell) || is_given(options->extent)) {
        grid->cell = is_given(options->cell)
                         ? options->cell
                         : (hz_spacing){options->extent.east_m / (grid->columns - 1),
                                        options->extent.south_m / (grid->rows - 1)};
        grid->north_cell = grid->south_cell = (hz_spacing){0, 0};
    }
    if (!isnan(options->planet_radius_m))
        grid->planet_radius_m = options->planet_radius_m;
    grid->wraps = options->wraps;
}

static void choose_heights(hz_raster *raster, const hz_load_options *options) {
    hz_heightmap *map = &raster->known;
    if (has_range(options)) {
        map->height_step_m = (options->height_range_m[1] - options->height_range_m[0]) /
                             (raster->highest - raster->lowest);
        map->height_base_m = options->height_range_m[0] - raster->lowest * map->height_step_m;
    } else if (!isnan(options->height_scale) && options->encoding != HZ_ENCODING_GREY) {
        // What a colour encoding stores is metres.
        map->height_step_m *= options->height_scale;
        map->height_base_m *= options->height_scale;
    } else if (!isnan(options->height_scale)) {
        map->height_step_m = options->height_scale;
        map->height_base_m = 0;
    }
}

static bool check_scale(const hz_heightmap *map, const char *name, hz_error *error) {
    const bool has_cells = map->grid.cell.east_m != 0;
    const bool has_heights = map->height_step_m != 0;
    if (has_cells && has_heights)
        return true;
    return HZ_FAIL(
        error, HZ_ERROR_NO_SCALE, "%s (%d x %d) does not say %s%s%s", name, map->grid.columns,
        map->grid.rows, has_cells ? "" : "how far apart its samples are (--cell-size or --extent)",
        has_cells || has_heights ? "" : " or ",
        has_heights ? "" : "what its values are in metres (--height-range or --height-scale)");
}

// ---- Voids

// A pass that turns a marker into voids, and finds the range of what is left.
typedef struct voiding {
    float marker; // NaN for none
    hz_range range;
} voiding;

static bool void_band(void *user, hz_rect rect, void *band, size_t count, hz_error *error) {
    (void)rect, (void)error;
    voiding *pass = user;
    float *values = band;
    const float marker = pass->marker;
    for (size_t i = 0; !isnan(marker) && i < count; i++)
        values[i] = values[i] == marker ? NAN : values[i];
    hz_kernels_for(HZ_ISA_BEST)->widen_range(&pass->range, values, count);
    return true;
}

static bool make_voids(const hz_raster *raster, const hz_hooks *hooks, float marker,
                       hz_range *stored, hz_error *error) {
    voiding pass = {marker, HZ_EMPTY_RANGE};
    const bool ok = hz_plane_visit(&raster->values, isnan(marker) ? HZ_READ : HZ_UPDATE, hooks,
                                   void_band, &pass, error);
    *stored = pass.range.lowest <= pass.range.highest ? pass.range : (hz_range){NAN, NAN};
    return ok;
}

static bool is_common_marker(float value) {
    const float huge = -1e30F;
    return value < huge || value == -9999 || value == -32767 || value == -32768 || value == -99999;
}

// Real ground that deep has neighbours nearly as deep, so a marker is a void only when nothing
// else comes close to it. `user` is the marker, and becomes NaN if it is ground.
static bool doubt_marker(void *user, hz_rect rect, void *band, size_t count, hz_error *error) {
    (void)rect, (void)error;
    const float clearance = 2000;
    const float marker = *(float *)user;
    const float *values = band;
    int32_t is_ground = 0;
    for (size_t i = 0; i < count; i++)
        is_ground |= (values[i] > marker) & (values[i] < marker + clearance);
    *(float *)user = is_ground ? NAN : marker;
    return true;
}

static bool mark_voids(const hz_raster *raster, const hz_load_options *options, hz_range *stored,
                       hz_error *error) {
    const hz_heightmap *map = &raster->known;
    const hz_hooks *hooks = &options->hooks;
    const double declared =
        options->encoding != HZ_ENCODING_GREY
            ? round((options->no_data - map->height_base_m) / map->height_step_m)
            : options->no_data;
    bool ok = make_voids(raster, hooks, (float)declared, stored, error);
    // Files often hold a marker without declaring it. But with a range, the lowest whole number is
    // the bottom of that range.
    const bool may_have_more = !raster->is_whole || (raster->lowest < 0 && !has_range(options));
    while (ok && may_have_more && is_common_marker(stored->lowest)) {
        float marker = stored->lowest;
        ok = hz_plane_visit(&raster->values, HZ_READ, hooks, doubt_marker, &marker, error);
        if (isnan(marker))
            break;
        ok = ok && make_voids(raster, hooks, marker, stored, error);
    }
    return ok;
}

// Each encoding, read as the other, puts all of the Earth far above or below itself.
static bool check_encoding(hz_range stored, hz_encoding encoding, const char *name,
                           hz_error *error) {
    const bool is_terrarium = encoding == HZ_ENCODING_TERRARIUM;
    const bool is_other =
        is_terrarium ? stored.lowest > 0 && stored.highest < 4 * 65536 : stored.lowest > 64 * 65536;
    return encoding == HZ_ENCODING_GREY || !is_other ||
           HZ_FAIL(error, HZ_ERROR_FORMAT,
                   "%s has no earthly heights in that encoding; try --encoding %s", name,
                   is_terrarium ? "terrain-rgb" : "terrarium");
}

static bool scale_band(void *user, hz_rect rect, void *values, size_t count, hz_error *error) {
    (void)rect, (void)error;
    const hz_heightmap *map = user;
    hz_kernels_for(HZ_ISA_BEST)->rescale(values, count, map->height_base_m, map->height_step_m);
    return true;
}

static bool scale_to_metres(hz_raster *raster, hz_range stored, const char *name,
                            const hz_hooks *hooks, hz_error *error) {
    hz_heightmap *map = &raster->known;
    // Floats have no exact steps to keep, and a factor that is a float is twice as fast.
    if (!raster->is_whole && map->height_base_m == 0 && isnormal((float)map->height_step_m))
        map->height_step_m = (float)map->height_step_m;
    float ends_m[] = {stored.lowest, stored.highest};
    hz_kernels_for(HZ_ISA_BEST)->rescale(ends_m, 2, map->height_base_m, map->height_step_m);
    return hz_check_heights((hz_range){fminf(ends_m[0], ends_m[1]), fmaxf(ends_m[0], ends_m[1])},
                            name, error) &&
           ((map->height_base_m == 0 && map->height_step_m == 1) ||
            hz_plane_share_out(&raster->values, HZ_UPDATE, hooks, scale_band, map, error));
}

hz_heightmap *hz_raster_to_heightmap(hz_raster *raster, const char *name,
                                     const hz_load_options *options, hz_error *error) {
    hz_heightmap *map = &raster->known;
    const hz_hooks *hooks = &options->hooks;
    hz_range stored;
    const bool is_plausible = mark_voids(raster, options, &stored, error) &&
                              check_encoding(stored, options->encoding, name, error);
    choose_cells(&map->grid, options);
    choose_heights(raster, options);
    if (!is_plausible || !check_scale(map, name, error) ||
        !hz_grid_check(&map->grid, name, error) ||
        !scale_to_metres(raster, stored, name, hooks, error) ||
        (options->flip_y && !hz_raster_flip(raster, true, hooks, error))) {
        hz_plane_release(&raster->values, &hooks->allocator);
        return NULL;
    }
    map->height_step_m = raster->is_whole ? fabs(map->height_step_m) : 0;
    return hz_heightmap_adopt_plane(map, &raster->values, &hooks->allocator, error);
}
