/* The back end: linear light in, a finished picture out.
 *
 *     hz_post *post = hz_post_create(gl, &error);
 *     hz_post_settings settings = hz_post_defaults();
 *     // Each frame, with the screen's framebuffer and viewport set:
 *     hz_post_apply(post, hdr_texture, width, height, &settings, seconds, &error);
 *
 * Anti-aliasing and a style's screen pass need depth, and are one more call in front:
 *
 *     hz_camera shifted = hz_post_jitter(&camera, frame_number++);
 *     // Draw the scene from `shifted`, and then:
 *     hz_post_scene scene = {hdr_texture, depth_texture, .camera = &shifted};
 *     hz_post_resolve(post, &scene, &settings, &hdr_texture_to_apply, &error);
 *
 * An hz_post remembers earlier frames, so each view needs its own. Textures are GL_TEXTURE_2D, and
 * their filtering and wrapping do not matter. A picture with no pixels draws nothing, and succeeds.
 */
#ifndef HZ_POST_H
#define HZ_POST_H

#include "hz_style.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum hz_tone_mapper {
    HZ_TONE_ACES,
    HZ_TONE_AGX,
    HZ_TONE_NEUTRAL, /* Khronos PBR Neutral */
    HZ_TONE_NONE     /* clips at 1 */
} hz_tone_mapper;

/* The eye meters the geometric mean of luminance, before bloom. A mean of 0.5 is an ordinary day,
 * and is shown as middle grey, 0.18. */
typedef struct hz_adaptation {
    bool is_on;         /* if not, light is multiplied by 2^exposure_stops alone */
    float strength;     /* the share of each stop that the eye makes up for; below 1, dusk is dim */
    float darkest_mean; /* the eye opens no further than for this, so night stays dark */
    float to_bright_s, to_dark_s; /* the time to go 63% of the way; 0 is at once */
    float night_blue; /* 0 to 1: how far dim things turn blue at night; never under HZ_TONE_NONE */
    float focus[2];   /* a place in the texture, 0 to 1, such as the player's */
    float focus_radius; /* in picture heights */
    float focus_share;  /* 0 to 1: how much of the metering is about the focus; 0 by default */
} hz_adaptation;

typedef struct hz_post_settings {
    hz_tone_mapper tone_mapper;
    float exposure_stops; /* on top of eye adaptation */
    float bloom_share;    /* of the light that moves into the halo, 0 to 1; none is added */
    float bloom_spread;   /* from 0, a tight glow, to 1, a wide haze */
    hz_adaptation adaptation;
    bool dithers;      /* by one step of an 8-bit target */
    bool anti_aliases; /* in hz_post_resolve */
} hz_post_settings;

hz_post_settings hz_post_defaults(void);

typedef struct hz_post hz_post;

hz_post *hz_post_create(hz_context *context, hz_error *error);
void hz_post_destroy(hz_post *post);

/* Takes the style's grading and screen pass; NULL is `natural`. A failure changes nothing. */
bool hz_post_set_style(hz_post *post, hz_style *style, hz_error *error);

/* Fills the viewport of the bound framebuffer with a texture of linear light, width by height, as
 * sRGB. The bytes are the same in a plain and an sRGB framebuffer, whatever GL_FRAMEBUFFER_SRGB is.
 * The eye adapts for `elapsed_s`, which may be INFINITY, and starts out adapted. */
bool hz_post_apply(hz_post *post, uint32_t hdr_texture, int32_t width, int32_t height,
                   const hz_post_settings *settings, float elapsed_s, hz_error *error);

/* Forgets earlier frames, for a cut: the next one has no trace of them, and the eye is adapted. */
void hz_post_cut(hz_post *post);

/* ---- Temporal anti-aliasing ------------------------------------------------------------------ */

enum { HZ_JITTER_FRAMES = 8 };

/* The camera, shifted by this frame's part of a pixel. Any HZ_JITTER_FRAMES frames in a row cover
 * the pixel evenly. Leave the camera as it is while `anti_aliases` is off. */
hz_camera hz_post_jitter(const hz_camera *camera, uint32_t frame);

/* Each texture has the camera's size. */
typedef struct hz_post_scene {
    uint32_t hdr_texture, depth_texture;
    /* Optional, for things that move. Red and green are a surface's texture coordinates now, less
     * those of a frame ago, both without jitter. The far plane follows the camera regardless. */
    uint32_t motion_texture;
    const hz_camera *camera; /* as drawn, with its jitter */
    float time_s;            /* for the style */
    /* Promises that nothing has moved since the last cut, and so takes the plain mean of the
     * frames. A cut and HZ_JITTER_FRAMES of these make a settled shot, the same on every run. */
    bool is_still;
    /* Asks for a result that may be drawn into, as hz_particles_draw_into does. Without this, the
     * result is also the next frame's history. */
    bool is_drawn_into;
} hz_post_scene;

/* Runs the style's screen pass, and blends the result with earlier frames. `*resolved` is then a
 * texture whose RGB is linear light, not yet exposed, to read until the next call; with nothing to
 * do, it is the scene's own. glClipControl and glDepthRange must be as they were for the scene. */
bool hz_post_resolve(hz_post *post, const hz_post_scene *scene, const hz_post_settings *settings,
                     uint32_t *resolved, hz_error *error);

#ifdef __cplusplus
}
#endif
#endif
