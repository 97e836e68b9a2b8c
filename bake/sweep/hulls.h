// Memory for the hulls of a pass, within a budget.
//
// Real ground rarely has 50 points on a hull; a dome, or a curved sea, has them all. A group's
// hulls start in a small home, and move to a larger block if they outgrow it. Where the budget has
// no room for either, they take a worker's desk for a strip, and wait in a scratch file between.
#ifndef HZ_HULLS_H
#define HZ_HULLS_H

#include <stdatomic.h>

#include "bake/core/system.h"
#include "bake/simd/kernels.h"

// Capacities are odd multiples of a cache line, so the stacks do not compete for the same sets.
enum {
    HZ_HOME_CAPACITY = 5 * HZ_LANES,
    HZ_MIDDLE_CAPACITY = 11 * HZ_LANES,
    HZ_FLOATS_PER_CAPACITY = 3 * HZ_LANES,
    HZ_HOME_FLOATS = HZ_FLOATS_PER_CAPACITY * HZ_HOME_CAPACITY,
    HZ_FULL_FLOATS = HZ_FLOATS_PER_CAPACITY * HZ_FULL_CAPACITY,
    HZ_GROWN_FLOATS = HZ_FLOATS_PER_CAPACITY * HZ_MIDDLE_CAPACITY + HZ_FULL_FLOATS, // in all
    HZ_DESK_FLOATS = 2 * HZ_FULL_FLOATS // the hulls, and the same packed
};

// For one group at a time.
typedef struct hz_hull_place {
    hz_hulls hulls;
    float *block; // kept for the groups that follow
    int32_t block_capacity;
    bool is_parked;
} hz_hull_place;

typedef struct hz_hull_store {
    const hz_allocator *allocator;
    const hz_kernels *kernels;
    hz_hull_place *places;
    int32_t place_count;
    float *homes; // one for each place, or NULL
    float *desks; // one for each worker
    atomic_llong spare_bytes;
    hz_scratch scratch; // open if any may be parked
} hz_hull_store;

// Readies the hulls for the block's band.
bool hz_hulls_make_room(hz_hull_store *store, hz_hull_place *place, const hz_block *block,
                        int32_t worker, hz_error *error);

static inline bool hz_hulls_reserve(hz_hull_store *store, hz_hull_place *place,
                                    const hz_block *block, int32_t worker, hz_error *error) {
    if (!place->hulls.sure_bands && !hz_hulls_make_room(store, place, block, worker, error))
        return false;
    place->hulls.sure_bands--;
    return true;
}

// Frees the worker's desk for another group.
bool hz_hulls_set_aside(const hz_hull_store *store, hz_hull_place *place, int32_t worker,
                        hz_error *error);

static inline void hz_hulls_empty(hz_hull_place *place) {
    place->hulls.capacity = place->hulls.sure_bands = 0;
    place->is_parked = false;
}

void hz_hulls_prefetch(const hz_hull_place *place);

// Releases the blocks, the places and the file.
void hz_hull_store_release(hz_hull_store *store);

#endif
