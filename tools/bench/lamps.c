// The lamp solver's error, leak and GPU time, on made-up yards.
#include "hz_lamps.h"
#include "render/gl/context.h"
#include "tools/bench/bench.h"
#include "tools/common/lamp_yard.h"
#include "tools/common/memory.h"
#include "tools/viewer/timing.h"

enum { WIDTH = 640, HEIGHT = 360, TEXELS = WIDTH * HEIGHT, YARDS = 4, MOST_FRAMES = 100 };

typedef struct rig {
    const bench *run;
    const GladGLContext *gl;
    hz_glow *glow;
    lamp_yard yard;
    hz_glow_scene scene;
    hz_glow_settings settings;
    hz_lamps *lamps;
    hz_lamp_scene village;
    hz_lamp lanterns[YARD_MOST_LAMPS];
    bool is_still;
    float fields[2][4 * TEXELS];
    hz_error error;
} rig;

static void show(const rig *set, const char *what, double value, double most) {
    report_one(set->run, what, value, 2, most);
}

static const float *solve(rig *set, hz_glow_solver solver, int32_t slot) {
    hz_glow_settings settings = set->settings;
    settings.solver = solver;
    require(hz_glow_solve(set->glow, &set->scene, &settings, &set->error), &set->error);
    set->gl->BindTexture(GL_TEXTURE_2D, hz_glow_light(set->glow));
    set->gl->GetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_FLOAT, set->fields[slot]);
    return set->fields[slot];
}

static void measure_yards(rig *set, size_t lamp_count, bool has_heights) {
    double cascades = 0;
    double brute = 0;
    double alone = 0;
    for (uint64_t seed = 1; seed <= YARDS; seed++) {
        set->scene = lamp_yard_fill(&set->yard, WIDTH, HEIGHT, lamp_count, seed);
        set->scene.has_heights = has_heights;
        const float *reference = solve(set, HZ_GLOW_CONVERGED, 0);
        cascades += lamp_field_error(solve(set, HZ_GLOW_CASCADES, 1), reference, TEXELS);
        brute += lamp_field_error(solve(set, HZ_GLOW_BRUTE, 1), reference, TEXELS);
        set->settings.key_lights = 0;
        alone += lamp_field_error(solve(set, HZ_GLOW_CASCADES, 1), reference, TEXELS);
        set->settings = hz_glow_defaults();
    }
    char what[64];
    (void)snprintf(what, sizeof what, "lamp error with %zu %s, %%", lamp_count,
                   has_heights ? "at heights" : "in the plane");
    show(set, what, 100 * cascades / YARDS, 5);
    show(set, "  over that of brute force", cascades / brute, 0.5);
    show(set, "  with no key lights, %", 100 * alone / YARDS, 0);
}

// The thinnest walls, with the lamp ever nearer to one of them, from either side. It is a key
// light the second time round.
static void measure_leak(rig *set) {
    const float centre[] = {301.3F, 170.6F};
    double worst = 0;
    for (int32_t i = 0; i < 32; i++) {
        const int32_t trial = i % 16;
        set->settings.key_lights = i >= 16;
        const bool is_inside = trial % 2;
        const float turn_rad = 0.11F * (float)trial;
        const float out = 60 + (is_inside ? -1.0F : 1.0F) * (2 + 0.2F * (float)(trial * trial));
        const hz_glow_emitter lamp = {
            {centre[0] + out * cosf(turn_rad), centre[1] + out * sinf(turn_rad)},
            1,
            {50, 50, 50},
            .height = 10};
        lamp_room_fill(set->yard.blockers, centre, 60, turn_rad, 1.5F);
        set->scene = (hz_glow_scene){
            WIDTH, HEIGHT, &lamp, 1, set->yard.blockers, .has_heights = trial % 4 >= 2};
        const float *open = solve(set, HZ_GLOW_CASCADES, 0);
        set->scene.blocker_count = 4;
        worst = fmax(worst, lamp_room_leak(solve(set, HZ_GLOW_CASCADES, 1), open, WIDTH, HEIGHT,
                                           centre, 60, turn_rad, is_inside));
    }
    set->scene = (hz_glow_scene){0};
    set->settings = hz_glow_defaults();
    show(set, "worst leak through a closed wall, %", 100 * worst, 2);
}

static void step(rig *set) {
    for (size_t i = 0; set->lamps && !set->is_still && i < set->village.lamp_count; i++)
        set->lanterns[i].colour[0] = 2.1F - set->lanterns[i].colour[0];
    require(set->lamps ? hz_lamps_update(set->lamps, &set->village, (double[]){128, 0, 128}, NULL,
                                         &set->error)
                       : hz_glow_solve(set->glow, &set->scene, NULL, &set->error),
            &set->error);
}

static double median_ms(rig *set) {
    GLuint query;
    set->gl->GenQueries(1, &query);
    double times_ms[MOST_FRAMES];
    int32_t count = 0;
    step(set);
    for (const double until_s = wall_clock_s() + 1;
         count < MOST_FRAMES && (!count || wall_clock_s() < until_s); count++) {
        step(set); // keeps the GPU busy while the timed one is queued
        set->gl->BeginQuery(GL_TIME_ELAPSED, query);
        step(set);
        set->gl->EndQuery(GL_TIME_ELAPSED);
        GLuint64 solve_ns = 0;
        set->gl->GetQueryObjectui64v(query, GL_QUERY_RESULT, &solve_ns);
        times_ms[count] = (double)solve_ns * 1e-6;
    }
    set->gl->DeleteQueries(1, &query);
    return spread_of(times_ms, count).median;
}

// Lanterns, trunks and walls all over a square of 256 m, of which the field covers a sixth.
static void time_villages(rig *set, hz_context *context) {
    enum { BLOCKERS = 1000 };
    static const float heights_m[] = {0, 5, 10, 0};
    const hz_heightmap ground = hz_heightmap_of(heights_m, 2, 2, 256);
    hz_land *land = hz_land_bake(&ground, NULL, &set->error);
    hz_terrain *terrain = hz_terrain_create(context, land, &set->error);
    set->lamps = hz_lamps_create(terrain, &set->error);
    require(set->lamps != NULL, &set->error);
    hz_lamp *lanterns = set->lanterns;
    hz_lamp_blocker blockers[BLOCKERS];
    uint64_t seed = 1;
    for (int32_t i = 0; i < YARD_MOST_LAMPS; i++) {
        const double x_m = 256 * random_share(&seed);
        const double z_m = 256 * random_share(&seed);
        lanterns[i] = hz_lantern_at(x_m, hz_land_height_m(land, x_m, z_m) + 2.5, z_m);
        blockers[i] =
            (hz_lamp_blocker){{z_m, x_m}, {z_m + (i % 10 ? 0 : 8), x_m}, 0.25F, .height_m = 4};
    }
    set->village = (hz_lamp_scene){lanterns, 100, blockers, BLOCKERS};
    set->is_still = false;
    show(set, "terrain's lamps, 100 in 256 m square, ms", median_ms(set), 0);
    set->is_still = true;
    show(set, "  when none flickers", median_ms(set), 0);
    set->is_still = false;
    set->village.lamp_count = YARD_MOST_LAMPS;
    show(set, "  with 1000", median_ms(set), 0);
    set->village = (hz_lamp_scene){0};
    hz_lamps_destroy(set->lamps);
    set->lamps = NULL;
    hz_terrain_destroy(terrain);
    hz_land_destroy(land);
}

static void time_yards(rig *set, hz_context *context) {
    static const size_t key_counts[] = {4, 7, 16, 23};
    const bool computes = context->computes;
    set->glow = hz_glow_create(context, &set->error);
    require(set->glow != NULL, &set->error);
    set->scene = lamp_yard_fill(&set->yard, WIDTH, HEIGHT, 1, 1);
    const double one_ms = median_ms(set);
    set->scene = lamp_yard_fill(&set->yard, WIDTH, HEIGHT, YARD_MOST_LAMPS, 1);
    const double many_ms = median_ms(set);
    show(set, computes ? "640 x 360 field with 1 lamp, ms" : "at GL 3.3, with 1 lamp, ms", one_ms,
         1.5);
    show(set, "  with 1000", many_ms, 1.5);
    show(set, "  the ratio", many_ms / one_ms, 1.1 * computes);
    for (int32_t i = 0; i < HZ_COUNT(key_counts); i++) {
        char what[64];
        (void)snprintf(what, sizeof what, "  with %zu", key_counts[i]);
        set->scene = lamp_yard_fill(&set->yard, WIDTH, HEIGHT, key_counts[i], 1);
        show(set, what, median_ms(set), 1.5);
    }
    hz_glow_destroy(set->glow);
    time_villages(set, context);
}

static void measure_in(const bench *run, hz_context *context, hz_error *error) {
    static const size_t counts[] = {1, 4, 8, 16, 28, 64}; // 28 are just too many for key lights
    rig *set = allocate(1, sizeof *set, error);
    require(set != NULL, error);
    set->run = run;
    set->gl = &context->gl;
    set->lamps = NULL;
    set->settings = hz_glow_defaults();
    set->glow = hz_glow_create(context, error);
    require(set->glow != NULL, error);
    cli_note("the lamps run on %s", set->gl->GetString(GL_RENDERER));
    for (int32_t i = 0; i < HZ_COUNT(counts); i++)
        measure_yards(set, counts[i], false);
    measure_yards(set, 1, true);
    measure_yards(set, 16, true);
    measure_leak(set);
    hz_glow_destroy(set->glow);
    time_yards(set, context);
    if (context->computes && !hz_context_use_compute(context, false))
        time_yards(set, context);
    free(set);
}

void measure_lamps(const bench *run) {
    headless screen;
    hz_error error;
    if (headless_open(&screen, &error))
        measure_in(run, screen.gl, &error);
    else
        cli_note("the lamps are not measured: %s", error.message);
    headless_close(&screen);
}
