#include "terrain/edit/slot_sweep.h"

bool hz_slot_sweep_init(hz_slot_sweep *sweep, hz_context *context, const hz_land *land,
                        hz_error *error) {
    if (hz_resweep_init(&sweep->resweep, context, land, error))
        sweep->program =
            hz_storage_program(context, "sweep/slot.comp",
                               HZ_GLSL_DEFINE(HZ_FULL_CODE) HZ_GLSL_DEFINE(HZ_CODE_TANGENT), error);
    if (!sweep->program)
        hz_slot_sweep_release(sweep);
    return sweep->program != 0;
}

void hz_slot_sweep_release(hz_slot_sweep *sweep) {
    if (sweep->program)
        sweep->resweep.gear.context->gl.DeleteProgram(sweep->program);
    hz_resweep_release(&sweep->resweep);
    *sweep = (hz_slot_sweep){0};
}

hz_sweep hz_slot_request(const hz_land *land, hz_slot content) {
    const int32_t directions = land->info->directions;
    const bool is_baked = content.kind == HZ_SLOT_BAKED;
    return (hz_sweep){.directions = 1,
                      .lag = is_baked ? HZ_BAKE_LAG : HZ_REFINEMENT_LAG,
                      .first_azimuth_deg =
                          is_baked ? 360.0 * hz_slot_direction(content, directions) / directions
                                   : content.azimuth_deg};
}

static void bind_level(hz_context *context, GLuint unit, const hz_sheet *sheet, int32_t level) {
    hz_gl_bind_image(context, unit, 0, GL_RGB10_A2); // so that the guard keeps the host's
    context->gl.BindImageTexture(unit, sheet->texture, level, GL_FALSE, 0, GL_READ_WRITE,
                                 GL_RGB10_A2);
}

static void write_channel(const hz_slot_sweep *sweep, const hz_sheet *sheet, int32_t index) {
    enum { GROUP_COLUMNS = 32, GROUP_ROWS = 8 };
    hz_context *context = sweep->resweep.gear.context;
    hz_use_program(context, sweep->program);
    hz_gear_bind(&sweep->resweep.gear);
    for (int32_t level = 0; level < sheet->levels; level++) {
        const int32_t finer = hz_max(level - 1, 0);
        const hz_rect own = hz_sheet_level(sheet, level);
        const hz_rect before = hz_sheet_level(sheet, finer);
        bind_level(context, 0, sheet, level);
        bind_level(context, 1, sheet, finer);
        hz_set_ivec4(context, "hz_sizes", own.columns, own.rows, before.columns, before.rows);
        hz_set_ivec4(context, "hz_slot", level, index, sweep->resweep.gives_codes,
                     hz_resweep_plane(&sweep->resweep).columns);
        context->gl.DispatchCompute((GLuint)hz_divide_up(own.columns, GROUP_COLUMNS),
                                    (GLuint)hz_divide_up(own.rows, GROUP_ROWS), 1);
        context->gl.MemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
                                  GL_TEXTURE_FETCH_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT);
    }
}

bool hz_slot_sweep_go_on(hz_slot_sweep *sweep, const hz_sheet *sheet, int32_t index, bool *is_done,
                         hz_error *error) {
    if (!hz_resweep_go_on(&sweep->resweep, is_done, error))
        return false;
    if (*is_done)
        write_channel(sweep, sheet, index);
    sweep->is_unchecked |= *is_done;
    return true;
}

bool hz_slot_sweep_check(hz_slot_sweep *sweep, bool waits, bool *has_overflowed, hz_error *error) {
    hz_resweep *resweep = &sweep->resweep;
    *has_overflowed = false;
    if (!waits && resweep->fence && hz_resweep_has_reply(resweep) &&
        !hz_resweep_read(resweep, NULL, NULL, has_overflowed, error))
        return false;
    if (sweep->is_unchecked && (waits || !resweep->fence)) {
        if (!hz_resweep_ask(resweep, NULL, 0, error))
            return false;
        sweep->is_unchecked = false;
    }
    return !waits || !resweep->fence || hz_resweep_read(resweep, NULL, NULL, has_overflowed, error);
}
