// The props and lamps that water reflects, as a small picture from below it.
#ifndef HZ_TOOLS_MIRROR_H
#define HZ_TOOLS_MIRROR_H

#include "tools/viewer/film.h"
#include "tools/viewer/scenery.h"

// Zeroed holds nothing. For film_release.
typedef struct mirror {
    hz_target light;
    GLuint depth;
} mirror;

// Sets the water's mirror, where there is something to see in it. Binds another framebuffer.
bool mirror_draw(mirror *glass, hz_context *context, hz_terrain *terrain, const scenery *things,
                 const hz_camera *camera, hz_water *water, hz_error *error);

#endif
