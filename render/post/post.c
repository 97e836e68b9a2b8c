// Linear light to a picture: the public calls, and the last pass.
#include "render/camera.h"
#include "render/post/bloom.h"
#include "render/post/eye.h"
#include "render/post/resolve.h"
#include "render/post/settings.h"
#include "render/style/style.h"

enum { TONE_MAPPERS = HZ_TONE_NONE + 1 };

// All that depends on the style, so that it can be replaced as one.
typedef struct look {
    hz_style *style;
    hz_kernel screen_pass;         // none if the style has none
    GLuint finishes[TONE_MAPPERS]; // each is built when first used
} look;

struct hz_post {
    hz_context *context;
    look look;
    hz_tone_mapper last_tone_mapper;
    hz_eye eye;
    hz_bloom bloom;
    hz_resolver resolver;
};

static void release_look(look *old, const hz_context *context) {
    hz_style_destroy(old->style);
    hz_kernel_release(&old->screen_pass, context);
    for (int32_t i = 0; i < TONE_MAPPERS; i++)
        context->gl.DeleteProgram(old->finishes[i]);
}

static bool build_finish(look *chosen, const hz_context *context, hz_tone_mapper tone_mapper,
                         hz_error *error) {
    static const char *const defines[TONE_MAPPERS] = {
        [HZ_TONE_ACES] = "#define HZ_TONE_MAPPER hz_tone_aces\n",
        [HZ_TONE_AGX] = "#define HZ_TONE_MAPPER hz_tone_agx\n",
        [HZ_TONE_NEUTRAL] = "#define HZ_TONE_MAPPER hz_tone_neutral\n",
        [HZ_TONE_NONE] = "#define HZ_TONE_MAPPER hz_tone_none\n"};
    const hz_source_recipe recipe = {.defines = defines[tone_mapper],
                                     .inserts = {hz_style_insert(chosen->style)}};
    GLuint *program = &chosen->finishes[tone_mapper];
    if (!*program)
        *program = hz_exposed_program_create(context, "post/finish.frag", &recipe, error);
    return *program != 0;
}

// A style is written for a fragment shader. It may take derivatives, which few GPUs give a compute
// shader, or use what none does, such as gl_FragCoord.
static bool build_screen_pass(look *chosen, const hz_context *context, hz_error *error) {
    static const char file[] = "post/screen.glsl";
    const hz_source_recipe recipe = {HZ_TAKES_DERIVATIVES, {hz_style_insert(chosen->style)}};
    if (context->computes && context->gl.NV_compute_shader_derivatives &&
        hz_kernel_build(&chosen->screen_pass, context, file, &recipe, NULL))
        return true;
    chosen->screen_pass =
        (hz_kernel){hz_exposed_program_create(context, file, &recipe, error), false};
    return chosen->screen_pass.program != 0;
}

hz_post *hz_post_create(hz_context *context, hz_error *error) {
    hz_post *post = hz_allocate_zeroed(&context->hooks.allocator, 1, sizeof *post, error);
    if (!post)
        return NULL;
    post->context = context;
    hz_gl_enter(context);
    const bool ok =
        hz_eye_init(&post->eye, context, error) && hz_bloom_init(&post->bloom, context, error);
    hz_gl_leave(context);
    if (ok)
        return post;
    hz_post_destroy(post);
    return NULL;
}

void hz_post_destroy(hz_post *post) {
    if (!post)
        return;
    release_look(&post->look, post->context);
    hz_eye_release(&post->eye, post->context);
    hz_bloom_release(&post->bloom, post->context);
    hz_resolver_release(&post->resolver, post->context);
    hz_release(&post->context->hooks.allocator, post);
}

bool hz_post_set_style(hz_post *post, hz_style *style, hz_error *error) {
    look fresh = {.style = hz_style_share(style)};
    const bool ok =
        build_finish(&fresh, post->context, post->last_tone_mapper, error) &&
        (!hz_style_has_screen_pass(style) || build_screen_pass(&fresh, post->context, error));
    release_look(ok ? &post->look : &fresh, post->context);
    if (ok)
        post->look = fresh;
    return ok;
}

void hz_post_cut(hz_post *post) {
    post->eye.has_adapted = false;
    post->resolver.frames = 0;
}

static bool finish(hz_post *post, hz_picture light, const hz_post_settings *settings,
                   float elapsed_s, hz_error *error) {
    hz_context *context = post->context;
    if (settings->adaptation.is_on)
        hz_eye_adapt(&post->eye, context, light, &settings->adaptation, elapsed_s);
    post->eye.has_adapted = settings->adaptation.is_on;
    post->last_tone_mapper = settings->tone_mapper;
    hz_halo halo = {0};
    if (settings->bloom_share > 0 &&
        !hz_bloom_blur(&post->bloom, context, light, hz_eye_gain(&post->eye, settings),
                       settings->bloom_spread, &halo, error))
        return false;

    const bool sees_night = settings->adaptation.is_on && settings->tone_mapper != HZ_TONE_NONE;
    hz_use_exposed_program(context, post->look.finishes[settings->tone_mapper],
                           hz_eye_exposure(&post->eye, settings));
    hz_set_filtered(context, "hz_source", light.texture);
    hz_set_filtered(context, "hz_halo", halo.texture);
    hz_set_vec2(context, "hz_halo_extent", halo.extent[0], halo.extent[1]);
    hz_set_float(context, "hz_bloom_share", settings->bloom_share);
    hz_set_float(context, "hz_night_blue", sees_night ? settings->adaptation.night_blue : 0);
    hz_set_float(context, "hz_dither_step", settings->dithers ? 0.99 / 255 : 0);
    hz_gl_aim_at_host(context);
    hz_draw_screen(context);
    return true;
}

bool hz_post_apply(hz_post *post, uint32_t hdr_texture, int32_t width, int32_t height,
                   const hz_post_settings *settings, float elapsed_s, hz_error *error) {
    const hz_picture light = {hdr_texture, width, height};
    if (width < 1 || height < 1)
        return true;
    hz_gl_enter(post->context);
    const bool ok =
        hz_post_settings_check(settings, error) &&
        hz_texture_check_given(post->context, "hdr_texture", hdr_texture, width, height, error) &&
        build_finish(&post->look, post->context, settings->tone_mapper, error) &&
        finish(post, light, settings, elapsed_s, error);
    hz_gl_leave(post->context);
    return ok;
}

static bool check_scene(const hz_context *context, const hz_post_scene *scene, hz_error *error) {
    static const char *const names[] = {"hdr_texture", "depth_texture", "motion_texture"};
    const GLuint textures[] = {scene->hdr_texture, scene->depth_texture, scene->motion_texture};
    for (int32_t i = 0; i < HZ_COUNT(names) - !scene->motion_texture; i++)
        if (!hz_texture_check_given(context, names[i], textures[i], scene->camera->width,
                                    scene->camera->height, error))
            return false;
    return hz_camera_check(scene->camera, error);
}

static bool resolve(hz_post *post, const hz_post_scene *scene, const hz_post_settings *settings,
                    GLuint *light, hz_error *error) {
    // These passes go by the last frame's exposure, and after a cut there is none.
    if (settings->adaptation.is_on && !post->eye.has_adapted)
        hz_eye_adapt(&post->eye, post->context,
                     (hz_picture){*light, scene->camera->width, scene->camera->height},
                     &settings->adaptation, 0);
    if (post->look.screen_pass.program &&
        !hz_resolver_stylise(&post->resolver, post->context, &post->look.screen_pass, scene,
                             hz_eye_exposure(&post->eye, settings), light, error))
        return false;
    return !settings->anti_aliases ||
           hz_resolver_blend(&post->resolver, post->context, scene,
                             hz_eye_gain(&post->eye, settings), light, error);
}

bool hz_post_resolve(hz_post *post, const hz_post_scene *scene, const hz_post_settings *settings,
                     uint32_t *resolved, hz_error *error) {
    *resolved = scene->hdr_texture;
    if (!scene->camera)
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT, "the scene has no camera");
    const bool is_empty = scene->camera->width < 1 || scene->camera->height < 1;
    if (is_empty || !settings->anti_aliases)
        post->resolver.frames = 0;
    if (is_empty || !(settings->anti_aliases || post->look.screen_pass.program))
        return true;
    hz_gl_enter(post->context);
    const bool ok = hz_post_settings_check(settings, error) &&
                    check_scene(post->context, scene, error) &&
                    resolve(post, scene, settings, resolved, error);
    hz_gl_leave(post->context);
    return ok;
}
