#include "bake/sweep/sky.h"
#include "terrain/edit/rebake.h"

// As shaders/sweep/records.glsl has them. The gathered records follow their count and their blocks.
enum { RECORDS = HZ_HEIGHTS, MARKS = HZ_SLOPES, GATHERED = HZ_DRIFTS, SKY_BYTES = UINT8_MAX + 1 };

static size_t gathered_head_bytes(const hz_changes *changes) {
    return (size_t)(1 + hz_handed_blocks(changes)) * sizeof(int32_t);
}

static size_t gathered_bytes(const hz_changes *changes) {
    return gathered_head_bytes(changes) +
           (size_t)hz_handed_blocks(changes) * hz_record_bytes(changes);
}

bool hz_gpu_rebake_fits(const hz_context *context, const hz_changes *changes) {
    return hz_resweep_fits(context, changes) &&
           (size_t)changes->block_count * hz_record_bytes(changes) <= hz_storage_limit(context);
}

// The least sum that a land keeps as this byte or more. With these, a shader rounds as C does.
static uint32_t least_sum(int32_t byte, int32_t directions) {
    uint32_t low = 0;
    for (uint32_t high = (uint32_t)directions * HZ_SKY_ONE; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (hz_sky_byte(hz_sky_stored(middle, directions)) >= byte)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

// Those sums, and then a mark on every block: the land has none of this device's yet.
static bool send_marks(hz_gpu_rebake *rebake, hz_context *context, hz_error *error) {
    const hz_land *land = rebake->land;
    const int32_t count = SKY_BYTES + land->changes->block_count;
    const size_t bytes = (size_t)count * sizeof(uint32_t);
    uint32_t *words = hz_storage_fit(&rebake->marks, context, bytes, error)
                          ? hz_allocate(&land->hooks.allocator, bytes, 1, error)
                          : NULL;
    if (!words)
        return false;
    for (int32_t i = 0; i < count; i++)
        words[i] = i < SKY_BYTES ? least_sum(i, land->info->directions) : 1;
    hz_storage_write(&rebake->marks, context, 0, words, bytes);
    hz_release(&land->hooks.allocator, words);
    return true;
}

bool hz_gpu_rebake_init(hz_gpu_rebake *rebake, hz_land *land, hz_context *context,
                        hz_error *error) {
    const hz_changes *changes = land->changes;
    rebake->land = land;
    if (!hz_resweep_init(&rebake->resweep, context, land, error))
        return false;
    char defines[256];
    (void)snprintf(defines, sizeof defines,
                   "#define HZ_RECORDS %d\n#define HZ_MARKS %d\n#define HZ_GATHERED %d\n"
                   "#define HZ_EDIT_SIDE %d\n#define HZ_EDIT_WORDS %d\n",
                   RECORDS, MARKS, GATHERED, HZ_EDIT_SIDE, HZ_EDIT_AREA / 4);
    rebake->keeper = hz_storage_program(context, "sweep/keep.comp", defines, error);
    rebake->gatherer = hz_storage_program(context, "sweep/gather.comp", defines, error);
    return rebake->keeper && rebake->gatherer && send_marks(rebake, context, error) &&
           hz_storage_fit(&rebake->records, context,
                          (size_t)changes->block_count * hz_record_bytes(changes), error) &&
           hz_storage_fit(&rebake->gathered, context, gathered_bytes(changes), error);
}

void hz_gpu_rebake_release(hz_gpu_rebake *rebake) {
    const hz_context *context = rebake->resweep.gear.context;
    if (!context)
        return;
    context->gl.DeleteProgram(rebake->keeper);
    context->gl.DeleteProgram(rebake->gatherer);
    hz_storage_release(&rebake->records, context);
    hz_storage_release(&rebake->marks, context);
    hz_storage_release(&rebake->gathered, context);
    hz_resweep_release(&rebake->resweep);
}

// Runs a workgroup for each block.
static void run_on_blocks(const hz_gpu_rebake *rebake, GLuint program, int32_t layer,
                          int32_t plane) {
    hz_context *context = rebake->resweep.gear.context;
    const hz_changes *changes = rebake->land->changes;
    hz_use_program(context, program);
    hz_gear_bind(&rebake->resweep.gear);
    hz_gl_bind_storage(context, RECORDS, rebake->records.buffer);
    hz_gl_bind_storage(context, MARKS, rebake->marks.buffer);
    hz_gl_bind_storage(context, GATHERED, rebake->gathered.buffer);
    hz_set_rect(context, "hz_map", rebake->resweep.sweep.region);
    hz_set_ivec4(context, "hz_layers", 1 + changes->light_directions, layer, plane,
                 hz_handed_blocks(changes));
    hz_dispatch(context, changes->across, changes->block_count / changes->across, 1);
}

static void keep_course(const hz_gpu_rebake *rebake) {
    const hz_course *course = &rebake->resweep.course;
    const int32_t step = hz_light_step(rebake->land->info->directions);
    for (int32_t d = 0; d < course->count; d++)
        if (course->directions[d] % step == 0)
            run_on_blocks(rebake, rebake->keeper, 1 + course->directions[d] / step, d);
    if (!rebake->resweep.is_running)
        run_on_blocks(rebake, rebake->keeper, 0, 0);
}

static bool gather(hz_gpu_rebake *rebake, hz_error *error) {
    hz_resweep *resweep = &rebake->resweep;
    hz_storage_write(&rebake->gathered, resweep->gear.context, 0, &(int32_t){0}, sizeof(int32_t));
    run_on_blocks(rebake, rebake->gatherer, 0, 0);
    return hz_resweep_ask(resweep, &rebake->gathered, gathered_bytes(rebake->land->changes), error);
}

typedef struct receipt {
    hz_land *land;
    bool has_all;
} receipt;

static void take_records(void *user, const void *bytes) {
    receipt *found = user;
    const hz_changes *changes = found->land->changes;
    const int32_t *head = bytes;
    const uint8_t *records = (const uint8_t *)bytes + gathered_head_bytes(changes);
    for (int32_t i = 0; i < hz_min(head[0], hz_handed_blocks(changes)); i++)
        hz_changes_take(found->land, head[1 + i], records + (size_t)i * hz_record_bytes(changes));
    found->has_all = head[0] <= hz_handed_blocks(changes);
}

static bool receive(hz_gpu_rebake *rebake, hz_error *error) {
    hz_changes *changes = rebake->land->changes;
    receipt found = {rebake->land, false};
    bool has_overflowed = false;
    if (!hz_resweep_read(&rebake->resweep, take_records, &found, &has_overflowed, error))
        return false;
    if (has_overflowed)
        return true;
    if (!found.has_all)
        return gather(rebake, error);
    changes->has_codes = true;
    changes->baked = rebake->resweep.revision;
    return true;
}

static bool sweep_on(hz_gpu_rebake *rebake, hz_error *error) {
    hz_resweep *resweep = &rebake->resweep;
    const hz_land *land = rebake->land;
    const hz_sweep wanted = {.directions = land->info->directions, .lag = HZ_BAKE_LAG};
    bool has_course = true;
    bool ok = true;
    if (!resweep->is_running)
        hz_resweep_start(resweep, land, wanted, true);
    while (ok && has_course && resweep->is_running) {
        ok = hz_resweep_go_on(resweep, &has_course, error);
        if (has_course)
            keep_course(rebake);
    }
    return ok && (resweep->is_running || gather(rebake, error));
}

bool hz_gpu_rebake_update(hz_gpu_rebake *rebake, bool settles, hz_error *error) {
    hz_resweep *resweep = &rebake->resweep;
    const hz_changes *changes = rebake->land->changes;
    if (settles && resweep->revision != changes->heights.latest)
        resweep->is_running = false;
    hz_resweep_open(resweep, settles);
    bool ok = true;
    do {
        if (resweep->fence && (settles || hz_resweep_has_reply(resweep)))
            ok = receive(rebake, error);
        if (ok && !resweep->fence && changes->baked != changes->heights.latest)
            ok = sweep_on(rebake, error);
    } while (ok && settles && resweep->fence);
    hz_resweep_close(resweep);
    return ok;
}
