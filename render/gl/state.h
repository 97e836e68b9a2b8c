// The guard that keeps the host's GL state. Every public call that touches GL goes through it.
#ifndef HZ_GL_STATE_H
#define HZ_GL_STATE_H

#include "hz_context.h"
#include "render/generated/hz_glad.h"

enum { HZ_SWITCH_COUNT = 23, HZ_UNPACK_COUNT = 7, HZ_DRAW_BUFFERS = 8, HZ_UNIT_TARGETS = 3 };

enum { HZ_IMAGE_UNITS = 4, HZ_IMAGE_SETTINGS = 6, HZ_STORAGE_BINDINGS = 8 };

// The last that every GL 3.3 has, and so the least likely to be one that a hook reads.
enum { HZ_UNIFORM_BINDING = 35 };

typedef struct hz_gl_state {
    bool is_saved, is_blending_saved, are_uniforms_saved, is_colour_hidden;
    GLint uniform_buffers[2]; // at the target, and at our binding
    GLint64 uniform_range[2];
    uint32_t saved_units, saved_images, saved_storage; // a bit for each
    GLint storage_target, storage[HZ_STORAGE_BINDINGS];
    GLint64 storage_ranges[HZ_STORAGE_BINDINGS][2];
    GLint images[HZ_IMAGE_UNITS][HZ_IMAGE_SETTINGS];
    GLint program, vertex_array, array_buffer, unpack_buffer;
    GLint draw_framebuffer, read_framebuffer, viewport[4];
    GLint active_texture, textures[HZ_FIRST_HOST_UNIT][HZ_UNIT_TARGETS];
    GLint samplers[HZ_FIRST_HOST_UNIT];
    GLint unpack[HZ_UNPACK_COUNT];
    GLint blending[6], depth_function, polygon_mode[2], culled_face, front_face;
    GLint clip_origin, clip_depth_mode;
    GLfloat blend_colour[4];
    GLdouble depth_range[2];
    GLboolean switches[HZ_SWITCH_COUNT], depth_mask;
    GLboolean blends[HZ_DRAW_BUFFERS], colour_masks[HZ_DRAW_BUFFERS][4];
} hz_gl_state;

// Saves the host's state, and sets GL's defaults with tight unpacking and an empty vertex array.
// Guards do not nest. Inside one, change only what hz_gl_state lists. Change texture and image
// units, uniform and storage buffers, blending and colour masks only through the functions below,
// and put back any unpack setting, polygon mode or clipping.
void hz_gl_enter(hz_context *context);
void hz_gl_leave(hz_context *context);

// For work that seldom needs GL: enters unless it is inside. The caller leaves if `host.is_saved`.
void hz_gl_enter_once(hz_context *context);

// Makes a unit active, with no sampler. Its 2D, array and 3D bindings may then be changed.
void hz_gl_use_unit(hz_context *context, GLuint unit);

// For a compute shader to write the first level of a texture, with all of its layers.
void hz_gl_bind_image(hz_context *context, GLuint unit, GLuint texture, GLenum format);

void hz_gl_bind_uniforms(hz_context *context, GLuint buffer);

// Binds it to GL_SHADER_STORAGE_BUFFER too.
void hz_gl_bind_storage(hz_context *context, GLuint binding, GLuint buffer);

// Adds into the first draw buffer with these factors. The constant colour may then be changed.
void hz_gl_blend(hz_context *context, GLenum source_factor, GLenum target_factor);
void hz_gl_stop_blending(hz_context *context);

// Masks every draw buffer, until the guard ends or they are shown again.
void hz_gl_hide_colour(hz_context *context);
void hz_gl_show_colour(const hz_context *context);

// Binds the host's framebuffer and viewport, to fill them pixel for pixel.
void hz_gl_aim_at_host(hz_context *context);

// The same, to draw into the host's scene: with its clip control, depth range and sRGB switch, and
// a depth test that passes what is no further from this camera.
void hz_gl_aim_at_scene(hz_context *context, const hz_camera *camera);

#endif
