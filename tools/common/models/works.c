// Things that people build.
#include "tools/common/models/builder.h"

static brush solid(builder *b, point colour, float variety) {
    const float warmth = between(b, -0.25F, 0.25F) * variety;
    colour = scaled(colour, 1 + between(b, -1, 1) * variety);
    return (brush){.tile = TILE_SOLID,
                   .colour = {colour.x * (1 + warmth), colour.y, colour.z * (1 - warmth)}};
}

// ---- Wall

static float signed_power(float value, float exponent) {
    return copysignf(powf(fabsf(value), exponent), value);
}

// A superellipsoid that runs through the wall, knocked a little out of true.
static void add_stone(builder *b, point middle_m, point half_m) {
    enum { RINGS = 6, SIDES = 8 };
    static const float depths[RINGS] = {-1, -0.95F, -0.72F, 0.72F, 0.95F, 1};
    static const float girths[RINGS] = {0, 0.78F, 1, 1, 0.78F, 0};
    float knocks[SIDES];
    for (int32_t i = 0; i < SIDES; i++)
        knocks[i] = between(b, 0.92F, 1.1F);
    const point tilt = {between(b, -0.25F, 0.25F), between(b, -0.25F, 0.25F), 0};
    b->brush = solid(b, (point){0.34F, 0.31F, 0.27F}, 0.35F);
    for (int32_t ring = 0; ring < RINGS; ring++)
        for (int32_t side = 0; side <= SIDES; side++) {
            const float angle = TURN * ((float)side + 0.5F) / SIDES;
            const float girth = girths[ring] * knocks[side % SIDES];
            const float x = girth * signed_power(cosf(angle), 0.38F);
            const float y = girth * signed_power(sinf(angle), 0.38F);
            const float lean = powf(girths[ring], 5);
            add_vertex(
                b, plus(middle_m, (point){x * half_m.x, y * half_m.y, depths[ring] * half_m.z}, 1),
                plus((point){lean * cosf(angle), lean * sinf(angle), depths[ring] * (1.2F - lean)},
                     tilt, 1 - lean),
                0.5F + 0.4F * x, 0.5F + 0.2F * y + 0.25F * depths[ring]);
        }
    add_grid(b, RINGS, SIDES + 1);
}

void build_wall(builder *b) {
    enum { COURSES = 6 }; // the first is in the ground
    const float end_m = SECTION_LENGTH_M / 2;
    const float course_m = WALL_HEIGHT_M / (COURSES - 1);
    const float half_m = WALL_THICKNESS_M / 2;
    paint_grain(b, 7, 7, 0.22F);
    begin_form(b, 90);
    for (int32_t course = 0; course < COURSES; course++) {
        const bool is_coping = course == COURSES - 1;
        const float last_m = end_m + (course % 2 ? 0.1F : -0.1F); // so that sections interlock
        for (float left_m = last_m - SECTION_LENGTH_M; left_m < last_m;) {
            const float wanted_m = left_m + between(b, 0.3F, 0.7F) * (is_coping ? 0.7F : 1);
            const float right_m = wanted_m > last_m - 0.2F ? last_m : wanted_m;
            add_stone(b, (point){(left_m + right_m) / 2, course_m * ((float)course - 0.5F), 0},
                      (point){(right_m - left_m) / 2,
                              course_m * between(b, 0.5F, is_coping ? 0.7F : 0.56F),
                              half_m * between(b, 0.92F, 1.08F)});
            left_m = right_m;
        }
    }
    b->brush = solid(b, (point){0.1F, 0.095F, 0.08F}, 0);
    add_box(b, (point){0, (WALL_HEIGHT_M - 0.8F) / 2, 0},
            (point){end_m, (WALL_HEIGHT_M + 0.5F) / 2, 0.6F * half_m});
    paint_views(b, 0);
    begin_form(b, 2);
    b->brush.colour = (point){0.8F, 0.8F, 0.8F};
    for (int32_t side = -1; side <= 1; side += 2) {
        add_view(b, 2, (float)side * 0.85F * half_m, 0, 0, 1);
        add_view(b, 0, (float)side * (end_m - 0.03F), 0, 0, 1);
    }
    add_view(b, 1, WALL_HEIGHT_M - 0.08F, 0, 0, 1);
}

// ---- Pier

static void shape_pier(builder *b, bool is_fine) {
    enum { PLANKS = 16, ROPE_POINTS = 7 };
    const point wood = {0.4F, 0.3F, 0.2F};
    const float plank_m = SECTION_LENGTH_M / PLANKS;
    const float side_m = PIER_WIDTH_M / 2;
    const float span_m = SECTION_LENGTH_M / 2 - 0.1F; // to the posts
    const float post_m = PIER_DECK_M + 0.85F;
    for (int32_t i = 0; i < (is_fine ? PLANKS : 1); i++) {
        b->brush = solid(b, wood, is_fine ? 0.25F : 0);
        const float x_m = is_fine ? plank_m * ((float)i + 0.5F) - SECTION_LENGTH_M / 2 : 0;
        add_box(b, (point){x_m, PIER_DECK_M - 0.03F, between(b, -0.04F, 0.04F)},
                (point){is_fine ? 0.46F * plank_m : SECTION_LENGTH_M / 2, 0.03F, side_m});
    }
    for (int32_t side = -1; side <= 1; side += 2) {
        const float z_m = (float)side * (side_m - 0.05F);
        b->brush = solid(b, scaled(wood, 0.6F), 0.15F);
        add_box(b, (point){0, PIER_DECK_M - 0.17F, 0.8F * z_m},
                (point){SECTION_LENGTH_M / 2, 0.11F, 0.06F});
        for (int32_t end = -1; end <= 1; end += 2) {
            const float x_m = (float)end * span_m;
            add_tube(b, (point[]){{x_m, -6, z_m}, {x_m, post_m, z_m}, {x_m, post_m + 0.04F, z_m}},
                     (float[]){0.12F, 0.1F, 0}, is_fine ? 3 : 2, is_fine ? 10 : 3);
        }
        if (!is_fine)
            continue;
        add_rod(b, (point){span_m - 0.12F, PIER_DECK_M - 0.2F, z_m},
                (point){span_m - 0.12F, -0.6F, -z_m}, 0.05F, 0.05F, 4);
        point rope_m[ROPE_POINTS];
        float radii_m[ROPE_POINTS];
        for (int32_t i = 0; i < ROPE_POINTS; i++) {
            const float along = 2 * (float)i / (ROPE_POINTS - 1) - 1;
            rope_m[i] = (point){along * span_m, post_m - 0.42F + 0.3F * along * along, z_m};
            radii_m[i] = 0.022F;
        }
        b->brush = solid(b, (point){0.55F, 0.46F, 0.3F}, 0);
        add_tube(b, rope_m, radii_m, ROPE_POINTS, 5);
    }
}

void build_pier(builder *b) {
    paint_grain(b, 14, 3, 0.3F);
    begin_form(b, 120);
    shape_pier(b, true);
    begin_form(b, 2);
    shape_pier(b, false);
}

// ---- Lantern

static void shape_lantern(builder *b, bool is_fine) {
    const float foot_m = LANTERN_FLAME_M - 0.18F;
    const float head_m = LANTERN_FLAME_M + 0.18F;
    const float radii_m[2] = {0.12F, 0.2F}; // to the glass's corners, at its foot and its head
    b->brush = (brush){TILE_SOLID, {0.06F, 0.045F, 0.03F}, .glow = 1};
    add_rod(b, (point){0, foot_m, 0}, (point){0, head_m, 0}, radii_m[0], radii_m[1], 4);
    b->brush = solid(b, (point){0.05F, 0.05F, 0.055F}, 0);
    add_rod(b, (point){0, head_m, 0}, (point){0, head_m + 0.17F, 0}, 0.27F, 0.02F, 4);
    if (!is_fine) {
        add_rod(b, (point){0, -0.4F, 0}, (point){0, foot_m, 0}, 0.07F, 0.05F, 3);
        return;
    }
    const float turned[][2] = {
        {-0.4F, 0.12F},         {0.3F, 0.11F},   {0.36F, 0.075F},         {0.8F, 0.06F},
        {0.84F, 0.08F},         {0.88F, 0.045F}, {foot_m - 0.2F, 0.032F}, {foot_m - 0.15F, 0.06F},
        {foot_m - 0.1F, 0.03F}, {foot_m, 0.11F}};
    point path_m[HZ_COUNT(turned)];
    float widths_m[HZ_COUNT(turned)];
    for (int32_t i = 0; i < HZ_COUNT(turned); i++) {
        path_m[i] = (point){0, turned[i][0], 0};
        widths_m[i] = turned[i][1];
    }
    add_tube(b, path_m, widths_m, HZ_COUNT(turned), 10);
    add_box(b, (point){0, head_m, 0}, (point){0.185F, 0.012F, 0.185F});
    add_box(b, (point){0, foot_m, 0}, (point){0.1F, 0.012F, 0.1F});
    add_rod(b, (point){0, head_m + 0.15F, 0}, (point){0, head_m + 0.28F, 0}, 0.03F, 0, 6);
    for (int32_t i = 0; i < 4; i++) {
        const point corner = heading(TURN * ((float)i + 0.5F) / 4, 0);
        add_rod(b, plus((point){0, foot_m, 0}, corner, radii_m[0]),
                plus((point){0, head_m, 0}, corner, radii_m[1]), 0.014F, 0.014F, 4);
    }
}

void build_lantern(builder *b) {
    paint_grain(b, 6, 6, 0.1F);
    b->model.roughness = 0.5F;
    memcpy(b->model.glow, (float[]){0.45F, 0.17F, 0.035F}, sizeof b->model.glow);
    begin_form(b, 50);
    shape_lantern(b, true);
    begin_form(b, 1);
    shape_lantern(b, false);
}
