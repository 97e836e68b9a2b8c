// hzbake export
#include "tools/hzbake/export.h"

#include <errno.h>
#include <pthread.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bake/core/parallel.h"
#include "bake/heightmap/grid.h"
#include "tools/common/geotiff.h"
#include "tools/common/memory.h"
#include "tools/common/png_write.h"

struct export_file {
    hz_output output;
    export_file *next;
};

static hz_output *create(export_folder *folder, const char *path, hz_error *error) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    export_file *file = allocate_zeroed(1, sizeof *file, error);
    if (!file)
        return NULL;
    (void)pthread_mutex_lock(&lock);
    file->next = folder->files;
    folder->files = file;
    (void)pthread_mutex_unlock(&lock);
    return source_check_output(folder->input, path, error) &&
                   hz_output_open(&file->output, path, error)
               ? &file->output
               : NULL;
}

bool export_set_aside(const export_folder *folder, hz_output *output, hz_error *error) {
    return folder->keeps_files_open || hz_output_close(output, error);
}

static int32_t part_count(const tile_layout *tiles) {
    return hz_max(tiles->across * tiles->down, 1);
}

int32_t export_part_count(const export_folder *folder) {
    return part_count(&folder->input->tiles);
}

static uint64_t most_files(const request *asked, int32_t parts, int32_t directions) {
    return (uint64_t)parts * (uint64_t)(asked->format == EXPORT_TIFF ? 3 : directions + 6);
}

void demand_export(const source *input, const void *user, hz_demand *demand) {
    const request *asked = user;
    const bool is_tiled = input->tiles.across &&
                          hz_rect_area(demand->region) == hz_rect_area(hz_grid_rect(&demand->grid));
    const int32_t parts = is_tiled ? part_count(&input->tiles) : 1;
    const hz_rect part =
        is_tiled ? (hz_rect){0, 0, input->tiles.columns, input->tiles.rows} : demand->region;
    hz_demand_layers(demand, asked->only < 0);
    demand->overhead = asked->format == EXPORT_TIFF
                           ? geotiff_overhead(parts, part, demand->directions)
                           : (hz_overhead){0, png_write_bytes(part.columns)};
    demand->overhead.fixed_bytes +=
        most_files(asked, parts, demand->directions) * (sizeof(export_file) + BUFSIZ);
}

static void name_part(char *path, size_t room, const export_folder *folder, const char *layer,
                      const char *extension, int32_t index, hz_rect *part) {
    const tile_layout *tiles = &folder->input->tiles;
    if (tiles->across) {
        const int32_t x = index % tiles->across;
        const int32_t y = index / tiles->across;
        *part = (hz_rect){x * (tiles->columns - tiles->overlap), y * (tiles->rows - tiles->overlap),
                          tiles->columns, tiles->rows};
        (void)snprintf(path, room, "%s/%s_x%0*d_y%0*d.%s", folder->path, layer, tiles->digits[0],
                       tiles->first_x + x, tiles->digits[1], tiles->first_y + y * tiles->y_step,
                       extension);
    } else {
        *part = hz_grid_rect(&folder->input->info.grid);
        (void)snprintf(path, room, "%s/%s.%s", folder->path, layer, extension);
    }
}

hz_output *export_create_part(export_folder *folder, const char *layer, const char *extension,
                              int32_t index, hz_rect *part, hz_error *error) {
    char path[2 * HZ_MAX_PATH_BYTES];
    name_part(path, sizeof path, folder, layer, extension, index, part);
    return create(folder, path, error);
}

hz_output *export_create(export_folder *folder, const char *name, hz_error *error) {
    char path[2 * HZ_MAX_PATH_BYTES];
    (void)snprintf(path, sizeof path, "%s/%s", folder->path, name);
    return create(folder, path, error);
}

// As mkdir -p. Says whether the last folder is new.
static bool make_folder(const char *path, bool *is_new, hz_error *error) {
    char partial[HZ_MAX_PATH_BYTES];
    (void)snprintf(partial, sizeof partial, "%s", path);
    *is_new = access(path, F_OK) != 0;
    for (char *slash = partial; *slash && (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        (void)mkdir(partial, 0777);
    }
    struct stat status;
    if (mkdir(path, 0777) != 0 && errno != EEXIST)
        return HZ_FAIL(error, HZ_ERROR_IO, "cannot make the folder %s: %s", path, strerror(errno));
    return (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) ||
           HZ_FAIL(error, HZ_ERROR_IO, "%s is a file; an export needs a folder", path);
}

// They are left alone, since they may be wanted; but they no longer belong with the rest.
static void mention_leftovers(const export_folder *folder, export_format format) {
    char name[32] = "horizon";
    if (format == EXPORT_PNG)
        (void)snprintf(name, sizeof name, "horizon_%03d",
                       folder->has_horizons ? folder->input->info.directions : 0);
    char path[2 * HZ_MAX_PATH_BYTES];
    hz_rect part;
    name_part(path, sizeof path, folder, name, format == EXPORT_PNG ? "png" : "tif", 0, &part);
    if ((format == EXPORT_PNG || !folder->has_horizons) && access(path, F_OK) == 0)
        cli_note("%s, and any like it after that, are left from another export and do not match "
                 "this one",
                 path);
}

bool run_export(source *input, const request *asked, hz_error *error) {
    struct rlimit open_files = {0}; // every tile of a GeoTIFF export is open at once
    if (getrlimit(RLIMIT_NOFILE, &open_files) == 0 &&
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){open_files.rlim_max, open_files.rlim_max}) == 0)
        open_files.rlim_cur = open_files.rlim_max;
    export_folder folder = {input, asked->output, asked->only < 0, NULL,
                            most_files(asked, part_count(&input->tiles), input->info.directions) <
                                open_files.rlim_cur / 2};
    bool is_new = false;
    bool ok = source_need_heights(input, error) &&
              hz_report_progress(&input->bake.hooks, 0, error) &&
              make_folder(folder.path, &is_new, error) &&
              (asked->format == EXPORT_TIFF ? export_tiff : export_png)(&folder, error) &&
              hz_report_progress(&input->bake.hooks, 1, error);
    for (export_file *file = folder.files; file; file = file->next)
        ok = ok && hz_output_close(&file->output, error); // which takes room in the folder
    for (export_file *file = folder.files, *next; file; file = next) {
        ok = ok && hz_output_commit(&file->output, error);
        hz_output_discard(&file->output);
        next = file->next;
        free(file);
    }
    if (ok)
        mention_leftovers(&folder, (export_format)asked->format);
    if (!ok && is_new)
        (void)rmdir(folder.path);
    return ok;
}
