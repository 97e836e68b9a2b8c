// Every call, format and command on shapes that nothing was tuned to: its CPU time over that on
// real ground, and how its time and memory grow with ten times the vertices. All on one thread.
#include <math.h>

#include "tools/bench/shapes.h"
#include "tools/common/exr_write.h"
#include "tools/common/memory.h"

enum { MOST_WORDS = 8, SIZES = 3 };
static const double sizes[SIZES] = {0.1, 1, 10};

typedef struct trial {
    const bench *run;
    const hz_heightmap *ground;
    bench_files files;
    hz_bake_options options;
    char hzm[PATH_BYTES + 16], out[PATH_BYTES + 16];
    hz_error error;
} trial;

typedef struct chore chore;

// Does the chore once.
typedef cost doer(trial *with, const chore *task);

struct chore {
    const char *name;
    int32_t directions; // with 360, the sizes are the smaller two
    doer *run;
    const char *words[MOST_WORDS];
};

// ---- Calls

static cost since(double started_s, bool ok, const trial *with) {
    const cost spent = {cpu_clock_s() - started_s, NAN, NAN};
    require(ok, &with->error);
    return spent;
}

static cost call_bake(trial *with, const chore *task) {
    (void)task;
    const double started_s = cpu_clock_s();
    hz_map *map = hz_bake(with->ground, &with->options, &with->error);
    hz_map_destroy(map);
    return since(started_s, map != NULL, with);
}

static float *room_for(trial *with) {
    const hz_grid *grid = &with->ground->grid;
    float *values =
        allocate((size_t)grid->columns * (size_t)grid->rows, sizeof(float), &with->error);
    require(values != NULL, &with->error);
    return values;
}

static cost call_floats_and_mask(trial *with, const chore *task) {
    float *values = room_for(with);
    const hz_sun sun = {250, 8, HZ_SUN_RADIUS_DEG};
    const double started_s = cpu_clock_s();
    const bool ok =
        task->directions
            ? hz_bake_floats(with->ground, &with->options, NULL, values, &with->error)
            : hz_sun_mask(with->ground, &with->options, &sun, (uint8_t *)values, &with->error);
    free(values);
    return since(started_s, ok, with);
}

static cost call_save(trial *with, const chore *task) {
    (void)task;
    hz_map *map = hz_bake(with->ground, &with->options, &with->error);
    const double started_s = cpu_clock_s();
    const cost spent = since(started_s, map && hz_map_save(map, with->hzm, &with->error), with);
    hz_map_destroy(map);
    return spent;
}

// Of the file that was saved last.
static cost call_read(trial *with, const chore *task) {
    const hz_rect all = {0, 0, with->ground->grid.columns, with->ground->grid.rows};
    void *values = room_for(with);
    const double started_s = cpu_clock_s();
    hz_map *map = hz_map_open(with->hzm, &with->options.hooks, &with->error);
    bool ok = map && hz_map_check(map, &with->error) &&
              hz_map_read_heights(map, all, values, &with->error) &&
              hz_map_read_sky(map, all, values, &with->error);
    for (int32_t direction = 0; ok && direction < task->directions; direction++)
        ok = hz_map_read_horizons(map, direction, all, values, &with->error);
    hz_map_destroy(map);
    free(values);
    return since(started_s, ok, with);
}

// ---- Formats

static cost import(trial *with, const char *path, bool is_raw) {
    hz_load_options options = hz_load_defaults();
    options.columns = is_raw ? with->ground->grid.columns : 0;
    options.rows = is_raw ? with->ground->grid.rows : 0;
    return (cost){import_s(path, options), NAN, NAN};
}

static cost import_png(trial *with, const chore *task) {
    (void)task;
    return import(with, with->files.png, false);
}

static cost import_raw(trial *with, const chore *task) {
    (void)task;
    return import(with, with->files.floats, true);
}

static cost import_tiles(trial *with, const chore *task) {
    (void)task;
    char path[PATH_BYTES + 16];
    for (int32_t x = 0; x < 3; x++) {
        (void)snprintf(path, sizeof path, "%s/tile%s.f32", with->files.folder,
                       (const char *[]){"0", "1", "{x}"}[x]);
        if (x < 2)
            run_or_exit((const char *[]){"ln", "-f", "--", with->files.floats, path, NULL});
    }
    const bool would_be_too_wide = 2 * with->ground->grid.columns > HZ_MAX_SIDE;
    if (would_be_too_wide)
        strstr(path, "{x}.f32")[1] = 'y';
    return import(with, path, true);
}

static cost import_exr(trial *with, const chore *task) {
    (void)task;
    const hz_grid *grid = &with->ground->grid;
    const size_t count = 3 * (size_t)grid->columns * (size_t)grid->rows;
    float *rgb = allocate(count, sizeof *rgb, &with->error);
    for (size_t i = 0; rgb && i < count; i++)
        rgb[i] = with->ground->heights_m[i / 3];
    require(rgb &&
                exr_write_file(with->files.scratch, rgb, grid->columns, grid->rows, &with->error),
            &with->error);
    free(rgb);
    return import(with, with->files.scratch, false);
}

static cost import_geotiff(trial *with, const chore *task) {
    (void)task;
    run_or_exit((const char *[]){"gdal_translate", "-of", "GTiff", "-co", "COMPRESS=DEFLATE",
                                 with->files.png, with->files.scratch, NULL});
    return import(with, with->files.scratch, false);
}

// GDAL takes minutes to write a wide one.
static cost import_text(trial *with, const chore *task) {
    (void)task;
    const hz_grid *grid = &with->ground->grid;
    hz_output text;
    require(hz_output_open(&text, with->files.scratch, &with->error), &with->error);
    (void)fprintf(text.stream, "ncols %d\nnrows %d\nxllcorner 0\nyllcorner 0\ncellsize 1\n",
                  grid->columns, grid->rows);
    for (ptrdiff_t i = 0; i < (ptrdiff_t)grid->columns * grid->rows; i++)
        (void)fprintf(text.stream, "%d\n", (int32_t)fmaxf(10 * with->ground->heights_m[i], -9999));
    require(hz_output_commit(&text, &with->error), &with->error);
    return import(with, with->files.scratch, false);
}

// ---- Commands

static cost command(trial *with, const chore *task) {
    char size[32];
    char directions[16];
    (void)snprintf(size, sizeof size, "%dx%d", with->ground->grid.columns, with->ground->grid.rows);
    (void)snprintf(directions, sizeof directions, "%d", hz_max(task->directions, 4));
    const char *line[MOST_WORDS + 16] = {0};
    const char *const *end = task->words;
    int32_t count = 0;
    for (; *end; end++)
        line[count++] = strcmp(*end, "IN") == 0    ? with->files.floats
                        : strcmp(*end, "DIR") == 0 ? with->files.folder
                        : strcmp(*end, "OUT") == 0 ? with->out
                                                   : *end;
    const char *const rest[] = {"--size",         size, "--cell-size",  with->files.cell,
                                "--height-scale", "1",  "--directions", directions,
                                "--threads",      "1"};
    memcpy(line + count, rest, sizeof rest);
    return run_hzbake(with->run, line);
}

static const chore chores[] = {
    {"hz_bake, 4 directions", 4, call_bake, {0}},
    {"hz_bake, 32", 32, call_bake, {0}},
    {"hz_bake, 360", 360, call_bake, {0}},
    {"hz_bake_floats, 4", 4, call_floats_and_mask, {0}},
    {"hz_sun_mask", 0, call_floats_and_mask, {0}},
    {"hz_map_save, 4", 4, call_save, {0}},
    {"hz_map_open, check and read, 4", 4, call_read, {0}},
    {"Import PNG", 0, import_png, {0}},
    {"Import RAW", 0, import_raw, {0}},
    {"Import tiles", 0, import_tiles, {0}},
#if HZ_WITH_EXR
    {"Import EXR", 0, import_exr, {0}},
#endif
#ifdef HZ_GDAL_LIBRARY
    {"Import GeoTIFF", 0, import_geotiff, {0}},
    {"Import ASCII grid", 0, import_text, {0}},
    {"hzbake export tiff, 4", 4, command, {"export", "IN", "DIR", "--format", "tiff"}},
#endif
    {"hzbake export png, 4", 4, command, {"export", "IN", "DIR", "--format", "png"}},
    {"hzbake, 4", 4, command, {"IN", "-o", "OUT"}},
    {"hzbake, 360", 360, command, {"IN", "-o", "OUT"}},
    {"hzbake shadow", 0, command, {"shadow", "IN", "--sun", "250,8", "-o", "OUT"}},
    {"hzbake info", 0, command, {"info", "IN"}},
    {"hzbake verify, 4", 4, command, {"verify", "IN"}}};

enum { CHORES = sizeof chores / sizeof *chores };

// For each chore, at its smaller size and its larger.
typedef cost costs[CHORES][2][SHAPES];

static void try_shape(const bench *run, shape kind, int32_t size, costs found) {
    hz_heightmap *ground = shape_create(kind, sizes[size], run->subjects[0].ground);
    trial with = {run, ground, bench_files_write(run, ground), .options.hooks.thread_count = 1};
    (void)snprintf(with.hzm, sizeof with.hzm, "%s/map.hzm", with.files.folder);
    (void)snprintf(with.out, sizeof with.out, "%s/out", with.files.folder);
    for (int32_t i = 0; i < CHORES; i++) {
        const int32_t step = size - (chores[i].directions < HZ_MAX_DIRECTIONS);
        if (step < 0 || step > 1)
            continue;
        with.options.directions = chores[i].directions;
        // The best of up to four, for as long as that is cheap: a virtual machine charges far more
        // for pages that have lain idle.
        cost *best = &found[i][step][kind];
        *best = chores[i].run(&with, &chores[i]);
        for (int32_t round = 1; round < 4 && round * best->cpu_s < 1; round++)
            best->cpu_s = fmin(best->cpu_s, chores[i].run(&with, &chores[i]).cpu_s);
    }
    bench_files_remove(&with.files);
    hz_heightmap_destroy(ground);
}

typedef enum table { SMALL, LARGE, TIME_GROWTH, MEMORY_GROWTH, TABLES } table;

static double entry(const cost *small, const cost *large, table which, shape kind) {
    if (which == SMALL || which == LARGE) {
        const cost *row = which == SMALL ? small : large;
        return row[kind].cpu_s / row[REAL].cpu_s;
    }
    return which == TIME_GROWTH ? large[kind].cpu_s / small[kind].cpu_s
                                : large[kind].peak_bytes / small[kind].peak_bytes;
}

static void print_table(costs found, table which) {
    static const char *const titles[TABLES] = {"Time over real ground, small", "The same, large",
                                               "Time at ten times the size",
                                               "Memory at ten times the size"};
    // Ten times the vertices no longer fit the cache, which a bake is allowed a quarter for.
    static const double targets[TABLES] = {2, 2, 12.5, 10};
    (void)printf("\n%-32s", titles[which]);
    for (shape kind = REAL; kind < SHAPES; kind++)
        (void)printf("%8s", shape_names[kind]);
    (void)printf("   <= %g\n", targets[which]);
    for (int32_t i = 0; i < CHORES; i++) {
        if (isnan(entry(found[i][0], found[i][1], which, REAL)))
            continue;
        bool is_missed = false;
        (void)printf("%-32s", chores[i].name);
        for (shape kind = REAL; kind < SHAPES; kind++) {
            const double value = entry(found[i][0], found[i][1], which, kind);
            (void)printf("%8.2f", value);
            is_missed |= value > targets[which];
        }
        (void)puts(is_missed ? "   missed" : "");
    }
}

void measure_corners(const bench *run) {
    static costs found;
    for (int32_t size = 0; size < SIZES; size++)
        for (shape kind = REAL; kind < SHAPES; kind++)
            try_shape(run, kind, size, found);
    for (table which = SMALL; which < TABLES; which++)
        print_table(found, which);
}
