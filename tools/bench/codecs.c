// What an import or an export costs, over what its codec alone does. All in CPU time, on one
// thread.
#include <math.h>
#include <png.h>

#include "bake/heightmap/grid.h"
#include "tools/bench/bench.h"
#include "tools/common/geotiff.h"
#include "tools/common/memory.h"
#include "tools/common/png_write.h"

#ifdef HZ_GDAL_LIBRARY
#include "tools/common/gdal/gdal_api.h"
#endif

enum { ROUNDS = 6 };

// ---- Each codec alone, from its file to floats

typedef void decoder(const char *path, float *values, int32_t side);

static void decode_png(const char *path, float *values, int32_t side) {
    png_image picture = {.version = PNG_IMAGE_VERSION};
    uint16_t *samples = malloc((size_t)side * (size_t)side * sizeof *samples);
    const bool ok = samples && png_image_begin_read_from_file(&picture, path) &&
                    png_image_finish_read(&picture, NULL, samples, 0, NULL);
    for (ptrdiff_t i = 0; ok && i < (ptrdiff_t)side * side; i++)
        values[i] = samples[i];
    free(samples);
}

static void decode_raw(const char *path, float *values, int32_t side) {
    hz_error error;
    hz_input input;
    require(hz_input_open(&input, path, &error) &&
                hz_input_read_at(&input, 0, values, (size_t)input.bytes, &error),
            &error);
    hz_input_close(&input);
    (void)side;
}

#ifdef HZ_GDAL_LIBRARY
static void decode_with_gdal(const char *path, float *values, int32_t side) {
    hz_error error;
    require(gdal_load(path, &error), &error);
    GDALDatasetH dataset = gdal.GDALOpenEx(path, GDAL_OF_RASTER, NULL, NULL, NULL);
    if (gdal.GDALRasterIO(gdal.GDALGetRasterBand(dataset, 1), GF_Read, 0, 0, side, side, values,
                          side, side, GDT_Float32, 0, 0) != CE_None)
        cli_note("GDAL cannot read %s", path);
    gdal.GDALClose(dataset);
}
#endif

static double import_ratio(const char *path, decoder *decode, int32_t side) {
    double best_s[2] = {INFINITY, INFINITY};
    for (int32_t round = 0; round < ROUNDS; round++) {
        best_s[0] = fmin(best_s[0], import_s(path, hz_load_defaults()));
        hz_error error;
        const double start_s = cpu_clock_s();
        float *values = allocate((size_t)side * (size_t)side, sizeof *values, &error);
        require(values != NULL, &error);
        decode(path, values, side);
        free(values);
        best_s[1] = fmin(best_s[1], cpu_clock_s() - start_s);
    }
    return best_s[0] / best_s[1];
}

// ---- Exports

typedef struct encoding {
    const hz_map_info *info;
    const char *path;
    bool is_tiff;
    float *planes;
    uint16_t *levels;
    int32_t begun;
    double codec_s, sink_s;
} encoding;

static void encode_png(encoding *job, const float *values, image_kind kind, double highest) {
    const int32_t side = job->info->grid.columns;
    for (ptrdiff_t i = 0; i < (ptrdiff_t)side * side; i++) {
        const double value = fmax(values[i], 0);
        if (kind == IMAGE_GREY16)
            job->levels[i] = (uint16_t)lround(value / highest * UINT16_MAX);
        else
            ((uint8_t *)job->levels)[i] =
                (uint8_t)lround(UINT8_MAX / (1 + HZ_CODE_TANGENT / tan(value * HZ_RAD_PER_DEG)));
    }
    hz_error error;
    const double start_s = cpu_clock_s();
    require(png_write_file(
                job->path,
                &(image){kind, side, side, job->levels, kind == IMAGE_GREY16 ? 2L * side : side},
                &error),
            &error);
    job->codec_s += cpu_clock_s() - start_s;
}

static void encode_tiff(encoding *job, float *values) {
    hz_error error;
    hz_output output;
    geotiff file;
    const hz_grid *grid = &job->info->grid;
    const hz_plane plane = hz_plane_over(values, grid->columns, grid->rows, sizeof *values);
    const double start_s = cpu_clock_s();
    require(
        hz_output_open(&output, job->path, &error) &&
            geotiff_open(&file, &output, job->info, hz_grid_rect(&job->info->grid), 1, false, 1,
                         &error) &&
            geotiff_write(&file, 0, "", "", (geotiff_values){geotiff_read_plane, &plane}, &error) &&
            geotiff_close(&file, true, &error),
        &error);
    hz_output_discard(&output);
    job->codec_s += cpu_clock_s() - start_s;
}

static float *begin_direction(int32_t direction, void *user, hz_error *error) {
    (void)direction, (void)error;
    encoding *job = user;
    return job->planes + (size_t)(job->begun++ % HZ_OPEN_DIRECTIONS) *
                             hz_rect_area(hz_grid_rect(&job->info->grid));
}

static bool end_direction(int32_t direction, float *degrees, void *user, hz_error *error) {
    (void)error;
    encoding *job = user;
    const double start_s = cpu_clock_s();
    if (job->is_tiff)
        encode_tiff(job, degrees);
    else
        encode_png(job, degrees, IMAGE_GREY8, 90);
    if (!job->is_tiff && direction % (job->info->directions / 4) == 0)
        encode_png(job, degrees, IMAGE_GREY16, 90);
    job->sink_s += cpu_clock_s() - start_s;
    return true;
}

// The command, less its import and its bake, over the encoding of the same horizons and sky.
static double export_ratio(const hz_heightmap *ground, const bench_files *files, bool is_tiff) {
    const hz_map_info info = {.grid = ground->grid, .directions = 32};
    const size_t area = hz_rect_area(hz_grid_rect(&ground->grid));
    hz_error error;
    encoding job = {.info = &info,
                    .path = files->scratch,
                    .is_tiff = is_tiff,
                    .planes = allocate(area, (HZ_OPEN_DIRECTIONS + 1) * sizeof(float), &error),
                    .levels = allocate(area, sizeof(uint16_t), &error)};
    require(job.planes && job.levels, &error);
    float *sky = job.planes + HZ_OPEN_DIRECTIONS * area;
    const double start_s = cpu_clock_s();
    require(hz_bake_floats(
                ground, &(hz_bake_options){.directions = info.directions, .hooks.thread_count = 1},
                &(hz_angle_sink){begin_direction, end_direction, &job}, sky, &error),
            &error);
    const double bake_s = cpu_clock_s() - start_s - job.sink_s;
    if (is_tiff)
        encode_tiff(&job, sky);
    else
        encode_png(&job, sky, IMAGE_GREY16, 1);
    free(job.planes);
    free(job.levels);
    const process_result whole = run_or_exit((const char *[]){
        files->hzbake, "export", files->png, files->folder, "--format", is_tiff ? "tiff" : "png",
        "--threads", "1", "--cell-size", files->cell, "--height-range", files->range, NULL});
    return (whole.cpu_s - bake_s - import_s(files->png, hz_load_defaults())) / job.codec_s;
}

void measure_codecs(const bench *run) {
    enum { PNG_IN, RAW_IN, TIFF_IN, TEXT_IN, PNG_OUT, TIFF_OUT, FIGURES };
    static const char *const names[FIGURES] = {
        "Import PNG",     "Import RAW floats, over reading the file",
        "Import GeoTIFF", "Import ASCII grid",
        "Export PNG",     "Export GeoTIFF"};
    double ratios[FIGURES][MAX_SUBJECTS];
    for (int32_t i = 0; i < run->count; i++) {
        const hz_heightmap *ground = run->subjects[i].ground;
        const int32_t side = ground->grid.columns;
        const bench_files files = bench_files_write(run, ground);
        ratios[PNG_IN][i] = import_ratio(files.png, decode_png, side);
        ratios[RAW_IN][i] = import_ratio(files.floats, decode_raw, side);
        ratios[PNG_OUT][i] = export_ratio(ground, &files, false);
        ratios[TIFF_IN][i] = ratios[TEXT_IN][i] = ratios[TIFF_OUT][i] = NAN;
#ifdef HZ_GDAL_LIBRARY
        run_or_exit((const char *[]){"gdal_translate", "-of", "GTiff", "-co", "COMPRESS=DEFLATE",
                                     files.png, files.scratch, NULL});
        ratios[TIFF_IN][i] = import_ratio(files.scratch, decode_with_gdal, side);
        run_or_exit(
            (const char *[]){"gdal_translate", "-of", "AAIGrid", files.png, files.scratch, NULL});
        ratios[TEXT_IN][i] = import_ratio(files.scratch, decode_with_gdal, side);
        ratios[TIFF_OUT][i] = export_ratio(ground, &files, true);
#endif
        bench_files_remove(&files);
    }
    (void)puts("Times the codec alone:");
    for (int32_t figure = 0; figure < FIGURES; figure++)
        report(run, names[figure], ratios[figure], 2, AT_MOST, 2);
}
