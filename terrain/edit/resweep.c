#include "terrain/edit/resweep.h"

// What an update may take of the GPU, and the horizons that the smallest sweeps in that time.
static const double update_s = 0.003;
static const double least_allowance = 1 << 20;

bool hz_resweep_fits(const hz_context *context, const hz_changes *changes) {
    return hz_rect_area(hz_plane_around(hz_grid_rect(&changes->grid))) * HZ_COURSE_DIRECTIONS <=
           hz_storage_limit(context);
}

bool hz_resweep_init(hz_resweep *resweep, hz_context *context, const hz_land *land,
                     hz_error *error) {
    *resweep = (hz_resweep){.revision = hz_land_revision(land), .allowance = 4 * least_allowance};
    context->gl.GenQueries(HZ_COUNT(resweep->queries), resweep->queries);
    return hz_gear_init(&resweep->gear, context, error) &&
           hz_gear_take_ground(&resweep->gear, &land->ground, error);
}

void hz_resweep_release(hz_resweep *resweep) {
    const hz_context *context = resweep->gear.context;
    if (!context)
        return;
    context->gl.DeleteQueries(HZ_COUNT(resweep->queries), resweep->queries);
    context->gl.DeleteSync(resweep->fence);
    hz_storage_release(&resweep->reply, context);
    hz_gear_release(&resweep->gear);
    *resweep = (hz_resweep){0};
}

// One write from a run's first vertex to its last is quicker than one for each row.
static void follow_heights(hz_resweep *resweep, const hz_land *land) {
    hz_gear *gear = &resweep->gear;
    for (hz_news news = hz_news_of_heights(land->changes, resweep->revision);
         hz_news_next(&news);) {
        const size_t first = hz_rect_offset(gear->window, news.rect);
        const size_t count =
            (size_t)(news.rect.rows - 1) * (size_t)land->columns + (size_t)news.rect.columns;
        hz_storage_write(&gear->buffers[HZ_GROUND], gear->context, first * sizeof(float),
                         land->heights_m + first, count * sizeof(float));
    }
    resweep->revision = hz_land_revision(land);
    gear->column_period = land->ground.column_period;
    gear->row_period = land->ground.row_period;
}

static bool sums_sky(const hz_resweep *resweep) {
    return resweep->sweep.directions > 1;
}

void hz_resweep_start(hz_resweep *resweep, const hz_land *land, hz_sweep wanted, bool gives_codes) {
    follow_heights(resweep, land);
    resweep->sweep = wanted;
    resweep->sweep.ground = land->ground;
    resweep->sweep.region = hz_grid_rect(&land->info->grid);
    resweep->gives_codes = gives_codes;
    resweep->finished = resweep->next_row = 0;
    resweep->is_running = true;
}

// ---- Pace

static void learn_speed(hz_resweep *resweep) {
    const GladGLContext *gl = &resweep->gear.context->gl;
    GLint is_ready = 0;
    gl->GetQueryObjectiv(resweep->queries[1], GL_QUERY_RESULT_AVAILABLE, &is_ready);
    if (!is_ready)
        return;
    GLuint64 times_ns[2];
    for (int32_t i = 0; i < 2; i++)
        gl->GetQueryObjectui64v(resweep->queries[i], GL_QUERY_RESULT, &times_ns[i]);
    const double taken_s = 1e-9 * (double)(times_ns[1] - times_ns[0] + 1);
    // One odd reading, as when a shader was compiled, moves it only so far.
    const double change = resweep->timed / resweep->allowance * update_s / taken_s;
    resweep->allowance = fmax(resweep->allowance * fmin(fmax(change, 0.5), 8), least_allowance);
    resweep->timed = 0;
}

void hz_resweep_open(hz_resweep *resweep, bool settles) {
    if (resweep->timed > 0)
        learn_speed(resweep);
    resweep->left = settles ? INFINITY : resweep->allowance;
    resweep->is_timing = resweep->timed == 0;
}

// Left unflushed, the query would also time whatever the host does next.
void hz_resweep_close(hz_resweep *resweep) {
    const GladGLContext *gl = &resweep->gear.context->gl;
    if (!resweep->is_timing || resweep->timed == 0)
        return;
    gl->QueryCounter(resweep->queries[1], GL_TIMESTAMP);
    gl->Flush();
}

static void spend(hz_resweep *resweep, double horizons) {
    if (resweep->is_timing && resweep->timed == 0)
        resweep->gear.context->gl.QueryCounter(resweep->queries[0], GL_TIMESTAMP);
    resweep->timed += resweep->is_timing ? horizons : 0;
    resweep->left -= horizons;
}

static bool begin_course(hz_resweep *resweep, hz_error *error) {
    hz_gear *gear = &resweep->gear;
    const double strip_bytes = fmax(resweep->allowance, resweep->left) * HZ_SLOPE_BYTES;
    resweep->course = hz_course_after(&resweep->sweep, resweep->finished, true,
                                      (size_t)fmin(strip_bytes, (double)gear->limit_bytes));
    const size_t area = hz_rect_area(hz_resweep_plane(resweep));
    const size_t vertex_bytes = sums_sky(resweep) ? (size_t)resweep->course.count : sizeof(float);
    return hz_gear_fit(gear, HZ_RESULTS, area * vertex_bytes, error) &&
           (!sums_sky(resweep) || hz_gear_fit(gear, HZ_SUMS, area * sizeof(uint32_t), error)) &&
           hz_gear_begin(gear, &resweep->course, error);
}

bool hz_resweep_go_on(hz_resweep *resweep, bool *has_course, hz_error *error) {
    const hz_course *course = &resweep->course;
    *has_course = false;
    while (resweep->is_running && resweep->left > 0 && !*has_course) {
        if (!resweep->next_row && !begin_course(resweep, error))
            return resweep->is_running = false;
        spend(resweep, (double)course->strip_rows * course->frame.width * course->count);
        hz_gear_sweep(&resweep->gear, course, resweep->next_row,
                      &(hz_outlet){hz_resweep_plane(resweep), resweep->gives_codes,
                                   resweep->finished > 0,
                                   sums_sky(resweep) ? HZ_SKY_TO_SUMS : HZ_SKY_NOWHERE});
        resweep->next_row += course->strip_rows;
        *has_course = resweep->next_row >= hz_course_rows(course);
    }
    if (*has_course) {
        resweep->next_row = 0;
        resweep->finished += course->count;
        resweep->is_running = resweep->finished < resweep->sweep.directions;
    }
    return true;
}

// ---- Replies

bool hz_resweep_ask(hz_resweep *resweep, const hz_storage *more, size_t bytes, hz_error *error) {
    const GladGLContext *gl = &resweep->gear.context->gl;
    if (!hz_gear_reply(&resweep->gear, &resweep->reply, more, bytes, error))
        return false;
    gl->DeleteSync(resweep->fence);
    resweep->fence = gl->FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl->Flush();
    return true;
}

bool hz_resweep_has_reply(const hz_resweep *resweep) {
    return resweep->gear.context->gl.ClientWaitSync(resweep->fence, 0, 0) != GL_TIMEOUT_EXPIRED;
}

bool hz_resweep_read(hz_resweep *resweep, void (*take)(void *user, const void *bytes), void *user,
                     bool *has_overflowed, hz_error *error) {
    hz_context *context = resweep->gear.context;
    const hz_reply *reply = hz_storage_map(&resweep->reply, context, error);
    if (!reply)
        return false;
    *has_overflowed = reply->has_overflowed != 0;
    if (take)
        take(user, reply + 1);
    if (*has_overflowed)
        hz_gear_widen(&resweep->gear);
    context->gl.DeleteSync(resweep->fence);
    resweep->fence = NULL;
    return hz_storage_unmap(&resweep->reply, context, error);
}
