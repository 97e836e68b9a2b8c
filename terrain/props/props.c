// Owns the props, and joins them to the terrain and the particles.
#include "terrain/props/props.h"

#include "render/camera.h"
#include "render/particles/particles.h"

#define COVER_GLSL(levels, motes)                                                                  \
    HZ_MASK_CONSTANTS "#define HZ_MASK_HAS_LEVELS " #levels "\n#define HZ_MASK_HAS_MOTES " #motes  \
                      "\n#include \"props/mask.glsl\"\n"

enum { LEVEL_LAYERS = 1, MOTE_LAYER = 2 };

hz_props_options hz_props_defaults(void) {
    return (hz_props_options){.mask_side = 768, .near_m = 16};
}

static void set_inputs(void *user, const hz_camera *camera) {
    const hz_props *props = user;
    hz_mask_set_inputs(&props->mask, props->context, camera->position_m);
}

static bool draw_casters(void *user, const hz_camera *light_camera, hz_error *error) {
    return hz_props_cast(user, light_camera, 0, error) >= 0;
}

// Shaders read only the layers that have been needed, and are compiled again for each new kind.
static void attach(hz_props *props, uint32_t more_layers) {
    static const char *const texts[] = {COVER_GLSL(0, 0), COVER_GLSL(1, 0), COVER_GLSL(0, 1),
                                        COVER_GLSL(1, 1)};
    props->layers |= more_layers;
    const hz_part part = {.glsl = texts[props->layers],
                          .set_inputs = set_inputs,
                          .draw_casters = draw_casters,
                          .user = props};
    if (props->terrain->parts[HZ_PART_COVER].glsl != part.glsl)
        hz_terrain_attach(props->terrain, HZ_PART_COVER, &part);
}

static bool check_options(const hz_props_options *options, hz_error *error) {
    const int32_t side = options->mask_side;
    if (side < 128 || side > 4096 || side % 64)
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT,
                       "mask_side is %d, and must be a multiple of 64 from 128 to 4096", side);
    return (options->near_m >= 0.1F && options->near_m <= 1e4F) ||
           HZ_FAIL(error, HZ_ERROR_ARGUMENT,
                   "near_m must be from 0.1 to 10000; start from hz_props_defaults()");
}

hz_props *hz_props_create(hz_terrain *terrain, const hz_props_options *options, hz_error *error) {
    const hz_props_options chosen = options ? *options : hz_props_defaults();
    if (!terrain || !check_options(&chosen, error))
        return NULL;
    if (terrain->parts[HZ_PART_COVER].glsl) {
        hz_set_error(error, HZ_ERROR_ARGUMENT, "the terrain has props already; add models to them");
        return NULL;
    }
    hz_context *context = terrain->context;
    hz_props *props = hz_allocate_zeroed(&context->hooks.allocator, 1, sizeof *props, error);
    if (!props)
        return NULL;
    props->terrain = terrain;
    props->context = context;
    props->mask.options = chosen;
    context->gl.GenSamplers(1, &props->quick_sampler);
    context->gl.SamplerParameteri(props->quick_sampler, GL_TEXTURE_MIN_FILTER,
                                  GL_LINEAR_MIPMAP_NEAREST);
    attach(props, 0);
    return props;
}

void hz_props_destroy(hz_props *props) {
    if (!props)
        return;
    const hz_context *context = props->context;
    (void)hz_props_set_particles(props, NULL, NULL);
    hz_terrain_attach(props->terrain, HZ_PART_COVER, NULL);
    hz_cascades_release(&props->terrain->cascades, context); // they hold our shadows
    for (int32_t i = 0; i < props->species_count; i++) {
        hz_model_release(&props->species[i].model, context);
        context->gl.DeleteBuffers(1, &props->species[i].instance_buffer);
        hz_release(&context->hooks.allocator, props->species[i].stand.members);
    }
    const GLuint programs[] = {props->caster_program, props->footprint_program,
                               props->splat_program, props->soften_program};
    for (int32_t i = 0; i < HZ_COUNT(programs); i++)
        context->gl.DeleteProgram(programs[i]);
    hz_props_forget_programs(props);
    hz_mask_release(&props->mask, context);
    context->gl.DeleteSamplers(1, &props->quick_sampler);
    hz_release(&context->hooks.allocator, props);
}

int32_t hz_props_add_model(hz_props *props, const hz_model *model, hz_error *error) {
    if (!model || !hz_model_check(model, error))
        return -1;
    if (props->species_count == HZ_MAX_MODELS) {
        hz_set_error(error, HZ_ERROR_LIMIT, "props take at most %d models", HZ_MAX_MODELS);
        return -1;
    }
    hz_kept_model *kept = &props->species[props->species_count].model;
    hz_gl_enter(props->context);
    const bool ok = hz_model_keep(kept, props->context, model, error) &&
                    hz_props_draw_footprint(props, kept, error);
    if (ok)
        props->context->gl.GenBuffers(1, &props->species[props->species_count].instance_buffer);
    else
        hz_model_release(kept, props->context);
    hz_gl_leave(props->context);
    return ok ? props->species_count++ : -1;
}

static bool check_number(const hz_props *props, int32_t model, hz_error *error) {
    return (model >= 0 && model < props->species_count) ||
           HZ_FAIL(error, HZ_ERROR_ARGUMENT, "there is no model %d: %d have been added", model,
                   props->species_count);
}

bool hz_props_set_glow(hz_props *props, int32_t model, const float glow[3], hz_error *error) {
    if (!check_number(props, model, error) || !hz_model_check_glow(glow, error))
        return false;
    memcpy(props->species[model].model.glow, glow, 3 * sizeof *glow);
    return true;
}

bool hz_props_place(hz_props *props, int32_t model, const hz_prop *placed, int32_t count,
                    hz_error *error) {
    if (!check_number(props, model, error) ||
        !hz_stand_place(&props->species[model].stand, placed, count,
                        &props->context->hooks.allocator, error))
        return false;
    attach(props, count ? LEVEL_LAYERS : 0);
    hz_mask_outdate(&props->mask);
    return true;
}

bool hz_props_are_placed(const hz_props *props) {
    bool are_placed = false;
    for (int32_t i = 0; i < props->species_count; i++)
        are_placed = are_placed || props->species[i].stand.count > 0;
    return are_placed;
}

void hz_props_set_casters(hz_props *props, const hz_casters *casters) {
    props->casters = casters ? *casters : (hz_casters){0};
    attach(props, props->casters.draw ? LEVEL_LAYERS : 0);
    hz_mask_outdate(&props->mask);
}

static void prepare_particles(uint32_t program, void *user) {
    (void)program;
    const hz_props *props = user;
    hz_terrain_set_inputs(props->terrain, HZ_PASS_RAW, &props->particles->camera);
}

static bool hook_particles(hz_props *props, hz_particles *particles, hz_error *error) {
    static const char format[] =
        HZ_HOST_CONSTANTS "#define HZ_IS_STREAMED %d\n#define HZ_HAS_LAMPS %d\n"
                          "#include \"terrain/host.glsl\"\n"
                          "%s%s\n#include \"props/particles.glsl\"\n";
    const hz_allocator *allocator = &props->context->hooks.allocator;
    const char *lamps = props->terrain->parts[HZ_PART_LAMPS].glsl;
    const char *cover = props->terrain->parts[HZ_PART_COVER].glsl;
    const size_t bytes = sizeof format + strlen(cover) + (lamps ? strlen(lamps) : 0);
    char *glsl = hz_allocate(allocator, bytes, 1, error);
    if (!glsl)
        return false;
    (void)snprintf(glsl, bytes, format, props->terrain->surface.stream != NULL, lamps != NULL,
                   cover, lamps ? lamps : "");
    const bool ok = hz_particles_set_shadows(
        particles, &(hz_shader_hook){"the terrain's light", glsl, prepare_particles, props}, error);
    hz_release(allocator, glsl);
    if (ok)
        props->particles_revision = props->terrain->programs.revision;
    return ok;
}

bool hz_props_set_particles(hz_props *props, hz_particles *particles, hz_error *error) {
    attach(props, particles ? MOTE_LAYER : 0);
    if (particles && !hook_particles(props, particles, error))
        return false;
    if (props->particles && props->particles != particles)
        hz_particles_unhook(props->particles);
    props->particles = particles;
    props->mask.has_motes = false;
    return true;
}

bool hz_props_update(hz_props *props, const hz_camera *camera, hz_error *error) {
    if (!hz_terrain_check_draw(props->terrain, camera, error))
        return false;
    if (props->particles && props->particles_revision != props->terrain->programs.revision &&
        !hook_particles(props, props->particles, error))
        return false;
    const hz_camera steady = hz_camera_without_jitter(camera);
    props->stats.mask_levels = props->stats.mask_triangles = 0;
    hz_gl_enter(props->context);
    const bool ok = hz_mask_update(props, &steady, error);
    hz_gl_leave(props->context);
    return ok;
}

hz_props_stats hz_props_describe(const hz_props *props) {
    hz_props_stats stats = props->stats;
    stats.mask_gpu_bytes = hz_mask_gpu_bytes(&props->mask);
    return stats;
}
