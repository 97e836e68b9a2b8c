// The mask's textures, and how a shader finds its way about them.
#include "render/camera.h"
#include "render/gl/target.h"
#include "terrain/props/mask.h"

static bool create_layers(const hz_context *context, GLint format, int32_t side, int32_t count,
                          GLuint *texture, GLuint *framebuffers, hz_error *error) {
    const GladGLContext *gl = &context->gl;
    *texture = hz_texture_create(context, GL_TEXTURE_2D_ARRAY, GL_LINEAR);
    gl->TexImage3D(GL_TEXTURE_2D_ARRAY, 0, format, side, side, count, 0, GL_RGBA, GL_FLOAT, NULL);
    gl->GenFramebuffers(count, framebuffers);
    for (int32_t i = 0; i < count; i++) {
        gl->BindFramebuffer(GL_FRAMEBUFFER, framebuffers[i]);
        gl->FramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, *texture, 0, i);
        gl->ClearBufferfv(GL_COLOR, 0, (const GLfloat[4]){0});
    }
    return hz_texture_check(context, GL_TEXTURE_2D_ARRAY, "the props' shadows", error);
}

bool hz_mask_create(hz_mask *mask, const hz_context *context, hz_error *error) {
    const GladGLContext *gl = &context->gl;
    const int32_t side = mask->options.mask_side;
    mask->depth = hz_texture_create(context, GL_TEXTURE_2D, GL_NEAREST);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, side, side, 0, GL_DEPTH_COMPONENT,
                   GL_FLOAT, NULL);
    if (!hz_texture_check(context, GL_TEXTURE_2D, "the props' shadows", error) ||
        !create_layers(context, GL_RGB10_A2, side, HZ_COUNT(mask->sharp_framebuffers), &mask->sharp,
                       mask->sharp_framebuffers, error) ||
        !create_layers(context, GL_RGBA16F, side / HZ_MASK_SOFT_TEXELS,
                       HZ_COUNT(mask->soft_framebuffers), &mask->soft, mask->soft_framebuffers,
                       error)) {
        hz_mask_release(mask, context);
        return false;
    }
    for (int32_t i = 0; i < HZ_MASK_LEVELS; i++) {
        gl->BindFramebuffer(GL_FRAMEBUFFER, mask->sharp_framebuffers[i]);
        gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, mask->depth,
                                 0);
    }
    return true;
}

void hz_mask_release(hz_mask *mask, const hz_context *context) {
    const GladGLContext *gl = &context->gl;
    gl->DeleteFramebuffers(HZ_COUNT(mask->sharp_framebuffers), mask->sharp_framebuffers);
    gl->DeleteFramebuffers(HZ_COUNT(mask->soft_framebuffers), mask->soft_framebuffers);
    gl->DeleteTextures(3, (GLuint[]){mask->sharp, mask->soft, mask->depth});
    *mask = (hz_mask){.options = mask->options};
}

size_t hz_mask_gpu_bytes(const hz_mask *mask) {

    const size_t side = mask->sharp ? (size_t)mask->options.mask_side : 0;
    const size_t soft_side = side / HZ_MASK_SOFT_TEXELS;
    return side * side * (HZ_MASK_LEVELS * sizeof(uint32_t) + sizeof(uint16_t)) +
           soft_side * soft_side * (2 * HZ_MASK_LEVELS + 1) * sizeof(uint16_t[4]);
}

// From a position to the texture's coordinates, and to the height toward the light as it is stored.
static void find_rows(const hz_mask_layer *layer, const double eye_m[3], vec4 rows[3]) {
    hz_camera eye = {.position_m = {eye_m[0], eye_m[1], eye_m[2]}};
    mat4 to_layer;
    hz_camera_reprojection(&eye, &layer->camera, to_layer);
    glm_mat4_transpose(to_layer);
    for (int32_t i = 0; i < 3; i++) {
        glm_vec4_scale(to_layer[i], i < 2 ? 0.5F : -0.5F, rows[i]);
        rows[i][3] += 0.5F;
    }
}

static float depth_range_m(const hz_mask_layer *layer) {
    return layer->camera.projection[10] < 0 ? -2 / layer->camera.projection[10] : 0;
}

void hz_mask_set_inputs(const hz_mask *mask, hz_context *context, const double eye_m[3]) {
    enum { ROWS = 5 };
    vec4 levels[HZ_MASK_LEVELS][ROWS] = {0};
    vec4 motes[4] = {0};
    for (int32_t i = 0; i < HZ_MASK_LEVELS; i++) {
        const hz_mask_layer *shade = &mask->shade[i];
        const hz_camera *above = &mask->cover[i].camera;
        const double per_m = above->projection[0] / 2;
        const float range_m = depth_range_m(shade);
        find_rows(shade, eye_m, levels[i]);
        levels[i][3][1] = 1e-3F; // until it is drawn
        if (range_m > 0)
            glm_vec4_copy((vec4){range_m,
                                 2 / (shade->camera.projection[0] * (float)shade->camera.width),
                                 (float)(2 * shade->light.radius_deg * HZ_RAD_PER_DEG), 0},
                          levels[i][3]);
        glm_vec4_copy((vec4){(float)(0.5 + per_m * (eye_m[0] - above->position_m[0])),
                             (float)(0.5 - per_m * (eye_m[2] - above->position_m[2])), (float)per_m,
                             (float)(eye_m[1] - above->position_m[1])},
                      levels[i][4]);
    }
    find_rows(&mask->motes, eye_m, motes);
    motes[2][3] -= 0.5F; // their heights are summed, and so are kept near zero
    motes[3][0] = depth_range_m(&mask->motes);
    // What reads the cascades has the props' shadows already.
    const bool is_mapped = context->gl.GetUniformLocation(context->program, "hz_cascade_maps") >= 0;
    hz_set_vec3(context, "hz_mask_strengths", mask->has_shade && !is_mapped, mask->has_cover,
                mask->has_motes);
    hz_set_vec4(context, "hz_mask_focus", mask->focus_m[0] - eye_m[0], mask->focus_m[1] - eye_m[1],
                mask->focus_m[2] - eye_m[2], 1 / fmax(mask->near_m * mask->near_m, 1e-9));
    hz_set_vec4s(context, "hz_mask_levels", levels[0][0], HZ_MASK_LEVELS * ROWS);
    hz_set_vec4s(context, "hz_mask_motes", motes[0], HZ_COUNT(motes));
    hz_set_texture(context, "hz_sharp_mask", GL_TEXTURE_2D_ARRAY, mask->sharp);
    hz_set_texture(context, "hz_soft_mask", GL_TEXTURE_2D_ARRAY, mask->soft);
}
