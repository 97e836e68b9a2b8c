// A flight across the first map, mirrored out to 16,385 x 16,385 and streamed.
#include <math.h>
#include <sys/stat.h>

#include "terrain/terrain.h"
#include "tools/bench/bench.h"
#include "tools/viewer/timing.h"

enum { SIDE = 16385, WIDTH = 1920, HEIGHT = 1080, FRAMES = 1800, FRAMES_PER_S = 60 };

// NaN unless the driver has NVX_gpu_memory_info.
static double free_gpu_mib(const hz_context *context) {
    enum { CURRENT_AVAILABLE_VIDMEM = 0x9049 };
    GLint kibibytes = 0;
    context->gl.Finish();
    context->gl.GetIntegerv(CURRENT_AVAILABLE_VIDMEM, &kibibytes);
    return context->gl.GetError() == GL_NO_ERROR ? kibibytes / 1024.0 : NAN;
}

// From corner to corner, weaving, between 100 and 2000 m above the ground.
static scene scene_at(const viewer *view, int32_t frame) {
    const double share = (double)frame / FRAMES;
    double size_m[3];
    hz_land_size_m(view->land, size_m);
    const double x_m = size_m[0] * (0.02 + 0.9 * share);
    const double z_m = size_m[2] * (0.02 + 0.9 * share);
    const double clearance_m = 100 * pow(20, pow(cos(3 * HZ_PI * share), 2));
    scene shown = scene_defaults();
    shown.eye = (eye){false,
                      {x_m, hz_land_height_m(view->land, x_m, z_m) + clearance_m, z_m},
                      135 + 40 * sin(4 * HZ_PI * share),
                      -8};
    shown.sun.elevation_deg = TIMED_SUN_DEG;
    shown.sun.azimuth_deg += (double)frame / FRAMES_PER_S;
    return shown;
}

// From before the first call until the GPU has finished.
static double time_frame_ms(viewer *view, const hz_target *screen, int32_t frame, float elapsed_s) {
    hz_error error;
    const double started_s = wall_clock_s();
    const scene shown = scene_at(view, frame);
    require(viewer_draw(view, &shown, screen->framebuffer, WIDTH, HEIGHT, elapsed_s, &error),
            &error);
    view->gl->gl.Finish();
    const double taken_s = wall_clock_s() - started_s;
    work_until(started_s + 1.0 / FRAMES_PER_S);
    return 1e3 * taken_s;
}

// Of the pages that the camera wants and there is room for.
static double percent_there(const viewer *view) {
    const hz_pages *pages = &view->terrain->surface.stream->pages;
    int32_t count = 0;
    for (int32_t i = 0; i < pages->wanted_count; i++)
        count += hz_page_shows(pages, pages->wanted[i], false) &&
                 hz_page_shows(pages, pages->wanted[i], true);
    return 100.0 * count / hz_min(pages->wanted_count, pages->berth_count);
}

static void fly(const bench *run, hz_context *context, const char *path) {
    const double most_s = 60; // a slow GPU stops short
    hz_error error;
    hz_target screen = {0};
    viewer view;
    const double free_before_mib = free_gpu_mib(context);
    double started_s = wall_clock_s();
    hz_map *map = hz_map_open(path, NULL, &error);
    require(map && viewer_open(&view, context, map, &error) &&
                hz_target_fit(context, &screen, GL_RGBA8, WIDTH, HEIGHT, &error),
            &error);
    (void)time_frame_ms(&view, &screen, 0, 0);
    report_one(run, "16,385 map: opening to the first frame, s", wall_clock_s() - started_s, 2, 0);
    while (!hz_terrain_describe(view.terrain).is_settled && wall_clock_s() < started_s + most_s)
        (void)time_frame_ms(&view, &screen, 0, 1.0F / FRAMES_PER_S);
    report_one(run, "  to a settled picture, s", wall_clock_s() - started_s, 2, 0);

    double frames_ms[FRAMES];
    double triangles[FRAMES];
    double percents[FRAMES];
    int32_t count = 0;
    for (started_s = wall_clock_s(); count < FRAMES && wall_clock_s() < started_s + most_s;
         count++) {
        frames_ms[count] = time_frame_ms(&view, &screen, count, 1.0F / FRAMES_PER_S);
        percents[count] = percent_there(&view);
        triangles[count] = hz_terrain_describe(view.terrain).triangles;
    }
    const spread times = spread_of(frames_ms, count);
    report_one(run, "Flying across it at 1080p: median frame, ms", times.median, 2, 0);
    report_one(run, "  99th percentile over that", times.p99 / times.median, 2, 2);
    report_one(run, "  worst frame, ms", frames_ms[count - 1], 2, 0);
    report_one(run, "  median triangles, thousands", spread_of(triangles, count).median / 1e3, 0,
               0);
    report_one(run, "  wanted pages that are there, median %", spread_of(percents, count).median, 0,
               0);
    report_one(run, "  the terrain's textures, MiB",
               (double)hz_terrain_describe(view.terrain).gpu_bytes / (1 << 20), 0, 0);
    report_one(run, "  all GPU memory, by the driver, MiB", free_before_mib - free_gpu_mib(context),
               0, 512);
    viewer_close(&view);
    hz_target_release(context, &screen);
    hz_map_destroy(map);
}

void measure_streaming(const bench *run) {
    char path[PATH_BYTES];
    struct stat file;
    bake_resized(run, 0, SIDE, path);
    if (stat(path, &file) == 0)
        report_one(run, "16,385 map: file, bytes a vertex", (double)file.st_size / SIDE / SIDE, 1,
                   0);
    headless screen;
    open_screen_or_exit(&screen);
    fly(run, screen.gl, path);
    headless_close(&screen);
    (void)remove(path);
}
