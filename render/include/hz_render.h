/* libhzrender: a sky, and the back end that turns linear light into a picture. It knows nothing of
 * terrain, and needs OpenGL 3.3 core.
 *
 *     hz_context *gl = hz_context_create(glfwGetProcAddress, NULL, &error);
 *     hz_post *post = hz_post_create(gl, &error);
 *
 * Each of the headers below starts with a working call.
 */
#ifndef HZ_RENDER_H
#define HZ_RENDER_H

#include "hz_context.h"
#include "hz_glow.h"
#include "hz_particles.h"
#include "hz_post.h"
#include "hz_sky.h"
#include "hz_style.h"

#endif
