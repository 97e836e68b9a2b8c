// Sends a scene's emitters to the GPU, key lights first.
#include <math.h>

#include "render/lamps/glow.h"

enum { MOST_UNITS = 32 };

#define SMALLEST_RADIUS 0.5F // a smaller emitter is widened, and keeps its light

// What turns its colour into the light at a distance of one texel.
static double strength_per_colour(const hz_glow_scene *scene, const hz_glow_emitter *it) {
    const bool is_inside = it->centre[0] >= 0 && it->centre[0] <= (float)scene->width &&
                           it->centre[1] >= 0 && it->centre[1] <= (float)scene->height;
    return is_inside * (scene->has_heights ? 1 : it->radius * (1 / HZ_PI));
}

static float greater(float a, float b) {
    return a > b ? a : b;
}

static double strength_of(const hz_glow_scene *scene, const hz_glow_emitter *it) {
    return strength_per_colour(scene, it) *
           greater(it->colour[0], greater(it->colour[1], it->colour[2]));
}

// An emitter is traced to in whole from a third above the least strength of a key light. There is
// no step, so that shadows do not pop as lamps dim.
static float traced_part(double strength, double least) {
    return strength > least ? (float)fmin(3 * (strength / least - 1), 1) : 0;
}

// Whether very many stand within about a group of probes of each other.
static bool is_crowded(const hz_quad *sent, int32_t count, int32_t spacing) {
    enum { SIDE = 32, CELL_PROBES = 8, MOST = 48 };
    const float per_texel = 1 / (float)(CELL_PROBES * spacing);
    uint8_t counts[SIDE][SIDE] = {{0}};
    for (const hz_quad *it = sent; it < sent + count; it++)
        if (++counts[(uint32_t)(it->first[1] * per_texel) % SIDE]
                    [(uint32_t)(it->first[0] * per_texel) % SIDE] > MOST)
            return true;
    return false;
}

// Returns their count.
static int32_t list_emitters(hz_glow_job *job, hz_quad *sent) {
    const hz_glow_scene *scene = &job->scene;
    const hz_glow_emitter *const end = scene->emitters + scene->emitter_count;
    double total = 0;
    for (const hz_glow_emitter *it = scene->emitters; it < end; it++) {
        const double strength = strength_of(scene, it);
        total += strength;
        job->unit = strength > job->unit ? strength : job->unit;
    }
    job->unit = fmax(job->unit, total / MOST_UNITS);
    const double per_unit = 1 / job->unit;
    int32_t count = 0;
    const double least_key = total / (job->most_keys + 1);
    for (const hz_glow_emitter *it = scene->emitters; it < end; it++) {
        const double strength = strength_of(scene, it);
        if (!(strength > 0))
            continue;
        const double gain = strength_per_colour(scene, it) * per_unit;
        const float traced = traced_part(strength, least_key);
        job->has_untraced |= traced < 1;
        hz_quad *place = &sent[count++];
        if (traced > 0) {
            *place = sent[job->key_count];
            place = &sent[job->key_count++];
        }
        *place = (hz_quad){{it->centre[0], it->centre[1], greater(it->radius, SMALLEST_RADIUS),
                            scene->has_heights ? greater(it->height, 1) : 0},
                           {(float)(gain * it->colour[0]), (float)(gain * it->colour[1]),
                            (float)(gain * it->colour[2]), traced}};
    }
    return count;
}

bool hz_glow_send_emitters(hz_glow_job *job, hz_error *error) {
    hz_glow *glow = job->glow;
    hz_quad *sent = hz_quads_open(&glow->emitters, glow->context, job->scene.emitter_count, error);
    if (!sent)
        return false;
    const int32_t count = job->scene.emitter_count ? list_emitters(job, sent) : 0;
    job->is_crowded = is_crowded(sent, count, job->levels.at->spacing);
    hz_quads_close(&glow->emitters, glow->context, count);
    return true;
}
