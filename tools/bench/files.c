// A subject in other forms: as files for the programs that are timed, and at other sizes.
#include <math.h>

#include "bake/heightmap/heightmap.h"
#include "tools/bench/bench.h"
#include "tools/common/memory.h"
#include "tools/common/png_write.h"

process_result run_or_exit(const char *const *arguments) {
    const process_result result = process_run(arguments);
    if (result.status != 0) {
        cli_note("%s failed: %s", arguments[0], result.err);
        exit(EXIT_FAILURE);
    }
    return result;
}

bench_files bench_files_write(const bench *run, const hz_heightmap *ground) {
    const int32_t side = ground->grid.columns;
    bench_files files;
    (void)snprintf(files.yardstick, PATH_BYTES, "%s/yardstick", run->build);
    (void)snprintf(files.hzbake, PATH_BYTES, "%s/hzbake", run->build);
    (void)snprintf(files.folder, PATH_BYTES, "%s/bench", run->build);
    (void)snprintf(files.floats, PATH_BYTES, "%s/bench/map.f32", run->build);
    (void)snprintf(files.png, PATH_BYTES, "%s/bench/map.png", run->build);
    (void)snprintf(files.scratch, PATH_BYTES, "%s/bench/scratch", run->build);
    (void)snprintf(files.side, sizeof files.side, "%d", side);
    (void)snprintf(files.cell, sizeof files.cell, "%.17g", ground->grid.cell.east_m);
    (void)snprintf(files.range, sizeof files.range, "%.17g,%.17g", ground->height_base_m,
                   ground->height_base_m + UINT16_MAX * ground->height_step_m);
    (void)mkdir(files.folder, 0777);

    const size_t count = (size_t)side * (size_t)side;
    hz_error error;
    hz_output floats;
    uint16_t *steps = allocate(count, sizeof *steps, &error);
    for (size_t i = 0; steps && i < count; i++)
        steps[i] = (uint16_t)lround((ground->heights_m[i] - ground->height_base_m) /
                                    ground->height_step_m);
    require(steps &&
                png_write_file(files.png,
                               &(image){IMAGE_GREY16, side, side, steps, 2 * (ptrdiff_t)side},
                               &error) &&
                hz_output_open(&floats, files.floats, &error) &&
                hz_output_write(&floats, ground->heights_m, count * sizeof(float), &error) &&
                hz_output_commit(&floats, &error),
            &error);
    free(steps);
    return files;
}

void bench_files_remove(const bench_files *files) {
    run_or_exit((const char *[]){"rm", "-r", "--", files->folder, NULL});
}

hz_heightmap *resized(const hz_heightmap *ground, int32_t side) {
    const int32_t last = ground->grid.columns - 1;
    hz_error error;
    float *heights_m = allocate((size_t)side * (size_t)side, sizeof *heights_m, &error);
    require(heights_m != NULL, &error);
    for (ptrdiff_t row = 0; row < side; row++)
        for (int32_t column = 0; column < side; column++)
            heights_m[row * side + column] =
                ground->heights_m[(last - labs(row % (2L * last) - last)) * (last + 1) + last -
                                  abs(column % (2 * last) - last)];
    hz_heightmap shape = *ground;
    shape.grid.columns = shape.grid.rows = side;
    hz_heightmap *owned = hz_heightmap_adopt(&shape, heights_m, &(hz_allocator){0}, &error);
    require(owned != NULL, &error);
    return owned;
}
