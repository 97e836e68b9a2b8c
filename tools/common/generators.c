#include "tools/common/generators.h"

#include "tools/common/island.h"
#include "tools/common/mountains.h"

static bool parse_side(const cli_option *option, const char *text, void *target) {
    const int32_t *side = target;
    return cli_count(option, text, target) && *side >= 2 && *side <= 16385;
}

const cli_option generation_options[] = {{"generator", "mountains|island", cli_choice,
                                          offsetof(generation, kind), "mountains by default", 0},
                                         {"side", "N", parse_side, offsetof(generation, side),
                                          "2 to 16385 vertices; 1025, or 769 for the island", 0},
                                         {"seed", "N", cli_count, offsetof(generation, seed),
                                          "each whole number from 1 gives other ground", 0},
                                         {0}};

hz_heightmap *generate_ground(const generation *asked, hz_error *error) {
    const uint64_t seed = (uint64_t)(asked->seed ? asked->seed : MOUNTAINS_SEED);
    return asked->kind == GENERATOR_ISLAND
               ? island_generate(asked->side ? asked->side : ISLAND_SIDE, seed, error)
               : mountains_generate(asked->side ? asked->side : MOUNTAINS_SIDE, seed, error);
}
