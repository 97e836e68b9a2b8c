// The GPU's time for the shadows of a forest, and for particles, on a low flight under a moving
// sun.
#include <math.h>

#include "hz_post.h"
#include "hz_props.h"
#include "tools/bench/bench.h"
#include "tools/common/memory.h"
#include "tools/common/models/models.h"
#include "tools/common/random.h"
#include "tools/viewer/film.h"
#include "tools/viewer/timing.h"

enum { WIDTH = 1920, HEIGHT = 1080, WARM_UP_FRAMES = 2, MOST_FRAMES = 240 };
enum { SIDE = 513, CELL_M = 4, TREES = 10000, FOREST_M = 1000 };

typedef enum stage {
    BARE,
    UPDATE,
    GROUND,
    DRAW,
    DRAW_OVER,
    RESOLVE,
    RESOLVE_CANVAS,
    DRAW_INTO,
    STAGES
} stage;

typedef struct rig {
    hz_context *context;
    hz_land *land;
    hz_terrain *bare, *covered; // the same ground, without props and with them
    hz_sky *sky;
    hz_props *props;
    hz_particles *particles; // NULL while the trees are timed
    hz_post *posts[2];       // without a picture to draw into, and with
    uint32_t resolved;
    hz_target light;
    GLuint depth, queries[STAGES];
    hz_error error;
} rig;

static hz_land *rolling_land(hz_error *error) {
    float *heights_m = allocate((size_t)SIDE * SIDE, sizeof *heights_m, error);
    require(heights_m != NULL, error);
    for (int32_t y = 0; y < SIDE; y++)
        for (int32_t x = 0; x < SIDE; x++)
            heights_m[y * SIDE + x] =
                (float)(12 * sin(x / 41.0) * sin(y / 53.0) + sin(x / 6.0) * sin(y / 7.0));
    const hz_heightmap ground = hz_heightmap_of(heights_m, SIDE, SIDE, CELL_M);
    hz_land_options options = hz_land_defaults();
    options.origin_m[0] = options.origin_m[2] = -0.5 * CELL_M * (SIDE - 1);
    hz_land *land = hz_land_bake(&ground, &options, error);
    free(heights_m);
    return land;
}

// Half are conifers, and a quarter each are palms and blossom trees.
static void plant(rig *set) {
    hz_prop *trees = allocate(TREES, sizeof *trees, &set->error);
    require(trees != NULL, &set->error);
    uint64_t random = 1;
    for (model_kind kind = MODEL_PALM; kind <= MODEL_BLOSSOM; kind++) {
        const int32_t count = TREES / (kind == MODEL_CONIFER ? 2 : 4);
        for (int32_t i = 0; i < count; i++) {
            const double x_m = FOREST_M * (random_share(&random) - 0.5);
            const double z_m = FOREST_M * (random_share(&random) - 0.5);
            trees[i] = (hz_prop){{x_m, hz_land_height_m(set->land, x_m, z_m), z_m},
                                 .yaw_deg = 360 * random_share(&random),
                                 .scale = 1};
        }
        hz_model *model = model_generate(kind, 1, &set->error);
        const int32_t number = hz_props_add_model(set->props, model, &set->error);
        require(number >= 0 && hz_props_place(set->props, number, trees, count, &set->error),
                &set->error);
        free(model);
    }
    free(trees);
}

// 50,000 of them, from 10 to 50 m in front of the camera. The smoke is that of one fire.
static void emit(rig *set, const hz_camera *camera, double time_s) {
    const int32_t counts[] = {
        [HZ_PETALS] = 40000, [HZ_FIREFLIES] = 8000, [HZ_SMOKE] = 70, [HZ_SPARKS] = 1930};
    hz_emitter emitters[HZ_COUNT(counts)];
    for (int32_t i = 0; i < HZ_COUNT(counts); i++) {
        hz_emitter *emitter = &emitters[i];
        *emitter = hz_emitter_preset((hz_preset)i);
        emitter->count = counts[i];
        memcpy(emitter->position_m, camera->position_m, sizeof emitter->position_m);
        emitter->position_m[1] -= i == HZ_PETALS ? 1 : 6;
        emitter->position_m[2] -= 30;
        if (i != HZ_SMOKE)
            memcpy(emitter->extent_m, (float[]){10, 2, 15}, sizeof emitter->extent_m);
    }
    require(hz_particles_update(set->particles, emitters, HZ_COUNT(emitters), time_s, &set->error),
            &set->error);
}

static bool resolve(rig *set, const hz_camera *camera, bool is_drawn_into) {
    const hz_post_settings settings = hz_post_defaults();
    const hz_post_scene drawn = {set->light.texture, set->depth, .camera = camera,
                                 .is_drawn_into = is_drawn_into};
    return hz_post_resolve(set->posts[is_drawn_into], &drawn, &settings, &set->resolved,
                           &set->error);
}

static bool draw_stage(rig *set, stage which, const hz_light *light, const hz_camera *camera) {
    uint32_t picture = set->light.texture;
    switch (which) {
    case BARE:
    case GROUND:
        return hz_terrain_draw(which == BARE ? set->bare : set->covered, camera, &set->error);
    case UPDATE:
        return hz_props_update(set->props, camera, &set->error);
    case DRAW:
        return set->particles ? hz_particles_draw(set->particles, light, camera, &set->error)
                              : hz_props_draw(set->props, camera, &set->error);
    case RESOLVE:
    case RESOLVE_CANVAS:
        return !set->particles || resolve(set, camera, which == RESOLVE_CANVAS);
    case DRAW_INTO:
        return !set->particles || hz_particles_draw_into(set->particles, light, camera, set->depth,
                                                         set->resolved, &set->error);
    default:
        return !set->particles || hz_particles_draw_over(set->particles, light, camera, set->depth,
                                                         &picture, &set->error);
    }
}

static void time_frame(rig *set, int32_t frame, double times_ms[STAGES]) {
    const GladGLContext *gl = &set->context->gl;
    const double time_s = frame / 60.0;
    const double z_m = 100 - 15 * time_s;
    const double eye_m[3] = {0, hz_land_height_m(set->land, 0, z_m) + 15, z_m};
    const hz_camera camera = hz_camera_look(eye_m, 0, -10, 45, WIDTH, HEIGHT);
    hz_sky_settings sky = hz_sky_defaults();
    sky.heavens = hz_heavens_of_sun(&(hz_sun){250 + time_s, TIMED_SUN_DEG, HZ_SUN_RADIUS_DEG});
    require(hz_sky_update(set->sky, &sky, &camera, &set->error), &set->error);
    const hz_light light = hz_sky_light(set->sky);
    const float elapsed_s = frame ? 1 / 60.0F : HZ_SETTLE;
    if (set->particles)
        emit(set, &camera, time_s);
    // The untimed draw keeps the GPU busy while the rest is queued.
    require(hz_terrain_update(set->bare, &light, NULL, elapsed_s, &set->error) &&
                hz_terrain_update(set->covered, &light, NULL, elapsed_s, &set->error) &&
                draw_stage(set, BARE, &light, &camera),
            &set->error);
    gl->Flush();
    for (stage which = BARE; which < STAGES; which++) {
        if (which == BARE || which == GROUND)
            gl->Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        gl->BeginQuery(GL_TIME_ELAPSED, set->queries[which]);
        require(draw_stage(set, which, &light, &camera), &set->error);
        gl->EndQuery(GL_TIME_ELAPSED);
    }
    for (stage which = BARE; which < STAGES; which++) {
        GLuint64 elapsed_ns = 0;
        gl->GetQueryObjectui64v(set->queries[which], GL_QUERY_RESULT, &elapsed_ns);
        times_ms[which] = (double)elapsed_ns * 1e-6;
    }
}

// A sum of stages.
typedef struct figure {
    const char *what;
    double weights[STAGES];
    double target_ms; // 0 for none
    bool is_p99;
} figure;

static void fly(const bench *run, rig *set, const figure *figures) {
    double times_ms[MOST_FRAMES][STAGES];
    for (int32_t frame = 0; frame < WARM_UP_FRAMES; frame++)
        time_frame(set, frame, times_ms[0]);
    int32_t count = 0;
    const double deadline_s = wall_clock_s() + 2; // a CPU that draws gets through far fewer
    do
        time_frame(set, WARM_UP_FRAMES + count, times_ms[count]);
    while (++count < MOST_FRAMES && wall_clock_s() < deadline_s);
    for (const figure *row = figures; row->what; row++) {
        double sums_ms[MOST_FRAMES] = {0};
        for (int32_t i = 0; i < count * STAGES; i++)
            sums_ms[i / STAGES] += row->weights[i % STAGES] * times_ms[i / STAGES][i % STAGES];
        const spread found = spread_of(sums_ms, count);
        report_one(run, row->what, row->is_p99 ? found.p99 : found.median, 2, row->target_ms);
    }
}

static void open_rig(rig *set) {
    const GladGLContext *gl = &set->context->gl;
    set->land = rolling_land(&set->error);
    set->bare = hz_terrain_create(set->context, set->land, &set->error);
    set->covered = hz_terrain_create(set->context, set->land, &set->error);
    set->sky = hz_sky_create(set->context, &set->error);
    set->props = hz_props_create(set->covered, NULL, &set->error);
    for (int32_t i = 0; i < HZ_COUNT(set->posts); i++)
        set->posts[i] = hz_post_create(set->context, &set->error);
    require(set->bare && set->sky && set->props && set->posts[0] && set->posts[1] &&
                film_fit(set->context, &set->light, &set->depth, WIDTH, HEIGHT, &set->error),
            &set->error);
    hz_target_bind(set->context, &set->light);
    gl->GenQueries(STAGES, set->queries);
}

void measure_props(const bench *run) {
    static const figure of_particles[] = {
        {"1080p 50,000 particles with their shadow, ms", {-1, 1, 1, 1}, .target_ms = 0.5},
        {"  drawing them", .weights = {[DRAW] = 1}},
        {"  drawing their shadow", .weights = {[UPDATE] = 1}},
        {"  the ground reading it", .weights = {[BARE] = -1, [GROUND] = 1}},
        {"  all of it, after anti-aliasing", {-1, 1, 1, [RESOLVE] = -1, 1, 1}, .target_ms = 0.5},
        {"    anti-aliasing's second output", .weights = {[RESOLVE] = -1, 1}},
        {"    with a copy in its place", .weights = {-1, 1, 1, 0, 1}},
        {0}};
    static const figure of_trees[] = {
        {"1080p shadows of 10,000 trees, ms", {-1, 1, 1}, .target_ms = 0.5},
        {"  99th percentile", {-1, 1, 1}, .is_p99 = true},
        {"  drawing the mask", .weights = {[UPDATE] = 1}},
        {"  the ground reading it", .weights = {[BARE] = -1, [GROUND] = 1}},
        {"1080p the trees themselves, ms", .weights = {[DRAW] = 1}},
        {0}};
    headless screen;
    rig set = {0};
    if (headless_open(&screen, &set.error)) {
        set.context = screen.gl;
        cli_note("props and particles run on %s", screen.gl->gl.GetString(GL_RENDERER));
        open_rig(&set);
        set.particles = hz_particles_create(set.context, &set.error);
        require(set.particles && hz_props_set_particles(set.props, set.particles, &set.error),
                &set.error);
        fly(run, &set, of_particles);
        hz_props_destroy(set.props);
        hz_particles_destroy(set.particles);
        set.particles = NULL;
        set.props = hz_props_create(set.covered, NULL, &set.error);
        require(set.props != NULL, &set.error);
        plant(&set);
        fly(run, &set, of_trees);
    } else {
        cli_note("props and particles are not timed: %s", set.error.message);
    }
    hz_props_destroy(set.props);
    for (int32_t i = 0; i < HZ_COUNT(set.posts); i++)
        hz_post_destroy(set.posts[i]);
    hz_sky_destroy(set.sky);
    hz_terrain_destroy(set.covered);
    hz_terrain_destroy(set.bare);
    hz_land_destroy(set.land);
    headless_close(&screen); // and our textures with it
}
