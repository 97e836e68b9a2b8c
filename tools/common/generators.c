#include "tools/common/generators.h"

#include "tools/common/ground/island.h"
#include "tools/common/ground/lake.h"
#include "tools/common/ground/mountains.h"
#include "tools/common/ground/river.h"

static const struct {
    hz_heightmap *(*generate)(int32_t side, uint64_t seed, hz_error *error);
    int32_t side;
    float floor_m;
} generators[] = {[GENERATOR_MOUNTAINS] = {mountains_generate, MOUNTAINS_SIDE, 0},
                  [GENERATOR_LAKE] = {lake_generate, LAKE_SIDE, LAKE_FLOOR_M},
                  [GENERATOR_ISLAND] = {island_generate, ISLAND_SIDE, ISLAND_FLOOR_M},
                  [GENERATOR_RIVER] = {river_generate, RIVER_SIDE, RIVER_FLOOR_M}};

static bool parse_side(const cli_option *option, const char *text, void *target) {
    const int32_t *side = target;
    return cli_count(option, text, target) && *side >= 2 && *side <= 16385;
}

const cli_option generation_options[] = {{"generator", "mountains|lake|island|river", cli_choice,
                                          offsetof(generation, kind), "mountains by default", 0},
                                         {"side", "N", parse_side, offsetof(generation, side),
                                          "2 to 16385 vertices; 1025, or 769 for the island", 0},
                                         {"seed", "N", cli_count, offsetof(generation, seed),
                                          "each whole number from 1 gives other ground", 0},
                                         {0}};

hz_heightmap *generate_ground(const generation *asked, hz_error *error) {
    return generators[asked->kind].generate(
        asked->side ? asked->side : generators[asked->kind].side,
        (uint64_t)(asked->seed ? asked->seed : MOUNTAINS_SEED), error);
}

float generated_floor_m(const generation *asked) {
    return generators[asked->kind].floor_m;
}
