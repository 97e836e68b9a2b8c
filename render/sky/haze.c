// The aerial perspective volume of Hillaire (2020), section 5.4. Without compute shaders, each pass
// draws several slices at once, and hands its rays on to the next.
#include "render/sky/haze.h"

enum { CARRIED = 2, OUTPUTS = CARRIED + HZ_SLICES_PER_PASS };

bool hz_haze_set_shadows(hz_haze *haze, const hz_context *context, const hz_shader_hook *hook,
                         hz_error *error) {
    hz_kept_hook kept;
    hz_kernel march = {0};
    if (hz_hook_keep(&kept, hook, context, error)) {
        const hz_source_recipe recipe = {
            HZ_SKY_DEFINES,
            {{"sky/unshadowed.glsl", kept.name ? kept.name : "the sky's shadow hook", kept.glsl}}};
        (void)hz_kernel_build(&march, context, "sky/haze.glsl", &recipe, error);
    }
    hz_hook_release(march.program ? &haze->shadows : &kept, context);
    if (!march.program)
        return false;
    hz_kernel_release(&haze->march, context);
    haze->march = march;
    haze->shadows = kept;
    return true;
}

static void release_storage(hz_haze *haze, const GladGLContext *gl) {
    gl->DeleteFramebuffers(HZ_HAZE_PASSES, haze->framebuffers);
    gl->DeleteTextures(1, &haze->volume);
    for (int32_t parity = 0; parity < 2; parity++)
        gl->DeleteTextures(CARRIED, haze->carried[parity]);
    *haze = (hz_haze){.march = haze->march, .shadows = haze->shadows};
}

static bool attach_pass(const hz_haze *haze, const GladGLContext *gl, int32_t pass) {
    GLenum outputs[OUTPUTS];
    gl->BindFramebuffer(GL_FRAMEBUFFER, haze->framebuffers[pass]);
    for (int32_t i = 0; i < OUTPUTS; i++) {
        outputs[i] = GL_COLOR_ATTACHMENT0 + (GLenum)i;
        if (i < CARRIED)
            gl->FramebufferTexture2D(GL_FRAMEBUFFER, outputs[i], GL_TEXTURE_2D,
                                     haze->carried[pass % 2][i], 0);
        else
            gl->FramebufferTextureLayer(GL_FRAMEBUFFER, outputs[i], haze->volume, 0,
                                        pass * HZ_SLICES_PER_PASS + i - CARRIED);
    }
    gl->DrawBuffers(OUTPUTS, outputs);
    return gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

static bool fit(hz_haze *haze, const hz_context *context, int32_t width, int32_t height,
                hz_error *error) {
    const GladGLContext *gl = &context->gl;
    if (haze->width == width && haze->height == height)
        return true;
    release_storage(haze, gl);
    haze->volume = hz_texture_create(context, GL_TEXTURE_3D, GL_LINEAR);
    gl->TexParameteri(GL_TEXTURE_3D, GL_TEXTURE_WRAP_R, GL_CLAMP_TO_EDGE);
    gl->TexImage3D(GL_TEXTURE_3D, 0, GL_RGBA16F, width, height, HZ_HAZE_SLICES, 0, GL_RGBA,
                   GL_FLOAT, NULL);
    for (int32_t i = 0; i < 2 * CARRIED; i++) {
        haze->carried[i / CARRIED][i % CARRIED] =
            hz_texture_create(context, GL_TEXTURE_2D, GL_LINEAR);
        gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16F, width, height, 0, GL_RGBA, GL_FLOAT, NULL);
    }
    gl->GenFramebuffers(HZ_HAZE_PASSES, haze->framebuffers);
    for (int32_t pass = 0; pass < HZ_HAZE_PASSES; pass++)
        if (!attach_pass(haze, gl, pass))
            return HZ_FAIL(error, HZ_ERROR_GL, "this GPU cannot draw the haze volume");
    haze->width = width;
    haze->height = height;
    return true;
}

bool hz_haze_aim(hz_haze *haze, const hz_context *context, const hz_camera *camera,
                 int32_t most_rays, hz_error *error) {
    const bool is_seen = !hz_camera_is_orthographic(camera);
    const double pixels = (double)hz_max(camera->width, 1) * hz_max(camera->height, 1);
    const double rays_per_pixel = is_seen ? fmin(sqrt(most_rays / pixels), 0.25) : 0;
    const int32_t width = hz_max((int32_t)lround(camera->width * rays_per_pixel), 2);
    const int32_t height = hz_max((int32_t)lround(camera->height * rays_per_pixel), 2);
    if (!fit(haze, context, width, height, error))
        return false;
    haze->is_seen = is_seen;

    // The outermost rays run along the picture's edges. Jitter would only make the shafts tremble.
    const hz_camera steady = hz_camera_without_jitter(camera);
    const vec2 step = {2 / (float)(width - 1), 2 / (float)(height - 1)};
    mat3 to_device = {{step[0], 0, 0}, {0, step[1], 0}, {-1 - step[0] / 2, -1 - step[1] / 2, 1}};
    mat3 rays;
    hz_camera_rays(&steady, rays);
    glm_mat3_mul(rays, to_device, haze->to_direction);
    glm_mat3_zero(haze->to_place);
    if (is_seen) {
        glm_mat3_mul(haze->to_direction,
                     (mat3){{(float)width, 0, 0}, {0, (float)height, 0}, {0, 0, 1}}, rays);
        glm_mat3_inv(rays, haze->to_place);
    }
    return true;
}

static void compute(const hz_haze *haze, hz_context *context) {
    enum { VOLUME_UNIT = 2 }; // after the kernel's own
    const hz_target shade = {hz_haze_shade(haze), .width = haze->width, .height = haze->height,
                             .format = GL_RGBA16F};
    hz_gl_bind_image(context, VOLUME_UNIT, haze->volume, GL_RGBA16F);
    hz_set_int(context, "hz_volume", VOLUME_UNIT);
    hz_hook_prepare(&haze->shadows, context);
    hz_kernel_run(&haze->march, context, &shade, NULL);
}

static void draw_passes(const hz_haze *haze, hz_context *context) {
    const GladGLContext *gl = &context->gl;
    const GLuint carried_unit = context->next_unit;
    const GLint first_slice = gl->GetUniformLocation(haze->march.program, "hz_first_slice");
    hz_set_texture(context, "hz_colour_so_far", GL_TEXTURE_2D, 0);
    hz_set_texture(context, "hz_shade_so_far", GL_TEXTURE_2D, 0);
    gl->Viewport(0, 0, haze->width, haze->height);
    hz_hook_prepare(&haze->shadows, context);
    for (int32_t pass = 0; pass < HZ_HAZE_PASSES; pass++) {
        gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, haze->framebuffers[pass]);
        for (GLuint i = 0; i < CARRIED; i++) {
            gl->ActiveTexture(GL_TEXTURE0 + carried_unit + i);
            gl->BindTexture(GL_TEXTURE_2D, haze->carried[(pass + 1) % 2][i]);
        }
        gl->Uniform1i(first_slice, pass * HZ_SLICES_PER_PASS);
        hz_draw_screen(context);
    }
}

void hz_haze_draw(const hz_haze *haze, hz_context *context, int32_t samples_per_slice) {
    hz_set_mat3(context, "hz_texel_to_direction", haze->to_direction[0]);
    hz_set_int(context, "hz_shadow_samples", haze->shadows.glsl ? samples_per_slice : 2);
    (haze->march.is_compute ? compute : draw_passes)(haze, context);
}

void hz_haze_release(hz_haze *haze, const hz_context *context) {
    release_storage(haze, &context->gl);
    hz_kernel_release(&haze->march, context);
    hz_hook_release(&haze->shadows, context);
}
