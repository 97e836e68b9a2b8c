// Linear light to a picture: eye adaptation, bloom, tone mapping and sRGB.
#include <math.h>

#include "render/gl/program.h"
#include "render/gl/target.h"

enum { DOWNSAMPLE, UPSAMPLE, METER, ADAPT, FINISH, PROGRAM_COUNT };
enum { MAX_BLOOM_LEVELS = 8, SMALLEST_BLOOM_SIDE = 8, METER_SIDE = 64 };

static const char *const shaders[PROGRAM_COUNT] = {"post/downsample.frag", "post/upsample.frag",
                                                   "post/meter.frag", "post/adapt.frag",
                                                   "post/finish.frag"};

struct hz_post {
    hz_context *context;
    GLuint programs[PROGRAM_COUNT];
    hz_target bloom[MAX_BLOOM_LEVELS];
    hz_target meter;   // log brightness, averaged by its mips
    hz_target adapted; // one pixel: the log brightness that the eye is used to
    bool has_adapted;
};

hz_post_settings hz_post_defaults(void) {
    return (hz_post_settings){.tone_mapper = HZ_TONE_ACES, .bloom_share = 0.04F};
}

hz_post *hz_post_create(hz_context *context, hz_error *error) {
    hz_post *post = hz_allocate_zeroed(&context->hooks.allocator, 1, sizeof *post, error);
    if (!post)
        return NULL;
    post->context = context;
    hz_gl_enter(context);
    bool ok = hz_target_fit(context, &post->adapted, GL_R32F, 1, 1, error) &&
              hz_target_fit(context, &post->meter, GL_R32F, METER_SIDE, METER_SIDE, error);
    if (ok) {
        context->gl.GenerateMipmap(GL_TEXTURE_2D);
        context->gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    }
    for (int32_t i = 0; ok && i < PROGRAM_COUNT; i++) {
        post->programs[i] = hz_screen_program_create(context, shaders[i], NULL, error);
        ok = post->programs[i] != 0;
    }
    if (!ok)
        hz_post_destroy(post);
    hz_gl_leave(context);
    return ok ? post : NULL;
}

void hz_post_destroy(hz_post *post) {
    if (!post)
        return;
    const hz_context *context = post->context;
    for (int32_t i = 0; i < PROGRAM_COUNT; i++)
        context->gl.DeleteProgram(post->programs[i]);
    for (int32_t i = 0; i < MAX_BLOOM_LEVELS; i++)
        hz_target_release(context, &post->bloom[i]);
    hz_target_release(context, &post->meter);
    hz_target_release(context, &post->adapted);
    hz_release(&context->hooks.allocator, post);
}

static void begin(const hz_post *post, int32_t program, GLuint source) {
    hz_use_program(post->context, post->programs[program]);
    hz_set_sampled_texture(post->context, "source", GL_TEXTURE_2D, source,
                           program == ADAPT ? 0 : post->context->linear_sampler);
}

// Draws into `share` of the target, and keeps the rest of what is there.
static void draw_into(const hz_post *post, const hz_target *target, float share) {
    const GladGLContext *gl = &post->context->gl;
    hz_target_bind(post->context, target);
    if (share < 1) {
        hz_gl_blend(post->context, GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);
        gl->BlendColor(0, 0, 0, share);
    }
    hz_draw_screen(post->context);
    hz_gl_stop_blending(post->context);
}

static void adapt(hz_post *post, GLuint hdr_texture, float elapsed_s) {
    const float time_constant_s = 0.7F;
    begin(post, METER, hdr_texture);
    draw_into(post, &post->meter, 1);
    begin(post, ADAPT, post->meter.texture);
    post->context->gl.GenerateMipmap(GL_TEXTURE_2D);
    draw_into(post, &post->adapted,
              post->has_adapted ? 1 - expf(-fmaxf(elapsed_s, 0) / time_constant_s) : 1);
    post->has_adapted = true;
}

// Every level ends with an equal share of the halo, and the shares sum to 1.
static bool blur(hz_post *post, GLuint hdr_texture, int32_t width, int32_t height,
                 hz_error *error) {
    int32_t levels = 0;
    do {
        width = hz_divide_up(width, 2);
        height = hz_divide_up(height, 2);
        if (!hz_target_fit(post->context, &post->bloom[levels], GL_RGBA16F, width, height, error))
            return false;
        begin(post, DOWNSAMPLE, levels ? post->bloom[levels - 1].texture : hdr_texture);
        hz_set_int(post->context, "is_first", !levels);
        draw_into(post, &post->bloom[levels], 1);
    } while (++levels < MAX_BLOOM_LEVELS && hz_min(width, height) >= 2 * SMALLEST_BLOOM_SIDE);
    for (int32_t level = levels - 1; level > 0; level--) {
        begin(post, UPSAMPLE, post->bloom[level].texture);
        draw_into(post, &post->bloom[level - 1],
                  (float)(levels - level) / (float)(levels - level + 1));
    }
    return true;
}

bool hz_post_apply(hz_post *post, uint32_t hdr_texture, int32_t width, int32_t height,
                   const hz_post_settings *settings, float elapsed_s, hz_error *error) {
    if (width < 1 || height < 1)
        return true;
    hz_gl_enter(post->context);
    const float bloom_share = fminf(fmaxf(settings->bloom_share, 0), 1);
    adapt(post, hdr_texture, elapsed_s);
    const bool ok = bloom_share == 0 || blur(post, hdr_texture, width, height, error);
    if (ok) {
        begin(post, FINISH, hdr_texture);
        hz_set_texture(post->context, "halo", GL_TEXTURE_2D,
                       bloom_share > 0 ? post->bloom[0].texture : post->adapted.texture);
        hz_set_texture(post->context, "adapted", GL_TEXTURE_2D, post->adapted.texture);
        hz_set_float(post->context, "bloom_share", bloom_share);
        hz_set_float(post->context, "exposure_stops", settings->exposure_stops);
        hz_set_int(post->context, "uses_aces", settings->tone_mapper == HZ_TONE_ACES);
        hz_gl_aim_at_host(post->context);
        hz_draw_screen(post->context);
    }
    hz_gl_leave(post->context);
    return ok;
}
