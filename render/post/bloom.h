// Bloom: a blurred copy of the picture, with the same total light.
#ifndef HZ_POST_BLOOM_H
#define HZ_POST_BLOOM_H

#include "render/post/pass.h"

enum { HZ_BLOOM_LEVELS = 14 }; // enough for a picture 65536 high

// A texel of level k is exactly 2^(k + 1) pixels wide, so a level may overhang the picture.
typedef struct hz_bloom {
    hz_kernel first_downsample, downsample, upsample;
    hz_target light[HZ_BLOOM_LEVELS], halos[HZ_BLOOM_LEVELS];
} hz_bloom;

typedef struct hz_halo {
    GLuint texture;
    double extent[2]; // the share of the texture that the picture covers
} hz_halo;

// Starts from zeroes. Release it either way.
bool hz_bloom_init(hz_bloom *bloom, const hz_context *context, hz_error *error);
void hz_bloom_release(hz_bloom *bloom, const hz_context *context);

bool hz_bloom_blur(hz_bloom *bloom, hz_context *context, hz_picture source, hz_exposure exposure,
                   float spread, hz_halo *halo, hz_error *error);

#endif
