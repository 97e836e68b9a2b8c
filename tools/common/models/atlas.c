// Lays out a model's texture, and paints its leaves and its grain.
#include "tools/common/models/builder.h"

void tile_place(tile which, int32_t place[4]) {
    const int32_t number = (int32_t)which;
    const int32_t margin = which == TILE_LEAF ? 16 : 0; // from the solid tile, on either side
    const int32_t view = number - TILE_VIEW_X;
    const int32_t own[4] = {number * TILE_SIDE + margin, 0, TILE_SIDE - 2 * margin, TILE_SIDE};
    const int32_t seen[4] = {VIEW_GAP + view * (VIEW_WIDTH + VIEW_GAP),
                             TILE_SIDE + (TILE_SIDE - VIEW_HEIGHT) / 2, VIEW_WIDTH, VIEW_HEIGHT};
    memcpy(place, view < 0 ? own : seen, sizeof own);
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
