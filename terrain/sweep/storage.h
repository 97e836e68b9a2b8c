// Buffers and programs for compute shaders. All but the releases run inside the state guard.
#ifndef HZ_STORAGE_H
#define HZ_STORAGE_H

#include "hz_bake.h"
#include "render/gl/program.h"

// Where the shaders of shaders/sweep find each buffer.
typedef enum hz_binding {
    HZ_GROUND,
    HZ_HEIGHTS,
    HZ_SLOPES,
    HZ_DRIFTS,
    HZ_HULLS,
    HZ_TOPS,
    HZ_SUMS,
    HZ_RESULTS,
    HZ_BINDINGS
} hz_binding;

// Zeroed is none.
typedef struct hz_storage {
    GLuint buffer;
    size_t bytes;
} hz_storage;

// Whether the context can sweep; the error says why not.
bool hz_storage_check(const hz_context *context, hz_error *error);

// The largest buffer that a shader can use.
size_t hz_storage_limit(const hz_context *context);

// Grows the buffer if need be, which loses its contents. A reply is for the CPU to read. Any other
// is only ever copied to and from, since a driver moves what the CPU writes out of the GPU's
// memory.
bool hz_storage_fit(hz_storage *storage, hz_context *context, size_t bytes, hz_error *error);
bool hz_storage_fit_reply(hz_storage *storage, hz_context *context, size_t bytes, hz_error *error);
void hz_storage_release(hz_storage *storage, const hz_context *context);

void hz_storage_write(const hz_storage *storage, hz_context *context, size_t offset,
                      const void *from, size_t bytes);
void hz_storage_copy(const hz_storage *to, size_t to_offset, const hz_storage *from,
                     hz_context *context, size_t bytes);

// The start of a buffer, written in place: fill the memory that the first gives, and then send it.
void *hz_storage_stage(hz_context *context, size_t bytes, hz_error *error);
bool hz_storage_send(const hz_storage *storage, hz_context *context, size_t bytes, hz_error *error);

// Waits for the GPU to fill a reply. Like staged memory, it stays valid outside the guard and on
// other threads.
const void *hz_storage_map(const hz_storage *reply, hz_context *context, hz_error *error);
bool hz_storage_unmap(const hz_storage *reply, hz_context *context, hz_error *error);

// A compute shader with storage buffers. `defines` may be empty.
GLuint hz_storage_program(const hz_context *context, const char *file, const char *defines,
                          hz_error *error);

void hz_set_ivec4(const hz_context *context, const char *name, int32_t x, int32_t y, int32_t z,
                  int32_t w);
void hz_set_rect(const hz_context *context, const char *name, hz_rect rect);

// Whatever comes later sees what shaders have written.
void hz_storage_barrier(const hz_context *context);

// With a barrier after it.
void hz_dispatch(const hz_context *context, int32_t x, int32_t y, int32_t z);

#endif
