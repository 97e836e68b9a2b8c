#include "tools/viewer/film.h"

bool film_fit(const hz_context *context, hz_target *light, GLuint *depth, int32_t width,
              int32_t height, hz_error *error) {
    const GladGLContext *gl = &context->gl;
    if (light->width == width && light->height == height)
        return true;
    film_release(context, light, depth);
    if (!hz_target_fit(context, light, GL_RGBA16F, width, height, error))
        return false;
    *depth = hz_texture_create(context, GL_TEXTURE_2D, GL_NEAREST);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, width, height, 0, GL_DEPTH_COMPONENT,
                   GL_FLOAT, NULL);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, *depth, 0);
    return hz_texture_check(context, GL_TEXTURE_2D, "the picture", error);
}

void film_release(const hz_context *context, hz_target *light, GLuint *depth) {
    hz_target_release(context, light);
    context->gl.DeleteTextures(1, depth);
    *depth = 0;
}
