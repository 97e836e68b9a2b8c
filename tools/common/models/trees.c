// Each tree has a fine form, a coarse one on the same skeleton, and two of crossed pictures.
#include "tools/common/models/builder.h"

enum { MOST_RINGS = 41 };

static const point up = {0, 1, 0};

static brush bark(point colour) {
    return (brush){.tile = TILE_SOLID, .colour = colour};
}

static brush foliage(point colour, float translucency, float softness_m) {
    return (brush){TILE_LEAF, colour, translucency, .softness_m = softness_m};
}

typedef struct tree {
    void (*grow)(builder *b, bool is_fine);
    // Optional. A trunk that is too thin to survive in a small picture stays a solid.
    void (*add_trunk)(builder *b, int32_t rings, int32_t sides);
    float crown_m;       // the height of the picture from above
    float coarse_pixels; // below which pictures take over
} tree;

static void grow_forms(builder *b, tree kind) {
    begin_form(b, 260);
    if (kind.add_trunk)
        kind.add_trunk(b, MOST_RINGS, 8);
    const int32_t trunk_indices = b->index_count;
    kind.grow(b, true);
    paint_views(b, trunk_indices);
    // Soft, so that the cards hardly shade each other.
    const brush cards = foliage((point){1.1F, 1.1F, 1.1F}, b->brush.translucency, 0.9F);
    begin_form(b, kind.coarse_pixels);
    if (kind.add_trunk)
        kind.add_trunk(b, 5, 4);
    kind.grow(b, false);
    begin_form(b, 24);
    if (kind.add_trunk)
        kind.add_trunk(b, 3, 3);
    b->brush = cards;
    add_view(b, 0, 0, 0, 2, MOST_BANDS);
    add_view(b, 2, 0, TURN / 12, 2, MOST_BANDS);
    add_view(b, 2, 0, -TURN / 12, 2, MOST_BANDS);
    add_view(b, 1, kind.crown_m, 0, 0.8F, 1);
    begin_form(b, 1.5F);
    if (kind.add_trunk)
        kind.add_trunk(b, 2, 3);
    b->brush = cards;
    for (int32_t axis = 0; axis < 3; axis++)
        add_view(b, axis, axis == 1 ? kind.crown_m : 0, 0, axis == 1 ? 0.8F : 2, 1);
}

// A strip of the leaf tile that arches over, with its edges hanging from its rib.
typedef struct frond {
    point root_m;
    float around_rad, up_rad, bend_rad;
    float length_m, half_width_m, hang;
    int32_t segments;
} frond;

static void add_frond(builder *b, frond shape) {
    const point side = heading(shape.around_rad + TURN / 4, 0);
    const float step = 1 / (float)shape.segments;
    point at_m = shape.root_m;
    for (int32_t i = 0; i <= shape.segments; i++) {
        const float along = (float)i * step;
        const point normal =
            heading(shape.around_rad, shape.up_rad - shape.bend_rad * along + TURN / 4);
        for (int32_t k = -1; k <= 1; k++) {
            const float out = (float)k;
            add_vertex(b,
                       plus(plus(at_m, side, out * shape.half_width_m), normal,
                            -fabsf(out) * shape.hang * shape.half_width_m),
                       plus(normal, side, out * shape.hang), 0.5F + 0.5F * out, along);
        }
        at_m = plus(at_m,
                    heading(shape.around_rad, shape.up_rad - shape.bend_rad * (along + step / 2)),
                    step * shape.length_m);
    }
    add_grid(b, shape.segments + 1, 3);
}

// ---- Palm

// From the foot, at 0, to the crown.
static point up_palm_m(const builder *b, float share) {
    uint64_t random = b->seed;
    const point way = heading(TURN * random_share(&random), 0);
    return plus((point){0, 7.9F * share - 0.5F, 0}, way,
                (0.7F + 0.6F * random_share(&random)) * share * (2 - share));
}

static void add_palm_trunk(builder *b, int32_t rings, int32_t sides) {
    const float fullness = sides == 3 ? 1.25F : 1; // so that it looks as wide as a round one
    point path_m[MOST_RINGS];
    float radii_m[MOST_RINGS];
    for (int32_t i = 0; i < rings; i++) {
        const float share = (float)i / (float)(rings - 1);
        path_m[i] = up_palm_m(b, share);
        radii_m[i] =
            (0.17F - 0.05F * share + 0.17F * expf(-9 * share)) * (i % 2 ? 1.07F : 1) * fullness;
    }
    b->brush = bark((point){0.36F, 0.28F, 0.2F});
    add_tube(b, path_m, radii_m, rings, sides);
}

static void shape_palm(builder *b, bool is_fine) {
    enum { FRONDS = 24, NUTS = 5 };
    const point top_m = up_palm_m(b, 1);
    b->brush = bark((point){0.2F, 0.17F, 0.05F});
    for (int32_t i = 0; is_fine && i < NUTS; i++) {
        const point nut_m = plus(top_m, heading(GOLDEN_ANGLE * (float)i, -0.7F), 0.32F);
        add_tube(b,
                 (point[]){plus(nut_m, up, -0.15F), plus(nut_m, up, -0.08F), plus(nut_m, up, 0.06F),
                           plus(nut_m, up, 0.15F)},
                 (float[]){0, 0.11F, 0.12F, 0}, 4, 6);
    }
    for (int32_t i = 0; i < FRONDS; i++) {
        const float age = (float)i / (FRONDS - 1);
        const float dry = fmaxf(5 * age - 4, 0);
        const float light = between(b, 0.8F, 1.1F);
        b->brush = foliage((point){light * (1 + 1.3F * dry), light, light}, 0.55F, 0.1F);
        add_frond(b, (frond){top_m, GOLDEN_ANGLE * (float)i, 1.35F - 1.65F * age,
                             between(b, 1.0F, 1.45F), between(b, 3.3F, 3.9F) - 0.6F * (1 - age),
                             0.62F, 0.35F + 0.6F * age, is_fine ? 7 : 2});
    }
}

void grow_palm(builder *b) {
    enum { LEAFLETS = 30 };
    for (int32_t i = 0; i < 2 * LEAFLETS; i++) {
        const float along = 0.1F + 0.78F * (float)i / (2 * LEAFLETS);
        const float reach = 0.48F * sqrtf(sinf(TURN / 2 * (0.04F + along))) * between(b, 0.88F, 1);
        paint_stroke(b, (point){0.5F, along, 0},
                     (point){0.5F + (i % 2 ? reach : -reach), along + between(b, 0.09F, 0.11F), 0},
                     0.0105F, scaled((point){0.3F, 0.46F, 0.14F}, between(b, 0.85F, 1.12F)));
    }
    paint_stroke(b, (point){0.5F, 0, 0}, (point){0.5F, 0.97F, 0}, 0.022F,
                 (point){0.5F, 0.54F, 0.2F});
    paint_grain(b, 5, 90, 0.3F);
    b->model.roughness = 0.6F;
    grow_forms(b, (tree){shape_palm, add_palm_trunk, 7.5F, 75});
}

// ---- Conifer

static void shape_conifer(builder *b, bool is_fine) {
    const float height_m = 13;
    const int32_t boughs = is_fine ? 170 : 56;
    b->brush = bark((point){0.2F, 0.13F, 0.09F});
    add_tube(b, (point[]){{0, -0.8F, 0}, {0, 0.5F, 0}, {0, height_m - 0.3F, 0}},
             (float[]){0.42F, 0.24F, 0.01F}, 3, is_fine ? 9 : 3);
    for (int32_t i = 0; i < boughs; i++) {
        const float left = powf(1 - (float)i / (float)boughs, 1.25F); // of the crown, above it
        const float length_m = (0.45F + 2.7F * left) * between(b, 0.8F, 1.1F);
        const float light = between(b, 0.75F, 1.15F);
        b->brush = foliage((point){light, light, light}, 0.25F, 0.25F);
        add_frond(b, (frond){{0, height_m - 0.3F - 10 * left, 0},
                             GOLDEN_ANGLE * (float)i,
                             0.35F - 1.0F * powf(left, 0.35F) + between(b, -0.1F, 0.1F),
                             -0.45F,
                             length_m,
                             length_m * (is_fine ? 0.3F : 0.46F),
                             0.85F,
                             is_fine ? 3 : 1});
    }
}

static void paint_spray(builder *b, point from, point to) {
    const point run = plus(to, from, -1);
    const int32_t needles = (int32_t)(170 * hypotf(run.x, run.y));
    for (int32_t i = 0; i < needles; i++) {
        const float along = (float)i / (float)needles;
        const point root = plus(from, run, along);
        const float angle = atan2f(run.y, run.x) + between(b, 0.4F, 1) * (i % 2 ? 1.0F : -1.0F);
        paint_stroke(b, root, plus(root, (point){cosf(angle), sinf(angle), 0}, 0.042F), 0.006F,
                     scaled((point){0.17F + 0.06F * along, 0.3F + 0.06F * along, 0.16F},
                            between(b, 0.8F, 1.15F)));
    }
}

void grow_conifer(builder *b) {
    enum { TWIGS = 24 };
    paint_stroke(b, (point){0.5F, 0, 0}, (point){0.5F, 0.9F, 0}, 0.014F,
                 (point){0.3F, 0.22F, 0.15F});
    for (int32_t i = 0; i < TWIGS; i++) {
        const float along = 0.06F + 0.76F * (float)i / TWIGS;
        const float reach = fminf(0.2F + along, 0.72F * (0.98F - along)) * between(b, 0.8F, 1);
        paint_spray(b, (point){0.5F, along, 0},
                    (point){0.5F + (i % 2 ? reach : -reach), along + 0.1F + 0.2F * reach, 0});
    }
    paint_spray(b, (point){0.5F, 0.3F, 0}, (point){0.5F, 0.95F, 0});
    paint_grain(b, 22, 40, 0.4F);
    grow_forms(b, (tree){shape_conifer, NULL, 3.6F, 75});
}

// ---- Blossom tree

enum { LIMBS = 6, TWIGS_A_LIMB = 5 };

static void add_limb(builder *b, point from_m, point to_m, float radius_m, int32_t sides) {
    enum { RINGS = 4 };
    point path_m[RINGS];
    float radii_m[RINGS];
    for (int32_t i = 0; i < RINGS; i++) {
        const float share = (float)i / (RINGS - 1);
        path_m[i] =
            plus(plus(from_m, plus(to_m, from_m, -1), share), up, 0.9F * share * (share - 1));
        radii_m[i] = radius_m * (1 - 0.6F * share);
    }
    if (sides > 3)
        add_tube(b, path_m, radii_m, RINGS, sides);
    else
        add_rod(b, from_m, to_m, radius_m, radii_m[RINGS - 1], sides);
}

static void add_blossom(builder *b, point tip_m, int32_t cards, float size_m) {
    for (int32_t i = 0; i < cards; i++) {
        const point off = heading(between(b, 0, TURN), between(b, -1, 1.2F));
        const point at_m = plus(tip_m, off, between(b, 0.3F, 1) * (1.05F - size_m));
        const point outward = unit(plus(at_m, up, -2.8F));
        const point facing = unit(plus(outward, heading(between(b, 0, TURN), 0.3F), 1.1F));
        const point across = unit(crossed(facing, off));
        const float pale = between(b, 0.8F, 1);
        b->brush = foliage((point){1, pale, pale}, 0.6F, 0.25F);
        add_card(b, at_m, scaled(across, size_m), scaled(crossed(facing, across), size_m),
                 plus(outward, facing, 0.4F));
    }
}

static void shape_blossom(builder *b, bool is_fine) {
    const point fork_m = {0.12F, 1.6F, 0.05F};
    point tips_m[LIMBS * TWIGS_A_LIMB];
    b->brush = bark((point){0.13F, 0.085F, 0.07F});
    add_tube(b, (point[]){{0, -0.6F, 0}, {0, 0.25F, 0}, {-0.04F, 0.9F, 0}, fork_m},
             (float[]){0.45F, 0.24F, 0.19F, 0.2F}, 4, is_fine ? 9 : 3);
    for (int32_t limb = 0; limb < LIMBS; limb++) {
        const point way = heading(GOLDEN_ANGLE * (float)limb, 0.6F + 0.16F * (float)limb);
        const point elbow_m = plus(fork_m, way, between(b, 1.9F, 2.4F));
        add_limb(b, plus(fork_m, up, -0.2F), elbow_m, 0.13F, is_fine ? 6 : 3);
        for (int32_t twig = 0; twig < TWIGS_A_LIMB; twig++) {
            const point spread =
                heading(GOLDEN_ANGLE * (float)(twig + limb), between(b, -0.4F, 0.6F));
            const point tip_m = plus(elbow_m, unit(plus(spread, way, 0.6F)), between(b, 1, 1.5F));
            tips_m[limb * TWIGS_A_LIMB + twig] = tip_m;
            if (is_fine)
                add_limb(b, elbow_m, tip_m, 0.05F, 4);
        }
    }
    for (int32_t i = 0; i < HZ_COUNT(tips_m); i++)
        add_blossom(b, tips_m[i], is_fine ? 13 : 3, is_fine ? 0.42F : 0.8F);
}

void grow_blossom(builder *b) {
    enum { SPRAYS = 7, FLOWERS = 11, PETALS = 5 };
    const point middle = {0.5F, 0.5F, 0};
    for (int32_t spray = 0; spray < SPRAYS; spray++) {
        const float angle = TURN * (float)spray / SPRAYS + between(b, -0.3F, 0.3F);
        const point run = scaled((point){cosf(angle), sinf(angle), 0}, between(b, 0.3F, 0.39F));
        paint_stroke(b, middle, plus(middle, run, 1), 0.007F, (point){0.3F, 0.2F, 0.17F});
        for (int32_t flower = 0; flower < FLOWERS; flower++) {
            const point off = {between(b, -0.06F, 0.06F), between(b, -0.06F, 0.06F), 0};
            const point at = plus(plus(middle, run, sqrtf(between(b, 0.03F, 1))), off, 1);
            const float pale = between(b, 0, 0.14F);
            for (int32_t petal = 0; petal < PETALS; petal++) {
                const float turn = TURN * (float)petal / PETALS + (float)flower;
                paint_stroke(b, plus(at, (point){cosf(turn), sinf(turn), 0}, 0.026F), at, 0.016F,
                             (point){1, 0.76F + pale, 0.83F + 0.7F * pale});
            }
            paint_stroke(b, at, plus(at, up, 0.004F), 0.008F, (point){0.85F, 0.35F, 0.45F});
        }
    }
    paint_grain(b, 8, 30, 0.4F);
    b->model.roughness = 1;
    grow_forms(b, (tree){shape_blossom, NULL, 4, 36});
}
