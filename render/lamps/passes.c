// The solver's passes. Blockers become a distance field, and emitters a texture of blobs for each
// level. The levels then merge from the top down, and the lowest is interpolated to the field. Only
// the emitters' own small squares cost more as there are more of them.
#include <math.h>

#include "render/lamps/glow.h"

enum { CONVERGED_SHADOW_RAYS = 16 };

// Probes hold light this much brighter than the emitters, so that far light keeps its digits.
#define PROBE_GAIN 256.0

static const hz_kernel *begin(const hz_glow_job *job, hz_glow_pass pass) {
    hz_context *context = job->glow->context;
    const hz_glow_scene *scene = &job->scene;
    const hz_level *lowest = job->levels.at;
    const hz_kernel *kernel = &job->glow->programs[scene->has_heights][pass];
    hz_use_program(context, kernel->program);
    hz_set_texture(context, "relief", GL_TEXTURE_2D,
                   job->glow->reliefs[scene->has_heights].texture);
    hz_set_vec4(context, "field", scene->width, scene->height, 1.0 / scene->width,
                1.0 / scene->height);
    hz_set_vec2(context, "extent", lowest->columns * lowest->spacing,
                lowest->rows * lowest->spacing);
    hz_set_float(context, "reach", job->levels.reach);
    hz_set_int(context, "stops_at_trunks",
               job->solver != HZ_GLOW_CASCADES || pass == HZ_GLOW_FINISH);
    return kernel;
}

static void set_upper(const hz_glow_job *job, int32_t index) {
    hz_context *context = job->glow->context;
    const hz_level *level = &job->levels.at[index];
    const hz_pair *probes = &job->glow->probes[index];
    hz_set_vec3(context, "upper", level->columns, level->rows, level->spacing);
    hz_set_vec2(context, "upper_texel", 1.0 / probes->light.width, 1.0 / probes->light.height);
    hz_set_texture(context, "upper_light", GL_TEXTURE_2D, probes->light.texture);
    hz_set_texture(context, "upper_bearing", GL_TEXTURE_2D, probes->bearing.texture);
}

static void draw_relief(const hz_glow_job *job) {
    hz_context *context = job->glow->context;
    const hz_glow_scene *scene = &job->scene;
    const hz_target *relief = &job->glow->reliefs[scene->has_heights];
    const bool has_ground = scene->has_heights && scene->ground_texture;
    if (has_ground) {
        const hz_kernel *ground = begin(job, HZ_GLOW_GROUND);
        hz_set_sampled_texture(context, "ground", GL_TEXTURE_2D, scene->ground_texture,
                               context->linear_sampler);
        hz_kernel_run(ground, context, relief, NULL);
    }
    hz_target_bind(context, relief);
    const float open = (float)hz_glow_clearance(scene->has_heights);
    if (!has_ground)
        context->gl.ClearBufferfv(GL_COLOR, 0, (float[]){open, 0, 0, open});
    (void)begin(job, HZ_GLOW_BLOCKERS);
    hz_set_float(context, "widest_trunk", scene->has_heights ? job->levels.at->spacing : 0);
    hz_quads_keep_least(&job->glow->blockers, context);
}

// ---- Emitters

static const hz_kernel *begin_emitters(const hz_glow_job *job, hz_glow_pass pass, int32_t level) {
    hz_context *context = job->glow->context;
    const hz_kernel *kernel = begin(job, pass);
    hz_set_quads(context, &job->glow->emitters);
    hz_set_texture(context, "strengths", GL_TEXTURE_2D, job->glow->strengths.texture);
    hz_set_int(context, "key_count", job->key_count);
    hz_set_int(context, "level_count", job->levels.count);
    hz_set_int(context, "level_index", level);
    hz_set_float(context, "spacing", job->levels.at->spacing);
    return kernel;
}

// How far blobs keep from blockers. Filtering reaches one spacing, which must not be through a
// wall.
static double blob_margin(const hz_glow_job *job) {
    return fmax(job->levels.at->spacing - job->thinnest, 0);
}

static void draw_strengths(const hz_glow_job *job) {
    hz_context *context = job->glow->context;
    float blobs[HZ_MOST_LEVELS][4] = {{0}};
    for (int32_t i = 0; i < job->levels.count; i++) {
        blobs[i][0] = (float)job->levels.at[i].blob_radius;
        blobs[i][1] = (float)blob_margin(job);
    }
    const hz_kernel *kernel = begin_emitters(job, HZ_GLOW_STRENGTHS, 0);
    hz_set_vec4s(context, "blobs", blobs[0], HZ_MOST_LEVELS);
    hz_set_int(context, "leaves_key_lights", job->solver == HZ_GLOW_CASCADES);
    hz_kernel_run(kernel, context, &job->glow->strengths, NULL);
}

// The sums do not wait for each other.
static void sum_emitters(const hz_glow_job *job, const hz_kernel *pass, const hz_target *first,
                         const hz_target *second, bool is_last) {
    hz_context *context = job->glow->context;
    if (pass->is_compute) {
        (is_last ? hz_kernel_run : hz_kernel_start)(pass, context, first, second);
        return;
    }
    const hz_second_blending host = hz_begin_adding(context, first, second);
    hz_clear_sums(context);
    hz_quads_draw(&job->glow->emitters, context);
    hz_end_adding(context, &host);
}

static void draw_blobs(const hz_glow_job *job, int32_t index) {
    const hz_pair *blobs = &job->glow->splats[index];
    const hz_kernel *pass =
        begin_emitters(job, hz_glow_gathers(job) ? HZ_GLOW_GATHERED_BLOBS : HZ_GLOW_BLOBS, index);
    hz_set_vec2(job->glow->context, "blob", job->levels.at[index].blob_radius, blob_margin(job));
    // Only trunks need the way to each blob's centre.
    sum_emitters(job, pass, &blobs->light, job->scene.has_heights ? &blobs->bearing : NULL, false);
}

static void draw_key_shadows(const hz_glow_job *job) {
    hz_target used = job->glow->key_shadows;
    used.width = hz_min(job->key_count, HZ_KEY_COLUMNS) * job->levels.at->columns;
    used.height = hz_divide_up(job->key_count, HZ_KEY_COLUMNS) * job->levels.at->rows;
    if (job->key_count)
        hz_kernel_run(begin_emitters(job, HZ_GLOW_KEYS, 0), job->glow->context, &used, NULL);
}

// `upper` is NULL for all of the light.
static void draw_direct(const hz_glow_job *job, const hz_level *upper, const hz_pair *sums) {
    hz_context *context = job->glow->context;
    const hz_kernel *pass =
        begin_emitters(job, hz_glow_gathers(job) ? HZ_GLOW_GATHERED_DIRECT : HZ_GLOW_DIRECT, 0);
    const hz_ramp rise = upper ? upper->rise : (hz_ramp){0, 0};
    // Four points this far out have the blur's variance.
    const double blur = upper ? sqrt(2 * upper->variance) : 0;
    hz_set_texture(context, "key_shadows", GL_TEXTURE_2D, job->glow->key_shadows.texture);
    hz_set_texture(context, "links", GL_TEXTURE_2D, job->glow->links->texture);
    set_upper(job, 1);
    hz_set_vec3(context, "upper_rise", rise.middle, rise.half_width, blur);
    hz_set_float(context, "near_reach",
                 upper ? rise.middle + rise.half_width + blur : job->levels.reach);
    hz_set_int(context, "shadow_rays", upper ? 1 : CONVERGED_SHADOW_RAYS);
    hz_set_float(context, "gain", PROBE_GAIN);
    sum_emitters(job, pass, &sums->light, &sums->bearing, true);
}

// ---- Levels

static void draw_links(const hz_glow_job *job, int32_t index) {
    const hz_kernel *kernel = begin(job, HZ_GLOW_LINKS);
    set_upper(job, index + 1);
    hz_kernel_start(kernel, job->glow->context, &job->glow->links[index], NULL);
}

// `level` may differ from the plan's.
static void draw_level(const hz_glow_job *job, int32_t index, const hz_level *level) {
    hz_glow *glow = job->glow;
    const bool is_random = job->solver == HZ_GLOW_BRUTE;
    const bool has_upper = !is_random && index + 1 < job->levels.count;
    const hz_glow_pass own_pass = index ? HZ_GLOW_LEVEL : HZ_GLOW_LOWEST;
    const int32_t blobs = hz_max(index, 1);
    const double radius = job->levels.at[blobs].blob_radius;
    hz_context *context = glow->context;
    const hz_kernel *kernel = begin(job, is_random ? HZ_GLOW_RANDOM : own_pass);
    set_upper(job, has_upper ? index + 1 : !index); // with none, any level but this one
    hz_set_sampled_texture(context, "emission", GL_TEXTURE_2D, glow->splats[blobs].light.texture,
                           glow->border_sampler);
    hz_set_texture(context, "centres", GL_TEXTURE_2D, glow->splats[blobs].bearing.texture);
    hz_set_texture(context, "direct_light", GL_TEXTURE_2D, glow->splats->light.texture);
    hz_set_texture(context, "direct_bearing", GL_TEXTURE_2D, glow->splats->bearing.texture);
    hz_set_texture(context, "links", GL_TEXTURE_2D, glow->links[index].texture);
    hz_set_vec4(context, "level", level->columns, level->rows, level->spacing, level->tiles);
    hz_set_int(context, "ray_count", level->rays / (level->tiles * level->tiles));
    hz_set_int(context, "tile_merges", has_upper ? level->directions / level->rays : 0);
    hz_set_int(context, "upper_shift", index + 2);
    hz_set_vec4(context, "interval", level->start, level->stride, level->end,
                has_upper ? job->levels.at[index + 1].start : 0);
    hz_set_vec4(context, "rise_fall", level->rise.middle, level->rise.half_width,
                level->fall.middle, level->fall.half_width);
    // A sample's angle and length, over a blob's integral of pi r^2 / 3.
    hz_set_float(context, "sample_gain",
                 PROBE_GAIN * 6 * level->stride / (level->rays * radius * radius));
    hz_kernel_run(kernel, context, &glow->probes[index].light, &glow->probes[index].bearing);
}

static void draw_cascades(const hz_glow_job *job, int32_t step) {
    const hz_levels *levels = &job->levels;
    if (step == 0) {
        for (int32_t i = 1; i < levels->count; i++)
            draw_links(job, i - 1);
        draw_strengths(job);
        draw_key_shadows(job);
    } else if (step == 1) {
        for (int32_t i = 1; i < levels->count; i++)
            draw_blobs(job, i);
        draw_direct(job, &levels->at[1], job->glow->splats);
        for (int32_t i = levels->count - 1; i > 1; i--)
            draw_level(job, i, &levels->at[i]);
    } else {
        const int32_t index = HZ_GLOW_STEPS - 1 - step;
        draw_level(job, index, &levels->at[index]);
    }
}

// The lowest probes cast as many rays as all the levels and key lights could, each across the whole
// field.
static void draw_brute(const hz_glow_job *job) {
    const hz_levels *levels = &job->levels;
    hz_level all = levels->at[0];
    double rays = (double)job->key_count * HZ_KEY_RAYS * all.columns * all.rows;
    for (const hz_level *level = levels->at; level < levels->at + levels->count; level++)
        rays += (double)level->rays * level->columns * level->rows;
    all.rays = (int32_t)ceil(rays / all.columns / all.rows);
    all.stride = levels->at[1].stride;
    all.end = levels->at[levels->count - 1].end;
    draw_blobs(job, 1);
    draw_level(job, 0, &all);
}

static void draw_field(const hz_glow_job *job) {
    hz_glow *glow = job->glow;
    const hz_kernel *finish = begin(job, HZ_GLOW_FINISH);
    set_upper(job, 0);
    hz_set_float(glow->context, "gain", job->unit / PROBE_GAIN);
    hz_kernel_run(finish, glow->context, &glow->field.light, &glow->field.bearing);
}

// With nothing but key lights, the levels carry no light. As compute shaders they run regardless,
// which keeps the time the same for any number of lamps.
static bool runs_levels(const hz_glow_job *job) {
    return job->solver == HZ_GLOW_CASCADES && (job->has_untraced || job->glow->context->computes);
}

static void draw_without_levels(const hz_glow_job *job) {
    draw_strengths(job);
    if (job->solver == HZ_GLOW_BRUTE) {
        draw_brute(job);
        return;
    }
    draw_key_shadows(job);
    draw_direct(job, NULL, job->glow->probes);
}

void hz_glow_run(const hz_glow_job *job, int32_t first, int32_t end) {
    if (first == 0)
        draw_relief(job);
    for (int32_t step = first; step < end && runs_levels(job); step++)
        draw_cascades(job, step);
    if (end < HZ_GLOW_STEPS)
        return;
    if (!runs_levels(job))
        draw_without_levels(job);
    draw_field(job);
}
