// Shifting a point away from the light by its height brings it to the same place as all else on its
// ray. Casters and receivers are both shifted, so a shadow stays joined to its base and lies right
// on any slope. The mask is laid square to the rays, and so keeps its size as shadows stretch.
//
// Each level holds a ball about the camera, with some slack, so turning costs nothing. Levels move
// in whole texels, and each keeps its own camera, so a moving light redraws one in a frame.
#include "render/camera.h"
#include "render/particles/particles.h"
#include "terrain/props/props.h"

static const double slack = 0.125; // of a level's radius

static double distance_m(const double a_m[3], const double b_m[3]) {
    return hypot(hypot(a_m[0] - b_m[0], a_m[1] - b_m[1]), a_m[2] - b_m[2]);
}

// An orthographic view needs the same detail everywhere, so the first level holds all of it.
static void find_focus(hz_mask *mask, const hz_land *land, const hz_camera *camera) {
    const double *eye_m = camera->position_m;
    const double least_m = mask->options.near_m;
    memcpy(mask->focus_m, eye_m, sizeof mask->focus_m);
    if (!hz_camera_is_orthographic(camera)) {
        const float ground_m = hz_land_height_m(land, eye_m[0], eye_m[2]);
        const double clear_m =
            eye_m[1] - (isnan(ground_m) ? land->origin_m[1] + land->highest_m : ground_m);
        mask->near_m = least_m * pow(HZ_MASK_RATIO,
                                     floor(log(fmax(clear_m / least_m, 1)) / log(HZ_MASK_RATIO)));
        return;
    }
    mat4 from_clip;
    vec3 forward;
    hz_camera_matrix(camera, from_clip);
    glm_mat4_inv(from_clip, from_clip);
    hz_camera_forward(camera, forward);
    hz_land_ray axis = {.direction = {forward[0], forward[1], forward[2]}, .reach_m = INFINITY};
    const double down = fmin(forward[1], -0.1);
    const double top_m = land->origin_m[1] + land->highest_m + 1;
    for (int32_t i = 0; i < 3; i++)
        axis.start_m[i] =
            eye_m[i] + from_clip[3][i] + forward[i] * (top_m - eye_m[1] - from_clip[3][1]) / down;
    const hz_hit hit = hz_land_cast_ray(land, &axis);
    const double along_m = hit.is_hit ? hit.distance_m : (land->lowest_m - land->highest_m) / down;
    for (int32_t i = 0; i < 3; i++)
        mask->focus_m[i] = axis.start_m[i] + forward[i] * along_m;
    const double reach_m = hypotf(glm_vec3_norm(from_clip[0]), glm_vec3_norm(from_clip[1])) / -down;
    mask->near_m = least_m * exp2(ceil(2 * log2(1.25 * reach_m / least_m)) / 2);
}

// Texels count from where the layer was, so that a turning light does not sweep them past. A
// settled picture counts from the land's origin, and so has no history.
static void aim(hz_mask_layer *layer, const hz_terrain *terrain, const hz_sun *light,
                const double focus_m[3], double radius_m, int32_t side) {
    const double half_m = radius_m * (1 + slack) * side / (side - 8.0); // with room for the filters
    const double height_codes = 1023;
    const bool has_history = layer->camera.width > 0 && !terrain->settles;
    hz_camera camera =
        hz_camera_look(has_history ? layer->camera.position_m : terrain->land->origin_m,
                       light->azimuth_deg + 180, -light->elevation_deg, 90, side, side);
    const double moved_m[3] = {focus_m[0] - camera.position_m[0], focus_m[1] - camera.position_m[1],
                               focus_m[2] - camera.position_m[2]};
    memset(camera.projection, 0, sizeof camera.projection);
    camera.projection[15] = 1;
    for (ptrdiff_t axis = 0; axis < 3; axis++) {
        const double step_m =
            2 * half_m / (axis < 2 ? (double)side / HZ_MASK_SOFT_TEXELS : height_codes);
        const float *column = camera.view + axis;
        const double along_m =
            column[0] * moved_m[0] + column[4] * moved_m[1] + column[8] * moved_m[2];
        for (ptrdiff_t i = 0; i < 3; i++)
            camera.position_m[i] += column[4 * i] * round(along_m / step_m) * step_m;
        camera.projection[5 * axis] = (float)((axis < 2 ? 1 : -1) / half_m);
    }
    *layer = (hz_mask_layer){camera, *light, {focus_m[0], focus_m[1], focus_m[2]}, radius_m, 0};
}

static void bind_layer(const hz_context *context, GLuint framebuffer, int32_t side) {
    context->gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    context->gl.Viewport(0, 0, side, side);
    context->gl.Disable(GL_DEPTH_TEST);
}

static void begin_layer(const hz_context *context, GLuint framebuffer, int32_t side) {
    bind_layer(context, framebuffer, side);
    context->gl.ClearBufferfv(GL_COLOR, 0, (const GLfloat[4]){0});
}

static double level_radius_m(const hz_mask *mask, int32_t level) {
    return mask->near_m * pow(HZ_MASK_RATIO, level);
}

static bool draw_shade(hz_props *props, int32_t level, hz_error *error) {
    hz_context *context = props->context;
    hz_mask *mask = &props->mask;
    const int32_t side = mask->options.mask_side;
    aim(&mask->shade[level], props->terrain, &props->terrain->light.source, mask->focus_m,
        level_radius_m(mask, level), side);
    begin_layer(context, mask->sharp_framebuffers[level], side);
    context->gl.ClearBufferfv(GL_DEPTH, 0, (const GLfloat[]){1});
    const hz_camera *camera = &mask->shade[level].camera;
    const int32_t triangles = hz_props_cast(props, camera, 1 / camera->projection[0], error);
    props->stats.mask_levels++;
    props->stats.mask_triangles += triangles;
    if (triangles < 0 || !hz_props_use(props, &props->soften_program, "common/screen.vert",
                                       "props/soften.frag", error))
        return false;
    bind_layer(context, mask->soft_framebuffers[level], side / HZ_MASK_SOFT_TEXELS);
    hz_set_texture(context, "sharp", GL_TEXTURE_2D_ARRAY, mask->sharp);
    hz_set_float(context, "level", level);
    hz_draw_screen(context);
    return true;
}

static bool draw_cover(hz_props *props, int32_t level, hz_error *error) {
    hz_mask *mask = &props->mask;
    hz_mask_layer *layer = &mask->cover[level];
    const hz_sun overhead = {180, 90, 0}; // north is up
    aim(layer, props->terrain, &overhead, mask->focus_m, level_radius_m(mask, level),
        mask->options.mask_side);
    begin_layer(props->context, mask->soft_framebuffers[HZ_MASK_LEVELS + level],
                mask->options.mask_side / HZ_MASK_SOFT_TEXELS);
    return hz_props_splat(props, &layer->camera, error);
}

// How much of its slack a level has used. Above 1, it no longer holds all that it must.
static double drift(const hz_mask *mask, const hz_mask_layer *layer, int32_t level) {
    return layer->radius_m == level_radius_m(mask, level)
               ? distance_m(layer->focus_m, mask->focus_m) / (slack * layer->radius_m)
               : INFINITY;
}

static double turn_deg(const hz_sun *from, const hz_sun *to) {
    return hypot(remainder(to->azimuth_deg - from->azimuth_deg, 360),
                 to->elevation_deg - from->elevation_deg) +
           fabs(to->radius_deg - from->radius_deg);
}

// What cannot wait is drawn now. Of the rest, the one whose shadows have strayed by the most texels
// is, so a slow light costs next to nothing.
static bool update_shade(hz_props *props, hz_error *error) {
    enum { MOVING_LEVELS = 3 };
    const double most_turn_deg = 1;
    const double long_shadow_m = 60;
    hz_mask *mask = &props->mask;
    const bool moves = props->casters.draw && props->casters.move;
    int32_t next = -1;
    double most_texels = 0.25;
    bool is_busy = false;
    for (int32_t level = 0; level < HZ_MASK_LEVELS; level++) {
        hz_mask_layer *layer = &mask->shade[level];
        const double turned_deg = turn_deg(&layer->light, &props->terrain->light.source);
        const double drifted = drift(mask, layer, level);
        const bool is_due = drifted > 1 || turned_deg > most_turn_deg ||
                            (props->terrain->settles && (turned_deg > 0 || drifted > 0 || moves));
        layer->age += moves;
        const double texel_m = 2 * level_radius_m(mask, level) / mask->options.mask_side;
        const double texels = turned_deg * HZ_RAD_PER_DEG * long_shadow_m / texel_m +
                              0.1 * layer->age + (drifted > 0.8 ? 4 : 0);
        if (is_due || (moves && level < MOVING_LEVELS)) {
            is_busy = is_busy || is_due;
            if (!draw_shade(props, level, error))
                return false;
        } else if (texels > most_texels) {
            most_texels = texels;
            next = level;
        }
    }
    return next < 0 || is_busy || draw_shade(props, next, error);
}

static bool update_cover(hz_props *props, hz_error *error) {
    for (int32_t level = 0; level < HZ_MASK_LEVELS; level++)
        if (drift(&props->mask, &props->mask.cover[level], level) > !props->terrain->settles &&
            !draw_cover(props, level, error))
            return false;
    return true;
}

// A ball about the emitters that cast near the focus, or 0 for none. Sizes come in steps.
static double find_motes(const hz_props *props, double centre_m[3]) {
    const hz_mask *mask = &props->mask;
    const double reach_m = level_radius_m(mask, 2);
    double radius_m = 0;
    for (int32_t i = 0; props->particles && i < props->particles->count; i++) {
        const hz_emitter *emitter = &props->particles->emitters[i];
        double own_m[3];
        const double own_radius_m = hz_emitter_bounds(emitter, own_m);
        if (!hz_emitter_casts(emitter) || distance_m(own_m, mask->focus_m) > reach_m + own_radius_m)
            continue;
        const double apart_m = radius_m > 0 ? distance_m(own_m, centre_m) : 0;
        const double both_m =
            fmax(fmax(radius_m, own_radius_m), (apart_m + radius_m + own_radius_m) / 2);
        const double share = apart_m > 0 ? fmin((both_m - radius_m) / apart_m, 1) : 1;
        for (int32_t axis = 0; axis < 3; axis++)
            centre_m[axis] += share * (own_m[axis] - centre_m[axis]);
        radius_m = both_m;
    }
    if (radius_m > reach_m)
        memcpy(centre_m, mask->focus_m, sizeof mask->focus_m);
    return radius_m > 0 ? exp2(ceil(2 * log2(fmin(radius_m, reach_m))) / 2) : 0;
}

static bool draw_motes(hz_props *props, const double centre_m[3], double radius_m,
                       hz_error *error) {
    hz_mask *mask = &props->mask;
    aim(&mask->motes, props->terrain, &props->terrain->light.source, centre_m, radius_m,
        mask->options.mask_side);
    hz_camera *camera = &mask->motes.camera;
    camera->width = camera->height = mask->options.mask_side / HZ_MASK_SOFT_TEXELS;
    begin_layer(props->context, mask->soft_framebuffers[HZ_COUNT(mask->soft_framebuffers) - 1],
                camera->width);
    return hz_particles_cast(props->particles, camera, error);
}

bool hz_mask_update(hz_props *props, const hz_camera *camera, hz_error *error) {
    hz_mask *mask = &props->mask;
    const bool casts = props->terrain->settings.shadows != HZ_SHADOWS_OFF;
    find_focus(mask, props->terrain->land, camera);
    double motes_m[3] = {0};
    const double motes_radius_m = casts ? find_motes(props, motes_m) : 0;
    mask->has_cover = hz_props_are_placed(props);
    mask->has_shade = casts && (mask->has_cover || props->casters.draw);
    mask->has_motes = motes_radius_m > 0;
    if (!mask->has_cover && !mask->has_shade && !mask->has_motes)
        return true;
    const bool ok = (mask->sharp || hz_mask_create(mask, props->context, error)) &&
                    (!mask->has_shade || update_shade(props, error)) &&
                    (!mask->has_cover || update_cover(props, error)) &&
                    (!mask->has_motes || draw_motes(props, motes_m, motes_radius_m, error));
    if (!ok)
        hz_mask_release(mask, props->context);
    return ok;
}

void hz_mask_outdate(hz_mask *mask) {
    for (int32_t level = 0; level < HZ_MASK_LEVELS; level++)
        mask->shade[level].radius_m = mask->cover[level].radius_m = 0;
}
