/* The back end: linear light in, a finished picture out.
 *
 *     hz_post *post = hz_post_create(gl, &error);
 *     hz_post_settings settings = hz_post_defaults();
 *     // Each frame, with the screen's framebuffer bound:
 *     hz_post_apply(post, hdr_texture, width, height, &settings, seconds, &error);
 */
#ifndef HZ_POST_H
#define HZ_POST_H

#include "hz_context.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum hz_tone_mapper { HZ_TONE_ACES, HZ_TONE_NONE } hz_tone_mapper;

typedef struct hz_post_settings {
    hz_tone_mapper tone_mapper;
    float exposure_stops; /* on top of eye adaptation, which meters before bloom */
    float bloom_share;    /* of the light that moves into the halo, 0 to 1; none is added */
} hz_post_settings;

hz_post_settings hz_post_defaults(void);

typedef struct hz_post hz_post;

hz_post *hz_post_create(hz_context *context, hz_error *error);
void hz_post_destroy(hz_post *post);

/* Draws a 2D texture of linear light into the bound framebuffer, of the same size, as sRGB. The eye
 * adapts for `elapsed_s`, and starts out adapted. */
bool hz_post_apply(hz_post *post, uint32_t hdr_texture, int32_t width, int32_t height,
                   const hz_post_settings *settings, float elapsed_s, hz_error *error);

#ifdef __cplusplus
}
#endif
#endif
