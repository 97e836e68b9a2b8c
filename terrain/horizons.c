#include "terrain/horizons.h"

#include <math.h>

#include "bake/heightmap/grid.h"
#include "render/gl/target.h"

bool hz_horizons_init(hz_horizons *horizons, hz_context *context, const hz_map *map,
                      hz_error *error) {
    const hz_grid *grid = &hz_map_describe(map)->grid;
    *horizons = (hz_horizons){.context = context, .map = map, .directions = {-1, -1, -1}};
    horizons->codes =
        hz_allocate(&context->hooks.allocator, hz_rect_area(hz_grid_rect(grid)), 1, error);
    horizons->texture = hz_texture_create(context, GL_TEXTURE_2D_ARRAY, GL_LINEAR_MIPMAP_LINEAR);
    context->gl.TexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_R8, grid->columns, grid->rows,
                           HZ_HORIZON_LAYERS, 0, GL_RED, GL_UNSIGNED_BYTE, NULL);
    context->gl.GenerateMipmap(GL_TEXTURE_2D_ARRAY);
    // As good as clamping here, and it keeps llvmpipe off its 8-bit filter, whose steps would show.
    context->gl.TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_MIRRORED_REPEAT);
    return horizons->codes && hz_texture_check(context, GL_TEXTURE_2D_ARRAY, "the horizons", error);
}

void hz_horizons_release(hz_horizons *horizons) {
    if (!horizons->context)
        return;
    horizons->context->gl.DeleteTextures(1, &horizons->texture);
    hz_release(&horizons->context->hooks.allocator, horizons->codes);
}

// The layer that holds the direction, or else the one whose direction is furthest from the sun.
static int32_t layer_for(const hz_horizons *horizons, int32_t direction, double sun_direction) {
    const double count = hz_map_describe(horizons->map)->directions;
    int32_t best = 0;
    double furthest = -1;
    for (int32_t layer = 0; layer < HZ_HORIZON_LAYERS; layer++) {
        const int32_t held = horizons->directions[layer];
        if (held == direction)
            return layer;
        const double distance = held < 0 ? count : fabs(remainder(held - sun_direction, count));
        best = distance > furthest ? layer : best;
        furthest = fmax(distance, furthest);
    }
    return best;
}

bool hz_horizons_face(hz_horizons *horizons, double azimuth_deg, hz_error *error) {
    const GladGLContext *gl = &horizons->context->gl;
    const hz_map_info *info = hz_map_describe(horizons->map);
    const double place = remainder(azimuth_deg, 360) / 360 * info->directions;
    horizons->second_share = place - floor(place);
    bool has_changed = false;
    bool ok = true;
    for (int32_t side = 0; ok && side < 2; side++) {
        const int32_t direction = hz_modulo((int32_t)floor(place) + side, info->directions);
        const int32_t layer = horizons->sun_layers[side] =
            layer_for(horizons, direction, floor(place) + 0.5);
        if (horizons->directions[layer] == direction)
            continue;
        ok = hz_map_read_horizons(horizons->map, direction, hz_grid_rect(&info->grid),
                                  horizons->codes, error);
        if (ok) {
            gl->BindTexture(GL_TEXTURE_2D_ARRAY, horizons->texture);
            gl->TexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, layer, info->grid.columns,
                              info->grid.rows, 1, GL_RED, GL_UNSIGNED_BYTE, horizons->codes);
            horizons->directions[layer] = direction;
            has_changed = true;
        }
    }
    if (has_changed)
        gl->GenerateMipmap(GL_TEXTURE_2D_ARRAY);
    return ok;
}

void hz_horizons_set_inputs(const hz_horizons *horizons, hz_context *context) {
    hz_set_texture(context, "hz_horizon_layers", GL_TEXTURE_2D_ARRAY, horizons->texture);
    hz_set_vec3(context, "hz_sun_layers", horizons->sun_layers[0], horizons->sun_layers[1],
                horizons->second_share);
}
