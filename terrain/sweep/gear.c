#include "terrain/sweep/gear.h"

enum { TURN, FAR, NEAR, FINISH };

// Real ground rarely has 50 points on a hull; a dome, or a curved sea, has them all.
enum { FIRST_CAPACITY = 80, POINT_BYTES = 4 * sizeof(float) };

// Enough for the longest lag, and few enough for the 16 KiB of uniforms that every GL has.
enum { HZ_COURSE_CROSSINGS = 2 * (HZ_SHADOW_LAG + HZ_LANES) };

// As shaders/sweep/strip.glsl and far.comp lay them out.
typedef struct ray_block {
    hz_heading heading;
    float cells[2], shear, drop_m;
    int32_t lag, first_line;
    int32_t crossing_counts[HZ_LANES / 2];
} ray_block;

typedef struct pass_block {
    ray_block rays[HZ_COURSE_DIRECTIONS];
    struct {
        int32_t offsets[2];
        float weights[2];
    } crossings[HZ_COURSE_DIRECTIONS][HZ_COURSE_CROSSINGS];
} pass_block;

typedef struct drift {
    int32_t vertex, left, step;
    float share;
} drift;

#define LIST_TEXT(...) #__VA_ARGS__
#define LIST(name) LIST_TEXT(name)

static const char constants[] = "#define HZ_ROUGH_ATAN " LIST(HZ_ROUGH_ATAN) "\n" //
    HZ_GLSL_DEFINE(HZ_CODE_TANGENT) HZ_GLSL_DEFINE(HZ_MOST_LEG_ROWS)              //
    HZ_GLSL_DEFINE(HZ_GROUP_LINES) HZ_GLSL_DEFINE(HZ_STEP_LINES)                  //
    HZ_GLSL_DEFINE(HZ_NEAR_LANES) HZ_GLSL_DEFINE(HZ_NEAR_RUN)                     //
    HZ_GLSL_DEFINE(HZ_COURSE_DIRECTIONS);

bool hz_gear_init(hz_gear *gear, hz_context *context, hz_error *error) {
    static const char *const files[HZ_SWEEP_STEPS] = {"sweep/turn.comp", "sweep/far.comp",
                                                      "sweep/near.comp", "sweep/finish.comp"};
    *gear = (hz_gear){.context = context, .hull_capacity = FIRST_CAPACITY};
    if (!hz_storage_check(context, error))
        return false;
    gear->limit_bytes = hz_storage_limit(context);
    char defines[1024];
    (void)snprintf(defines, sizeof defines,
                   "#define HZ_LANES %d\n#define HZ_BAND_PAIRS %d\n"
                   "#define HZ_COURSE_CROSSINGS %d\n#define HZ_SKY_ONE %d\n"
                   "#define HZ_SKY_TO_SUMS %d\n#define HZ_SKY_TO_RESULTS %d\n%s",
                   HZ_LANES, HZ_LANES / 2, HZ_COURSE_CROSSINGS, HZ_SKY_ONE, HZ_SKY_TO_SUMS,
                   HZ_SKY_TO_RESULTS, constants);
    bool ok = true;
    for (int32_t i = 0; ok && i < HZ_SWEEP_STEPS; i++)
        ok = (gear->programs[i] = hz_storage_program(context, files[i], defines, error)) != 0;
    return ok && hz_storage_fit(&gear->rays, context, sizeof(pass_block), error) &&
           hz_gear_fit(gear, HZ_SUMS, 4 * sizeof(uint32_t), error);
}

void hz_gear_release(hz_gear *gear) {
    const hz_context *context = gear->context;
    if (!context)
        return;
    for (int32_t i = 0; i < HZ_SWEEP_STEPS; i++)
        context->gl.DeleteProgram(gear->programs[i]);
    for (int32_t i = 0; i < HZ_BINDINGS; i++)
        hz_storage_release(&gear->buffers[i], context);
    for (int32_t i = 0; i < HZ_COUNT(gear->more_hulls); i++)
        hz_storage_release(&gear->more_hulls[i], context);
    hz_storage_release(&gear->rays, context);
    *gear = (hz_gear){0};
}

bool hz_gear_take_ground(hz_gear *gear, const hz_ground *ground, hz_error *error) {
    const hz_grid *grid = &ground->heightmap->grid;
    const size_t bytes = (size_t)grid->columns * (size_t)grid->rows * sizeof(float);
    if (!hz_gear_fit(gear, HZ_GROUND, bytes, error))
        return false;
    hz_storage_write(&gear->buffers[HZ_GROUND], gear->context, 0, ground->heightmap->heights_m,
                     bytes);
    gear->window = (hz_rect){0, 0, grid->columns, grid->rows};
    gear->column_period = ground->column_period;
    gear->row_period = ground->row_period;
    return true;
}

// ---- A pass

static void send_rays(hz_gear *gear, const hz_course *course) {
    const hz_sweep *sweep = course->frame.sweep;
    pass_block block = {0};
    for (int32_t d = 0; d < course->count; d++) {
        const hz_ray *ray = &course->rays[d];
        hz_ray_plan plan = {0};
        hz_ray_plan_init(&plan, ray, sweep->ground.heightmap->grid.planet_radius_m, sweep->lag,
                         course->stride);
        block.rays[d] = (ray_block){.heading = ray->heading,
                                    .cells = {1, 1},
                                    .shear = (float)ray->shear,
                                    .drop_m = plan.drop_m,
                                    .lag = plan.lag,
                                    .first_line = course->first_lines[d]};
        block.rays[d].cells[hz_side_is_across(ray->side)] = (float)ray->shear;
        memcpy(block.rays[d].crossing_counts, plan.crossing_count, sizeof plan.crossing_count);
        for (int32_t i = 0; i < HZ_COURSE_CROSSINGS; i++)
            memcpy(&block.crossings[d][i], &plan.crossings[i], sizeof block.crossings[d][i]);
    }
    hz_storage_write(&gear->rays, gear->context, 0, &block, sizeof block);
}

static bool send_drifts(hz_gear *gear, const hz_course *course, hz_error *error) {
    const int32_t rows = hz_course_rows(course);
    const size_t bytes = (size_t)rows * (size_t)course->count * sizeof(drift);
    drift *next = hz_gear_fit(gear, HZ_DRIFTS, bytes, error)
                      ? hz_storage_stage(gear->context, bytes, error)
                      : NULL;
    for (const hz_ray *ray = course->rays; next && ray < course->rays + course->count; ray++) {
        const int32_t lag = hz_ray_lag(ray, course->frame.sweep->lag);
        for (int32_t row = 0; row < rows; row += HZ_LANES) {
            const hz_band band = hz_ray_band(ray, lag, row, 0, 0, course->frame.period);
            for (int32_t i = 0; i < HZ_LANES; i++)
                *next++ =
                    (drift){band.vertex_offset[i], band.line_offset[i][0],
                            band.line_offset[i][1] - band.line_offset[i][0], band.line_share[i]};
        }
    }
    return next && hz_storage_send(&gear->buffers[HZ_DRIFTS], gear->context, bytes, error);
}

static int32_t capacity_for(const hz_gear *gear, const hz_course *course) {
    return hz_min(gear->hull_capacity, hz_course_rows(course));
}

static size_t group_bytes(const hz_gear *gear, const hz_course *course) {
    return (size_t)capacity_for(gear, course) * (size_t)HZ_GROUP_LINES * POINT_BYTES;
}

static int32_t group_count(const hz_course *course) {
    return course->ring_size * course->count;
}

static int32_t groups_in_a_buffer(const hz_gear *gear, const hz_course *course) {
    return hz_clamp((int32_t)(gear->limit_bytes / group_bytes(gear, course)), 1,
                    group_count(course));
}

static hz_storage *hull_buffer(hz_gear *gear, int32_t index) {
    return index ? &gear->more_hulls[index - 1] : &gear->buffers[HZ_HULLS];
}

static bool fit_hulls(hz_gear *gear, const hz_course *course, hz_error *error) {
    const int32_t each = groups_in_a_buffer(gear, course);
    const size_t bytes = (size_t)each * group_bytes(gear, course);
    const int32_t buffers = hz_divide_up(group_count(course), each);
    if (buffers > HZ_MAX_HULL_BUFFERS || bytes > gear->limit_bytes)
        return HZ_FAIL(error, HZ_ERROR_MEMORY,
                       "the skylines of this ground need %.0f MiB, which is past this GPU's "
                       "buffers; bake it on the CPU",
                       (double)bytes * buffers / (1 << 20));
    bool ok = true;
    for (int32_t i = 0; ok && i < buffers; i++)
        ok = hz_storage_fit(hull_buffer(gear, i), gear->context, bytes, error);
    return ok;
}

static void clear_overflow(hz_gear *gear) {
    hz_storage_write(&gear->buffers[HZ_TOPS], gear->context, 0, &(int32_t){0}, sizeof(int32_t));
}

// Once, for the most lines that any pass can have, so that no new buffer forgets an overflow.
static bool fit_tops(hz_gear *gear, hz_error *error) {
    const size_t most_lines = (size_t)HZ_COURSE_DIRECTIONS * 2 * HZ_MAX_SIDE;
    if (gear->buffers[HZ_TOPS].bytes)
        return true;
    if (!hz_gear_fit(gear, HZ_TOPS, most_lines * sizeof(int32_t), error))
        return false;
    clear_overflow(gear);
    return true;
}

bool hz_gear_begin(hz_gear *gear, const hz_course *course, hz_error *error) {
    const size_t row_bytes = (size_t)course->stride * sizeof(float);
    const size_t count = (size_t)course->count;
    if (!hz_gear_fit(gear, HZ_HEIGHTS, row_bytes * (size_t)(course->halo + course->strip_rows + 1),
                     error) ||
        !hz_gear_fit(gear, HZ_SLOPES, row_bytes * (size_t)course->strip_rows * 2 * count, error) ||
        !fit_tops(gear, error) || !fit_hulls(gear, course, error))
        return false;
    send_rays(gear, course);
    return send_drifts(gear, course, error);
}

bool hz_gear_reply(hz_gear *gear, hz_storage *reply, const hz_storage *more, size_t bytes,
                   hz_error *error) {
    if (!hz_storage_fit_reply(reply, gear->context, sizeof(hz_reply) + bytes, error))
        return false;
    hz_storage_copy(reply, 0, &gear->buffers[HZ_TOPS], gear->context, sizeof(int32_t));
    if (more)
        hz_storage_copy(reply, sizeof(hz_reply), more, gear->context, bytes);
    return true;
}

void hz_gear_widen(hz_gear *gear) {
    gear->hull_capacity = hz_min(4 * gear->hull_capacity, 4 * HZ_MAX_SIDE);
    clear_overflow(gear);
}

// ---- A strip

static void use_step(hz_gear *gear, int32_t step, const hz_course *course, const hz_leg *leg) {
    hz_context *context = gear->context;
    const hz_strip *frame = &course->frame;
    const bool across = hz_side_is_across(frame->side);
    const hz_rect first_row = hz_course_rect(course, (hz_span){0, 1}, leg->columns);
    hz_use_program(context, gear->programs[step]);
    hz_set_uniform_buffer(context, "hz_pass", gear->rays.buffer);
    hz_set_ivec4(context, "hz_strip", leg->columns.first, leg->rows.first, leg->columns.end,
                 leg->rows.end);
    hz_set_ivec4(context, "hz_layout", course->stride, course->halo,
                 course->stride * course->strip_rows, frame->period);
    hz_set_ivec4(context, "hz_frame", across, hz_side_is_reversed(frame->side) ? -1 : 1,
                 across ? first_row.column : first_row.row, frame->width);
}

static void turn(hz_gear *gear, const hz_course *course, const hz_leg *leg) {
    enum { SIDE = 16 };
    use_step(gear, TURN, course, leg);
    hz_set_rect(gear->context, "hz_window", gear->window);
    hz_set_ivec4(gear->context, "hz_periods", gear->column_period, gear->row_period, 0, 0);
    hz_dispatch(gear->context, hz_divide_up(leg->columns.end - leg->columns.first, SIDE),
                hz_divide_up(course->halo + leg->rows.end - leg->rows.first + 1, SIDE), 1);
}

// No barrier follows: its few threads leave most of a GPU to the near ground.
static void find_far(hz_gear *gear, const hz_course *course, const hz_leg *leg) {
    hz_context *context = gear->context;
    const hz_leg before =
        leg->rows.first ? hz_course_leg(course, leg->rows.first - course->strip_rows) : (hz_leg){0};
    GLint lines[HZ_COURSE_DIRECTIONS][4];
    for (int32_t d = 0; d < HZ_COURSE_DIRECTIONS; d++) {
        memcpy(&lines[d][0], &leg->lines[d], sizeof(hz_span));
        memcpy(&lines[d][2], &before.lines[d], sizeof(hz_span));
    }
    use_step(gear, FAR, course, leg);
    context->gl.Uniform4iv(context->gl.GetUniformLocation(context->program, "hz_lines"),
                           HZ_COURSE_DIRECTIONS, lines[0]);
    const int32_t each = groups_in_a_buffer(gear, course);
    for (int32_t first = 0; first < group_count(course); first += each) {
        hz_gl_bind_storage(context, HZ_HULLS, hull_buffer(gear, first / each)->buffer);
        hz_set_ivec4(context, "hz_ring", course->ring_size, first, capacity_for(gear, course),
                     hz_course_rows(course));
        context->gl.DispatchCompute((GLuint)hz_min(each, group_count(course) - first), 1, 1);
    }
}

static void add_near(hz_gear *gear, const hz_course *course, const hz_leg *leg) {
    const hz_strip *frame = &course->frame;
    const hz_span columns = frame->period ? (hz_span){0, frame->period} : frame->region_columns;
    const int32_t first_row = leg->region_rows.first / HZ_LANES * HZ_LANES;
    use_step(gear, NEAR, course, leg);
    hz_set_ivec4(gear->context, "hz_corner", columns.first, first_row, 0, 0);
    hz_dispatch(gear->context,
                hz_divide_up(columns.end - columns.first, HZ_NEAR_LANES * HZ_NEAR_RUN),
                (leg->rows.end - first_row) / HZ_LANES, course->count);
}

// hz_grid_spacing's parabola, by its terms.
static void set_cells(const hz_context *context, const hz_grid *grid) {
    const hz_spacing north = hz_grid_spacing(grid, 0);
    const hz_spacing south = hz_grid_spacing(grid, grid->rows - 1);
    const float terms[] = {(float)grid->cell.east_m,
                           (float)grid->cell.south_m,
                           (float)((south.east_m - north.east_m) / 2),
                           (float)((south.south_m - north.south_m) / 2),
                           (float)((south.east_m + north.east_m) / 2 - grid->cell.east_m),
                           (float)((south.south_m + north.south_m) / 2 - grid->cell.south_m),
                           2.0F / (float)(grid->rows - 1),
                           0};
    hz_set_vec4s(context, "hz_cells", terms, 2);
}

static void finish(hz_gear *gear, const hz_course *course, const hz_leg *leg,
                   const hz_outlet *outlet) {
    enum { SIDE = 32 };
    const hz_context *context = gear->context;
    const hz_sweep *sweep = course->frame.sweep;
    const hz_rect part = hz_course_part(course, leg->region_rows);
    use_step(gear, FINISH, course, leg);
    hz_set_rect(context, "hz_region", sweep->region);
    hz_set_rect(context, "hz_part", part);
    hz_set_rect(context, "hz_plane", outlet->plane);
    hz_set_ivec4(context, "hz_wanted", course->count, outlet->gives_codes, outlet->adds_sums,
                 (int32_t)outlet->sky);
    set_cells(context, &sweep->ground.heightmap->grid);
    hz_dispatch(context, hz_divide_up(hz_plane_around(part).columns, SIDE),
                hz_divide_up(part.rows, SIDE), 1);
}

void hz_gear_bind(const hz_gear *gear) {
    for (GLuint i = 0; i < HZ_BINDINGS; i++)
        hz_gl_bind_storage(gear->context, i, gear->buffers[i].buffer);
}

void hz_gear_sweep(hz_gear *gear, const hz_course *course, int32_t first_row,
                   const hz_outlet *outlet) {
    const hz_leg leg = hz_course_leg(course, first_row);
    hz_gear_bind(gear);
    turn(gear, course, &leg);
    find_far(gear, course, &leg);
    if (outlet && leg.region_rows.first < leg.region_rows.end) {
        add_near(gear, course, &leg);
        finish(gear, course, &leg, outlet);
    } else {
        hz_storage_barrier(gear->context);
    }
    // A watchdog times what is handed over together.
    gear->context->gl.Flush();
}
