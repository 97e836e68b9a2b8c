// GL objects that the lamps' passes share. Call these inside the guard.
#ifndef HZ_LAMPS_GEAR_H
#define HZ_LAMPS_GEAR_H

#include "render/gl/program.h"
#include "render/gl/target.h"

// Two vec4 attributes of a square.
typedef struct hz_quad {
    float first[4], second[4];
} hz_quad;

// Zeroed is empty.
typedef struct hz_quads {
    GLuint vertex_array, buffer;
    int32_t count;
} hz_quads;

// Room for `most` in place of the last ones, or NULL and an error. Write to it only, then close it.
hz_quad *hz_quads_open(hz_quads *quads, const hz_context *context, size_t most, hz_error *error);
void hz_quads_close(hz_quads *quads, const hz_context *context, int32_t count);
void hz_quads_draw(const hz_quads *quads, const hz_context *context);
void hz_quads_release(hz_quads *quads, const hz_context *context);

// Two textures that are drawn together, through the framebuffer of the first. Zeroed is none.
typedef struct hz_pair {
    hz_target light, bearing;
    GLenum format;
} hz_pair;

bool hz_pair_fit(hz_pair *pair, const hz_context *context, GLenum format, int32_t width,
                 int32_t height, hz_error *error);
void hz_pair_clear(const hz_pair *pair, const hz_context *context); // and binds it
void hz_pair_release(hz_pair *pair, const hz_context *context);

// Adds the squares into the first two draw buffers.
void hz_quads_add_to_pair(const hz_quads *quads, hz_context *context);

// Keeps the lesser of the squares and the first draw buffer.
void hz_quads_keep_least(const hz_quads *quads, hz_context *context);

#endif
