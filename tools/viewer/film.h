// A target for linear light, with a depth texture.
#ifndef HZ_TOOLS_FILM_H
#define HZ_TOOLS_FILM_H

#include "render/gl/target.h"

// Makes both from zeroed, or remakes them at another size.
bool film_fit(const hz_context *context, hz_target *light, GLuint *depth, int32_t width,
              int32_t height, hz_error *error);
void film_release(const hz_context *context, hz_target *light, GLuint *depth);

#endif
