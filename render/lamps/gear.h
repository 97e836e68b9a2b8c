// What the lamps' passes share. Call these inside the guard.
#ifndef HZ_LAMPS_GEAR_H
#define HZ_LAMPS_GEAR_H

#include "render/gl/kernel.h"

// Memory that only grows. Zeroed is empty.
typedef struct hz_room {
    void *items;
    size_t capacity;
} hz_room;

// What it holds is lost if it grows.
bool hz_room_fit(hz_room *room, const hz_context *context, size_t count, size_t item_bytes,
                 hz_error *error);

typedef struct hz_quad {
    float first[4], second[4];
} hz_quad;

#define HZ_QUAD_ROW 512 // quads to a row of their texture

// A compute shader can add up this many: a bit for each, in a word for each thread of a group.
enum { HZ_MOST_GATHERED = 64 * 32 };

// A table of things that each cover a square, for shaders/lamps/quads.glsl. Zeroed is empty.
typedef struct hz_quads {
    hz_room listed;
    hz_target table;
    int32_t count;
} hz_quads;

// Room for `most` in place of the last ones, or NULL and an error. Fill it, then close it.
hz_quad *hz_quads_open(hz_quads *quads, const hz_context *context, size_t most, hz_error *error);
void hz_quads_close(hz_quads *quads, const hz_context *context, int32_t count);
void hz_quads_release(hz_quads *quads, const hz_context *context);

// For the program in use.
void hz_set_quads(hz_context *context, const hz_quads *quads);
void hz_quads_draw(const hz_quads *quads, const hz_context *context);

// Two textures that are drawn together. Zeroed is none.
typedef struct hz_pair {
    hz_target light, bearing;
} hz_pair;

bool hz_pair_fit(hz_pair *pair, const hz_context *context, GLenum format, int32_t width,
                 int32_t height, hz_error *error);
void hz_pair_release(hz_pair *pair, const hz_context *context);

// The blending of the host's second draw buffer, which the guard does not keep.
typedef struct hz_second_blending {
    GLenum values[6];
} hz_second_blending;

// Between these, draws add into a target, and into `second` unless that is NULL.
hz_second_blending hz_begin_adding(hz_context *context, const hz_target *first,
                                   const hz_target *second);
void hz_end_adding(hz_context *context, const hz_second_blending *host);

// Of those targets.
void hz_clear_sums(const hz_context *context);

// Keeps the lesser of the squares and the first draw buffer.
void hz_quads_keep_least(const hz_quads *quads, hz_context *context);

#endif
