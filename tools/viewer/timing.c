#include "tools/viewer/timing.h"

#include <math.h>
#include <time.h>

#include "tools/common/process.h"

enum { FRAMES = 240, WARM_UP_FRAMES = 3, FRAMES_PER_S = 60, MARKS = PASS_COUNT + 1 };

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

spread spread_of(double *values, int32_t count) {
    qsort(values, (size_t)count, sizeof *values, ascending);
    spread result = {values[count / 2], 0, values[count * 99 / 100]};
    for (int32_t i = 0; i < count; i++)
        result.mean += values[i] / count;
    return result;
}

typedef struct stopwatch {
    const GladGLContext *gl;
    GLuint marks[MARKS], sky_pixels;
    bool is_software;
    double clock_s[MARKS], busy_s[MARKS];
    double gpu_ms[MARKS][FRAMES], cpu_ms[MARKS][FRAMES], busy_ms[MARKS][FRAMES];
    double terrain_cpu_ms[FRAMES], triangles[FRAMES], ground_share[FRAMES];
} stopwatch;

static void mark(viewer_pass pass, void *user) {
    stopwatch *watch = user;
    if (pass == PASS_WATER)
        watch->gl->EndQuery(GL_SAMPLES_PASSED);
    watch->gl->QueryCounter(watch->marks[pass], GL_TIMESTAMP);
    if (pass == PASS_SKY)
        watch->gl->BeginQuery(GL_SAMPLES_PASSED, watch->sky_pixels);
    if (watch->is_software)
        watch->gl->Finish(); // so that each pass pays for its own pixels
    watch->clock_s[pass] = wall_clock_s();
    watch->busy_s[pass] = (double)clock() / CLOCKS_PER_SEC;
}

static void record(stopwatch *watch, const viewer *view, int32_t index) {
    GLuint64 times_ns[MARKS];
    for (int32_t i = 0; i < MARKS; i++)
        watch->gl->GetQueryObjectui64v(watch->marks[i], GL_QUERY_RESULT, &times_ns[i]);
    for (int32_t i = 0; i < MARKS; i++) {
        const int32_t from = i % PASS_COUNT;
        const int32_t to = hz_min(i + 1, PASS_COUNT);
        watch->gpu_ms[i][index] = (double)(times_ns[to] - times_ns[from]) * 1e-6;
        watch->cpu_ms[i][index] = (watch->clock_s[to] - watch->clock_s[from]) * 1e3;
        watch->busy_ms[i][index] = (watch->busy_s[to] - watch->busy_s[from]) * 1e3;
    }
    GLuint sky_pixels;
    watch->gl->GetQueryObjectuiv(watch->sky_pixels, GL_QUERY_RESULT, &sky_pixels);
    watch->ground_share[index] = 1 - (double)sky_pixels / view->light.width / view->light.height;
    watch->terrain_cpu_ms[index] =
        watch->cpu_ms[PASS_SHADOW_UPKEEP][index] + watch->cpu_ms[PASS_TERRAIN][index];
    watch->triangles[index] = hz_terrain_describe(view->terrain).triangles;
}

static eye round_the_map(const viewer *view, double turn) {
    const hz_map_info *info = hz_land_describe(view->land);
    double size_m[3];
    hz_land_size_m(view->land, size_m);
    const double x_m = size_m[0] * (0.5 - 0.3 * sin(turn));
    const double z_m = size_m[2] * (0.5 + 0.3 * cos(turn));
    const double ground_m =
        fmax(hz_land_height_m(view->land, x_m, z_m), fmax(info->lowest_m, -1e7));
    const double highest_m = 0.04 * fmin(size_m[0], size_m[2]);
    const double clearance_m = highest_m * pow(0.005, pow(sin(1.5 * turn), 2));
    return (eye){false, {x_m, ground_m + clearance_m, z_m}, turn / HZ_RAD_PER_DEG, -8};
}

static eye near_the_start(const viewer *view, eye pose, double turn) {
    const double radius_m = 5;
    const double yaw = pose.yaw_deg * HZ_RAD_PER_DEG;
    double *at_m = pose.position_m;
    at_m[0] += radius_m * (cos(yaw) - cos(yaw + turn));
    at_m[2] += radius_m * (sin(yaw) - sin(yaw + turn));
    at_m[1] = fmax(at_m[1] + radius_m * pow(sin(turn / 2), 2),
                   hz_land_height_m(view->land, at_m[0], at_m[2]) + 1);
    pose.yaw_deg += 25 * sin(turn);
    return pose;
}

static scene scene_at(const viewer *view, const scene *start, int32_t frame) {
    const double turn = 2 * HZ_PI * frame / FRAMES;
    scene shown = *start;
    shown.eye =
        start->stays_near_eye ? near_the_start(view, start->eye, turn) : round_the_map(view, turn);
    shown.sun.azimuth_deg += (double)frame / FRAMES_PER_S;
    shown.when.unix_s += 240.0 * frame / FRAMES_PER_S;
    return shown;
}

void work_until(double clock_s) {
    while (wall_clock_s() < clock_s)
        ;
}

// The GPU is kept busy while a frame is queued, as by a game's last one, so that its clock counts
// no waiting for the CPU.
static bool draw_frame(viewer *view, stopwatch *watch, const scene *shown, const hz_target *screen,
                       float elapsed_s, hz_error *error) {
    enum { FILLERS = 40 };
    for (int32_t i = 0; i < FILLERS && !watch->is_software && view->light.framebuffer; i++) {
        watch->gl->BindFramebuffer(GL_READ_FRAMEBUFFER, view->light.framebuffer);
        watch->gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, screen->framebuffer);
        watch->gl->BlitFramebuffer(0, 0, screen->width, screen->height, 0, 0, screen->width,
                                   screen->height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    watch->gl->Flush();
    return viewer_draw(view, shown, screen->framebuffer, screen->width, screen->height, elapsed_s,
                       error);
}

static bool fly(viewer *view, stopwatch *watch, const scene *start, const hz_target *screen,
                int32_t *count, hz_error *error) {
    const double most_s = 15;
    double frame_s = 0;
    for (int32_t i = 0; i < WARM_UP_FRAMES; i++) {
        const scene shown = scene_at(view, start, 0);
        const double started_s = wall_clock_s();
        if (!draw_frame(view, watch, &shown, screen, i ? 0 : HZ_SETTLE, error))
            return false;
        record(watch, view, 0);
        frame_s = wall_clock_s() - started_s;
    }
    const int32_t step = (int32_t)fmin(ceil(FRAMES * frame_s / most_s), FRAMES / 4.0);
    for (int32_t frame = step; frame <= FRAMES; frame += step) {
        const double started_s = wall_clock_s();
        const scene shown = scene_at(view, start, frame);
        if (!draw_frame(view, watch, &shown, screen, (float)step / FRAMES_PER_S, error))
            return false;
        record(watch, view, (*count)++);
        work_until(started_s + 1.0 / FRAMES_PER_S);
    }
    return true;
}

bool time_flight(viewer *view, const scene *start, int32_t width, int32_t height,
                 flight_times *times, hz_error *error) {
    if (start->terrain.view != HZ_VIEW_LIT || start->is_split)
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT, "only a whole, lit picture can be timed");
    stopwatch watch = {.gl = &view->gl->gl, .is_software = view->gl->is_llvmpipe};
    hz_target screen = {0};
    watch.gl->GenQueries(MARKS, watch.marks);
    watch.gl->GenQueries(1, &watch.sky_pixels);
    view->on_pass = mark;
    view->user = &watch;
    *times = (flight_times){0};
    const bool ok = hz_target_fit(view->gl, &screen, GL_RGBA8, width, height, error) &&
                    fly(view, &watch, start, &screen, &times->frames, error);
    view->on_pass = NULL;
    view->user = NULL;
    watch.gl->DeleteQueries(MARKS, watch.marks);
    watch.gl->DeleteQueries(1, &watch.sky_pixels);
    hz_target_release(view->gl, &screen);
    if (!ok)
        return false;
    for (int32_t i = 0; i < MARKS; i++) {
        times->gpu_ms[i] = spread_of(watch.gpu_ms[i], times->frames);
        times->cpu_ms[i] = spread_of(watch.cpu_ms[i], times->frames);
        times->busy_ms[i] = spread_of(watch.busy_ms[i], times->frames);
    }
    times->terrain_cpu_ms = spread_of(watch.terrain_cpu_ms, times->frames);
    times->triangles = spread_of(watch.triangles, times->frames);
    times->ground_share = spread_of(watch.ground_share, times->frames);
    return true;
}
