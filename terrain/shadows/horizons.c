#include "terrain/shadows/horizons.h"

#include "bake/map/map.h"
#include "bake/sweep/sweep.h"
#include "hz_terrain.h"

// Four times the map's, so that a baked direction loses nothing.
enum { FULL_CODE = 4 * UINT8_MAX };

typedef struct channel {
    const hz_sheet *sheet;
    int32_t shift;
} channel;

HZ_INLINE uint32_t with_code(uint32_t texel, int32_t shift, uint32_t code) {
    return (texel & ~((uint32_t)HZ_TEN_BITS << shift)) | code << shift;
}

static void take_baked(void *user, hz_rect rect, const void *values) {
    const channel to = *(const channel *)user;
    const uint8_t *codes = values;
    for (int32_t row = 0; row < rect.rows; row++, codes += rect.columns) {
        uint32_t *restrict texels = hz_sheet_words(to.sheet, rect.row + row) + rect.column;
        for (int32_t i = 0; i < rect.columns; i++)
            texels[i] =
                with_code(texels[i], to.shift, codes[i] * (uint32_t)(FULL_CODE / UINT8_MAX));
    }
}

static void take_swept(void *user, const hz_pass *pass, const hz_piece *piece) {
    (void)pass;
    const channel to = *(const channel *)user;
    const hz_rect rect = piece->rect;
    for (int32_t row = 0; row < rect.rows; row++) {
        const float *tangents = piece->tangents[0] + row * piece->stride;
        uint32_t *restrict texels = hz_sheet_words(to.sheet, rect.row + row) + rect.column;
        if (row + HZ_PREFETCH_ROWS < rect.rows)
            hz_prefetch(texels + (ptrdiff_t)HZ_PREFETCH_ROWS * to.sheet->columns,
                        (size_t)rect.columns * sizeof *texels);
        for (int32_t i = 0; i < rect.columns; i++) {
            const float tangent = tangents[i] > 0 ? tangents[i] : 0; // and a void is level
            const float code = FULL_CODE * tangent / (tangent + (float)HZ_CODE_TANGENT);
            texels[i] = with_code(texels[i], to.shift, (uint32_t)(int32_t)(code + 0.5F));
        }
    }
}

static bool sweep_into(channel *to, const hz_land *land, double azimuth_deg, const hz_hooks *hooks,
                       hz_error *error) {
    const hz_bake_options options = {.hooks = *hooks};
    hz_sweep sweep;
    if (!hz_sweep_init_at(&sweep, land->heightmap, &options, azimuth_deg, error))
        return false;
    sweep.lag = HZ_REFINEMENT_LAG;
    return hz_sweep_run(&sweep, &(hz_sweep_sink){.take = take_swept, .user = to}, error);
}

bool hz_horizons_write(const hz_land *land, const hz_sheet *sheet, int32_t index, hz_slot content,
                       const hz_hooks *hooks, hz_error *error) {
    channel to = {sheet, 10 * index};
    const int32_t directions = land->info->directions;
    const int32_t direction = hz_modulo(
        (int32_t)lround(remainder(content.azimuth_deg, 360) / 360 * directions), directions);
    const bool ok =
        content.kind == HZ_SLOT_BAKED
            ? hz_map_visit_tiles(land->map, hooks, HZ_LAYER_HORIZONS + direction,
                                 hz_grid_rect(&land->info->grid), take_baked, &to, error)
            : sweep_into(&to, land, content.azimuth_deg, hooks, error);
    return ok && hz_sheet_reduce(sheet, hooks, error);
}

static bool write_incoming(void *user, const hz_hooks *hooks, hz_error *error) {
    const hz_horizons *horizons = user;
    return hz_horizons_write(horizons->land, &horizons->sheet, horizons->incoming, horizons->wanted,
                             hooks, error);
}

bool hz_horizons_init(hz_horizons *horizons, hz_context *context, const hz_land *land,
                      hz_error *error) {
    horizons->land = land;
    horizons->incoming = -1;
    horizons->slots = (hz_slots){.step_deg = 360.0 / land->info->directions, .delay_s = 0.1};
    return hz_sheet_init(&horizons->sheet, context, HZ_SHEET_TENS, land->columns, land->rows,
                         "the horizons", error);
}

void hz_horizons_release(hz_horizons *horizons, const hz_context *context) {
    hz_errand_release(&horizons->errand);
    hz_sheet_release(&horizons->sheet, context);
}

static bool fill_now(hz_horizons *horizons, hz_context *context, bool settles, hz_error *error) {
    hz_errand_cancel(&horizons->errand);
    bool has_changed = false;
    bool ok = true;
    while (ok && (horizons->incoming =
                      hz_slots_next_now(&horizons->slots, settles, &horizons->wanted)) >= 0) {
        ok = write_incoming(horizons, &context->hooks, error);
        if (ok)
            hz_slots_fill(&horizons->slots, horizons->incoming, horizons->wanted, false);
        has_changed |= ok;
    }
    horizons->incoming = -1;
    if (has_changed)
        hz_sheet_send_all(&horizons->sheet, context);
    return ok;
}

static bool receive(hz_horizons *horizons, hz_context *context, double elapsed_s, hz_error *error) {
    hz_slots *slots = &horizons->slots;
    horizons->waited_s += elapsed_s;
    if (hz_errand_is_done(&horizons->errand) && !hz_errand_finish(&horizons->errand, error)) {
        horizons->incoming = -1;
        return false;
    }
    // A fast light must have its next direction well before it gets there.
    const double steps_per_s = fabs(slots->rate_deg_per_s) / slots->step_deg;
    const double haste =
        fmax(1, 4 * steps_per_s * (double)horizons->sheet.bytes / HZ_SENT_BYTES_PER_S);
    if (!horizons->errand.is_running &&
        hz_sheet_send(&horizons->sheet, context, haste * elapsed_s)) {
        hz_slots_fill(slots, horizons->incoming, horizons->wanted, true);
        if (horizons->wanted.kind == HZ_SLOT_EXACT)
            slots->delay_s = horizons->waited_s;
        horizons->incoming = -1;
    }
    return true;
}

bool hz_horizons_follow(hz_horizons *horizons, hz_context *context, double azimuth_deg,
                        bool refines, double elapsed_s, hz_error *error) {
    const bool settles = elapsed_s >= HZ_SETTLE;
    if (!hz_slots_follow(&horizons->slots, azimuth_deg, refines, elapsed_s) || settles)
        return fill_now(horizons, context, settles, error);
    if (horizons->incoming >= 0)
        return receive(horizons, context, elapsed_s, error);
    horizons->incoming = hz_slots_next(&horizons->slots, &horizons->wanted);
    horizons->waited_s = 0;
    horizons->sheet.sent_level = horizons->sheet.sent_rows = 0;
    if (horizons->incoming < 0 || hz_errand_start(&horizons->errand, &context->hooks.allocator,
                                                  write_incoming, horizons, error))
        return true;
    horizons->incoming = -1;
    return false;
}

// As stored, from 0 to 1, and carried on a little past both ends.
static double code_of(double elevation_deg) {
    const double angle = fmin(fmax(elevation_deg, -20), 110) * HZ_RAD_PER_DEG;
    return sin(angle) / (sin(angle) + HZ_CODE_TANGENT * cos(angle));
}

void hz_horizons_set_inputs(const hz_horizons *horizons, hz_context *context) {
    const double *weights = horizons->slots.weights;
    const double scale = (double)HZ_TEN_BITS / FULL_CODE;

    hz_set_texture(context, "hz_horizons", GL_TEXTURE_2D, horizons->sheet.texture);
    hz_set_vec3(context, "hz_slot_weights", scale * weights[0], scale * weights[1],
                scale * weights[2]);
}

void hz_set_light_code(const hz_context *context, const hz_sun *light) {
    const double lower = code_of(light->elevation_deg - light->radius_deg);
    const double upper = code_of(light->elevation_deg + light->radius_deg);
    hz_set_vec2(context, "hz_light_code", code_of(light->elevation_deg),
                fmax((upper - lower) / 2, 1e-6));
}
