// Plain mips thin out alpha-tested leaves until a distant tree is bare. Each level's alpha is
// scaled so that the same share of it passes the test: Castano (2010), "Computing alpha mipmaps".
#include <math.h>

#include "render/style/style.h"
#include "terrain/props/model.h"

// Below this, the parts of an atlas run together.
enum { SMALLEST_SIDE = 8, BINS = 1024 };

typedef struct level {
    float (*texels)[4]; // linear and premultiplied
    int32_t width, height;
} level;

static size_t texel_count(const level *mip) {
    return (size_t)mip->width * (size_t)mip->height;
}

// Returns the share that passes.
static double decode(const hz_image *image, level *mip) {
    float linear[256][3];
    for (int32_t i = 0; i < HZ_COUNT(linear); i++)
        hz_colour_from_srgb((float[]){(float)i / 255, 0, 0}, linear[i]);
    size_t passing = 0;
    for (size_t i = 0; i < texel_count(mip); i++) {
        const uint8_t *bytes = image->rgba + 4 * i;
        const float alpha = (float)bytes[3] / 255;
        for (int32_t channel = 0; channel < 4; channel++)
            mip->texels[i][channel] = channel < 3 ? alpha * linear[bytes[channel]][0] : alpha;
        passing += alpha >= 0.5F;
    }
    return (double)passing / (double)texel_count(mip);
}

static void halve(level *mip) {
    const level whole = *mip;
    mip->width = hz_max(whole.width / 2, 1);
    mip->height = hz_max(whole.height / 2, 1);
    for (int32_t y = 0; y < mip->height; y++)
        for (int32_t x = 0; x < mip->width; x++) {
            float mean[4] = {0};
            for (int32_t i = 0; i < 16; i++) {
                const ptrdiff_t row = hz_min(2 * y + i / 8, whole.height - 1);
                const ptrdiff_t column = hz_min(2 * x + i / 4 % 2, whole.width - 1);
                mean[i % 4] += whole.texels[row * whole.width + column][i % 4] / 4;
            }
            memcpy(mip->texels[(ptrdiff_t)y * mip->width + x], mean, sizeof mean);
        }
}

// The alpha above which the share of the texels is nearest to the one wanted.
static float threshold_for(const level *mip, double share) {
    size_t counts[BINS] = {0};
    for (size_t i = 0; i < texel_count(mip); i++)
        counts[hz_min((int32_t)(mip->texels[i][3] * BINS), BINS - 1)]++;
    float best = 0.5F;
    double least_miss = INFINITY;
    size_t passing = 0;
    for (int32_t bin = BINS - 1; bin > 0; bin--) {
        passing += counts[bin];
        const float alpha = ((float)bin - 0.25F) / BINS;
        const double miss = fabs((double)passing / (double)texel_count(mip) - share) +
                            0.02 * fabs(alpha - 0.5); // among equals, the least change
        best = miss < least_miss ? alpha : best;
        least_miss = fmin(miss, least_miss);
    }
    return best;
}

static void encode(const level *mip, float threshold, uint8_t *bytes) {
    for (size_t i = 0; i < texel_count(mip); i++) {
        const float *texel = mip->texels[i];
        const float gain = fminf(0.5F / threshold, 1 / fmaxf(texel[3], 1e-6F));
        for (size_t channel = 0; channel < 3; channel++)
            bytes[4 * i + channel] = (uint8_t)lroundf(255 * hz_srgb_encode(texel[channel] * gain));
        bytes[4 * i + 3] = (uint8_t)lroundf(255 * texel[3] * gain);
    }
}

static bool send_mips(const hz_context *context, const hz_image *image, level mip, uint8_t *bytes,
                      hz_error *error) {
    const GladGLContext *gl = &context->gl;
    const double share = decode(image, &mip);
    for (int32_t number = 0;; number++) {
        encode(&mip, number ? threshold_for(&mip, share) : 0.5F, bytes);
        gl->TexImage2D(GL_TEXTURE_2D, number, GL_SRGB8_ALPHA8, mip.width, mip.height, 0, GL_RGBA,
                       GL_UNSIGNED_BYTE, bytes);
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, number);
        if (hz_max(mip.width, mip.height) < 2 * SMALLEST_SIDE)
            return hz_texture_check(context, GL_TEXTURE_2D, "a model's texture", error);
        halve(&mip);
    }
}

bool hz_leaves_send(const hz_context *context, const hz_image *image, GLuint *texture,
                    hz_error *error) {
    const hz_allocator *allocator = &context->hooks.allocator;
    if (hz_min(image->width, image->height) < 1 ||
        hz_max(image->width, image->height) > context->largest_texture)
        return HZ_FAIL(error, HZ_ERROR_LIMIT,
                       "a model's texture is %d x %d; this GPU takes 1 to %d a side", image->width,
                       image->height, context->largest_texture);
    *texture = hz_texture_create(context, GL_TEXTURE_2D, GL_LINEAR_MIPMAP_LINEAR);
    context->gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
    context->gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_REPEAT);
    level mip = {NULL, image->width, image->height};
    mip.texels = hz_allocate(allocator, texel_count(&mip), sizeof *mip.texels, error);
    uint8_t *bytes = mip.texels ? hz_allocate(allocator, texel_count(&mip), 4, error) : NULL;
    const bool ok = bytes && send_mips(context, image, mip, bytes, error);
    hz_release(allocator, bytes);
    hz_release(allocator, mip.texels);
    return ok;
}
