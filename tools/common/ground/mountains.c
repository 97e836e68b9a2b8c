#include "tools/common/ground/mountains.h"

#include "tools/common/ground/erosion.h"
#include "tools/common/ground/relief.h"
#include "tools/common/noise.h"

// High along wandering crests, and dying away toward the edges.
static bedrock rock_at(const landscape *plan, float x_m, float z_m, bool is_on_border) {
    const float inland_m =
        fminf(fminf(x_m, plan->extent_m - x_m), fminf(z_m, plan->extent_m - z_m));
    const float crest = 1 - fabsf(noise(plan->seed, x_m / 15000, z_m / 15000, 3));
    const float hardness = noise(plan->seed + 1, x_m / 1500, z_m / 1500, 4);
    const float rim =
        ease(inland_m / fminf(5500, plan->extent_m / 3) + 0.25F * hardness * (crest - 0.3F));
    return (bedrock){(0.03F + rim * (0.3F + 1.0F * crest * crest)) * (1 + 0.55F * hardness),
                     is_on_border ? plan->lowland_m : NAN};
}

hz_heightmap *mountains_generate(int32_t side, uint64_t seed, hz_error *error) {
    const landscape plan = {seed, (float)MOUNTAINS_CELL_M * (float)(side - 1), 1500, rock_at};
    return relief_adopt(erode_landscape(&plan, side, error), side, MOUNTAINS_CELL_M, 0,
                        MOUNTAINS_STEP_M, error);
}
