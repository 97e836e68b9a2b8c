// Pictures of a model, and the cards that show them in its distant forms.
#include "tools/common/models/builder.h"

// The axes that run across and down each view.
static const int32_t view_axes[3][2] = {{2, 1}, {0, 2}, {0, 1}};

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
