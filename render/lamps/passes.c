// The solver's passes. Blockers become a distance field, and emitters a texture of blobs for each
// level. The levels then merge from the top down, and the lowest is interpolated to the field. Only
// the emitters' own small squares cost more as there are more of them.
#include <math.h>

#include "render/lamps/glow.h"

enum { CONVERGED_SHADOW_RAYS = 16 };

// Probes hold light this much brighter than the emitters, so that far light keeps its digits.
#define PROBE_GAIN 256.0

// No distance to a blocker is kept beyond this, which is also the longest stride over the ground.
static int32_t clearance(bool has_heights) {
    return has_heights ? 16 : 48;
}

static bool compile(const hz_glow_job *job, hz_error *error) {
    static const char *const files[HZ_GLOW_PASSES][2] = {
        [HZ_GLOW_GROUND] = {"common/screen.vert", "lamps/ground.frag"},
        [HZ_GLOW_BLOCKERS] = {"lamps/blocker.vert", "lamps/blocker.frag"},
        [HZ_GLOW_BLOBS] = {"lamps/blob.vert", "lamps/blob.frag"},
        [HZ_GLOW_LINKS] = {"common/screen.vert", "lamps/links.frag"},
        [HZ_GLOW_LEVEL] = {"common/screen.vert", "lamps/cascade.frag"},
        [HZ_GLOW_LOWEST] = {"common/screen.vert", "lamps/cascade.frag"},
        [HZ_GLOW_RANDOM] = {"common/screen.vert", "lamps/cascade.frag"},
        [HZ_GLOW_DIRECT] = {"lamps/direct.vert", "lamps/direct.frag"},
        [HZ_GLOW_FINISH] = {"common/screen.vert", "lamps/finish.frag"}};
    hz_glow *glow = job->glow;
    const bool has_heights = job->scene->has_heights;
    GLuint *programs = glow->programs[has_heights];
    for (int32_t pass = 0; pass < HZ_GLOW_PASSES; pass++) {
        if (programs[pass] || (pass == HZ_GLOW_RANDOM && job->solver != HZ_GLOW_BRUTE))
            continue;
        char defines[256];
        (void)snprintf(
            defines, sizeof defines,
            "#define HZ_HAS_HEIGHTS bool(%d)\n#define HZ_CLEARANCE float(%d)\n"
            "#define HZ_IS_LOWEST %d\n#define HZ_IS_RANDOM %d\n" HZ_GLSL_DEFINE(HZ_THINNEST)
                HZ_GLSL_DEFINE(HZ_HEIGHT_SPREAD) HZ_GLSL_DEFINE(HZ_KEY_RAYS),
            has_heights, clearance(has_heights), pass == HZ_GLOW_LOWEST, pass == HZ_GLOW_RANDOM);
        programs[pass] = hz_program_create(glow->context, files[pass][0], files[pass][1],
                                           &(hz_source_recipe){.defines = defines}, error);
        if (!programs[pass])
            return false;
    }
    return true;
}

static bool fit(const hz_glow_job *job, hz_error *error) {
    hz_glow *glow = job->glow;
    const hz_context *context = glow->context;
    const hz_glow_scene *scene = job->scene;
    const hz_level *lowest = job->levels.at;
    const bool is_converged = job->solver == HZ_GLOW_CONVERGED;
    for (int32_t i = 0; i < (is_converged ? 1 : job->levels.count); i++) {
        const hz_level *level = &lowest[i];
        if (!hz_pair_fit(&glow->probes[i], context, is_converged ? GL_RGBA32F : GL_RGBA16F,
                         level->columns * level->tiles, level->rows * level->tiles, error) ||
            !hz_target_fit(context, &glow->links[i], GL_RGBA8, level->columns, level->rows,
                           error) ||
            (i && !hz_pair_fit(&glow->blobs[i], context, GL_RGBA16F, lowest->columns, lowest->rows,
                               error)))
            return false;
    }
    return hz_target_fit(context, &glow->reliefs[scene->has_heights],
                         scene->has_heights ? GL_RGBA16F : GL_R16F, scene->width, scene->height,
                         error) &&
           hz_pair_fit(&glow->field, context, GL_RGBA16F, scene->width, scene->height, error);
}

static hz_context *begin(const hz_glow_job *job, hz_glow_pass pass, const hz_target *target) {
    hz_context *context = job->glow->context;
    const hz_glow_scene *scene = job->scene;
    const hz_level *lowest = job->levels.at;
    hz_target_bind(context, target);
    hz_use_program(context, job->glow->programs[scene->has_heights][pass]);
    hz_set_texture(context, "relief", GL_TEXTURE_2D,
                   job->glow->reliefs[scene->has_heights].texture);
    hz_set_vec4(context, "field", scene->width, scene->height, 1.0 / scene->width,
                1.0 / scene->height);
    hz_set_vec2(context, "extent", lowest->columns * lowest->spacing,
                lowest->rows * lowest->spacing);
    hz_set_float(context, "reach", job->levels.reach);
    hz_set_float(context, "spacing", lowest->spacing);
    hz_set_int(context, "stops_at_trunks",
               job->solver != HZ_GLOW_CASCADES || pass == HZ_GLOW_FINISH);
    return context;
}

static void draw_relief(const hz_glow_job *job) {
    const hz_glow_scene *scene = job->scene;
    const hz_target *relief = &job->glow->reliefs[scene->has_heights];
    hz_context *context = begin(job, HZ_GLOW_GROUND, relief);
    if (scene->has_heights && scene->ground_texture) {
        hz_set_sampled_texture(context, "ground", GL_TEXTURE_2D, scene->ground_texture,
                               context->linear_sampler);
        hz_draw_screen(context);
    } else {
        const float open = (float)clearance(scene->has_heights);
        context->gl.ClearBufferfv(GL_COLOR, 0, (float[]){open, 0, 0, open});
    }
    (void)begin(job, HZ_GLOW_BLOCKERS, relief);
    hz_set_float(context, "widest_trunk", scene->has_heights ? job->levels.at->spacing : 0);
    hz_quads_keep_least(&job->glow->blockers, context);
}

static void draw_blobs(const hz_glow_job *job, int32_t index) {
    const hz_pair *blobs = &job->glow->blobs[index];
    hz_context *context = begin(job, HZ_GLOW_BLOBS, &blobs->light);
    // Only trunks need the way to each blob's centre.
    context->gl.DrawBuffers(job->scene->has_heights ? 2 : 1,
                            (GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    hz_pair_clear(blobs, context);
    // Filtering reaches one spacing, which must not be through a wall.
    hz_set_vec2(context, "blob", job->levels.at[index].blob_radius,
                fmax(job->levels.at->spacing - job->thinnest, 0));
    hz_set_int(context, "leaves_key_lights", job->solver == HZ_GLOW_CASCADES);
    hz_quads_add_to_pair(&job->glow->emitters, context);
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

static void draw_links(const hz_glow_job *job, int32_t index) {
    const hz_context *context = begin(job, HZ_GLOW_LINKS, &job->glow->links[index]);
    set_upper(job, index + 1);
    hz_draw_screen(context);
}

// `level` may differ from the plan's.
static void draw_level(const hz_glow_job *job, int32_t index, const hz_level *level) {
    hz_glow *glow = job->glow;
    const bool is_random = job->solver == HZ_GLOW_BRUTE;
    const bool has_upper = !is_random && index + 1 < job->levels.count;
    const hz_glow_pass own_pass = index ? HZ_GLOW_LEVEL : HZ_GLOW_LOWEST;
    const int32_t blobs = hz_max(index, 1);
    const double radius = job->levels.at[blobs].blob_radius;
    hz_context *context =
        begin(job, is_random ? HZ_GLOW_RANDOM : own_pass, &glow->probes[index].light);
    set_upper(job, has_upper ? index + 1 : !index); // with none, any level but this one
    hz_set_sampled_texture(context, "emission", GL_TEXTURE_2D, glow->blobs[blobs].light.texture,
                           glow->border_sampler);
    hz_set_texture(context, "centres", GL_TEXTURE_2D, glow->blobs[blobs].bearing.texture);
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
    hz_draw_screen(context);
}

// `upper` is NULL for all of the light.
static void draw_direct(const hz_glow_job *job, const hz_level *upper) {
    hz_context *context = begin(job, HZ_GLOW_DIRECT, &job->glow->probes->light);
    const hz_ramp rise = upper ? upper->rise : (hz_ramp){0, 0};
    // Four points this far out have the blur's variance.
    const double blur = upper ? sqrt(2 * upper->variance) : 0;
    hz_set_vec3(context, "upper_rise", rise.middle, rise.half_width, blur);
    hz_set_float(context, "near_reach",
                 upper ? rise.middle + rise.half_width + 0.6 * blur : job->levels.reach);
    hz_set_int(context, "shadow_rays", upper ? 1 : CONVERGED_SHADOW_RAYS);
    hz_set_float(context, "gain", PROBE_GAIN);
    if (!upper)
        hz_pair_clear(job->glow->probes, context);
    hz_quads_add_to_pair(&job->glow->emitters, context);
}

static void draw_cascades(const hz_glow_job *job) {
    const hz_levels *levels = &job->levels;
    for (int32_t i = 1; i < levels->count; i++) {
        draw_blobs(job, i);
        draw_links(job, i - 1);
    }
    for (int32_t i = levels->count - 1; i >= 0; i--)
        draw_level(job, i, &levels->at[i]);
    draw_direct(job, &levels->at[1]);
}

// The lowest probes cast as many rays as all the levels and key lights could, each across the whole
// field.
static void draw_brute(const hz_glow_job *job) {
    const hz_levels *levels = &job->levels;
    hz_level all = levels->at[0];
    double rays = (double)job->key_lights * HZ_KEY_RAYS * all.columns * all.rows;
    for (const hz_level *level = levels->at; level < levels->at + levels->count; level++)
        rays += (double)level->rays * level->columns * level->rows;
    all.rays = (int32_t)ceil(rays / all.columns / all.rows);
    all.stride = levels->at[1].stride;
    all.end = levels->at[levels->count - 1].end;
    draw_blobs(job, 1);
    draw_level(job, 0, &all);
}

bool hz_glow_run(const hz_glow_job *job, hz_error *error) {
    if (!compile(job, error) || !fit(job, error))
        return false;
    draw_relief(job);
    if (job->solver == HZ_GLOW_CASCADES)
        draw_cascades(job);
    else if (job->solver == HZ_GLOW_BRUTE)
        draw_brute(job);
    else
        draw_direct(job, NULL);
    const hz_context *context = begin(job, HZ_GLOW_FINISH, &job->glow->field.light);
    set_upper(job, 0);
    hz_set_float(context, "gain", job->unit / PROBE_GAIN);
    hz_draw_screen(context);
    return true;
}
