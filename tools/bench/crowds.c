// How the time of props, lamps, particles and the back end grows, from one thing to very many.
// Each figure is the wall time of the calls and of the GPU's work for them.
#include <math.h>

#include "hz_lamps.h"
#include "hz_post.h"
#include "hz_props.h"
#include "tools/bench/bench.h"
#include "tools/common/memory.h"
#include "tools/common/models/models.h"
#include "tools/common/random.h"
#include "tools/viewer/film.h"

enum { MOST_PROPS = 1000000, MOST_OTHERS = 10000, MAP_M = 20000 };

typedef struct rig {
    hz_context *context;
    hz_land *land;
    hz_terrain *terrain;
    hz_props *props;
    hz_lamps *lamps;
    hz_glow *glow;
    hz_particles *particles;
    hz_post *post;
    hz_target light, screen;
    GLuint depth;
    hz_camera camera;
    hz_light sun;
    hz_prop *trees;
    hz_lamp *lanterns;
    hz_emitter *emitters;
    int32_t count;
    hz_error error;
} rig;

static bool place_trees(rig *set) {
    return hz_props_place(set->props, 0, set->trees, set->count, &set->error);
}

static bool draw_trees(rig *set) {
    return place_trees(set) && hz_props_update(set->props, &set->camera, &set->error) &&
           hz_props_draw(set->props, &set->camera, &set->error);
}

static bool light_lanterns(rig *set) {
    const hz_lamp_scene lit = {set->lanterns, .lamp_count = (size_t)set->count};
    set->lanterns->colour[0] = 2.1F - set->lanterns->colour[0];
    return hz_lamps_update(set->lamps, &lit, set->lanterns->position_m, NULL, &set->error) &&
           hz_lamps_draw(set->lamps, &set->camera, &set->error);
}

static bool draw_emitters(rig *set) {
    return hz_particles_update(set->particles, set->emitters, set->count, 9, &set->error) &&
           hz_particles_draw(set->particles, &set->sun, &set->camera, &set->error);
}

static bool solve_field(rig *set) {
    const hz_glow_emitter torch = {{1, 1}, 2, .colour = {9, 9, 9}};
    return hz_glow_solve(
        set->glow,
        &(hz_glow_scene){set->light.width, set->light.height, &torch, .emitter_count = 1}, NULL,
        &set->error);
}

static bool finish_picture(rig *set) {
    const hz_post_settings settings = hz_post_defaults();
    const hz_post_scene drawn = {set->light.texture, set->depth, .camera = &set->camera};
    uint32_t resolved;
    hz_target_bind(set->context, &set->screen);
    return hz_post_resolve(set->post, &drawn, &settings, &resolved, &set->error) &&
           hz_post_apply(set->post, resolved, set->light.width, set->light.height, &settings,
                         0.016F, &set->error);
}

static void fit_picture(rig *set, int32_t width, int32_t height) {
    set->camera =
        hz_camera_look((double[]){MAP_M / 2.0, 20, MAP_M / 2.0 + 500}, 0, -5, 45, width, height);
    require(film_fit(set->context, &set->light, &set->depth, width, height, &set->error) &&
                hz_target_fit(set->context, &set->screen, GL_RGBA8, width, height, &set->error),
            &set->error);
}

// About the map's middle: all on one spot, or one to each 100 square metres.
static void scatter(rig *set, int32_t count, bool is_spread) {
    const double side_m = is_spread * 10 * sqrt(count);
    uint64_t random = 1;
    set->count = count;
    for (int32_t i = 0; i < count; i++) {
        const double x_m = MAP_M / 2.0 + side_m * (random_share(&random) - 0.5);
        const double z_m = MAP_M / 2.0 + side_m * (random_share(&random) - 0.5);
        set->trees[i] = (hz_prop){{x_m, 0, z_m}, 360 * random_share(&random), .scale = 1};
        if (i >= MOST_OTHERS)
            continue;
        set->lanterns[i] = hz_lantern_at(x_m, 2.5, z_m);
        set->emitters[i] = hz_emitter_preset((hz_preset)(i % 4));
        memcpy(set->emitters[i].position_m, set->lanterns[i].position_m, sizeof(double[3]));
    }
}

// The quickest of a few.
static double time_ms(rig *set, bool (*call)(rig *set)) {
    const GladGLContext *gl = &set->context->gl;
    double least_s = INFINITY;
    for (int32_t round = 0; round < 3; round++) {
        hz_target_bind(set->context, &set->light);
        gl->Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        gl->Finish();
        const double started_s = wall_clock_s();
        require(call(set), &set->error);
        gl->Finish();
        least_s = fmin(least_s, wall_clock_s() - started_s);
    }
    return 1e3 * least_s;
}

static void time_counts(const bench *run, rig *set) {
    static const struct {
        const char *what;
        bool (*call)(rig *set);
        int32_t most;
    } trials[] = {{"placing palms", place_trees, MOST_PROPS},
                  {"with their mask and picture", draw_trees, MOST_PROPS},
                  {"lamps", light_lanterns, MOST_OTHERS},
                  {"particle emitters", draw_emitters, MOST_OTHERS}};
    const double slowest_ms = 200; // a CPU that draws stops early
    fit_picture(set, 1920, 1080);
    for (int32_t i = 0; i < 2 * HZ_COUNT(trials); i++) {
        double found_ms = 0;
        for (int32_t count = 1; count <= trials[i / 2].most && found_ms < slowest_ms; count *= 10) {
            char what[80];
            (void)snprintf(what, sizeof what, "%s, %d %s, ms", trials[i / 2].what, count,
                           i % 2 ? "spread" : "on a spot");
            scatter(set, count, i % 2);
            found_ms = time_ms(set, trials[i / 2].call);
            report_one(run, what, found_ms, 2, 0);
        }
    }
}

static void time_sizes(const bench *run, rig *set) {
    static const int32_t sizes[][2] = {{1, 1}, {16, 4000}, {1280, 720}, {3840, 2160}};
    for (int32_t i = 0; i < 2 * HZ_COUNT(sizes); i++) {
        const int32_t *size = sizes[i % HZ_COUNT(sizes)];
        const bool is_field = i < HZ_COUNT(sizes);
        char what[80];
        (void)snprintf(what, sizeof what, "%s of %d x %d, ms", is_field ? "lamp field" : "back end",
                       size[0], size[1]);
        fit_picture(set, size[0], size[1]);
        report_one(run, what, time_ms(set, is_field ? solve_field : finish_picture), 2, 0);
    }
}

static void open_rig(rig *set) {
    static const float heights_m[4] = {0};
    const hz_heightmap plain = hz_heightmap_of(heights_m, 2, 2, MAP_M);
    hz_error *error = &set->error;
    set->land = hz_land_bake(&plain, NULL, error);
    set->terrain = hz_terrain_create(set->context, set->land, error);
    set->props = hz_props_create(set->terrain, NULL, error);
    set->lamps = hz_lamps_create(set->terrain, error);
    set->glow = hz_glow_create(set->context, error);
    set->particles = hz_particles_create(set->context, error);
    set->post = hz_post_create(set->context, error);
    set->sun = hz_light_of_sun(250, 8);
    set->trees = allocate(MOST_PROPS, sizeof *set->trees, error);
    set->lanterns = allocate(MOST_OTHERS, sizeof *set->lanterns, error);
    set->emitters = allocate(MOST_OTHERS, sizeof *set->emitters, error);
    hz_model *palm = model_generate(MODEL_PALM, 1, error);
    require(set->props && set->lamps && set->glow && set->particles && set->post && set->trees &&
                set->lanterns && set->emitters &&
                hz_props_add_model(set->props, palm, error) == 0 &&
                hz_props_set_particles(set->props, set->particles, error) &&
                hz_terrain_update(set->terrain, &set->sun, NULL, HZ_SETTLE, error),
            error);
    free(palm);
}

static void close_rig(rig *set) {
    free(set->trees);
    free(set->lanterns);
    free(set->emitters);
    hz_post_destroy(set->post);
    hz_props_destroy(set->props);
    hz_particles_destroy(set->particles);
    hz_glow_destroy(set->glow);
    hz_lamps_destroy(set->lamps);
    hz_terrain_destroy(set->terrain);
    hz_land_destroy(set->land);
}

void measure_crowds(const bench *run) {
    headless screen;
    rig set = {0};
    if (headless_open(&screen, &set.error)) {
        set.context = screen.gl;
        open_rig(&set);
        time_counts(run, &set);
        time_sizes(run, &set);
        close_rig(&set);
    } else {
        cli_note("crowds are not timed: %s", set.error.message);
    }
    headless_close(&screen); // and our textures with it
}
