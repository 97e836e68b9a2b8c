// Checks a scene, and sends it to the GPU.
#include "render/lamps/glow.h"

#include <math.h>

enum { MOST_THINGS = 1 << 22 };

#define LARGEST 1e12F

hz_glow_settings hz_glow_defaults(void) {
    return (hz_glow_settings){HZ_GLOW_CASCADES, .probe_spacing = 3, .reach = INFINITY,
                              .key_lights = 23};
}

hz_glow *hz_glow_create(hz_context *context, hz_error *error) {
    hz_glow *glow =
        context ? hz_allocate_zeroed(&context->hooks.allocator, 1, sizeof *glow, error) : NULL;
    if (!glow)
        return NULL;
    const GladGLContext *gl = &context->gl;
    glow->context = context;
    gl->GenSamplers(1, &glow->border_sampler);
    gl->SamplerParameteri(glow->border_sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl->SamplerParameteri(glow->border_sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
    gl->SamplerParameteri(glow->border_sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_BORDER);
    return glow;
}

void hz_glow_destroy(hz_glow *glow) {
    if (!glow)
        return;
    const hz_context *context = glow->context;
    for (int32_t i = 0; i < 2; i++) {
        hz_target_release(context, &glow->reliefs[i]);
        for (int32_t pass = 0; pass < HZ_GLOW_PASSES; pass++)
            hz_kernel_release(&glow->programs[i][pass], context);
    }
    for (int32_t i = 0; i < HZ_MOST_LEVELS; i++) {
        hz_pair_release(&glow->splats[i], context);
        hz_target_release(context, &glow->links[i]);
        hz_pair_release(&glow->probes[i], context);
    }
    hz_pair_release(&glow->field, context);
    hz_quads_release(&glow->emitters, context);
    hz_target_release(context, &glow->strengths);
    hz_target_release(context, &glow->key_shadows);
    hz_quads_release(&glow->blockers, context);
    context->gl.DeleteSamplers(1, &glow->border_sampler);
    hz_release(&context->hooks.allocator, glow);
}

uint32_t hz_glow_light(const hz_glow *glow) {
    return glow->field.light.texture;
}

uint32_t hz_glow_direction(const hz_glow *glow) {
    return glow->field.bearing.texture;
}

bool hz_are_within(const float *values, int32_t count, float least) {
    bool is_good = true;
    for (int32_t i = 0; i < count; i++)
        is_good &= values[i] >= least && fabsf(values[i]) <= LARGEST;
    return is_good;
}

bool hz_check_count(const void *array, size_t count, const char *what, hz_error *error) {
    if (count && !array)
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT, "there are %zu %s, but their array is NULL", count,
                       what);
    return count <= MOST_THINGS ||
           HZ_FAIL(error, HZ_ERROR_LIMIT, "there are %zu %s; the limit is %d", count, what,
                   MOST_THINGS);
}

bool hz_glow_check_settings(const hz_glow_settings *settings, hz_error *error) {
    if ((unsigned)settings->solver > HZ_GLOW_CONVERGED)
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT, "the lamp solver is not one of its enum");
    if (settings->probe_spacing < 1 || settings->probe_spacing > HZ_GLOW_WIDEST_SPACING)
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT, "probe_spacing is %d, and must be from 1 to %d",
                       settings->probe_spacing, HZ_GLOW_WIDEST_SPACING);
    if (settings->key_lights < 0 || settings->key_lights > HZ_GLOW_MOST_KEY_LIGHTS)
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT, "key_lights is %d, and must be from 0 to %d",
                       settings->key_lights, HZ_GLOW_MOST_KEY_LIGHTS);
    return settings->reach >= 1 ||
           HZ_FAIL(error, HZ_ERROR_ARGUMENT,
                   "reach must be a texel at least; start from hz_glow_defaults()");
}

static bool check_scene(const hz_glow_scene *scene, int32_t largest, hz_error *error) {
    if (hz_min(scene->width, scene->height) < 1 || hz_max(scene->width, scene->height) > largest)
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT,
                       "the field is %d x %d, and each side must be from 1 to %d", scene->width,
                       scene->height, largest);
    if (!hz_check_count(scene->emitters, scene->emitter_count, "emitters", error) ||
        !hz_check_count(scene->blockers, scene->blocker_count, "blockers", error))
        return false;
    for (size_t i = 0; i < scene->emitter_count; i++) {
        const hz_glow_emitter *it = &scene->emitters[i];
        if (!hz_are_within(it->centre, 2, -LARGEST) || !hz_are_within(&it->radius, 1, 1e-9F) ||
            !hz_are_within(it->colour, 3, 0) || !hz_are_within(&it->height, 1, 0))
            return HZ_FAIL(error, HZ_ERROR_ARGUMENT,
                           "emitter %zu needs finite numbers, a radius above zero, and no negative "
                           "colour or height",
                           i);
    }
    for (size_t i = 0; i < scene->blocker_count; i++) {
        const hz_glow_blocker *it = &scene->blockers[i];
        if (!hz_are_within(it->from, 2, -LARGEST) || !hz_are_within(it->to, 2, -LARGEST) ||
            !hz_are_within(&it->radius, 1, 0) || !(it->height >= 0))
            return HZ_FAIL(error, HZ_ERROR_ARGUMENT,
                           "blocker %zu needs finite ends, and no negative radius or height", i);
    }
    return true;
}

static bool send_blockers(hz_glow_job *job, hz_error *error) {
    const hz_glow_scene *scene = &job->scene;
    hz_glow *glow = job->glow;
    hz_quad *quads = hz_quads_open(&glow->blockers, glow->context, scene->blocker_count, error);
    if (!quads)
        return false;
    for (size_t i = 0; i < scene->blocker_count; i++) {
        const hz_glow_blocker *it = &scene->blockers[i];
        const float length = hypotf(it->to[0] - it->from[0], it->to[1] - it->from[1]);
        const float across = it->is_box ? fminf(2 * it->radius, length) : 2 * it->radius;
        if (!scene->has_heights || length > 0 || it->radius > (float)job->levels.at->spacing)
            job->thinnest = fmin(job->thinnest, fmax(across, HZ_THINNEST));
        quads[i] = (hz_quad){{it->from[0], it->from[1], it->to[0], it->to[1]},
                             {it->radius, it->is_box, fminf(it->height, 1e4F)}};
    }
    hz_quads_close(&glow->blockers, glow->context, (int32_t)scene->blocker_count);
    return true;
}

bool hz_glow_begin(hz_glow_job *job, hz_glow *glow, const hz_glow_scene *scene,
                   const hz_glow_settings *settings, hz_error *error) {
    hz_glow_settings used = *settings;
    if (used.solver == HZ_GLOW_CONVERGED)
        used = (hz_glow_settings){HZ_GLOW_CONVERGED, .probe_spacing = 1, .reach = used.reach};
    *job = (hz_glow_job){glow, *scene, used.solver,
                         hz_levels_plan(scene->width, scene->height, scene->has_heights, &used),
                         .thinnest = INFINITY};
    const int32_t key_room =
        HZ_KEY_COLUMNS * (glow->context->largest_texture / job->levels.at->rows);
    job->most_keys = hz_min(used.key_lights, key_room);
    return hz_glow_send_emitters(job, error) && send_blockers(job, error) &&
           hz_glow_equip(job, error);
}

bool hz_glow_solve(hz_glow *glow, const hz_glow_scene *scene, const hz_glow_settings *settings,
                   hz_error *error) {
    const hz_glow_settings chosen = settings ? *settings : hz_glow_defaults();
    if (!hz_glow_check_settings(&chosen, error) ||
        !check_scene(scene, glow->context->largest_texture / 4, error))
        return false;
    hz_gl_enter(glow->context);
    hz_glow_job job;
    const bool ok = (!scene->has_heights || !scene->ground_texture ||
                     hz_texture_check_given(glow->context, "ground_texture", scene->ground_texture,
                                            scene->width, scene->height, error)) &&
                    hz_glow_begin(&job, glow, scene, &chosen, error);
    if (ok)
        hz_glow_run(&job, 0, HZ_GLOW_STEPS);
    hz_gl_leave(glow->context);
    return ok;
}
