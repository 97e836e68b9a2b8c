// From a brush stroke to settled light, in frames that are drawn at 60 a second.
#include "hz_editor.h"
#include "terrain/terrain.h"
#include "tools/bench/bench.h"
#include "tools/common/random.h"
#include "tools/viewer/timing.h"

enum { SIDE = 2048, BRUSH = 64, STROKES = 9, WIDTH = 1920, HEIGHT = 1080 };
enum { SHADOWS, AIR, SKY, ALL, STAGES, LONGEST_UPKEEP = STAGES, LONGEST_FRAME, FIGURES };

static const double frame_s = 1.0 / 60;

typedef struct sculpting {
    viewer view;
    scene shown;
    hz_editor *editor;
    hz_target picture;
} sculpting;

// A hill as steep as 30 degrees.
static void raise_hill(const sculpting *job, uint64_t *seed) {
    const hz_rect rect = {(int32_t)random_below(seed, SIDE - BRUSH),
                          (int32_t)random_below(seed, SIDE - BRUSH), BRUSH, BRUSH};
    const double top_m = 0.18 * BRUSH * hz_land_describe(job->view.land)->grid.cell.east_m;
    float heights_m[BRUSH][BRUSH];
    hz_error error;
    require(hz_land_read_heights(job->view.land, rect, heights_m[0], &error), &error);
    for (int32_t row = 0; row < BRUSH; row++)
        for (int32_t i = 0; i < BRUSH; i++)
            heights_m[row][i] +=
                (float)(top_m *
                        pow(cos(HZ_PI *
                                fmin(hypot(row - BRUSH / 2.0, i - BRUSH / 2.0) / BRUSH, 0.5)),
                            2));
    require(hz_editor_replace(job->editor, rect, heights_m[0], &error), &error);
}

// A stage has arrived when the GPU has finished a frame that shows it.
static void time_stroke(sculpting *job, uint64_t *seed, double found_ms[FIGURES]) {
    const hz_terrain *terrain = job->view.terrain;
    const double start_s = wall_clock_s();
    hz_error error;
    memset(found_ms, 0, FIGURES * sizeof *found_ms);
    for (int32_t frame = 0; found_ms[ALL] == 0; frame++) {
        work_until(start_s + frame * frame_s);
        const double begun_s = wall_clock_s();
        if (!frame)
            raise_hill(job, seed);
        require(hz_editor_update(job->editor, (float)frame_s, &error) &&
                    viewer_draw(&job->view, &job->shown, job->picture.framebuffer, WIDTH, HEIGHT,
                                (float)frame_s, &error),
                &error);
        const double issued_s = wall_clock_s();
        job->view.gl->gl.Finish();
        const double now_s = wall_clock_s();
        const bool has_arrived[STAGES] = {
            hz_horizons_are_settled(&terrain->horizons), hz_air_is_settled(&terrain->air),
            hz_editor_is_settled(job->editor), hz_terrain_describe(terrain).is_settled};
        for (int32_t i = 0; i < STAGES; i++)
            found_ms[i] =
                has_arrived[i] && found_ms[i] == 0 ? 1e3 * (now_s - start_s) : found_ms[i];
        found_ms[LONGEST_UPKEEP] = fmax(found_ms[LONGEST_UPKEEP], 1e3 * (issued_s - begun_s));
        found_ms[LONGEST_FRAME] = fmax(found_ms[LONGEST_FRAME], 1e3 * (now_s - begun_s));
    }
}

static void sculpt(hz_context *gl, const hz_map *map, double found_ms[FIGURES][MAX_SUBJECTS],
                   int32_t index) {
    sculpting job = {.shown = scene_defaults()};
    hz_error error;
    require(viewer_open(&job.view, gl, map, &error), &error);
    hz_gl_enter(gl);
    require(hz_target_fit(gl, &job.picture, GL_RGBA8, WIDTH, HEIGHT, &error), &error);
    hz_gl_leave(gl);
    double size_m[3];
    hz_land_size_m(job.view.land, size_m);
    job.shown.eye =
        (eye){.position_m = {0, hz_land_describe(job.view.land)->highest_m + size_m[0] / 8, 0},
              .yaw_deg = 135,
              .pitch_deg = -25};
    job.shown.sun = (hz_sun){250, TIMED_SUN_DEG, HZ_SUN_RADIUS_DEG};
    job.editor = hz_editor_create(job.view.land, gl, &error);
    require(job.editor != NULL, &error);
    double times_ms[FIGURES][STROKES];
    uint64_t seed = 3;
    for (int32_t i = -1; i < STROKES; i++) { // the first waits for the whole map
        double stroke_ms[FIGURES];
        time_stroke(&job, &seed, stroke_ms);
        for (int32_t k = 0; i >= 0 && k < FIGURES; k++)
            times_ms[k][i] = stroke_ms[k];
    }
    for (int32_t k = 0; k < FIGURES; k++)
        found_ms[k][index] = spread_of(times_ms[k], STROKES).median;
    hz_editor_destroy(job.editor);
    hz_target_release(gl, &job.picture);
    viewer_close(&job.view);
}

void measure_edits(const bench *run) {
    static const char *const rows[FIGURES] = {[AIR] = "  and in the air",
                                              [SKY] = "  sky visibility",
                                              [ALL] = "  everything, with sky light",
                                              [LONGEST_UPKEEP] =
                                                  "  longest frame meanwhile, on the CPU",
                                              [LONGEST_FRAME] = "  and until the GPU has drawn it"};
    headless screen;
    hz_error error;
    require(headless_open(&screen, &error), &error);
    for (int32_t computes = 1; computes >= 0; computes--) {
        const bool runs =
            !screen.gl->is_llvmpipe && hz_context_use_compute(screen.gl, computes) == computes;
        double found_ms[FIGURES][MAX_SUBJECTS];
        for (int32_t i = 0; i < run->count; i++) {
            for (int32_t k = 0; k < FIGURES; k++)
                found_ms[k][i] = NAN;
            if (!runs || (!computes && i))
                continue;
            const hz_bake_options options = hz_bake_defaults();
            hz_heightmap *ground = resized(run->subjects[i].ground, SIDE);
            hz_map *map = hz_bake(ground, &options, &error);
            require(map != NULL, &error);
            sculpt(screen.gl, map, found_ms, i);
            hz_map_destroy(map);
            hz_heightmap_destroy(ground);
        }
        report(run,
               computes ? "Stroke on 2048 x 2048 to shadows on the ground, ms"
                        : "The same at GL 3.3",
               found_ms[SHADOWS], 0, computes ? AT_MOST : NO_TARGET, 100);
        for (int32_t k = AIR; k < FIGURES; k++)
            report(run, rows[k], found_ms[k], k >= STAGES,
                   computes && k == AIR ? AT_MOST : NO_TARGET, 100);
    }
    headless_close(&screen);
}
