#include "tools/hzfly/hud/frame_times.h"

void frame_times_begin(frame_times *times, const hz_context *gl) {
    if (!times->count)
        gl->gl.GenQueries(TIMES_IN_FLIGHT, times->queries);
    const GLuint query = times->queries[times->count % TIMES_IN_FLIGHT];
    GLuint is_ready = GL_FALSE;
    if (times->count >= TIMES_IN_FLIGHT)
        gl->gl.GetQueryObjectuiv(query, GL_QUERY_RESULT_AVAILABLE, &is_ready);
    if (is_ready) {
        GLuint64 taken_ns;
        gl->gl.GetQueryObjectui64v(query, GL_QUERY_RESULT, &taken_ns);
        times->gpu_sum_ms += 1e-6 * (double)taken_ns;
        times->queries_summed++;
    }
    gl->gl.BeginQuery(GL_TIME_ELAPSED, query);
}

void frame_times_end(frame_times *times, const hz_context *gl, double elapsed_s) {
    gl->gl.EndQuery(GL_TIME_ELAPSED);
    times->frames_ms[times->count++ % TIMES_KEPT] = (float)(1e3 * elapsed_s);
    times->frame_sum_ms += 1e3 * elapsed_s;
    times->frames_summed++;
    if (times->frame_sum_ms < 500)
        return;
    times->frame_ms = times->frame_sum_ms / times->frames_summed;
    times->gpu_ms =
        times->queries_summed ? times->gpu_sum_ms / times->queries_summed : times->gpu_ms;
    times->frame_sum_ms = times->gpu_sum_ms = times->frames_summed = times->queries_summed = 0;
}

void frame_times_close(frame_times *times, const hz_context *gl) {
    gl->gl.DeleteQueries(TIMES_IN_FLIGHT, times->queries);
}
