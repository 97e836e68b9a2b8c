#include "tools/common/memory.h"
#include "tools/common/models/builder.h"

hz_model *model_generate(model_kind kind, uint64_t seed, hz_error *error) {
    static void (*const makers[MODEL_KINDS])(builder *) = {grow_palm,  grow_conifer, grow_blossom,
                                                           build_wall, build_pier,   build_lantern};
    builder *b = allocate_zeroed(1, sizeof *b, error);
    if (!b)
        return NULL;
    b->seed = b->random = seed;
    b->model.texture = (hz_image){b->atlas[0][0], ATLAS_SIDE, ATLAS_SIDE};
    b->model.roughness = 0.85F;
    makers[kind](b);
    return &b->model;
}
