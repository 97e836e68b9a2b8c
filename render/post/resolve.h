// The passes that need depth: a style's screen pass, and then temporal anti-aliasing, which smooths
// the lines that it draws along with everything else.
#ifndef HZ_POST_RESOLVE_H
#define HZ_POST_RESOLVE_H

#include "render/post/pass.h"

// Starts from zeroes, and builds what it needs when first used.
typedef struct hz_resolver {
    hz_kernel moving, still;
    GLuint nearest_sampler;
    hz_target styled;
    hz_target results[2]; // the latest, and the one before
    hz_target canvas;     // the latest again, for a host that draws into it
    hz_camera last_camera;
    int32_t frames; // in the latest result; 0 forgets it
} hz_resolver;

void hz_resolver_release(hz_resolver *resolver, const hz_context *context);

// Each reads `*light` in place of the scene's own, and replaces it with its result.
bool hz_resolver_stylise(hz_resolver *resolver, hz_context *context, const hz_kernel *screen_pass,
                         const hz_post_scene *scene, hz_exposure exposure, GLuint *light,
                         hz_error *error);
bool hz_resolver_blend(hz_resolver *resolver, hz_context *context, const hz_post_scene *scene,
                       hz_exposure exposure, GLuint *light, hz_error *error);

#endif
