#include <assert.h>

#include "tools/common/models/builder.h"

void begin_form(builder *b, float least_pixels) {
    b->model.forms[b->model.form_count++] = (hz_form){
        b->vertices + b->vertex_count, b->indices + b->index_count, .least_pixels = least_pixels};
    b->random = b->seed;
}

void add_vertex(builder *b, point at_m, point normal, float u, float v) {
    const brush *paint = &b->brush;
    // Solid parts keep well inside their tile, or its mips would give them gaps.
    const float inset = paint->tile == TILE_SOLID ? 0.15F : 0;
    int32_t place[4];
    tile_place(paint->tile, place);
    normal = unit(normal);
    assert(b->vertex_count < MOST_VERTICES);
    b->vertices[b->vertex_count++] = (hz_prop_vertex){
        {at_m.x, at_m.y, at_m.z},
        {normal.x, normal.y, normal.z},
        {((float)place[0] + (inset + (1 - 2 * inset) * u) * (float)place[2]) / ATLAS_SIDE,
         ((float)place[1] + (inset + (1 - 2 * inset) * v) * (float)place[3]) / ATLAS_SIDE},
        {paint->colour.x, paint->colour.y, paint->colour.z},
        paint->translucency,
        paint->glow,
        paint->softness_m};
    b->model.forms[b->model.form_count - 1].vertex_count++;
}

void add_grid(builder *b, int32_t rows, int32_t columns) {
    hz_form *form = &b->model.forms[b->model.form_count - 1];
    const int32_t steps[6] = {0, 1, columns, 1, columns + 1, columns};
    for (int32_t row = 0; row < rows - 1; row++)
        for (int32_t i = 0; i < 6 * (columns - 1); i++) {
            assert(b->index_count < MOST_INDICES);
            b->indices[b->index_count++] =
                (uint32_t)(form->vertex_count - (rows - row) * columns + i / 6 + steps[i % 6]);
            form->index_count++;
        }
}

void add_card(builder *b, point middle_m, point across_m, point up_m, point normal) {
    for (int32_t i = 0; i < 4; i++) {
        const float u = (float)(i & 1);
        const float v = (float)(i >> 1);
        add_vertex(b, plus(plus(middle_m, across_m, 2 * u - 1), up_m, 1 - 2 * v), normal, u, v);
    }
    add_grid(b, 2, 2);
}

// Grain runs down the tile, and so along each face's longer side.
void add_box(builder *b, point middle_m, point half_m) {
    const point edges_m[3] = {{half_m.x, 0, 0}, {0, half_m.y, 0}, {0, 0, half_m.z}};
    const float lengths_m[3] = {half_m.x, half_m.y, half_m.z};
    for (int32_t face = 0; face < 6; face++) {
        const point out_m = scaled(edges_m[face / 2], face % 2 ? 1 : -1);
        const int32_t next = (face / 2 + 1) % 3;
        const int32_t last = (face / 2 + 2) % 3;
        const bool swaps = lengths_m[next] > lengths_m[last];
        add_card(b, plus(middle_m, out_m, 1), edges_m[swaps ? last : next],
                 edges_m[swaps ? next : last], out_m);
    }
}

void add_tube(builder *b, const point *path_m, const float *radii_m, int32_t count, int32_t sides) {
    const point aside = {0.013F, 0.021F, 1};
    for (int32_t ring = 0; ring < count; ring++) {
        const int32_t before = hz_max(ring - 1, 0);
        const int32_t after = hz_min(ring + 1, count - 1);
        const point span_m = plus(path_m[after], path_m[before], -1);
        const point along = unit(span_m);
        const point first = unit(crossed(along, aside));
        const point second = crossed(along, first);
        const float taper = (radii_m[before] - radii_m[after]) /
                            (hypotf(hypotf(span_m.x, span_m.y), span_m.z) + 1e-6F);
        for (int32_t side = 0; side <= sides; side++) {
            const float share = (float)side / (float)sides;
            const float angle = TURN * (share + 0.125F);
            const point out = plus(scaled(first, cosf(angle)), second, sinf(angle));
            add_vertex(b, plus(path_m[ring], out, radii_m[ring]), plus(out, along, taper),
                       fabsf(2 * share - 1), (float)ring / (float)(count - 1));
        }
    }
    add_grid(b, count, sides + 1);
}

void add_rod(builder *b, point from_m, point to_m, float from_radius_m, float to_radius_m,
             int32_t sides) {
    add_tube(b, (point[]){from_m, to_m}, (float[]){from_radius_m, to_radius_m}, 2, sides);
}
