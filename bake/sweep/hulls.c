#include "bake/sweep/hulls.h"

#include <math.h>

#include "bake/core/support.h"

static hz_hulls hulls_in(float *memory, int32_t capacity) {
    const ptrdiff_t entries = (ptrdiff_t)capacity * HZ_LANES;
    return (hz_hulls){.heights_m = memory,
                      .slopes = memory + entries,
                      .rows_negated = (int32_t *)(memory + 2 * entries),
                      .capacity = capacity};
}

static void fill(float *entries, float value) {
    for (int32_t i = 0; i < HZ_LANES; i++)
        entries[i] = value;
}

static void start(hz_hulls *hulls, float *memory, int32_t capacity) {
    *hulls = hulls_in(memory, capacity);
    for (int32_t line = 0; line < HZ_LANES; line++) {
        const int32_t bottom = line * capacity;
        fill(hulls->heights_m + bottom, NAN);
        fill(hulls->slopes + bottom, -INFINITY);
        memset(hulls->rows_negated + bottom, 0, HZ_LANES * sizeof *hulls->rows_negated);
        hulls->top[line] = bottom + HZ_LANES;
    }
}

static int32_t depth_of(const hz_hulls *hulls, int32_t line) {
    return hulls->top[line] - line * hulls->capacity;
}

static int32_t deepest_of(const hz_hulls *hulls) {
    int32_t deepest = 0;
    for (int32_t line = 0; line < HZ_LANES; line++)
        deepest = hz_max(deepest, depth_of(hulls, line));
    return deepest;
}

static void move(hz_hulls *hulls, float *memory, int32_t capacity) {
    hz_hulls moved = hulls_in(memory, capacity);
    for (int32_t line = 0; line < HZ_LANES; line++) {
        const int32_t from = line * hulls->capacity;
        const int32_t to = line * capacity;
        const size_t bytes = (size_t)depth_of(hulls, line) * sizeof(float);
        memcpy(moved.heights_m + to, hulls->heights_m + from, bytes);
        memcpy(moved.slopes + to, hulls->slopes + from, bytes);
        memcpy(moved.rows_negated + to, hulls->rows_negated + from, bytes);
        moved.top[line] = to + depth_of(hulls, line);
    }
    *hulls = moved;
}

static float *desk_of(const hz_hull_store *store, int32_t worker) {
    return store->desks + (ptrdiff_t)worker * HZ_DESK_FLOATS;
}

// A block that is released is not counted as spare again, since the allocator may keep its pages.
static bool grow(hz_hull_store *store, hz_hull_place *place, int32_t worker, hz_error *error) {
    const int32_t capacity =
        place->hulls.capacity == HZ_HOME_CAPACITY ? HZ_MIDDLE_CAPACITY : HZ_FULL_CAPACITY;
    const long long bytes = (long long)sizeof(float) * HZ_FLOATS_PER_CAPACITY * capacity;
    if (atomic_fetch_sub(&store->spare_bytes, bytes) < bytes) {
        move(&place->hulls, desk_of(store, worker), HZ_FULL_CAPACITY);
        return true;
    }
    float *block = hz_allocate(store->allocator, (size_t)bytes, 1, error);
    if (!block)
        return false;
    move(&place->hulls, block, capacity);
    hz_release(store->allocator, place->block);
    place->block = block;
    place->block_capacity = capacity;
    return true;
}

// ---- Parking. The file has room for each place's hulls, and holds only what is on them.

static uint64_t offset_of(const hz_hull_store *store, const hz_hull_place *place) {
    return (uint64_t)(place - store->places) * HZ_FULL_FLOATS * sizeof(float);
}

static size_t packed_bytes(const hz_hulls *hulls) {
    size_t entries = 0;
    for (int32_t line = 0; line < HZ_LANES; line++)
        entries += (size_t)(depth_of(hulls, line) - HZ_LANES);
    return 3 * entries * sizeof(float);
}

static void copy_packed(const hz_hulls *hulls, float *desk, bool packs) {
    float *packed = desk + HZ_FULL_FLOATS;
    for (ptrdiff_t stack = 0; stack < HZ_FLOATS_PER_CAPACITY; stack++) {
        float *entries = desk + stack * HZ_FULL_CAPACITY + HZ_LANES;
        const size_t count = (size_t)(depth_of(hulls, (int32_t)stack % HZ_LANES) - HZ_LANES);
        memcpy(packs ? packed : entries, packs ? entries : packed, count * sizeof(float));
        packed += count;
    }
}

bool hz_hulls_set_aside(const hz_hull_store *store, hz_hull_place *place, int32_t worker,
                        hz_error *error) {
    float *desk = desk_of(store, worker);
    if (!place->hulls.capacity || place->is_parked || place->hulls.heights_m != desk)
        return true;
    place->is_parked = true;
    place->hulls.sure_bands = 0;
    copy_packed(&place->hulls, desk, true);
    return hz_scratch_write_at(&store->scratch, offset_of(store, place), desk + HZ_FULL_FLOATS,
                               packed_bytes(&place->hulls), error);
}

static bool unpark(const hz_hull_store *store, hz_hull_place *place, float *desk, hz_error *error) {
    const hz_hulls parked = place->hulls;
    start(&place->hulls, desk, HZ_FULL_CAPACITY);
    memcpy(place->hulls.top, parked.top, sizeof parked.top);
    place->is_parked = false;
    if (!hz_input_read_at(&store->scratch.file, offset_of(store, place), desk + HZ_FULL_FLOATS,
                          packed_bytes(&parked), error))
        return false;
    copy_packed(&parked, desk, false);
    return true;
}

// ---- Room

static void move_in(const hz_hull_store *store, hz_hull_place *place, int32_t worker) {
    if (!store->homes)
        start(&place->hulls, desk_of(store, worker), HZ_FULL_CAPACITY);
    else if (place->block)
        start(&place->hulls, place->block, place->block_capacity);
    else
        start(&place->hulls, store->homes + (place - store->places) * HZ_HOME_FLOATS,
              HZ_HOME_CAPACITY);
}

// Whether a line is thinned depends on that line alone, and never on where its hull is kept.
bool hz_hulls_make_room(hz_hull_store *store, hz_hull_place *place, const hz_block *block,
                        int32_t worker, hz_error *error) {
    hz_hulls *hulls = &place->hulls;
    if (!hulls->capacity)
        move_in(store, place, worker);
    if (place->is_parked && !unpark(store, place, desk_of(store, worker), error))
        return false;
    int32_t deepest = deepest_of(hulls);
    if (deepest + HZ_LANES > HZ_FULL_CAPACITY) {
        for (int32_t line = 0; line < HZ_LANES; line++)
            if (depth_of(hulls, line) + HZ_LANES > HZ_FULL_CAPACITY)
                store->kernels->thin_hull(block, line);
        deepest = deepest_of(hulls);
    }
    if (deepest + HZ_LANES > hulls->capacity && !grow(store, place, worker, error))
        return false;
    hulls->sure_bands = (hulls->capacity - deepest) / HZ_LANES;
    return true;
}

void hz_hulls_prefetch(const hz_hull_place *place) {
    const hz_hulls *hulls = &place->hulls;
    for (int32_t line = 0; hulls->capacity && !place->is_parked && line < HZ_LANES; line++) {
        const int32_t near_top = hulls->top[line] - 2;
        HZ_PREFETCH(hulls->heights_m + near_top);
        HZ_PREFETCH(hulls->slopes + near_top);
        HZ_PREFETCH(hulls->rows_negated + near_top);
    }
}

void hz_hull_store_release(hz_hull_store *store) {
    for (int32_t i = 0; store->places && i < store->place_count; i++)
        hz_release(store->allocator, store->places[i].block);
    hz_release(store->allocator, store->places);
    hz_input_close(&store->scratch.file);
}
