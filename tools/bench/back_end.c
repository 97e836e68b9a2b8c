// The GPU's time for the back end's passes, on a made-up frame seen from a moving camera.
#include <math.h>

#include "render/gl/target.h"
#include "tools/bench/bench.h"
#include "tools/common/memory.h"
#include "tools/viewer/timing.h"

enum { WIDTH = 1920, HEIGHT = 1080, WARM_UP_FRAMES = 3, MOST_FRAMES = 200 };

typedef struct rig {
    hz_context *context;
    hz_post *post;
    hz_target light, depth, screen;
    GLuint query;
} rig;

typedef struct trial {
    const char *what, *style;
    hz_tone_mapper tone_mapper;
    bool times_resolve, anti_aliases;
    double target_ms; // 0 for none
} trial;

// Ridges from 50 m to 5 km under a sky.
static void fill_textures(rig *set, hz_error *error) {
    const GladGLContext *gl = &set->context->gl;
    float(*texels)[4] = allocate((size_t)WIDTH * HEIGHT, sizeof *texels, error);
    require(texels != NULL, error);
    for (int32_t y = 0; y < HEIGHT; y++)
        for (int32_t x = 0; x < WIDTH; x++) {
            const double ridge = floor(y / 80.0 + sin(x / 90.0 + floor(y / 160.0)));
            const float level = (float)(0.4 + 0.3 * sin(0.3 * x) * sin(0.2 * y + ridge));
            const float depth = ridge > 9 ? 1 : (float)(1 - 0.25 / (50 * pow(1.67, ridge)));
            memcpy(texels[y * WIDTH + x], (float[]){depth, level, level / 2, 1}, sizeof *texels);
        }
    hz_target *const targets[] = {&set->light, &set->depth, &set->screen};
    const GLenum formats[] = {GL_RGBA16F, GL_R32F, GL_RGBA8};
    for (int32_t i = 0; i < HZ_COUNT(targets); i++) {
        require(hz_target_fit(set->context, targets[i], formats[i], WIDTH, HEIGHT, error), error);
        gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, WIDTH, HEIGHT, GL_RGBA, GL_FLOAT, texels);
    }
    free(texels);
    hz_target_bind(set->context, &set->screen);
}

static double time_frame_ms(const rig *set, const trial *kind, uint32_t frame, hz_error *error) {
    const GladGLContext *gl = &set->context->gl;
    hz_post_settings settings = hz_post_defaults();
    settings.tone_mapper = kind->tone_mapper;
    settings.anti_aliases = kind->anti_aliases;
    const hz_camera steady =
        hz_camera_look((double[]){0.3 * frame, 0, -1.0 * frame}, 0.1 * frame, 0, 45, WIDTH, HEIGHT);
    const hz_camera camera = hz_post_jitter(&steady, frame);
    const hz_post_scene drawn = {set->light.texture, set->depth.texture, .camera = &camera};
    // The untimed call stands for a scene: the GPU is busy with it while the next one is queued.
    uint32_t light = drawn.hdr_texture;
    require(hz_post_apply(set->post, light, WIDTH, HEIGHT, &settings, 0.016F, error), error);
    gl->BeginQuery(GL_TIME_ELAPSED, set->query);
    require(kind->times_resolve
                ? hz_post_resolve(set->post, &drawn, &settings, &light, error)
                : hz_post_apply(set->post, light, WIDTH, HEIGHT, &settings, 0.016F, error),
            error);
    gl->EndQuery(GL_TIME_ELAPSED);
    GLuint64 elapsed_ns = 0;
    gl->GetQueryObjectui64v(set->query, GL_QUERY_RESULT, &elapsed_ns);
    return (double)elapsed_ns * 1e-6;
}

static double median_ms(const rig *set, const trial *kind, hz_error *error) {
    hz_style *style =
        hz_style_create(set->context, kind->style, hz_style_built_in(kind->style), error);
    require(style && hz_post_set_style(set->post, style, error), error);
    hz_style_destroy(style);
    uint32_t frame = 0;
    while (frame < WARM_UP_FRAMES)
        (void)time_frame_ms(set, kind, frame++, error);
    double times_ms[MOST_FRAMES];
    int32_t count = 0;
    const double deadline_s = wall_clock_s() + 1; // a CPU that draws gets through far fewer
    do
        times_ms[count++] = time_frame_ms(set, kind, frame++, error);
    while (count < MOST_FRAMES && wall_clock_s() < deadline_s);
    return spread_of(times_ms, count).median;
}

void measure_back_end(const bench *run) {
    static const trial trials[] = {
        {"1080p bloom, adaptation and ACES, ms", "natural", HZ_TONE_ACES, .target_ms = 0.7},
        {"  with AgX", "natural", HZ_TONE_AGX, .target_ms = 0.7},
        {"  with PBR Neutral", "natural", HZ_TONE_NEUTRAL, .target_ms = 0.7},
        {"  with ACES and painted's grading", "painted", .tone_mapper = HZ_TONE_ACES},
        {"1080p anti-aliasing, ms", "natural", .times_resolve = true, .anti_aliases = true},
        {"1080p painted's screen pass, ms", "painted", .times_resolve = true}};
    headless screen;
    hz_error error;
    if (!headless_open(&screen, &error)) {
        cli_note("the back end is not timed: %s", error.message);
        headless_close(&screen);
        return;
    }
    const GladGLContext *gl = &screen.gl->gl;
    cli_note("the back end runs on %s", gl->GetString(GL_RENDERER));
    rig set = {.context = screen.gl};
    fill_textures(&set, &error);
    gl->GenQueries(1, &set.query);
    const bool computes = screen.gl->computes;
    for (const trial *kind = trials; kind < trials + HZ_COUNT(trials); kind++)
        for (int32_t is_plain = 0; is_plain <= computes; is_plain++) {
            hz_context_use_compute(screen.gl, computes && !is_plain);
            set.post = hz_post_create(screen.gl, &error);
            require(set.post != NULL, &error);
            report_one(run, is_plain ? "    at GL 3.3" : kind->what, median_ms(&set, kind, &error),
                       2, is_plain ? 0 : kind->target_ms);
            hz_post_destroy(set.post);
        }
    headless_close(&screen); // and our textures with it
}
