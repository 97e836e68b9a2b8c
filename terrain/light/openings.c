#include "terrain/light/openings.h"

#include "bake/map/map.h"
#include "hz_terrain.h"
#include "terrain/shadows/slots.h"

// Where memory counts, a texel stands for three vertices a side or more: 1.2 bytes for each.
static int32_t stride_for(const hz_grid *grid) {
    const int32_t cells = hz_max(grid->columns, grid->rows) - 1;
    const bool is_small = (int64_t)grid->columns * grid->rows <= 2049L * 2049;
    return is_small ? 1 : hz_max(3, hz_divide_up(cells, 2048));
}

size_t hz_openings_bytes(const hz_grid *grid) {
    return 2 * hz_sheet_bytes(HZ_SHEET_TENS, hz_divide_up(grid->columns, stride_for(grid)),
                              hz_divide_up(grid->rows, stride_for(grid)));
}

static bool sum(void *user, const hz_hooks *hooks, hz_error *error) {
    return hz_openings_sum(user, hooks, error);
}

static bool create_sheets(hz_openings *openings, hz_context *context, const hz_land *land,
                          hz_error *error) {
    const int32_t stride = stride_for(&land->info->grid);
    openings->land = land;
    openings->stride = stride;
    bool ok = true;
    for (int32_t i = 0; ok && i < HZ_COUNT(openings->sheets); i++)
        ok = hz_sheet_init(&openings->sheets[i], context, HZ_SHEET_TENS,
                           hz_divide_up(land->columns, stride), hz_divide_up(land->rows, stride),
                           "the sky light", error);
    return ok;
}

void hz_openings_release(hz_openings *openings, const hz_context *context) {
    hz_errand_release(&openings->errand);
    for (int32_t i = 0; i < HZ_COUNT(openings->sheets); i++)
        hz_sheet_release(&openings->sheets[i], context);
    openings->land = NULL;
}

static bool sum_or_collect(hz_openings *openings, hz_context *context, const hz_land *land,
                           bool settles, hz_error *error) {
    hz_errand *errand = &openings->errand;
    if (!openings->land)
        return create_sheets(openings, context, land, error) &&
               (settles ? sum(openings, &context->hooks, error)
                        : hz_errand_start(errand, &context->hooks.allocator, sum, openings, error));
    if (!errand->is_running || !(settles || hz_errand_is_done(errand)))
        return true;
    const bool ok = hz_errand_finish(errand, error);
    hz_errand_release(errand);
    return ok;
}

bool hz_openings_advance(hz_openings *openings, hz_context *context, const hz_land *land,
                         double elapsed_s, hz_error *error) {
    if (!sum_or_collect(openings, context, land, elapsed_s >= HZ_SETTLE, error)) {
        hz_openings_release(openings, context);
        return false;
    }
    if (openings->errand.is_running)
        return true;
    for (; openings->sheets_sent < HZ_COUNT(openings->sheets); openings->sheets_sent++) {
        hz_sheet *sheet = &openings->sheets[openings->sheets_sent];
        if (!hz_sheet_send(sheet, context, elapsed_s))
            return true;
        hz_sheet_drop_copy(sheet, context);
    }
    openings->share = fmin(openings->share + hz_fade_step(elapsed_s, 3 * HZ_FADE_S), 1);
    return true;
}

void hz_openings_set_inputs(const hz_openings *openings, hz_context *context) {
    const hz_sheet *sheet = &openings->sheets[0];
    const double stride = openings->land ? openings->stride << openings->land->map->level : 1;
    hz_set_texture(context, "hz_opening_leans", GL_TEXTURE_2D, sheet->texture);
    hz_set_texture(context, "hz_opening_stretches", GL_TEXTURE_2D, openings->sheets[1].texture);
    hz_set_vec4(context, "hz_opening_grid", 1.0 / hz_max(sheet->columns, 1),
                1.0 / hz_max(sheet->rows, 1), 1 / stride, -log2(stride));
    hz_set_float(context, "hz_opening_share", openings->share);
}
