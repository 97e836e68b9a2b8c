// There are no buffers: the vertex shader works out where each particle is. Vertices are what small
// particles cost, so those are points, and only a puff is a triangle.
#include "render/camera.h"
#include "render/particles/particles.h"
#include "render/sky/sky.h"

enum { MOST_SHADOWS = 8192 }; // of an emitter

typedef struct batch {
    hz_particle_pass pass;
    const hz_camera *camera;
    const hz_light *light; // NULL for shadows
    GLuint depth_texture;
} batch;

static bool is_in_view(const hz_emitter *emitter, const hz_camera *camera) {
    double centre_m[3];
    const double radius_m = hz_emitter_bounds(emitter, centre_m);
    vec4 planes[6];
    hz_camera_planes(camera, planes);
    for (int32_t side = 0; side < 4; side++) {
        double inside = planes[side][3] + radius_m * glm_vec3_norm(planes[side]);
        for (int32_t axis = 0; axis < 3; axis++)
            inside += planes[side][axis] * (centre_m[axis] - camera->position_m[axis]);
        if (inside < 0)
            return false;
    }
    return emitter->count > 0;
}

static void set_emitter(const hz_particles *particles, const hz_emitter *e, const double eye_m[3]) {
    const hz_context *context = particles->context;
    const hz_emitter_clock now = hz_emitter_clock_at(e, particles->time_s);
    const double *at_m = e->position_m;
    const float rows[][4] = {{(float)(at_m[0] - eye_m[0]), (float)(at_m[1] - eye_m[1]),
                              (float)(at_m[2] - eye_m[2]), now.share},
                             {e->extent_m[0], e->extent_m[1], e->extent_m[2], e->life_s},
                             {e->launch_m_s[0], e->launch_m_s[1], e->launch_m_s[2], e->scatter_m_s},
                             {e->drift_m_s[0], e->drift_m_s[1], e->drift_m_s[2], e->settle_s},
                             {e->colour[0][0], e->colour[0][1], e->colour[0][2], e->radius_m[0]},
                             {e->colour[1][0], e->colour[1][1], e->colour[1][2], e->radius_m[1]},
                             {e->sway_m, e->sway_hz, e->opacity, e->blink_hz}};
    hz_set_vec4s(context, "hz_emitter", rows[0], HZ_COUNT(rows));
    context->gl.Uniform2ui(context->gl.GetUniformLocation(context->program, "hz_emitter_key"),
                           now.lives, e->seed);
}

static void set_view(hz_particles *particles, const batch *work) {
    hz_context *context = particles->context;
    const hz_camera *camera = work->camera;
    mat4 rows;
    hz_camera_matrix(camera, rows);
    glm_mat4_transpose(rows);
    const double pixels = 0.5 * camera->height * fabsf(camera->projection[5]);
    vec3 forward;
    hz_camera_forward(camera, forward);
    hz_set_camera(context, camera);
    hz_set_vec4(context, "hz_picture", camera->width / 2.0, camera->height / 2.0,
                2.0 / camera->width, 2.0 / camera->height);
    hz_set_vec4(context, "hz_lens", pixels, glm_vec3_dot(rows[2], forward),
                glm_vec3_dot(rows[3], forward), camera->position_m[1]);
    const GLint *viewport = context->host.viewport;
    const bool is_in_host = work->pass == HZ_PARTICLES_TESTED;
    const bool is_flipped = work->light && context->host.clip_origin == GL_UPPER_LEFT;
    const double half[2] = {(is_in_host ? viewport[2] : camera->width) / 2.0,
                            (is_in_host ? viewport[3] : camera->height) / 2.0};
    hz_set_vec4(context, "hz_to_window", half[0], is_flipped ? -half[1] : half[1],
                half[0] + is_in_host * viewport[0], half[1] + is_in_host * viewport[1]);
    if (!work->light)
        return;
    hz_set_light(context, work->light);
    hz_set_sampled_texture(context, "hz_scene_depth", GL_TEXTURE_2D, work->depth_texture,
                           context->linear_sampler);
}

static bool draw_emitters(hz_particles *particles, const batch *work, hz_error *error) {
    hz_context *context = particles->context;
    GLuint in_use = 0;
    particles->camera = *work->camera;
    for (int32_t i = 0; i < particles->count; i++) {
        const hz_emitter *emitter = &particles->emitters[i];
        if (!is_in_view(emitter, work->camera) || (!work->light && !hz_emitter_casts(emitter)))
            continue;
        const GLuint program = hz_particles_program(particles, work->pass, emitter->shape,
                                                    work->light && work->light->sky, error);
        if (!program)
            return false;
        if (program != in_use) {
            hz_use_program(context, program);
            set_view(particles, work);
            if (work->light && hz_emitter_casts(emitter))
                hz_hook_prepare(&particles->shadows, context);
            in_use = program;
        }
        set_emitter(particles, emitter, work->camera->position_m);
        // Among very many, a shadow's single specks cannot be told apart, so a sample stands for
        // all.
        const int32_t count = work->light ? emitter->count : hz_min(emitter->count, MOST_SHADOWS);
        const bool is_puff = emitter->shape == HZ_PARTICLE_PUFF;
        hz_set_float(context, "hz_stands_for", (double)emitter->count / count);
        context->gl.DrawArrays(is_puff ? GL_TRIANGLES : GL_POINTS, 0, is_puff ? 3 * count : count);
    }
    return true;
}

// The guard does not know of this switch.
static bool draw_batch(hz_particles *particles, const batch *work, hz_error *error) {
    const GladGLContext *gl = &particles->context->gl;
    const bool sizes_points = gl->IsEnabled(GL_PROGRAM_POINT_SIZE);
    gl->Enable(GL_PROGRAM_POINT_SIZE);
    const bool ok = draw_emitters(particles, work, error);
    if (!sizes_points)
        gl->Disable(GL_PROGRAM_POINT_SIZE);
    return ok;
}

static bool shows_any(const hz_particles *particles, const hz_camera *camera) {
    bool shows = false;
    for (int32_t i = 0; i < particles->count && !shows; i++)
        shows = is_in_view(&particles->emitters[i], camera);
    return shows && camera->width > 0 && camera->height > 0;
}

bool hz_particles_draw(hz_particles *particles, const hz_light *light, const hz_camera *camera,
                       hz_error *error) {
    hz_context *context = particles->context;
    if (!hz_camera_check(camera, error))
        return false;
    if (!shows_any(particles, camera))
        return true;
    hz_gl_enter(context);
    hz_gl_aim_at_scene(context, camera);
    context->gl.DepthMask(GL_FALSE);
    hz_gl_blend(context, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    const bool ok = draw_batch(particles, &(batch){HZ_PARTICLES_TESTED, camera, light, 0}, error);
    hz_gl_leave(context);
    return ok;
}

// 0 lets the last texture go, so that the host can delete it.
static void hold(hz_particles *particles, GLenum binding, GLuint texture) {
    const GladGLContext *gl = &particles->context->gl;
    if (!particles->holder)
        gl->GenFramebuffers(1, &particles->holder);
    gl->BindFramebuffer(binding, particles->holder);
    gl->FramebufferTexture2D(binding, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
}

static bool copy_picture(hz_particles *particles, GLuint texture, int32_t width, int32_t height,
                         hz_error *error) {
    const GladGLContext *gl = &particles->context->gl;
    if (!hz_target_fit(particles->context, &particles->picture, GL_RGBA16F, width, height, error))
        return false;
    hz_target_bind(particles->context, &particles->picture);
    if (texture == particles->picture.texture)
        return true;
    hold(particles, GL_READ_FRAMEBUFFER, texture);
    gl->BlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    hold(particles, GL_READ_FRAMEBUFFER, 0);
    return true;
}

// An empty picture passes.
static bool check_picture(const hz_context *context, const hz_camera *camera, GLuint depth_texture,
                          GLuint hdr_texture, hz_error *error) {
    const int32_t width = camera->width;
    const int32_t height = camera->height;
    return hz_camera_check(camera, error) &&
           (width < 1 || height < 1 ||
            (hz_texture_check_given(context, "depth_texture", depth_texture, width, height,
                                    error) &&
             hz_texture_check_given(context, "hdr_texture", hdr_texture, width, height, error)));
}

static bool draw_faded(hz_particles *particles, const hz_light *light, const hz_camera *camera,
                       GLuint depth_texture, hz_error *error) {
    const hz_camera steady = hz_camera_without_jitter(camera);
    hz_gl_blend(particles->context, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    return draw_batch(particles, &(batch){HZ_PARTICLES_OVER, &steady, light, depth_texture}, error);
}

bool hz_particles_draw_over(hz_particles *particles, const hz_light *light, const hz_camera *camera,
                            uint32_t depth_texture, uint32_t *hdr_texture, hz_error *error) {
    hz_gl_enter(particles->context);
    bool ok = check_picture(particles->context, camera, depth_texture, *hdr_texture, error);
    if (ok && shows_any(particles, camera)) {
        ok = copy_picture(particles, *hdr_texture, camera->width, camera->height, error) &&
             draw_faded(particles, light, camera, depth_texture, error);
        *hdr_texture = ok ? particles->picture.texture : *hdr_texture;
    }
    hz_gl_leave(particles->context);
    return ok;
}

bool hz_particles_draw_into(hz_particles *particles, const hz_light *light, const hz_camera *camera,
                            uint32_t depth_texture, uint32_t hdr_texture, hz_error *error) {
    hz_context *context = particles->context;
    hz_gl_enter(context);
    bool ok = check_picture(context, camera, depth_texture, hdr_texture, error);
    if (ok && shows_any(particles, camera)) {
        hold(particles, GL_FRAMEBUFFER, hdr_texture);
        context->gl.Viewport(0, 0, camera->width, camera->height);
        ok = draw_faded(particles, light, camera, depth_texture, error);
        hold(particles, GL_FRAMEBUFFER, 0);
    }
    hz_gl_leave(context);
    return ok;
}

bool hz_particles_cast(hz_particles *particles, const hz_camera *light_camera, hz_error *error) {
    hz_gl_blend(particles->context, GL_ONE, GL_ONE);
    const bool ok =
        draw_batch(particles, &(batch){HZ_PARTICLES_SHADOW, light_camera, NULL, 0}, error);
    hz_gl_stop_blending(particles->context);
    return ok;
}
