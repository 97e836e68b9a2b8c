#include "terrain/mesh/choice.h"

#include "render/camera.h"

enum { NEAR_PLANE = 4, VIEW_PLANES = 6, MOST_PLANES = VIEW_PLANES + 4, KIN = 4, NOTES = 512 };

// A family is asked for its progress by its neighbours too.
typedef struct note {
    uint32_t name; // 0 for none
    int32_t progress[KIN];
} note;

typedef struct chooser {
    const hz_quadtree *tree;
    vec4 planes[MOST_PLANES]; // about the viewer
    double eye_m[3];          // of the viewer, from the land's origin
    double eye_cells[2];
    vec3 forward;
    float corner_share; // of distance that is depth, at the picture's furthest corner; 0 if
                        // orthographic
    float detail;
    hz_patch *patches;
    int32_t count;
    note notes[NOTES];
} chooser;

// A family's bounds, about the viewer.
typedef struct boxes {
    const hz_family *family;
    hz_family fine; // for a level that the tree does not keep
    float centres_m[3][KIN], halves_m[3][KIN];
} boxes;

HZ_INLINE void find_boxes(boxes *found, const chooser *state, int32_t level, int32_t x, int32_t y) {
    static const float places[2][KIN] = {{0, 1, 0, 1}, {0, 0, 1, 1}};
    const hz_land *land = state->tree->land;
    const bool is_kept = level >= state->tree->first_level;
    if (!is_kept)
        found->fine = hz_fine_family_under(state->tree, level, x, y);
    const hz_family *family = found->family =
        is_kept ? hz_family_under(state->tree, level, x, y) : &found->fine;
    const int32_t side = HZ_PATCH_QUADS << level;
    const double cells_m[2] = {land->info->grid.cell.east_m, land->info->grid.cell.south_m};
    const int32_t firsts[2] = {2 * x * side, 2 * y * side};
    const int32_t lasts[2] = {land->columns - 1, land->rows - 1};
    for (ptrdiff_t axis = 0; axis < 2; axis++) {
        const float start_m = (float)(firsts[axis] * cells_m[axis] - state->eye_m[2 * axis]);
        const float side_m = (float)(side * cells_m[axis]);
        const float room_m = (float)((lasts[axis] - firsts[axis]) * cells_m[axis]);
        HZ_KEEP_LOOP
        for (int32_t i = 0; i < KIN; i++) {
            const float left_m = room_m - places[axis][i] * side_m;
            const float half_m = 0.5F * (left_m < side_m ? left_m : side_m);
            found->halves_m[2 * axis][i] = half_m;
            found->centres_m[2 * axis][i] = start_m + places[axis][i] * side_m + half_m;
        }
    }
    const float eye_m = (float)state->eye_m[1];
    HZ_KEEP_LOOP
    for (int32_t i = 0; i < KIN; i++) {
        found->halves_m[1][i] = 0.5F * (family->highest_m[i] - family->lowest_m[i]);
        found->centres_m[1][i] = family->lowest_m[i] - eye_m + found->halves_m[1][i];
    }
}

HZ_INLINE float along(const float way[3], const float vectors[3][KIN], int32_t i) {
    return way[0] * vectors[0][i] + way[1] * vectors[1][i] + way[2] * vectors[2][i];
}

HZ_INLINE float reach_along(const float way[3], const boxes *found, int32_t i) {
    return along((const float[]){fabsf(way[0]), fabsf(way[1]), fabsf(way[2])}, found->halves_m, i);
}

HZ_INLINE float squared_gap_m2(const boxes *found, int32_t axis, int32_t i) {
    const float gap_m = hz_higher(0, fabsf(found->centres_m[axis][i]) - found->halves_m[axis][i]);
    return gap_m * gap_m;
}

// How far each node has gone toward its children, in morph steps: 0 until it splits.
HZ_INLINE void find_progress(int32_t progress[restrict KIN], const chooser *state,
                             const boxes *found) {
    const float perspective = state->corner_share > 0 ? 1.0F : 0.0F;
    HZ_KEEP_LOOP
    for (int32_t i = 0; i < KIN; i++) {
        const float distance_m = sqrtf(squared_gap_m2(found, 0, i) + squared_gap_m2(found, 1, i) +
                                       squared_gap_m2(found, 2, i));
        const float depth_m =
            hz_higher(state->corner_share * distance_m, along(state->forward, found->centres_m, i) -
                                                            reach_along(state->forward, found, i));
        const float nearness =
            (found->family->error_m[i] * state->detail + perspective * found->family->reach_m[i]) /
            (perspective * (depth_m + 1e-6F) + (1 - perspective));
        const float steps =
            hz_higher(0, (nearness - 1) * (HZ_MORPH_STEPS / (HZ_MORPH_SPAN - 1)) + 1);
        progress[i] = (int32_t)(steps < HZ_MORPH_STEPS ? steps : HZ_MORPH_STEPS);
    }
}

// Gives each node the planes that cut it, or -1 if it is outside one.
HZ_INLINE void cull(int32_t cuts[restrict KIN], const chooser *state, const boxes *found,
                    uint32_t planes) {
    for (; planes; planes &= planes - 1) {
        const float *plane = state->planes[hz_lowest_bit(planes)];
        const int32_t bit = (int32_t)(planes & (0U - planes));
        HZ_KEEP_LOOP
        for (int32_t i = 0; i < KIN; i++) {
            const float middle = along(plane, found->centres_m, i) + plane[3];
            const float reach = reach_along(plane, found, i);
            cuts[i] |= (middle < -reach ? -1 : 0) | (middle > reach ? 0 : bit);
        }
    }
}

static void look_up_progress(int32_t progress[KIN], chooser *state, int32_t level, int32_t x,
                             int32_t y) {
    note *known = &state->notes[(x & 15) + (y & 7) * 16 + (level & 3) * 128];
    const uint32_t name = (uint32_t)level << 26 | (uint32_t)y << 13 | (uint32_t)x;
    if (known->name != name) {
        boxes found;
        find_boxes(&found, state, level, x, y);
        find_progress(known->progress, state, &found);
        known->name = name;
    }
    memcpy(progress, known->progress, sizeof known->progress);
}

static int32_t nearest_of_family(const chooser *state, int32_t level, int32_t x, int32_t y) {
    if (state->corner_share == 0)
        return (state->forward[0] < 0) | (state->forward[2] < 0) << 1;
    const int32_t side = HZ_PATCH_QUADS << level;
    return ((2 * x + 1) * side < state->eye_cells[0]) | ((2 * y + 1) * side < state->eye_cells[1])
                                                            << 1;
}

// Always writes, so that there is no branch to guess.
HZ_INLINE void add_patch(chooser *state, bool counts, int32_t level, int32_t x, int32_t y,
                         int32_t own, const int32_t sides[4]) {
    const int32_t base = level * HZ_MORPH_STEPS;
    hz_patch *patch = &state->patches[state->count];
    *patch = (hz_patch){(int16_t)x, (int16_t)y, (int16_t)level, (int16_t)(own - base), {0}};
    for (int32_t side = 0; side < 4; side++)
        patch->edges[side] = (int16_t)(hz_max(own, sides[side]) - base);
    state->count += counts;
}

// Takes the nodes of a level under (x, y). `own` and `beside` are coarseness from level 0: theirs,
// and that of the ground at each side unless it splits further. Beyond the map it is -1.
// NOLINTNEXTLINE(misc-no-recursion): at most HZ_MAX_LEVELS deep
static void visit(chooser *state, int32_t level, int32_t x, int32_t y, int32_t own,
                  const int32_t beside[4], uint32_t planes) {
    static const int32_t borders[4][2] = {{0, 2}, {1, 3}, {0, 1}, {2, 3}}; // the nodes on each side
    const int32_t base = level * HZ_MORPH_STEPS;
    const bool has_east = 2 * x + 1 < state->tree->columns[level];
    const bool has_south = 2 * y + 1 < state->tree->rows[level];
    int32_t cuts[KIN] = {0, -!has_east, -!has_south, -!(has_east && has_south)};
    int32_t progress[KIN] = {0};
    if (planes) {
        boxes found;
        find_boxes(&found, state, level, x, y);
        cull(cuts, state, &found, planes);
    }
    if (level && own == base && state->count < HZ_MOST_PATCHES)
        look_up_progress(progress, state, level, x, y);
    if (!(progress[0] | progress[1] | progress[2] | progress[3])) {
        HZ_UNROLL
        for (int32_t i = 0; i < KIN; i++)
            add_patch(state, cuts[i] >= 0, level, 2 * x + i % 2, 2 * y + i / 2, own,
                      (const int32_t[]){i % 2 ? own : beside[0], i % 2 ? beside[1] : own,
                                        i / 2 ? own : beside[2], i / 2 ? beside[3] : own});
        return;
    }

    int32_t beyond[4][KIN] = {{0}}; // the progress of the families beside
    for (int32_t side = 0; side < 4; side++)
        if (beside[side] == base && (progress[borders[side][0]] | progress[borders[side][1]]))
            look_up_progress(beyond[side], state, level, x + hz_side_steps[side][0],
                             y + hz_side_steps[side][1]);
    int32_t sides[KIN][4];
    HZ_UNROLL
    for (int32_t i = 0; i < KIN; i++) {
        sides[i][i % 2] = beside[i % 2] - beyond[i % 2][i ^ 1];
        sides[i][1 - i % 2] = has_east ? own - progress[i ^ 1] : -1;
        sides[i][2 + i / 2] = beside[2 + i / 2] - beyond[2 + i / 2][i ^ 2];
        sides[i][3 - i / 2] = has_south ? own - progress[i ^ 2] : -1;
        if (level > hz_max(state->tree->first_level, 1))
            HZ_PREFETCH(hz_family_under(state->tree, level - 1, 2 * x + i % 2 * has_east,
                                        2 * y + i / 2 * has_south));
    }
    const int32_t nearest = nearest_of_family(state, level, x, y);
    for (int32_t turn = 0; turn < KIN; turn++) {
        const int32_t i = turn ^ nearest;
        add_patch(state, cuts[i] >= 0 && !progress[i], level, 2 * x + (i & 1), 2 * y + (i >> 1),
                  own, sides[i]);
        if (cuts[i] >= 0 && progress[i])
            visit(state, level - 1, 2 * x + (i & 1), 2 * y + (i >> 1), base - progress[i], sides[i],
                  (uint32_t)cuts[i]);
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

    state->corner_share = hz_camera_is_orthographic(viewer) ? 0 : 1;
    for (int32_t corner = 0; corner < 4; corner++) {
        vec3 ray;
        glm_mat3_mulv(to_direction, (vec3){corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, 1}, ray);
        state->corner_share =
            fminf(state->corner_share, glm_vec3_dot(ray, state->forward) / glm_vec3_norm(ray));
    }
}

// Returns a bit for each plane that culls.
static uint32_t find_planes(chooser *state, const hz_mesh_view *view) {
    uint32_t used = ((1U << VIEW_PLANES) - 1) & ~((uint32_t)view->clamps_depth << NEAR_PLANE);
    hz_camera_planes(view->camera, state->planes);
    for (int32_t i = 0; i < VIEW_PLANES; i++)
        for (int32_t axis = 0; axis < 3; axis++)
            state->planes[i][3] +=
                (float)(state->planes[i][axis] *
                        (view->viewer->position_m[axis] - view->camera->position_m[axis]));
    if (!view->casts_into_view)
        return used;
    // A shadow cannot come in through a side of the view that the light goes out through.
    vec4 sides[VIEW_PLANES];
    vec3 travel;
    hz_camera_planes(view->viewer, sides);
    hz_camera_forward(view->camera, travel);
    for (int32_t i = VIEW_PLANES; i < MOST_PLANES; i++) {
        glm_vec4_copy(sides[i - VIEW_PLANES], state->planes[i]);
        used |= (uint32_t)(glm_vec3_dot(state->planes[i], travel) <= 0) << i;
    }
    return used;
}

int32_t hz_choose_patches(const hz_quadtree *tree, const hz_mesh_view *view, hz_patch *patches) {
    // Jitter must not move the mesh, or a still picture would never settle.
    const hz_camera steady = hz_camera_without_jitter(view->viewer);
    chooser state = {.tree = tree, .detail = view->detail, .patches = patches};
    look_from(&state, &steady);
    hz_land_local(tree->land, steady.position_m, state.eye_m);
    for (ptrdiff_t axis = 0; axis < 2; axis++)
        state.eye_cells[axis] = state.eye_m[2 * axis] * tree->land->cells_per_metre[axis];
    visit(&state, tree->levels - 1, 0, 0, (tree->levels - 1) * HZ_MORPH_STEPS,
          (const int32_t[]){-1, -1, -1, -1}, find_planes(&state, view));
    return state.count;
}
