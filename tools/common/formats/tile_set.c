// Tiles from a terrain editor, joined into one map.
#include <ctype.h>
#include <glob.h>
#include <unistd.h>

#include "bake/heightmap/grid.h"
#include "tools/common/formats/seams.h"

enum { MARK_LENGTH = 3, MAX_DIGITS = 9 };

bool is_tile_pattern(const char *path) {
    return (strstr(path, "{x}") || strstr(path, "{y}")) && access(path, F_OK) != 0;
}

// 0 for {x}, 1 for {y}, or -1.
static int32_t axis_at(const char *text) {
    return strncmp(text, "{x}", MARK_LENGTH) == 0   ? 0
           : strncmp(text, "{y}", MARK_LENGTH) == 0 ? 1
                                                    : -1;
}

// ---- Names

typedef struct tile_names {
    const char *pattern;
    int32_t first[2], last[2];
    int32_t digits[2]; // the fewest in any name, which is the padding
} tile_names;

// With no numbers, a pattern for glob.
static void spell(char *path, const tile_names *names, const int32_t *numbers) {
    size_t length = 0;
    for (const char *next = names->pattern; *next && length + 32 < HZ_MAX_PATH_BYTES; next++) {
        const int32_t axis = axis_at(next);
        if (axis < 0)
            length += (size_t)sprintf(path + length, "%s%c",
                                      !numbers && strchr("*?[\\", *next) ? "\\" : "", *next);
        else if (numbers)
            length += (size_t)sprintf(path + length, "%0*d", names->digits[axis], numbers[axis]);
        else
            length += (size_t)sprintf(path + length, "[0-9]*");
        next += axis < 0 ? 0 : MARK_LENGTH - 1;
    }
}

static void note_name(tile_names *names, const char *path) {
    tile_names widened = *names;
    for (const char *next = names->pattern; *next || *path; next++) {
        const int32_t axis = axis_at(next);
        if (axis < 0 && *next != *path++)
            return;
        if (axis < 0)
            continue;
        char *end;
        const long number = strtol(path, &end, 10);
        if (!isdigit((unsigned char)*path) || end - path > MAX_DIGITS)
            return;
        widened.first[axis] = hz_min(widened.first[axis], (int32_t)number);
        widened.last[axis] = hz_max(widened.last[axis], (int32_t)number);
        widened.digits[axis] = hz_min(widened.digits[axis], (int32_t)(end - path));
        path = end;
        next += MARK_LENGTH - 1;
    }
    *names = widened;
}

static bool find_names(tile_names *names, const char *pattern, hz_error *error) {
    *names = (tile_names){pattern, {INT32_MAX, INT32_MAX}, {-1, -1}, {MAX_DIGITS, MAX_DIGITS}};
    char wildcards[HZ_MAX_PATH_BYTES];
    spell(wildcards, names, NULL);
    glob_t found = {0};
    (void)glob(wildcards, GLOB_NOSORT, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        note_name(names, found.gl_pathv[i]);
    globfree(&found);
    if (names->last[0] < 0 && names->last[1] < 0)
        return HZ_FAIL(error, HZ_ERROR_IO, "no file matches %s", pattern);
    for (int32_t axis = 0; axis < 2; axis++)
        if (names->last[axis] < 0) // the pattern is a single row or column
            names->first[axis] = names->last[axis] = names->digits[axis] = 0;
    for (int32_t y = names->first[1]; y <= names->last[1]; y++) {
        for (int32_t x = names->first[0]; x <= names->last[0]; x++) {
            char path[HZ_MAX_PATH_BYTES];
            spell(path, names, (const int32_t[]){x, y});
            if (access(path, F_OK) != 0)
                return HZ_FAIL(error, HZ_ERROR_IO, "the tile %s is missing from a set of %d x %d",
                               path, names->last[0] - names->first[0] + 1,
                               names->last[1] - names->first[1] + 1);
        }
    }
    return true;
}

// ---- Joining

typedef struct joining {
    const tile_names *names;
    const hz_load_options *options;
    hz_gate gate; // the caller's, which hears of the whole set when the first tile comes
    tile_layout *layout;
    bool is_in_memory;
    hz_raster first; // without its values
    hz_plane tiles;  // side by side
} joining;

static bool admit_tile(const hz_intake *tile, bool *is_in_memory, void *user, hz_error *error) {
    joining *job = user;
    tile_layout *layout = job->layout;
    const uint64_t small_bytes = 6 << 20;
    const uint64_t bytes = hz_intake_bytes(tile, true) - tile->reader_bytes;
    if (!layout->columns) {
        const char *pattern = job->names->pattern;
        if (!hz_check_size((int64_t)layout->across * (tile->columns - 1) + 1,
                           (int64_t)layout->down * (tile->rows - 1) + 1, pattern, error))
            return false;
        layout->columns = tile->columns;
        layout->rows = tile->rows;
        const hz_intake all = {pattern, layout->across * tile->columns, layout->down * tile->rows,
                               tile->reader_bytes + (bytes < small_bytes ? bytes : small_bytes), 2};
        if (job->gate.admit && !job->gate.admit(&all, &job->is_in_memory, job->gate.user, error))
            return false;
    }
    *is_in_memory =
        bytes <= small_bytes ||
        (job->is_in_memory && tile->columns == layout->columns && tile->rows == layout->rows);
    return true;
}

static bool admit_joined(const hz_intake *whole, bool *is_in_memory, void *user, hz_error *error) {
    (void)whole, (void)error;
    *is_in_memory = ((const joining *)user)->is_in_memory;
    return true;
}

static bool copy_rect(const hz_plane *to, int32_t column, int32_t row, const hz_plane *from,
                      hz_rect rect, const hz_hooks *hooks, hz_error *error) {
    hz_window band = {.plane = from, .hooks = hooks};
    bool ok = true;
    for (int32_t n = 0; ok && n < hz_divide_up(rect.rows, HZ_BAND_ROWS); n++) {
        const hz_rect rows = hz_nth_piece(rect, rect.columns, HZ_BAND_ROWS, n);
        ok = hz_window_move(&band, rows, HZ_READ, error) &&
             hz_plane_write(to, (hz_rect){column, row + n * HZ_BAND_ROWS, rows.columns, rows.rows},
                            band.values, band.stride, error);
    }
    hz_window_release(&band);
    return ok;
}

static bool lay_out(joining *job, const hz_raster *tile, int32_t index, const char *path,
                    hz_error *error) {
    const tile_layout *layout = job->layout;
    const hz_grid *grid = &tile->known.grid;
    if (tile->known.georeference.has_transform)
        return HZ_FAIL(error, HZ_ERROR_FORMAT,
                       "%s is georeferenced; join such tiles with gdalbuildvrt, and give the .vrt",
                       path);
    if (!index) {
        job->first = (hz_raster){.lowest = tile->lowest,
                                 .highest = tile->highest,
                                 .is_whole = tile->is_whole,
                                 .known = tile->known};
        job->first.known.georeference.crs_wkt = NULL;
        job->tiles = hz_plane_over(NULL, layout->across * grid->columns, layout->down * grid->rows,
                                   sizeof(float));
        if (!hz_plane_allocate(&job->tiles, job->is_in_memory, job->options->memory.scratch_folder,
                               &(hz_allocator){0}, error))
            return false;
    }
    if (grid->columns != layout->columns || grid->rows != layout->rows ||
        tile->highest != job->first.highest)
        return HZ_FAIL(error, HZ_ERROR_FORMAT,
                       "the tile %s is %d x %d with values up to %.0f, but the first is %d x %d "
                       "with values up to %.0f",
                       path, grid->columns, grid->rows, tile->highest, layout->columns,
                       layout->rows, job->first.highest);
    const hz_rect place = laid_out_tile(layout, index % layout->across, index / layout->across);
    return copy_rect(&job->tiles, place.column, place.row, &tile->values, hz_grid_rect(grid),
                     &job->options->hooks, error);
}

static bool read_tiles(joining *job, file_list *files, hz_error *error) {
    const int32_t across = job->layout->across;
    bool ok = true;
    for (int32_t i = 0; ok && i < across * job->layout->down; i++) {
        char path[HZ_MAX_PATH_BYTES];
        spell(path, job->names,
              (const int32_t[]){job->names->first[0] + i % across,
                                job->names->first[1] + i / across});
        hz_raster tile = {.gate = {admit_tile, job}};
        ok = read_raster(path, job->options, &tile, files, error) &&
             lay_out(job, &tile, i, path, error);
        raster_release(&tile);
    }
    return ok;
}

static bool join(joining *job, hz_raster *whole, hz_error *error) {
    const tile_layout *layout = job->layout;
    const int32_t east = layout->columns - layout->overlap;
    const int32_t south = layout->rows - layout->overlap;
    *whole = job->first;
    whole->gate = (hz_gate){admit_joined, job};
    bool ok = hz_raster_allocate(whole, (int64_t)layout->across * east + layout->overlap,
                                 (int64_t)layout->down * south + layout->overlap, 0,
                                 job->names->pattern, job->options, error);
    whole->gate = job->gate;
    for (int32_t row = 0; row < layout->down; row++)
        for (int32_t x = 0; ok && x < layout->across; x++)
            ok = copy_rect(&whole->values, x * east, row * south, &job->tiles,
                           laid_out_tile(layout, x, row), &job->options->hooks, error);
    return ok;
}

bool read_tile_set(const char *pattern, const hz_load_options *options, tile_hints hints,
                   hz_raster *raster, file_list *files, tile_layout *tiles, hz_error *error) {
    tile_names names;
    if (!find_names(&names, pattern, error))
        return false;
    *tiles = (tile_layout){.across = names.last[0] - names.first[0] + 1,
                           .down = names.last[1] - names.first[1] + 1,
                           .first_x = names.first[0],
                           .y_step = 1,
                           .digits = {names.digits[0], names.digits[1]}};
    joining job = {&names, options, raster->gate, tiles, .is_in_memory = true};
    const bool ok = read_tiles(&job, files, error) &&
                    choose_joins(&job.tiles, tiles, hints, options->flip_y, error) &&
                    join(&job, raster, error);
    tiles->y_step *= options->flip_y ? -1 : 1; // the joined map is flipped later
    tiles->first_y = tiles->y_step > 0 ? names.first[1] : names.last[1];
    hz_plane_release(&job.tiles, &(hz_allocator){0});
    return ok;
}
