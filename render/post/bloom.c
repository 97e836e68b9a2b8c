// The halo is a sum of blurs an octave apart, whose widths are fixed shares of the picture's
// height. Each is made from the two levels of the chain that are nearest to it in width, so the
// halo looks the same at any resolution.
#include "render/post/bloom.h"

#include <math.h>

enum { OCTAVES = 6, TIGHTEST_ROWS = 256 }; // the tightest is as wide as a level with so many rows

// Each array sums to 1.
typedef struct level_shares {
    double ordinary[HZ_BLOOM_LEVELS];
    double held[HZ_BLOOM_LEVELS]; // light that Karis holds back skips the tightest octave
    int32_t first, last;          // the levels that have any
} level_shares;

bool hz_bloom_init(hz_bloom *bloom, const hz_context *context, hz_error *error) {
    return hz_exposed_kernel_build(&bloom->first_downsample, context, "post/downsample.glsl",
                                   "#define HZ_IS_FIRST\n", error) &&
           hz_exposed_kernel_build(&bloom->downsample, context, "post/downsample.glsl", NULL,
                                   error) &&
           hz_kernel_build(&bloom->upsample, context, "post/upsample.glsl", NULL, error);
}

void hz_bloom_release(hz_bloom *bloom, const hz_context *context) {
    hz_kernel_release(&bloom->first_downsample, context);
    hz_kernel_release(&bloom->downsample, context);
    hz_kernel_release(&bloom->upsample, context);
    for (int32_t level = 0; level < HZ_BLOOM_LEVELS; level++) {
        hz_target_release(context, &bloom->light[level]);
        hz_target_release(context, &bloom->halos[level]);
    }
}

static double level_of(int32_t octave, int32_t height) {
    return fmin(fmax(log2((double)height / TIGHTEST_ROWS) - 1 + octave, 0), HZ_BLOOM_LEVELS - 1);
}

static void add_share(double *shares, double level, double share) {
    const double wider = level - floor(level);
    shares[(int32_t)floor(level)] += share * (1 - wider);
    shares[(int32_t)ceil(level)] += share * wider;
}

// From one octave to the next, the share halves at a spread of 0, and doubles at 1.
static level_shares share_out(int32_t height, float spread) {
    level_shares shares = {.first = (int32_t)floor(level_of(0, height)),
                           .last = (int32_t)ceil(level_of(OCTAVES - 1, height))};
    const double ratio = exp2(2.0 * spread - 1);
    double total = 0;
    for (int32_t octave = 0; octave < OCTAVES; octave++)
        total += pow(ratio, octave);
    for (int32_t octave = 0; octave < OCTAVES; octave++) {
        const double share = pow(ratio, octave) / total;
        add_share(shares.ordinary, level_of(octave, height), share);
        add_share(shares.held, level_of(hz_max(octave, 1), height), share);
    }
    return shares;
}

static bool go_down(hz_bloom *bloom, hz_context *context, hz_picture source, hz_exposure exposure,
                    const level_shares *shares, hz_error *error) {
    for (int32_t level = 0; level <= shares->last; level++) {
        hz_target *light = &bloom->light[level];
        const int32_t width = hz_divide_up(source.width, 2);
        const int32_t height = hz_divide_up(source.height, 2);
        if (!hz_target_fit(context, light, GL_RGBA16F, width, height, error) ||
            (level >= shares->first &&
             !hz_target_fit(context, &bloom->halos[level], GL_RGBA16F, width, height, error)))
            return false;
        const hz_kernel *step = level ? &bloom->downsample : &bloom->first_downsample;
        hz_use_exposed_program(context, step->program, exposure);
        hz_set_filtered(context, "source", source.texture);
        hz_set_vec2(context, "two_texels", 2.0 / source.width, 2.0 / source.height);
        hz_kernel_run(step, context, light, NULL);
        source = (hz_picture){light->texture, width, height};
    }
    return true;
}

static void go_up(const hz_bloom *bloom, hz_context *context, const level_shares *shares) {
    for (int32_t level = shares->last; level >= shares->first; level--) {
        const hz_target *light = &bloom->light[level];
        const bool has_wider = level < shares->last;
        const hz_target *wider = has_wider ? &bloom->halos[level + 1] : light;
        hz_use_program(context, bloom->upsample.program);
        hz_set_filtered(context, "source", light->texture);
        hz_set_filtered(context, "wider", wider->texture);
        hz_set_vec2(context, "texel", 1.0 / light->width, 1.0 / light->height);
        hz_set_vec2(context, "half_wider_texel", 0.5 / wider->width, 0.5 / wider->height);
        hz_set_vec3(context, "shares", shares->ordinary[level], shares->held[level], has_wider);
        hz_kernel_run(&bloom->upsample, context, &bloom->halos[level], NULL);
    }
}

bool hz_bloom_blur(hz_bloom *bloom, hz_context *context, hz_picture source, hz_exposure exposure,
                   float spread, hz_halo *halo, hz_error *error) {
    const level_shares shares = share_out(source.height, spread);
    if (!go_down(bloom, context, source, exposure, &shares, error))
        return false;
    go_up(bloom, context, &shares);
    const hz_target *top = &bloom->halos[shares.first];
    *halo = (hz_halo){top->texture,
                      {source.width / ldexp(top->width, shares.first + 1),
                       source.height / ldexp(top->height, shares.first + 1)}};
    return true;
}
