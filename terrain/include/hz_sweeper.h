/* Bakes on the GPU, with the compute shaders of OpenGL 4.3, inside a host's context.
 *
 *     hz_bake_options options = hz_bake_defaults();
 *     options.sweeper = hz_sweeper_create(gl, NULL); // NULL without compute shaders: the CPU bakes
 *     hz_map *map = hz_bake(&ground, &options, &error);
 *     hz_sweeper_destroy(options.sweeper);
 *
 * Every call of hz_bake.h that takes those options then sweeps there, so it belongs on the
 * context's thread. Hooks and sinks run with the host's own GL state. The result differs from the
 * CPU's only by rounding, and has the same bytes on every run on one device, for any region and
 * memory limit.
 */
#ifndef HZ_SWEEPER_H
#define HZ_SWEEPER_H

#include "hz_bake.h"
#include "hz_context.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Fails, and says why, where the context has no compute shaders or hz_context_use_compute has
 * turned them off. A sweeper keeps its buffers from one bake to the next. */
hz_sweeper *hz_sweeper_create(hz_context *context, hz_error *error);
void hz_sweeper_destroy(hz_sweeper *sweeper);

#ifdef __cplusplus
}
#endif
#endif
