#include "terrain/mesh/choice.h"

#include "render/camera.h"

enum { NEAR_PLANE = 0x10, ALL_PLANES = 0x3F };

typedef struct chooser {
    const hz_quadtree *tree;
    vec4 planes[6];     // about the viewer
    double eye_m[3];    // of the viewer, from the land's origin
    vec3 forward;       // zero for an orthographic view
    float corner_share; // of distance that is depth, at the picture's furthest corner
    float range_per_error;
    int32_t first_child; // the one nearest an orthographic camera
    hz_patch *patches;
    int32_t count;
} chooser;

typedef struct box {
    vec3 centre_m, half_m; // about the viewer
} box;

HZ_INLINE box box_of(const chooser *state, const hz_node *node, int32_t level, int32_t x,
                     int32_t y) {
    const hz_land *land = state->tree->land;
    const hz_spacing cell = land->info->grid.cell;
    const int32_t side = HZ_PATCH_QUADS << level;
    const double half_columns = 0.5 * hz_min(side, land->columns - 1 - x * side);
    const double half_rows = 0.5 * hz_min(side, land->rows - 1 - y * side);
    return (box){{(float)((x * side + half_columns) * cell.east_m - state->eye_m[0]),
                  (float)(0.5 * ((double)node->lowest_m + node->highest_m) - state->eye_m[1]),
                  (float)((y * side + half_rows) * cell.south_m - state->eye_m[2])},
                 {(float)(half_columns * cell.east_m), 0.5F * (node->highest_m - node->lowest_m),
                  (float)(half_rows * cell.south_m)}};
}

HZ_INLINE float greater(float a, float b) {
    return a > b ? a : b;
}

// How far a node has gone toward its children, in morph steps: 0 until it splits.
HZ_INLINE int32_t progress_of(const chooser *state, const hz_node *node, const box *bounds) {
    float nearness = node->error_m * state->range_per_error;
    if (state->corner_share > 0) {
        float depth_m = 0;
        float squared_m2 = 0;
        for (int32_t i = 0; i < 3; i++) {
            const float gap_m = greater(fabsf(bounds->centre_m[i]) - bounds->half_m[i], 0);
            squared_m2 += gap_m * gap_m;
            depth_m += state->forward[i] * bounds->centre_m[i] -
                       fabsf(state->forward[i]) * bounds->half_m[i];
        }
        nearness = (nearness + node->reach_m) /
                   greater(greater(depth_m, state->corner_share * sqrtf(squared_m2)), 1e-6F);
    }
    const float steps = (nearness - 1) * (HZ_MORPH_STEPS / (HZ_MORPH_SPAN - 1));
    return steps < 0 ? 0 : steps < HZ_MORPH_STEPS - 1 ? (int32_t)steps + 1 : HZ_MORPH_STEPS;
}

// Drops the planes that the box is wholly inside. False if it is outside one.
HZ_INLINE bool is_seen(const chooser *state, const box *bounds, uint32_t *planes) {
    for (uint32_t left = *planes; left; left &= left - 1) {
        const float *plane = state->planes[hz_lowest_bit(left)];
        float middle = plane[3];
        float reach = 0;
        for (int32_t i = 0; i < 3; i++) {
            middle += plane[i] * bounds->centre_m[i];
            reach += fabsf(plane[i]) * bounds->half_m[i];
        }
        if (middle < -reach)
            return false;
        *planes &= middle > reach ? ~(left & (0U - left)) : ~0U;
    }
    return true;
}

// `own` and `beside` are coarseness from level 0: the node's, and that of the ground at each side
// unless that ground splits further.
// NOLINTNEXTLINE(misc-no-recursion): at most HZ_MAX_LEVELS deep
static void visit(chooser *state, int32_t level, int32_t x, int32_t y, int32_t own,
                  const int32_t beside[4], uint32_t planes) {
    const hz_quadtree *tree = state->tree;
    const hz_node *node = hz_node_at(tree, level, x, y);
    const box bounds = box_of(state, node, level, x, y);
    if (!is_seen(state, &bounds, &planes))
        return;
    const int32_t base = level * HZ_MORPH_STEPS;
    const int32_t progress = level && own == base ? progress_of(state, node, &bounds) : 0;
    if (!progress) {
        hz_patch *patch = &state->patches[state->count++];
        *patch = (hz_patch){(int16_t)x, (int16_t)y, (int16_t)level, (int16_t)(own - base), {0}};
        for (int32_t side = 0; side < 4; side++)
            patch->edges[side] =
                (int16_t)hz_min(hz_max(own, beside[side]) - base, HZ_PATCH_SHIFT * HZ_MORPH_STEPS);
        return;
    }
    int32_t outer[4];
    for (int32_t side = 0; side < 4; side++) {
        const int32_t other_x = x + hz_side_steps[side][0];
        const int32_t other_y = y + hz_side_steps[side][1];
        outer[side] = beside[side];
        if (beside[side] == base) {
            const hz_node *other = hz_node_at(tree, level, other_x, other_y);
            const box other_bounds = box_of(state, other, level, other_x, other_y);
            outer[side] -= progress_of(state, other, &other_bounds);
        }
    }
    const int32_t inner = base - progress;
    const int32_t first = state->corner_share > 0
                              ? (bounds.centre_m[0] < 0) | (bounds.centre_m[2] < 0) << 1
                              : state->first_child;
    for (int32_t i = 0; i < 4; i++) {
        const int32_t east = (i ^ first) & 1;
        const int32_t south = (i ^ first) >> 1;
        if (!hz_node_exists(tree, level - 1, 2 * x + east, 2 * y + south))
            continue;
        // Nothing lies beyond the map, and -1 says so at every level.
        const int32_t to_east = 2 * x + 1 < tree->columns[level - 1] ? inner : -1;
        const int32_t to_south = 2 * y + 1 < tree->rows[level - 1] ? inner : -1;
        const int32_t sides[4] = {east ? inner : outer[0], east ? outer[1] : to_east,
                                  south ? inner : outer[2], south ? outer[3] : to_south};
        visit(state, level - 1, 2 * x + east, 2 * y + south, inner, sides, planes);
    }
}

float hz_detail_for(const hz_camera *viewer, float pixel_error) {
    const hz_camera steady = hz_camera_without_jitter(viewer);
    const hz_camera *camera = &steady;
    mat4 to_clip;
    hz_camera_matrix(camera, to_clip);
    const float *up = to_clip[1];
    // Seen from straight above, height moves nothing on screen, but it is still the depth.
    if (hz_camera_is_orthographic(camera))
        return (float)camera->height * glm_vec3_norm((vec3){to_clip[0][1], up[1], to_clip[2][1]}) /
               (2 * to_clip[3][3] * pixel_error);
    const float w_per_m = glm_vec3_norm((vec3){to_clip[0][3], up[3], to_clip[2][3]});
    return (float)(hypot(camera->width * ((double)fabsf(up[0]) + fabsf(up[3])),
                         camera->height * ((double)fabsf(up[1]) + fabsf(up[3]))) /
                   (2.0 * w_per_m * pixel_error));
}

static void look_from(chooser *state, const hz_camera *viewer) {
    mat3 to_direction;
    hz_camera_rays(viewer, to_direction);
    hz_camera_forward(viewer, state->forward);
    state->first_child = (state->forward[0] < 0) | (state->forward[2] < 0) << 1;
    state->corner_share = hz_camera_is_orthographic(viewer) ? 0 : 1;
    for (int32_t corner = 0; corner < 4; corner++) {
        vec3 ray;
        glm_mat3_mulv(to_direction, (vec3){corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, 1}, ray);
        state->corner_share =
            fminf(state->corner_share, glm_vec3_dot(ray, state->forward) / glm_vec3_norm(ray));
    }
}

int32_t hz_choose_patches(const hz_quadtree *tree, const hz_camera *camera, bool clamps_depth,
                          const hz_camera *viewer, float detail, hz_patch *patches) {
    // Jitter must not move the mesh, or a still picture would never settle.
    const hz_camera steady = hz_camera_without_jitter(viewer);
    chooser state = {.tree = tree, .range_per_error = detail, .patches = patches};
    look_from(&state, &steady);
    hz_camera_planes(camera, state.planes);
    for (int32_t axis = 0; axis < 3; axis++) {
        state.eye_m[axis] = viewer->position_m[axis] - tree->land->origin_m[axis];
        for (int32_t i = 0; i < HZ_COUNT(state.planes); i++)
            state.planes[i][3] += (float)(state.planes[i][axis] *
                                          (viewer->position_m[axis] - camera->position_m[axis]));
    }
    visit(&state, tree->levels - 1, 0, 0, (tree->levels - 1) * HZ_MORPH_STEPS,
          (const int32_t[]){-1, -1, -1, -1}, clamps_depth ? ALL_PLANES & ~NEAR_PLANE : ALL_PLANES);
    return state.count;
}
