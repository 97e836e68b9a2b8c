// Paints a model's texture: leaves, grain, and pictures of the model for its most distant form.
#include "tools/common/models/builder.h"

enum { VIEW_WIDTH = 160, VIEW_GAP = 8, VIEW_HEIGHT = 208 };

// The axes that run across and down each view.
static const int32_t view_axes[3][2] = {{2, 1}, {0, 2}, {0, 1}};

void tile_place(tile which, int32_t place[4]) {
    const int32_t number = (int32_t)which;
    const int32_t margin = which == TILE_LEAF ? 16 : 0; // from the solid tile, on either side
    const int32_t view = number - TILE_VIEW_X;
    const int32_t own[4] = {number * TILE_SIDE + margin, 0, TILE_SIDE - 2 * margin, TILE_SIDE};
    const int32_t seen[4] = {VIEW_GAP + view * (VIEW_WIDTH + VIEW_GAP),
                             TILE_SIDE + (TILE_SIDE - VIEW_HEIGHT) / 2, VIEW_WIDTH, VIEW_HEIGHT};
    memcpy(place, view < 0 ? own : seen, sizeof own);
}

static uint8_t byte_of(float share) {
    return (uint8_t)lroundf(255 * fminf(fmaxf(share, 0), 1));
}

void paint_stroke(builder *b, point from, point to, float half_width, point colour) {
    int32_t place[4];
    tile_place(TILE_LEAF, place);
    const float width = (float)place[2];
    const point run = plus(to, from, -1);
    const int32_t left = hz_max((int32_t)((fminf(from.x, to.x) - half_width) * width), 0);
    const int32_t right = (int32_t)((fmaxf(from.x, to.x) + half_width) * width) + 1;
    const int32_t top = hz_max((int32_t)((fminf(from.y, to.y) - half_width) * TILE_SIDE), 0);
    const int32_t bottom = (int32_t)((fmaxf(from.y, to.y) + half_width) * TILE_SIDE) + 1;
    for (int32_t y = top; y <= hz_min(bottom, TILE_SIDE - 1); y++)
        for (int32_t x = left; x <= hz_min(right, place[2] - 1); x++) {
            const point off = {((float)x + 0.5F) / width - from.x,
                               ((float)y + 0.5F) / TILE_SIDE - from.y, 0};
            const float along = fminf(
                fmaxf((off.x * run.x + off.y * run.y) / (run.x * run.x + run.y * run.y), 0), 1);
            const float inside = half_width * sqrtf(1.02F - along * along * along) -
                                 hypotf(off.x - along * run.x, off.y - along * run.y);
            const uint8_t alpha = byte_of(0.5F + inside * TILE_SIDE / 2);
            uint8_t *texel = b->atlas[y][place[0] + x];
            const float light = 0.88F + 0.24F * along;
            if (alpha >= hz_min(texel[3], 128) && alpha)
                memcpy(texel,
                       (uint8_t[]){byte_of(colour.x * light), byte_of(colour.y * light),
                                   byte_of(colour.z * light), (uint8_t)hz_max(alpha, texel[3])},
                       4);
        }
}

static float noise(uint64_t seed, float x, float y) {
    float sum = 0;
    for (int32_t i = 0; i < 4; i++) {
        const float corner[2] = {floorf(x) + (float)(i & 1), floorf(y) + (float)(i >> 1)};
        uint64_t state = seed + (uint64_t)corner[0] * 7919 + (uint64_t)corner[1] * 104729;
        const float near[2] = {1 - fabsf(x - corner[0]), 1 - fabsf(y - corner[1])};
        sum += random_share(&state) * near[0] * near[0] * (3 - 2 * near[0]) * near[1] * near[1] *
               (3 - 2 * near[1]);
    }
    return sum - 0.5F;
}

void paint_grain(builder *b, float across, float down, float contrast) {
    for (int32_t y = 0; y < TILE_SIDE; y++)
        for (int32_t x = 0; x < TILE_SIDE; x++) {
            const float u = across * (float)x / TILE_SIDE;
            const float v = down * (float)y / TILE_SIDE;
            const uint8_t grey =
                byte_of(0.8F + contrast * (noise(1, u, v) + 0.6F * noise(2, 2.7F * u, 2.7F * v) +
                                           0.35F * noise(3, (float)x / 2, (float)y / 2)));
            memcpy(b->atlas[y][TILE_SIDE + x], (uint8_t[]){grey, grey, grey, 255}, 4);
        }
}

typedef struct canvas {
    int32_t axis, place[4];
    float nearest_m[VIEW_HEIGHT][VIEW_WIDTH];
} canvas;

static void paint_point(builder *b, canvas *view, const hz_prop_vertex *const corners[3],
                        const float weights[3], int32_t x, int32_t y) {
    float uv[2] = {0};
    float depth_m = 0;
    float facing = 0;
    for (int32_t i = 0; i < 3; i++) {
        uv[0] += weights[i] * corners[i]->uv[0];
        uv[1] += weights[i] * corners[i]->uv[1];
        depth_m += weights[i] * (corners[i]->position_m[view->axis] - b->low_m[view->axis] + 1);
        facing += weights[i] * corners[i]->normal[view->axis];
    }
    const uint8_t *texel = b->atlas[hz_clamp((int32_t)(uv[1] * ATLAS_SIDE), 0, TILE_SIDE - 1)]
                                   [hz_clamp((int32_t)(uv[0] * ATLAS_SIDE), 0, ATLAS_SIDE - 1)];
    if (texel[3] < 128 || depth_m < view->nearest_m[y][x])
        return;
    view->nearest_m[y][x] = depth_m;
    uint8_t *seen = b->atlas[view->place[1] + y][view->place[0] + x];
    const float relief = 0.45F + 0.55F * fabsf(facing);
    for (int32_t i = 0; i < 3; i++)
        seen[i] = byte_of((float)texel[i] / 255 * powf(corners[0]->colour[i] * relief, 1 / 2.2F));
    seen[3] = 255;
}

static void paint_triangle(builder *b, canvas *view, const hz_prop_vertex *const corners[3]) {
    float at[3][2];
    int32_t first[2];
    int32_t last[2];
    for (int32_t k = 0; k < 2; k++) {
        const int32_t axis = view_axes[view->axis][k];
        for (int32_t i = 0; i < 3; i++)
            at[i][k] = (corners[i]->position_m[axis] - b->low_m[axis]) /
                           (b->high_m[axis] - b->low_m[axis]) * (float)view->place[2 + k] -
                       0.5F;
        first[k] = hz_max((int32_t)fminf(fminf(at[0][k], at[1][k]), at[2][k]), 0);
        last[k] =
            hz_min((int32_t)fmaxf(fmaxf(at[0][k], at[1][k]), at[2][k]), view->place[2 + k] - 1);
    }
    for (int32_t y = first[1]; y <= last[1]; y++)
        for (int32_t x = first[0]; x <= last[0]; x++) {
            float weights[3];
            for (int32_t i = 0; i < 3; i++) {
                const float *from = at[(i + 1) % 3];
                const float *to = at[(i + 2) % 3];
                weights[i] = (from[0] - (float)x) * (to[1] - (float)y) -
                             (from[1] - (float)y) * (to[0] - (float)x);
            }
            const float area = weights[0] + weights[1] + weights[2];
            if (fabsf(area) > 1e-4F && weights[0] * area >= 0 && weights[1] * area >= 0 &&
                weights[2] * area >= 0)
                paint_point(b, view, corners,
                            (float[]){weights[0] / area, weights[1] / area, weights[2] / area}, x,
                            y);
        }
}

void paint_views(builder *b, int32_t skipped_indices) {
    const hz_form *form = &b->model.forms[0];
    b->low_m[1] = INFINITY;
    for (int32_t i = 3 * skipped_indices; i < 3 * form->index_count; i++) {
        const float at_m = form->vertices[form->indices[i / 3]].position_m[i % 3];
        b->low_m[i % 3] = fminf(b->low_m[i % 3], at_m);
        b->high_m[i % 3] = fmaxf(b->high_m[i % 3], at_m);
    }
    for (int32_t axis = 0; axis < 3; axis++) {
        canvas view = {.axis = axis};
        tile_place((tile)(TILE_VIEW_X + axis), view.place);
        for (const uint32_t *index = form->indices + skipped_indices;
             index < form->indices + form->index_count; index += 3)
            paint_triangle(b, &view,
                           (const hz_prop_vertex *const[]){form->vertices + index[0],
                                                           form->vertices + index[1],
                                                           form->vertices + index[2]});
    }
}

static point turned(const float v[3], float turn_rad) {
    return plus(plus((point){0, v[1], 0}, heading(turn_rad, 0), v[0]),
                heading(turn_rad + TURN / 4, 0), v[2]);
}

// How far from its middle a row of a view reaches, as a share of its width.
static float reach_of_row(const builder *b, const int32_t place[4], int32_t y) {
    float reach = 0;
    for (int32_t x = 0; x < VIEW_WIDTH; x++)
        if (b->atlas[place[1] + y][place[0] + x][3])
            reach = fmaxf(reach, fabsf(((float)x + 0.5F) / VIEW_WIDTH - 0.5F) + 0.02F);
    return reach;
}

// Narrows each edge between the bands in turn, as far as the rows on either side allow.
static void fit_outline(const builder *b, tile which, int32_t bands, float *reaches) {
    int32_t place[4];
    tile_place(which, place);
    for (int32_t edge = 0; edge <= bands; edge++)
        reaches[edge] = 0.5F;
    for (int32_t i = 0; i <= bands; i++) {
        const int32_t edge = (i + bands) % (bands + 1); // the top, and then from the bottom up
        float least = 0;
        for (int32_t y = 0; y < VIEW_HEIGHT; y++) {
            const float away = ((float)y + 0.5F) / VIEW_HEIGHT * (float)bands - (float)edge;
            if (fabsf(away) < 1)
                least = fmaxf(least, (reach_of_row(b, place, y) -
                                      fabsf(away) * reaches[edge + (away < 0 ? -1 : 1)]) /
                                         (1 - fabsf(away)));
        }
        reaches[edge] = fminf(least, 0.5F);
    }
}

void add_view(builder *b, int32_t axis, float at_m, float turn_rad, float roundness,
              int32_t bands) {
    float reaches[MOST_BANDS + 1] = {0.5F, 0.5F};
    b->brush.tile = (tile)(TILE_VIEW_X + axis);
    if (bands > 1)
        fit_outline(b, b->brush.tile, bands, reaches);
    for (int32_t edge = 0; edge <= bands; edge++)
        for (int32_t side = -1; side <= 1; side += 2) {
            const float shares[2] = {0.5F + (float)side * reaches[edge],
                                     (float)edge / (float)bands};
            float place_m[3] = {at_m, at_m, at_m};
            float normal[3] = {1, 1, 1};
            for (int32_t k = 0; k < 2; k++) {
                const int32_t along = view_axes[axis][k];
                place_m[along] = b->low_m[along] + shares[k] * (b->high_m[along] - b->low_m[along]);
                normal[along] =
                    roundness * (along == 1 ? 0.3F + 0.4F * shares[k] : 2 * shares[k] - 1);
            }
            add_vertex(b, turned(place_m, turn_rad), turned(normal, turn_rad), shares[0],
                       shares[1]);
        }
    add_grid(b, bands + 1, 2);
}
