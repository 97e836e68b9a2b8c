#include "tests/support/snapshot.h"

#include "render/gl/program.h"

// clang-format off
static const GLenum names[] = {
    GL_ACTIVE_TEXTURE, GL_VIEWPORT, GL_CURRENT_PROGRAM, GL_VERTEX_ARRAY_BINDING,
    GL_DRAW_FRAMEBUFFER_BINDING, GL_READ_FRAMEBUFFER_BINDING, GL_ARRAY_BUFFER_BINDING,
    GL_PIXEL_UNPACK_BUFFER_BINDING, GL_PIXEL_PACK_BUFFER_BINDING, GL_UNIFORM_BUFFER_BINDING,

    GL_BLEND, GL_SCISSOR_TEST, GL_STENCIL_TEST, GL_DEPTH_TEST, GL_DEPTH_CLAMP, GL_CULL_FACE,
    GL_COLOR_LOGIC_OP, GL_RASTERIZER_DISCARD, GL_PRIMITIVE_RESTART, GL_CLIP_DISTANCE0,
    GL_SAMPLE_ALPHA_TO_COVERAGE, GL_POLYGON_SMOOTH, GL_FRAMEBUFFER_SRGB, GL_DITHER,

    GL_DEPTH_FUNC, GL_DEPTH_WRITEMASK, GL_CULL_FACE_MODE, GL_FRONT_FACE, GL_POLYGON_MODE,
    GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_DST_ALPHA, GL_CLAMP_READ_COLOR,
    GL_COLOR_CLEAR_VALUE,

    GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS,
    GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_IMAGES, GL_UNPACK_SWAP_BYTES, GL_PACK_ROW_LENGTH,
    GL_PACK_SKIP_PIXELS, GL_PACK_SWAP_BYTES};
// clang-format on

snapshot take_snapshot(const GladGLContext *gl) {
    static const GLenum of_buffer[] = {GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START,
                                       GL_UNIFORM_BUFFER_SIZE};
    static const GLenum of_unit[] = {GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_2D_ARRAY,
                                     GL_TEXTURE_BINDING_3D, GL_SAMPLER_BINDING};
    enum { DRAW_BUFFERS = 3, UNITS = 2 * HZ_FIRST_HOST_UNIT };
    snapshot taken = {0};
    _Static_assert(HZ_COUNT(names) + HZ_COUNT(of_buffer) + 2 * DRAW_BUFFERS + UNITS <=
                       HZ_COUNT(taken.values),
                   "a snapshot has room");
    GLint(*next)[4] = taken.values;
    for (int32_t i = 0; i < HZ_COUNT(names); i++)
        gl->GetIntegerv(names[i], *next++);
    for (int32_t i = 0; i < HZ_COUNT(of_buffer); i++)
        gl->GetIntegeri_v(of_buffer[i], HZ_UNIFORM_BINDING, *next++);
    for (GLuint i = 0; i < DRAW_BUFFERS; i++) {
        gl->GetIntegeri_v(GL_COLOR_WRITEMASK, i, *next++);
        (*next++)[0] = gl->IsEnabledi(GL_BLEND, i);
    }
    for (GLuint unit = 0; unit < UNITS; unit++, next++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        for (int32_t i = 0; i < HZ_COUNT(of_unit); i++)
            gl->GetIntegerv(of_unit[i], &(*next)[i]);
    }
    gl->ActiveTexture((GLenum)taken.values[0][0]);
    return taken;
}
