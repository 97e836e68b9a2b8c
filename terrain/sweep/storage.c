#include "terrain/sweep/storage.h"

bool hz_storage_check(const hz_context *context, hz_error *error) {
    const GladGLContext *gl = &context->gl;
    if (!gl->ARB_compute_shader || !gl->ARB_shader_storage_buffer_object ||
        !gl->ARB_shader_image_load_store)
        return HZ_FAIL(error, HZ_ERROR_GL,
                       "sweeping on a GPU needs the compute shaders of OpenGL 4.3, and %s has "
                       "OpenGL %s without them",
                       gl->GetString(GL_RENDERER), gl->GetString(GL_VERSION));
    return context->computes ||
           HZ_FAIL(error, HZ_ERROR_GL,
                   "compute shaders are off in this context; hz_context_use_compute turns them on");
}

size_t hz_storage_limit(const hz_context *context) {
    const GLint64 indexed = INT32_MAX; // by the shaders' ints, even where those count bytes
    GLint64 bytes = 0;
    context->gl.GetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &bytes);
    return (size_t)(bytes > 0 && bytes < indexed ? bytes : indexed);
}

static void aim_at(const hz_storage *storage, hz_context *context) {
    context->gl.BindBuffer(GL_ARRAY_BUFFER, storage->buffer);
}

static bool fit(hz_storage *storage, hz_context *context, size_t bytes, GLenum usage,
                hz_error *error) {
    const GladGLContext *gl = &context->gl;
    if (storage->bytes >= bytes)
        return true;
    if (!storage->buffer)
        gl->GenBuffers(1, &storage->buffer);
    aim_at(storage, context);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)bytes, NULL, usage);
    // glGetError would say the same, but its flag is the host's.
    GLint64 given = 0;
    gl->GetBufferParameteri64v(GL_ARRAY_BUFFER, GL_BUFFER_SIZE, &given);
    storage->bytes = (size_t)given;
    return storage->bytes >= bytes ||
           HZ_FAIL(error, HZ_ERROR_MEMORY, "the GPU has no room for another %.0f MiB of a sweep",
                   (double)bytes / (1 << 20));
}

bool hz_storage_fit(hz_storage *storage, hz_context *context, size_t bytes, hz_error *error) {
    return fit(storage, context, bytes, GL_STATIC_COPY, error);
}

bool hz_storage_fit_reply(hz_storage *storage, hz_context *context, size_t bytes, hz_error *error) {
    return fit(storage, context, bytes, GL_STREAM_READ, error);
}

void hz_storage_release(hz_storage *storage, const hz_context *context) {
    context->gl.DeleteBuffers(1, &storage->buffer);
    *storage = (hz_storage){0};
}

static hz_storage staging(hz_context *context, const void *from, size_t bytes) {
    const hz_storage staged = {context->upload_buffer, bytes};
    aim_at(&staged, context);
    context->gl.BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)bytes, from, GL_STREAM_DRAW);
    return staged;
}

void hz_storage_write(const hz_storage *storage, hz_context *context, size_t offset,
                      const void *from, size_t bytes) {
    const size_t most_bytes = 4 << 20;
    for (size_t done = 0; done < bytes; done += most_bytes) {
        const hz_storage staged = staging(context, (const char *)from + done,
                                          bytes - done < most_bytes ? bytes - done : most_bytes);
        hz_storage_copy(storage, offset + done, &staged, context, staged.bytes);
    }
}

void hz_storage_copy(const hz_storage *to, size_t to_offset, const hz_storage *from,
                     hz_context *context, size_t bytes) {
    aim_at(to, context);
    hz_gl_bind_storage(context, 0, from->buffer);
    context->gl.CopyBufferSubData(GL_SHADER_STORAGE_BUFFER, GL_ARRAY_BUFFER, 0, (GLintptr)to_offset,
                                  (GLsizeiptr)bytes);
}

static void *map(const hz_storage *storage, hz_context *context, GLbitfield access,
                 hz_error *error) {
    aim_at(storage, context);
    void *memory =
        context->gl.MapBufferRange(GL_ARRAY_BUFFER, 0, (GLsizeiptr)storage->bytes, access);
    if (!memory)
        hz_set_error(error, HZ_ERROR_GL, "the GPU's driver did not map %.0f MiB of a sweep",
                     (double)storage->bytes / (1 << 20));
    return memory;
}

const void *hz_storage_map(const hz_storage *reply, hz_context *context, hz_error *error) {
    return map(reply, context, GL_MAP_READ_BIT, error);
}

bool hz_storage_unmap(const hz_storage *reply, hz_context *context, hz_error *error) {
    aim_at(reply, context);
    return context->gl.UnmapBuffer(GL_ARRAY_BUFFER) ||
           HZ_FAIL(error, HZ_ERROR_GL, "the GPU's driver lost the memory of a sweep");
}

void *hz_storage_stage(hz_context *context, size_t bytes, hz_error *error) {
    const hz_storage staged = staging(context, NULL, bytes);
    return map(&staged, context, GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT, error);
}

bool hz_storage_send(const hz_storage *storage, hz_context *context, size_t bytes,
                     hz_error *error) {
    const hz_storage staged = {context->upload_buffer, bytes};
    if (!hz_storage_unmap(&staged, context, error))
        return false;
    hz_storage_copy(storage, 0, &staged, context, bytes);
    return true;
}

GLuint hz_storage_program(const hz_context *context, const char *file, const char *defines,
                          hz_error *error) {
    char text[2048];
    (void)snprintf(text, sizeof text,
                   "#extension GL_ARB_shader_storage_buffer_object : require\n"
                   "#extension GL_ARB_shading_language_420pack : require\n"
                   "#extension GL_ARB_gpu_shader5 : require\n"
                   "#define HZ_GROUND %d\n#define HZ_HEIGHTS %d\n#define HZ_SLOPES %d\n"
                   "#define HZ_DRIFTS %d\n#define HZ_HULLS %d\n#define HZ_TOPS %d\n"
                   "#define HZ_SUMS %d\n#define HZ_RESULTS %d\n%s",
                   HZ_GROUND, HZ_HEIGHTS, HZ_SLOPES, HZ_DRIFTS, HZ_HULLS, HZ_TOPS, HZ_SUMS,
                   HZ_RESULTS, defines);
    return hz_compute_program_create(context, file, &(hz_source_recipe){.defines = text}, error);
}

void hz_set_ivec4(const hz_context *context, const char *name, int32_t x, int32_t y, int32_t z,
                  int32_t w) {
    context->gl.Uniform4i(context->gl.GetUniformLocation(context->program, name), x, y, z, w);
}

void hz_set_rect(const hz_context *context, const char *name, hz_rect rect) {
    hz_set_ivec4(context, name, rect.column, rect.row, rect.columns, rect.rows);
}

void hz_storage_barrier(const hz_context *context) {
    context->gl.MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
}

void hz_dispatch(const hz_context *context, int32_t x, int32_t y, int32_t z) {
    context->gl.DispatchCompute((GLuint)x, (GLuint)y, (GLuint)z);
    hz_storage_barrier(context);
}
