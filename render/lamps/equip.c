// The solver's programs and textures.
#include "render/lamps/glow.h"

#define CONSTANTS                                                                                  \
    HZ_GLSL_DEFINE(HZ_THINNEST)                                                                    \
    HZ_GLSL_DEFINE(HZ_HEIGHT_SPREAD)                                                               \
    HZ_GLSL_DEFINE(HZ_KEY_RAYS)                                                                    \
    HZ_GLSL_DEFINE(HZ_KEY_COLUMNS) HZ_GLSL_DEFINE(HZ_QUAD_ROW) HZ_GLSL_DEFINE(HZ_MOST_LEVELS)

// A gathering probe takes its emitters one after another, where squares are drawn side by side.
bool hz_glow_gathers(const hz_glow_job *job) {
    return job->glow->context->computes && job->solver == HZ_GLOW_CASCADES && !job->is_crowded &&
           job->glow->emitters.count <= HZ_MOST_GATHERED;
}

static bool is_needed(const hz_glow_job *job, hz_glow_pass pass) {
    switch (pass) {
    case HZ_GLOW_GROUND:
        return job->scene.has_heights;
    case HZ_GLOW_GATHERED_BLOBS:
    case HZ_GLOW_GATHERED_DIRECT:
        return hz_glow_gathers(job);
    case HZ_GLOW_RANDOM:
        return job->solver == HZ_GLOW_BRUTE;
    default:
        return true;
    }
}

static bool compile(const hz_glow_job *job, hz_glow_pass pass, hz_error *error) {
    static const char blob[] = "#include \"lamps/blob.glsl\"";
    static const char direct[] = "#include \"lamps/direct.glsl\"";
    static const struct {
        const char *file;
        const char *vertex_file; // of what is not a kernel
        const char *splat;
    } sources[HZ_GLOW_PASSES] = {
        [HZ_GLOW_GROUND] = {.file = "lamps/ground.glsl"},
        [HZ_GLOW_BLOCKERS] = {"lamps/blocker.frag", .vertex_file = "lamps/blocker.vert"},
        [HZ_GLOW_STRENGTHS] = {.file = "lamps/strength.glsl"},
        [HZ_GLOW_BLOBS] = {"lamps/splat.frag", "lamps/splat.vert", blob},
        [HZ_GLOW_GATHERED_BLOBS] = {"lamps/splat_gather.glsl", .splat = blob},
        [HZ_GLOW_KEYS] = {.file = "lamps/keys.glsl"},
        [HZ_GLOW_DIRECT] = {"lamps/splat.frag", "lamps/splat.vert", direct},
        [HZ_GLOW_GATHERED_DIRECT] = {"lamps/splat_gather.glsl", .splat = direct},
        [HZ_GLOW_LINKS] = {.file = "lamps/links.glsl"},
        [HZ_GLOW_LEVEL] = {.file = "lamps/cascade.glsl"},
        [HZ_GLOW_LOWEST] = {.file = "lamps/cascade.glsl"},
        [HZ_GLOW_RANDOM] = {.file = "lamps/cascade.glsl"},
        [HZ_GLOW_FINISH] = {.file = "lamps/finish.glsl"}};
    const hz_context *context = job->glow->context;
    const bool has_heights = job->scene.has_heights;
    hz_kernel *built = &job->glow->programs[has_heights][pass];
    if (built->program || !is_needed(job, pass))
        return true;
    char defines[sizeof CONSTANTS + 128];
    (void)snprintf(defines, sizeof defines,
                   "#define HZ_HAS_HEIGHTS bool(%d)\n#define HZ_CLEARANCE float(%d)\n"
                   "#define HZ_IS_LOWEST %d\n#define HZ_IS_RANDOM %d\n" CONSTANTS,
                   has_heights, hz_glow_clearance(has_heights), pass == HZ_GLOW_LOWEST,
                   pass == HZ_GLOW_RANDOM);
    const hz_source_recipe recipe = {defines, {{"the splat", .text = sources[pass].splat}}};
    if (!sources[pass].vertex_file)
        return hz_kernel_build(built, context, sources[pass].file, &recipe, error);
    built->program =
        hz_program_create(context, sources[pass].vertex_file, sources[pass].file, &recipe, error);
    return built->program != 0;
}

static bool fit_levels(const hz_glow_job *job, hz_error *error) {
    hz_glow *glow = job->glow;
    const hz_context *context = glow->context;
    const hz_level *lowest = job->levels.at;
    if (job->solver == HZ_GLOW_CONVERGED)
        return hz_pair_fit(glow->probes, context, GL_RGBA32F, lowest->columns, lowest->rows, error);
    glow->has_seen_crowd |= job->is_crowded;
    for (int32_t i = 0; i < job->levels.count; i++) {
        const hz_level *level = &lowest[i];
        if (!hz_pair_fit(&glow->probes[i], context, GL_RGBA16F, level->columns * level->tiles,
                         level->rows * level->tiles, error) ||
            !hz_target_fit(context, &glow->links[i], GL_RGBA8, level->columns, level->rows,
                           error) ||
            !hz_pair_fit(&glow->splats[i], context, glow->has_seen_crowd ? GL_RGBA32F : GL_RGBA16F,
                         lowest->columns, lowest->rows, error))
            return false;
    }
    return !job->most_keys ||
           hz_target_fit(context, &glow->key_shadows, GL_R8, HZ_KEY_COLUMNS * lowest->columns,
                         hz_divide_up(job->most_keys, HZ_KEY_COLUMNS) * lowest->rows, error);
}

bool hz_glow_equip(const hz_glow_job *job, hz_error *error) {
    hz_glow *glow = job->glow;
    const hz_context *context = glow->context;
    const hz_glow_scene *scene = &job->scene;
    for (int32_t pass = 0; pass < HZ_GLOW_PASSES; pass++)
        if (!compile(job, (hz_glow_pass)pass, error))
            return false;
    return fit_levels(job, error) &&
           hz_target_fit(context, &glow->strengths, GL_RGBA32F, HZ_QUAD_ROW,
                         glow->emitters.table.height * job->levels.count, error) &&
           hz_target_fit(context, &glow->reliefs[scene->has_heights],
                         scene->has_heights ? GL_RGBA16F : GL_R16F, scene->width, scene->height,
                         error) &&
           hz_pair_fit(&glow->field, context, GL_RGBA16F, scene->width, scene->height, error);
}
