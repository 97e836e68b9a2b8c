/* Colours as artists give them, and styles: the look of a scene, apart from its lights and
 * materials.
 *
 *     hz_style *style = hz_style_create(gl, "painted", hz_style_built_in("painted"), &error);
 *     hz_post_set_style(post, style, &error); // and likewise whatever draws the scene
 *     hz_style_destroy(style);
 *
 * A style is GLSL 3.30 that defines any of these. Each one that it leaves out is as in `natural`.
 *
 *     vec3 hz_style_surface(hz_shading s)    the light that leaves a surface
 *     vec3 hz_style_water(hz_water_look w)   the light that leaves water
 *     vec3 hz_style_screen(hz_pixel p)       a pass over light and depth, before anti-aliasing
 *     vec3 hz_style_grade(vec3 light)        exposed light, just before the tone mapper
 *
 * shaders/style/contract.glsl describes their inputs.
 */
#ifndef HZ_STYLE_H
#define HZ_STYLE_H

#include "hz_context.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Colours --------------------------------------------------------------------------------- */

/* The arrays may be the same one. shaders/common/colour.glsl has both functions for GLSL. */

/* For base colours: plain sRGB decoding. */
void hz_colour_from_srgb(const float srgb[3], float linear[3]);

/* For lights, water and tints: the brightest channel is the intensity, and only the hue is decoded.
 * (6, 2.4, 0.6) becomes (6, 0.797, 0.060), and a grey keeps its value. */
void hz_light_from_srgb(const float srgb[3], float linear[3]);

/* ---- Styles ---------------------------------------------------------------------------------- */

typedef struct hz_style hz_style;

/* The text of "natural" or "painted", or NULL for any other name. */
const char *hz_style_built_in(const char *name);

/* Copies both strings, and compiles all four functions. A mistake in any of them refuses the whole
 * style, with `name` and the line. */
hz_style *hz_style_create(hz_context *context, const char *name, const char *glsl, hz_error *error);

/* Whatever was given the style keeps it for as long as it needs to. */
void hz_style_destroy(hz_style *style);

#ifdef __cplusplus
}
#endif
#endif
