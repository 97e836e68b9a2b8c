// Each map covers a sphere around a slice of the view, so turning the camera changes no texel's
// size, and moves in whole texels (Valient 2008). Casters between it and the light are flattened
// onto its near plane. The maps hold the very mesh that they will shade, so its error needs no
// bias.
#include "render/camera.h"
#include "render/gl/target.h"
#include "terrain/terrain.h"

typedef struct sphere {
    double centre_m[3], radius_m;
} sphere;

static double power_of_two_above(double value) {
    return exp2(ceil(log2(value)));
}

// Slices end at depths in a constant ratio, from the ground below the eye to the map's far corner.
static void find_slices(const hz_land *land, const hz_camera *camera, sphere *slices) {
    const double *eye_m = camera->position_m;
    double size_m[3];
    hz_land_size_m(land, size_m);
    double outside_m = 0;
    for (int32_t axis = 0; axis < 3; axis++) {
        const double along_m =
            eye_m[axis] - land->origin_m[axis] - (axis == 1 ? land->lowest_m : 0);
        outside_m = hypot(outside_m, fmax(fmax(-along_m, along_m - size_m[axis]), 0));
    }
    const double across_m = hypot(hypot(size_m[0], size_m[2]), size_m[1]);
    const double far_m = across_m * ceil(4 + 4 * outside_m / across_m - 0.5) / 4 + across_m / 8;
    const double clearance_m =
        fmax(eye_m[1] - hz_land_height_m(land, eye_m[0], eye_m[2]), outside_m);
    const double first_m = fmin(power_of_two_above(fmax(4 * clearance_m, far_m / 512)), far_m / 3);

    mat3 to_direction;
    vec3 forward;
    hz_camera_rays(camera, to_direction);
    hz_camera_forward(camera, forward);
    // How far the picture's corner is from the axis at a depth of 1, rounded so that it holds
    // still.
    const double off_axis =
        glm_vec3_norm2(to_direction[2]) - pow(glm_vec3_dot(to_direction[2], forward), 2);
    const double spread =
        ceil(64.3 *
             (hypotf(glm_vec3_norm(to_direction[0]), glm_vec3_norm(to_direction[1])) +
              sqrt(fmax(off_axis, 0))) /
             glm_vec3_dot(to_direction[2], forward)) /
        64;
    double near_m = 0;
    for (int32_t i = 0; i < HZ_CASCADE_COUNT; i++) {
        const double end_m = first_m * pow(far_m / first_m, i / (HZ_CASCADE_COUNT - 1.0));
        const double middle_m = fmin((near_m + end_m) / 2 * (1 + spread * spread), end_m);
        for (int32_t axis = 0; axis < 3; axis++)
            slices[i].centre_m[axis] = eye_m[axis] + forward[axis] * middle_m;
        slices[i].radius_m = hypot(end_m - middle_m, end_m * spread);
        near_m = end_m;
    }
    if (slices[HZ_CASCADE_COUNT - 1].radius_m > across_m / 2)
        slices[HZ_CASCADE_COUNT - 1] = (sphere){{land->origin_m[0] + size_m[0] / 2,
                                                 land->origin_m[1] + land->lowest_m + size_m[1] / 2,
                                                 land->origin_m[2] + size_m[2] / 2},
                                                across_m / 2};
}

// An orthographic view needs the same detail everywhere, so each map takes a quarter of it.
static void find_quarters(const hz_land *land, const hz_camera *camera, sphere *quarters) {
    const double relief_m = land->highest_m - land->lowest_m;
    mat4 from_clip;
    vec3 forward;
    hz_camera_matrix(camera, from_clip);
    glm_mat4_inv(from_clip, from_clip);
    hz_camera_forward(camera, forward);
    const double down = copysignf(fmaxf(fabsf(forward[1]), 0.1F), forward[1]);
    const double reach_m = hypotf(glm_vec3_norm(from_clip[0]), glm_vec3_norm(from_clip[1])) / 2;
    for (int32_t i = 0; i < HZ_CASCADE_COUNT; i++) {
        vec3 middle_m;
        glm_mat4_mulv3(from_clip, (vec3){i & 1 ? 0.5F : -0.5F, i & 2 ? 0.5F : -0.5F, 0}, 1,
                       middle_m);
        const double drop_m =
            land->origin_m[1] + land->lowest_m + relief_m / 2 - camera->position_m[1] - middle_m[1];
        for (int32_t axis = 0; axis < 3; axis++)
            quarters[i].centre_m[axis] =
                camera->position_m[axis] + middle_m[axis] + forward[axis] * drop_m / down;
        quarters[i].radius_m = (reach_m + relief_m / 2) / fabs(down);
    }
}

static hz_camera cover(const hz_land *land, const hz_sun *light, sphere part) {
    const double rim = 1.06; // for the filter, and the blend into the next map
    const double elevation = light->elevation_deg * HZ_RAD_PER_DEG;
    const double half_relief_m = (land->highest_m - land->lowest_m) / 2;
    // Seen from a low sun, the ground within a large sphere is a thin slab.
    const double slab_m = part.radius_m * fabs(sin(elevation)) + half_relief_m * cos(elevation) + 1;
    const double half_m[3] = {rim * part.radius_m, rim * fmin(slab_m, part.radius_m),
                              rim * (part.radius_m + (slab_m < part.radius_m ? half_relief_m : 0))};
    if (slab_m < part.radius_m)
        part.centre_m[1] = land->origin_m[1] + land->lowest_m + half_relief_m;
    hz_camera cascade = hz_camera_look(land->origin_m, light->azimuth_deg + 180,
                                       -light->elevation_deg, 90, HZ_CASCADE_SIDE, HZ_CASCADE_SIDE);
    hz_camera *camera = &cascade;
    memset(camera->projection, 0, sizeof camera->projection);
    camera->projection[15] = 1;
    for (ptrdiff_t axis = 0; axis < 3; axis++) {
        const double texel_m = 2 * half_m[axis] / HZ_CASCADE_SIDE;
        double along_m = 0;
        for (ptrdiff_t i = 0; i < 3; i++)
            along_m += camera->view[4 * i + axis] * (part.centre_m[i] - land->origin_m[i]);
        for (ptrdiff_t i = 0; i < 3; i++)
            camera->position_m[i] +=
                camera->view[4 * i + axis] * round(along_m / texel_m) * texel_m;
        camera->projection[5 * axis] = (float)((axis == 2 ? -1 : 1) / half_m[axis]);
    }
    return cascade;
}

static bool create_maps(hz_cascades *cascades, const hz_context *context, hz_error *error) {
    const GladGLContext *gl = &context->gl;
    cascades->texture = hz_texture_create(context, GL_TEXTURE_2D_ARRAY, GL_LINEAR);
    gl->TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    gl->TexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT16, HZ_CASCADE_SIDE, HZ_CASCADE_SIDE,
                   HZ_CASCADE_COUNT, 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, NULL);
    if (!hz_texture_check(context, GL_TEXTURE_2D_ARRAY, "the shadow maps", error)) {
        hz_cascades_release(cascades, context);
        return false;
    }
    gl->GenFramebuffers(HZ_CASCADE_COUNT, cascades->framebuffers);
    for (int32_t i = 0; i < HZ_CASCADE_COUNT; i++) {
        gl->BindFramebuffer(GL_FRAMEBUFFER, cascades->framebuffers[i]);
        gl->FramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, cascades->texture, 0, i);
        gl->DrawBuffer(GL_NONE);
        gl->ReadBuffer(GL_NONE);
    }
    return true;
}

void hz_cascades_release(hz_cascades *cascades, const hz_context *context) {
    context->gl.DeleteFramebuffers(HZ_CASCADE_COUNT, cascades->framebuffers);
    context->gl.DeleteTextures(1, &cascades->texture);
    *cascades = (hz_cascades){0};
}

bool hz_cascades_draw(hz_terrain *terrain, const hz_camera *camera, hz_error *error) {
    const GladGLContext *gl = &terrain->context->gl;
    hz_cascades *cascades = &terrain->cascades;
    if (!cascades->texture && !create_maps(cascades, terrain->context, error))
        return false;
    const hz_part *cover_part = &terrain->parts[HZ_PART_COVER];
    hz_camera cascade = {0};
    hz_mesh_view view = hz_terrain_view(terrain, &cascade, camera);
    view.clamps_depth = view.casts_into_view = true;
    view.culls_back_faces = false; // light can come in under the map's edge
    const bool is_unchanged =
        !cover_part->draw_casters && terrain->ground_revision == cascades->ground_revision &&
        view.detail == cascades->detail && hz_camera_is_same(camera, &cascades->viewer);
    cascades->viewer = *camera;
    cascades->ground_revision = terrain->ground_revision;
    cascades->detail = view.detail;
    sphere parts[HZ_CASCADE_COUNT];
    (hz_camera_is_orthographic(camera) ? find_quarters : find_slices)(terrain->land, camera, parts);
    for (int32_t i = 0; i < HZ_CASCADE_COUNT; i++) {
        cascade = cover(terrain->land, &terrain->light.source, parts[i]);
        if (is_unchanged && hz_camera_is_same(&cascade, &cascades->drawn[i]))
            continue;
        gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, cascades->framebuffers[i]);
        gl->Viewport(0, 0, HZ_CASCADE_SIDE, HZ_CASCADE_SIDE);
        gl->ClearBufferfv(GL_DEPTH, 0, (const GLfloat[]){1});
        gl->Enable(GL_DEPTH_TEST);
        if (!hz_terrain_begin_pass(terrain, HZ_PASS_DEPTH, &view, error))
            return false;
        hz_mesh_draw(&terrain->mesh, terrain->context);
        if (cover_part->draw_casters &&
            !cover_part->draw_casters(cover_part->user, &cascade, error))
            return false;
        cascades->drawn[i] = cascade;
    }
    return true;
}

void hz_cascades_set_inputs(const hz_cascades *cascades, hz_context *context,
                            const hz_camera *camera) {
    enum { ROWS = 4 }; // x, y and depth from -1 to 1; then a texel's sides
    vec4 rows[HZ_CASCADE_COUNT][ROWS];
    for (int32_t i = 0; i < HZ_CASCADE_COUNT; i++) {
        const hz_camera *cascade = &cascades->drawn[i];
        mat4 to_map;
        hz_camera_reprojection(camera, cascade, to_map);
        glm_mat4_transpose(to_map);
        memcpy(rows[i], to_map, sizeof rows[i]);
        for (ptrdiff_t axis = 0; axis < 2; axis++)
            rows[i][3][axis] = 2 / (HZ_CASCADE_SIDE * cascade->projection[5 * axis]);
    }
    hz_set_texture(context, "hz_cascade_maps", GL_TEXTURE_2D_ARRAY, cascades->texture);
    hz_set_vec4s(context, "hz_cascade_rows", rows[0][0], HZ_CASCADE_COUNT * ROWS);
}

size_t hz_cascades_gpu_bytes(const hz_cascades *cascades) {
    return cascades->texture
               ? sizeof(uint16_t) * HZ_CASCADE_COUNT * HZ_CASCADE_SIDE * HZ_CASCADE_SIDE
               : 0;
}
