#include "render/gl/target.h"

GLuint hz_texture_create(const hz_context *context, GLenum target, GLenum minifying_filter) {
    const GladGLContext *gl = &context->gl;
    GLuint texture;
    gl->GenTextures(1, &texture);
    gl->BindTexture(target, texture);
    gl->TexParameteri(target, GL_TEXTURE_MIN_FILTER, (GLint)minifying_filter);
    gl->TexParameteri(target, GL_TEXTURE_MAG_FILTER,
                      minifying_filter == GL_NEAREST ? GL_NEAREST : GL_LINEAR);
    gl->TexParameteri(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(target, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

// glGetError would say the same, but its flag is the host's.
bool hz_texture_check(const hz_context *context, GLenum target, const char *what, hz_error *error) {
    GLint width = 0;
    context->gl.GetTexLevelParameteriv(target, 0, GL_TEXTURE_WIDTH, &width);
    return width > 0 || HZ_FAIL(error, HZ_ERROR_MEMORY, "the GPU has no room for %s", what);
}

bool hz_texture_check_given(const hz_context *context, const char *name, GLuint texture,
                            int32_t width, int32_t height, hz_error *error) {
    const GladGLContext *gl = &context->gl;
    if (!gl->IsTexture(texture))
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT, "%s, %u, is not a texture", name, texture);
    GLint found[2] = {0, 0};
    gl->BindTexture(GL_TEXTURE_2D, texture);
    gl->GetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &found[0]);
    gl->GetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_HEIGHT, &found[1]);
    return (found[0] == width && found[1] == height) ||
           HZ_FAIL(error, HZ_ERROR_ARGUMENT, "%s is a 2D texture of %d x %d, not %d x %d", name,
                   found[0], found[1], width, height);
}

bool hz_target_fit(const hz_context *context, hz_target *target, GLenum format, int32_t width,
                   int32_t height, hz_error *error) {
    const GladGLContext *gl = &context->gl;
    if (target->width == width && target->height == height && target->format == format)
        return true;
    target->width = target->height = 0;
    if (width > context->largest_texture || height > context->largest_texture)
        return HZ_FAIL(error, HZ_ERROR_LIMIT, "a picture of %d x %d is past this GPU's %d a side",
                       width, height, context->largest_texture);
    // The names stay, since the host may have this texture bound.
    if (!target->texture) {
        target->texture = hz_texture_create(context, GL_TEXTURE_2D, GL_LINEAR);
        gl->GenFramebuffers(1, &target->framebuffer);
    }
    gl->BindTexture(GL_TEXTURE_2D, target->texture);
    gl->TexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0, GL_RGBA, GL_FLOAT, NULL);
    gl->BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->texture,
                             0);
    if (gl->CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return HZ_FAIL(error, HZ_ERROR_GL, "this GPU cannot draw a picture of %d x %d", width,
                       height);
    target->width = width;
    target->height = height;
    target->format = format;
    return true;
}

void hz_target_bind(const hz_context *context, const hz_target *target) {
    context->gl.BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    context->gl.Viewport(0, 0, target->width, target->height);
}

void hz_target_set_second(const hz_context *context, const hz_target *second) {
    context->gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, GL_TEXTURE_2D,
                                     second ? second->texture : 0, 0);
    context->gl.DrawBuffers(second ? 2 : 1, (GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
}

void hz_target_copy_to_buffer(const hz_context *context, const hz_target *target, GLuint *buffer) {
    static const GLenum settings[] = {GL_PACK_ROW_LENGTH, GL_PACK_SKIP_PIXELS, GL_PACK_SKIP_ROWS,
                                      GL_PACK_SWAP_BYTES};
    const GladGLContext *gl = &context->gl;
    GLint host_buffer;
    GLint host_clamp;
    GLint host_settings[HZ_COUNT(settings)];
    gl->GetIntegerv(GL_PIXEL_PACK_BUFFER_BINDING, &host_buffer);
    gl->GetIntegerv(GL_CLAMP_READ_COLOR, &host_clamp);
    for (int32_t i = 0; i < HZ_COUNT(settings); i++) {
        gl->GetIntegerv(settings[i], &host_settings[i]);
        gl->PixelStorei(settings[i], 0);
    }
    const bool is_new = !*buffer;
    if (is_new)
        gl->GenBuffers(1, buffer);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, *buffer);
    if (is_new)
        gl->BufferData(GL_PIXEL_PACK_BUFFER,
                       (GLsizeiptr)sizeof(float[4]) * target->width * target->height, NULL,
                       GL_DYNAMIC_COPY);
    gl->ClampColor(GL_CLAMP_READ_COLOR, GL_FIXED_ONLY);
    gl->ReadPixels(0, 0, target->width, target->height, GL_RGBA, GL_FLOAT, NULL);
    gl->ClampColor(GL_CLAMP_READ_COLOR, (GLenum)host_clamp);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, (GLuint)host_buffer);
    for (int32_t i = 0; i < HZ_COUNT(settings); i++)
        gl->PixelStorei(settings[i], host_settings[i]);
}

void hz_target_release(const hz_context *context, hz_target *target) {
    context->gl.DeleteFramebuffers(1, &target->framebuffer);
    context->gl.DeleteTextures(1, &target->texture);
    *target = (hz_target){0};
}
