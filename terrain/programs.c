#include "render/style/style.h"
#include "terrain/surface/images.h"
#include "terrain/terrain.h"

static const char constants[] = HZ_HOST_CONSTANTS HZ_GLSL_DEFINE(HZ_PATCH_SHIFT)
    HZ_GLSL_DEFINE(HZ_MORPH_STEPS) HZ_GLSL_DEFINE(HZ_NOISE_SIDE) HZ_GLSL_DEFINE(HZ_CASCADE_COUNT)
        HZ_GLSL_DEFINE(HZ_CASCADE_SIDE);

static const char *const fragment_files[HZ_PASS_KINDS] = {
    [HZ_PASS_LIT] = "terrain/lit.frag",     [HZ_PASS_WATER] = "terrain/water.frag",
    [HZ_PASS_RAW] = "terrain/raw.frag",     [HZ_PASS_HOST] = "terrain/hooked.frag",
    [HZ_PASS_DEPTH] = "terrain/depth.frag", [HZ_PASS_STRIP] = "terrain/strip.frag"};

static const char *const shadow_files[] = {
    [HZ_SHADOWS_OFF] = "#include \"terrain/unshadowed.glsl\"",
    [HZ_SHADOWS_HORIZON] = "#include \"terrain/horizon_shadow.glsl\"",
    [HZ_SHADOWS_CASCADES] = "#include \"terrain/cascades.glsl\"",
    [HZ_SHADOWS_TRACED] = "#include \"terrain/traced.glsl\""};

GLuint hz_terrain_program(hz_terrain *terrain, hz_pass_kind pass, hz_error *error) {
    const hz_shadow_mode shadows =
        pass == HZ_PASS_DEPTH || pass == HZ_PASS_WATER ? HZ_SHADOWS_OFF : terrain->settings.shadows;
    const bool is_lit = pass == HZ_PASS_LIT || pass == HZ_PASS_WATER;
    const bool has_sky = is_lit && terrain->light.sky;
    GLuint *program = &terrain->programs.variants[pass][shadows][has_sky];
    if (*program)
        return *program;
    const hz_paint *paint = &terrain->paint;

    char defines[sizeof constants + 512];
    (void)snprintf(
        defines, sizeof defines,
        "%s#define HZ_HAS_SKY %d\n#define HZ_HAS_GAPS %d\n#define HZ_WRAPS %d\n"
        "#define HZ_LAYER_COUNT %d\n#define HZ_HAS_COLOUR_MAP %d\n"
        "#define HZ_HAS_MATERIAL_HOOK %d\n#define HZ_VIEW_SHADOW %d\n#define HZ_VIEW_LOD %d\n",
        constants, has_sky, terrain->surface.gaps != 0, terrain->land->info->grid.wraps,
        paint->layer_count, paint->colour_map != 0, paint->hook.glsl != NULL, HZ_VIEW_SHADOW,
        HZ_VIEW_LOD);
    const hz_source_recipe recipe = {defines,
                                     {{"the shadows", fragment_files[pass], shadow_files[shadows]},
                                      hz_style_insert(is_lit ? terrain->style : NULL),
                                      {"the material hook", paint->hook.name,
                                       hz_pass_is_painted(pass) ? paint->hook.glsl : NULL},
                                      {"the fragment hook", terrain->fragment.name,
                                       pass == HZ_PASS_HOST ? terrain->fragment.glsl : NULL}}};
    *program = hz_program_create(
        terrain->context, pass == HZ_PASS_WATER ? "terrain/water.vert" : "terrain/terrain.vert",
        fragment_files[pass], &recipe, error);
    return *program;
}

bool hz_terrain_recompile(hz_terrain *terrain, hz_pass_kind pass, hz_error *error) {
    hz_programs old = terrain->programs;
    terrain->programs = (hz_programs){0};
    const bool ok = hz_terrain_program(terrain, pass, error) != 0;
    if (ok)
        hz_programs_release(&old, terrain->context);
    else
        terrain->programs = old;
    return ok;
}

void hz_programs_release(hz_programs *programs, const hz_context *context) {
    for (int32_t pass = 0; pass < HZ_PASS_KINDS; pass++)
        for (int32_t i = 0; i < 2 * HZ_COUNT(programs->variants[pass]); i++)
            context->gl.DeleteProgram(programs->variants[pass][i / 2][i % 2]);
}

char *hz_host_glsl_create(const hz_context *context, hz_error *error) {
    return hz_source_join("terrain/host.glsl", &(hz_source_recipe){.defines = HZ_HOST_CONSTANTS},
                          false, &context->hooks.allocator, error);
}
