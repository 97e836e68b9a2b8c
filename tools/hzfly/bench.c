// --bench: the time of each pass.
#include "tools/hzfly/hzfly.h"
#include "tools/viewer/timing.h"

bool print_pass_times(const flight *plan, viewer *view, hz_error *error) {
    static const char *const names[PASS_COUNT + 1] = {
        "lamps", "shadow upkeep", "sky tables",    "prop shadows", "mirror",   "props", "terrain",
        "sky",   "water",         "anti-aliasing", "particles",    "back end", "frame"};
    const bool is_absent[PASS_COUNT + 1] = {[PASS_LAMPS] = !view->things.lamps,
                                            [PASS_PROP_SHADOWS] = !view->things.props,
                                            [PASS_MIRROR] = !view->glass.depth,
                                            [PASS_PROPS] = !view->things.props,
                                            [PASS_PARTICLES] = !view->things.particles};
    flight_times times;
    if (!time_flight(view, &plan->scene, plan->window[0], plan->window[1], &times, error))
        return false;
    (void)printf(
        "%s, %d x %d, %d frames; at the median, %.0f triangles fill %.0f%% of the picture\n"
        "%-14s %11s %9s %11s %9s\n",
        view->gl->gl.GetString(GL_RENDERER), plan->window[0], plan->window[1], times.frames,
        times.triangles.median, 100 * times.ground_share.median, "ms", "GPU median", "GPU 99%",
        "CPU median", "CPU 99%");
    for (int32_t i = 0; i <= PASS_COUNT; i++)
        if (!is_absent[i])
            (void)printf("%-14s %11.3f %9.3f %11.3f %9.3f\n", names[i], times.gpu_ms[i].median,
                         times.gpu_ms[i].p99, times.cpu_ms[i].median, times.cpu_ms[i].p99);
    return true;
}
