// The demo's props, grown from a seed. Nothing here needs GL.
#ifndef HZ_TOOLS_MODELS_H
#define HZ_TOOLS_MODELS_H

#include "hz_props.h"

typedef enum model_kind {
    MODEL_PALM,    // about 9 m tall
    MODEL_CONIFER, // about 13 m
    MODEL_BLOSSOM, // about 6 m, with a crown 3 m in radius about a height of 4 m
    MODEL_WALL,    // runs along x, centred
    MODEL_PIER,    // likewise; y = 0 is the water, and its piles go 6 m below
    MODEL_LANTERN, // on top of its post
    MODEL_KINDS
} model_kind;

#define MODEL_NAMES "palm|conifer|blossom|wall|pier|lantern"

// Sections of wall and of pier join at this spacing.
#define SECTION_LENGTH_M 4.0F
#define WALL_HEIGHT_M 1.3F
#define WALL_THICKNESS_M 0.6F
#define PIER_DECK_M 1.2F
#define PIER_WIDTH_M 2.6F
#define LANTERN_FLAME_M 2.45F

// One block, for free.
hz_model *model_generate(model_kind kind, uint64_t seed, hz_error *error);

#endif
