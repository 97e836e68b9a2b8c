#include "terrain/props/stand.h"

#include "render/camera.h"

enum { CLUMP_SIZE = 64, DEPTH_RANKS = 128 };

static bool check(const hz_prop *placed, int32_t count, hz_error *error) {
    const double furthest_m = 1e12;
    if (count < 0 || (count && !placed))
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT, "the props are NULL, or fewer than none");
    for (int32_t i = 0; i < count; i++) {
        const hz_prop *prop = &placed[i];
        const double *at_m = prop->position_m;
        if (!(fabs(at_m[0]) + fabs(at_m[1]) + fabs(at_m[2]) < furthest_m))
            return HZ_FAIL(error, HZ_ERROR_ARGUMENT,
                           "prop %d has no finite position; is it off the map, or over a hole?", i);
        if (!(prop->scale > 0 && prop->scale <= 1e6F && isfinite(prop->yaw_deg) &&
              fabsf(prop->rise) <= 1e3F && fabsf(prop->tint_stops) <= 32))
            return HZ_FAIL(
                error, HZ_ERROR_ARGUMENT,
                "prop %d needs a scale above 0 and up to 1e6, a finite yaw, a rise within "
                "1000 of 0, and a tint within 32 stops",
                i);
    }
    return true;
}

static bool make_room(hz_stand *stand, int32_t count, const hz_allocator *allocator,
                      hz_error *error) {
    if (count <= stand->capacity)
        return true;
    const size_t clumps = (size_t)count / CLUMP_SIZE + 1;
    const size_t each_bytes = sizeof(hz_member) + sizeof(hz_choice) + sizeof(hz_instance);
    hz_member *members =
        hz_allocate(allocator, clumps, CLUMP_SIZE * each_bytes + sizeof(hz_clump), error);
    if (!members)
        return false;
    hz_release(allocator, stand->members);
    stand->members = members;
    stand->clumps = (hz_clump *)(members + count);
    stand->choices = (hz_choice *)(stand->clumps + clumps);
    stand->chosen = (hz_instance *)(stand->choices + count);
    stand->capacity = count;
    return true;
}

static hz_member member_of(const hz_prop *prop) {
    const double yaw = prop->yaw_deg * HZ_RAD_PER_DEG;
    hz_member member = {.instance = {.scale = prop->scale,
                                     .heading = {(float)cos(yaw), (float)sin(yaw)},
                                     .rise = prop->rise,
                                     .tint = exp2f(prop->tint_stops)}};
    memcpy(member.position_m, prop->position_m, sizeof member.position_m);
    return member;
}

// Moves each of the low 16 bits to twice its place.
static uint32_t spread_bits(uint32_t bits) {
    bits = (bits & 0xFF) | (bits & 0xFF00) << 8;
    bits = (bits | bits << 4) & 0x0F0F0F0F;
    bits = (bits | bits << 2) & 0x33333333;
    return (bits | bits << 1) & 0x55555555;
}

typedef struct ranking {
    uint32_t order; // along a Z curve
    int32_t index;
} ranking;

// A radix sort, a byte at a time. `ranked` has room for twice the count.
static void rank_by_place(const hz_prop *placed, int32_t count, ranking *ranked) {
    const double cell_m = 4;
    for (int32_t i = 0; i < count; i++) {
        const double *at_m = placed[i].position_m;
        ranked[i] = (ranking){spread_bits((uint32_t)(int64_t)floor(at_m[0] / cell_m)) |
                                  spread_bits((uint32_t)(int64_t)floor(at_m[2] / cell_m)) << 1,
                              i};
    }
    for (uint32_t shift = 0; shift < 32; shift += 8) {
        const ranking *from = shift % 16 ? ranked + count : ranked;
        ranking *to = shift % 16 ? ranked : ranked + count;
        int32_t next[257] = {0};
        for (int32_t i = 0; i < count; i++)
            next[(from[i].order >> shift & 0xFF) + 1]++;
        for (int32_t digit = 1; digit < HZ_COUNT(next); digit++)
            next[digit] += next[digit - 1];
        for (int32_t i = 0; i < count; i++)
            to[next[from[i].order >> shift & 0xFF]++] = from[i];
    }
}

static float stretch_of(const hz_instance *instance) {
    return instance->scale * (1 + fabsf(instance->rise));
}

static hz_clump clump_of(const hz_member *members, int32_t count) {
    hz_clump clump = {0};
    for (int32_t axis = 0; axis < 3; axis++) {
        double low_m = INFINITY;
        double high_m = -INFINITY;
        for (int32_t i = 0; i < count; i++) {
            const double at_m = members[i].position_m[axis];
            low_m = at_m < low_m ? at_m : low_m;
            high_m = at_m > high_m ? at_m : high_m;
            clump.most_stretch = glm_max(clump.most_stretch, stretch_of(&members[i].instance));
        }
        clump.centre_m[axis] = (low_m + high_m) / 2;
        clump.radius_m = hypotf(clump.radius_m, (float)(high_m - low_m) / 2);
    }
    return clump;
}

bool hz_stand_place(hz_stand *stand, const hz_prop *placed, int32_t count,
                    const hz_allocator *allocator, hz_error *error) {
    if (!check(placed, count, error) || !make_room(stand, count, allocator, error))
        return false;
    stand->count = count;
    if (!count)
        return true;
    ranking *ranked = (ranking *)stand->choices; // which are free between draws
    rank_by_place(placed, count, ranked);
    for (int32_t first = 0; first < count; first += CLUMP_SIZE) {
        const int32_t size = hz_min(CLUMP_SIZE, count - first);
        hz_prop fetched[CLUMP_SIZE]; // in a loop of its own, so that the cache misses overlap
        for (int32_t i = 0; i < size; i++)
            fetched[i] = placed[ranked[first + i].index];
        for (int32_t i = 0; i < size; i++)
            stand->members[first + i] = member_of(&fetched[i]);
        stand->clumps[first / CLUMP_SIZE] = clump_of(stand->members + first, size);
    }
    return true;
}

typedef struct sight {
    vec4 planes[6]; // with unit normals
    int32_t plane_count;
    vec3 viewer_m, toward_light;
    float pixel_m, pixel_rad, blur_rad; // a pixel has one of the first two
    float ball_m;
} sight;

static sight sight_of(const hz_stand_view *view) {
    const hz_camera *viewer = view->viewer;
    const float pixel = 2 / ((float)hz_max(viewer->height, 1) * fabsf(viewer->projection[5]));
    sight seen = {.plane_count = view->clamps_depth ? 4 : 6,
                  .blur_rad = view->blur_rad,
                  .ball_m = view->ball_m};
    *(hz_camera_is_orthographic(viewer) ? &seen.pixel_m : &seen.pixel_rad) = pixel;
    hz_camera_planes(view->camera, seen.planes);
    for (int32_t i = 0; i < seen.plane_count; i++)
        glm_vec4_divs(seen.planes[i], fmaxf(glm_vec3_norm(seen.planes[i]), 1e-20F), seen.planes[i]);
    hz_camera_forward(view->camera, seen.toward_light);
    glm_vec3_negate(seen.toward_light);
    for (int32_t axis = 0; axis < 3; axis++)
        seen.viewer_m[axis] = (float)(viewer->position_m[axis] - view->camera->position_m[axis]);
    return seen;
}

// Negative outside.
static float depth_inside_m(sight *seen, vec3 centre_m) {
    if (seen->ball_m > 0) {
        const float toward_m = glm_max(glm_vec3_dot(centre_m, seen->toward_light), 0);
        return seen->ball_m - sqrtf(glm_max(glm_vec3_norm2(centre_m) - toward_m * toward_m, 0));
    }
    float least_m = INFINITY;
    for (int32_t i = 0; i < seen->plane_count; i++)
        least_m = glm_min(least_m, glm_vec3_dot(seen->planes[i], centre_m) + seen->planes[i][3]);
    return least_m;
}

// Of the point of a ball where it is least.
static float pixel_m_at(sight *seen, vec3 centre_m, float radius_m) {
    return glm_max(seen->pixel_m +
                       seen->pixel_rad * (glm_vec3_distance(centre_m, seen->viewer_m) - radius_m),
                   seen->blur_rad * (glm_vec3_dot(centre_m, seen->toward_light) - radius_m));
}

static int32_t form_for(const hz_kept_model *model, float scale, float pixel_m) {
    int32_t form = 0;
    while (form < model->form_count &&
           2 * model->radius_m * scale < model->forms[form].least_pixels * pixel_m)
        form++;
    return form;
}

// Ranks widen with the distance from the camera, either way.
static int32_t depth_rank(sight *seen, vec3 centre_m) {
    const float depth_m = -glm_vec3_dot(centre_m, seen->toward_light);
    return (int32_t)(0.5F * (DEPTH_RANKS - 1) * (1 + depth_m / (fabsf(depth_m) + 150)));
}

static void sort_choices(hz_stand *stand, int32_t total) {
    int32_t next[HZ_MAX_FORMS * DEPTH_RANKS + 1] = {0};
    memset(stand->chosen_counts, 0, sizeof stand->chosen_counts);
    for (int32_t i = 0; i < total; i++) {
        next[stand->choices[i].rank + 1]++;
        stand->chosen_counts[stand->choices[i].rank / DEPTH_RANKS]++;
    }
    for (int32_t rank = 1; rank < HZ_COUNT(next); rank++)
        next[rank] += next[rank - 1];
    for (int32_t i = 0; i < total; i++)
        stand->chosen[next[stand->choices[i].rank]++] = stand->choices[i].instance;
}

static void move_to_camera(const double position_m[3], const hz_camera *camera, vec3 moved_m) {
    for (int32_t axis = 0; axis < 3; axis++)
        moved_m[axis] = (float)(position_m[axis] - camera->position_m[axis]);
}

int32_t hz_stand_choose(hz_stand *stand, const hz_kept_model *model, const hz_stand_view *view) {
    sight seen = sight_of(view);
    const float radius_m = view->wants_footprints ? model->footprint_radius_m : model->radius_m;
    int32_t total = 0;

    for (int32_t first = 0; first < stand->count; first += CLUMP_SIZE) {
        const hz_clump *clump = &stand->clumps[first / CLUMP_SIZE];
        const float reach_m =
            clump->radius_m + clump->most_stretch * (radius_m + fabsf(model->middle_m));
        vec3 centre_m;
        move_to_camera(clump->centre_m, view->camera, centre_m);
        const float inside_m = depth_inside_m(&seen, centre_m);
        if (inside_m < -reach_m ||
            form_for(model, clump->most_stretch, pixel_m_at(&seen, centre_m, reach_m)) ==
                model->form_count)
            continue;
        for (int32_t i = first; i < hz_min(first + CLUMP_SIZE, stand->count); i++) {
            hz_instance instance = stand->members[i].instance;
            move_to_camera(stand->members[i].position_m, view->camera, instance.from_camera_m);
            glm_vec3_copy(instance.from_camera_m, centre_m);
            centre_m[1] += instance.scale * model->middle_m;
            int32_t form = form_for(model, instance.scale, pixel_m_at(&seen, centre_m, 0));
            if (form == model->form_count ||
                (inside_m < reach_m &&
                 depth_inside_m(&seen, centre_m) < -radius_m * stretch_of(&instance)))
                continue;
            form = view->wants_footprints ? 0 : form;
            stand->choices[total++] =
                (hz_choice){instance, form * DEPTH_RANKS + depth_rank(&seen, centre_m)};
        }
    }
    sort_choices(stand, total);
    return total;
}
