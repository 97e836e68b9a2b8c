// Textures, and textures to draw into.
#ifndef HZ_TARGET_H
#define HZ_TARGET_H

#include "render/gl/context.h"

// A clamped texture with no storage yet, left bound.
GLuint hz_texture_create(const hz_context *context, GLenum target, GLenum minifying_filter);

// Whether the bound texture got its storage. `what` names it for the message.
bool hz_texture_check(const hz_context *context, GLenum target, const char *what, hz_error *error);

// Whether a name from the host is a 2D texture of this size. Call inside the guard.
bool hz_texture_check_given(const hz_context *context, const char *name, GLuint texture,
                            int32_t width, int32_t height, hz_error *error);

typedef struct hz_target {
    GLuint texture, framebuffer;
    int32_t width, height;
    GLenum format;
} hz_target;

// Creates a zeroed target, or remakes one of another size or format. It is filtered linearly.
bool hz_target_fit(const hz_context *context, hz_target *target, GLenum format, int32_t width,
                   int32_t height, hz_error *error);

// Binds its framebuffer and viewport.
void hz_target_bind(const hz_context *context, const hz_target *target);

// Gives the bound target a second draw buffer. NULL takes it away, which must follow.
void hz_target_set_second(const hz_context *context, const hz_target *second);

// Copies a bound RGBA32F target into a buffer, which is made if it is 0, without leaving the GPU.
void hz_target_copy_to_buffer(const hz_context *context, const hz_target *target, GLuint *buffer);

void hz_target_release(const hz_context *context, hz_target *target);

#endif
