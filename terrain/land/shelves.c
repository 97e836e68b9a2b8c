#include "terrain/land/shelves.h"

#include <stdatomic.h>

#include "bake/core/support.h"

enum { ABSENT = -1, DAMAGED = -2 };

typedef struct shelf {
    void *thing;
    int32_t number, readers;
    uint64_t last_use;
} shelf;

// The lock covers only the books, and so is never held for long.
struct hz_shelves {
    hz_stock stock;
    atomic_bool is_locked;
    hz_error failure;
    uint64_t uses;
    int32_t *places; // each thing's shelf
    int32_t room;
    shelf all[];
};

static void lock(hz_shelves *shelves) {
    while (atomic_exchange_explicit(&shelves->is_locked, true, memory_order_acquire))
        ;
}

static void unlock(hz_shelves *shelves) {
    atomic_store_explicit(&shelves->is_locked, false, memory_order_release);
}

hz_shelves *hz_shelves_create(const hz_stock *stock, int32_t room, const hz_allocator *allocator,
                              hz_error *error) {
    room = hz_clamp(room, 1, stock->count);
    hz_shelves *shelves = hz_allocate_zeroed(allocator,
                                             sizeof *shelves + (size_t)room * sizeof(shelf) +
                                                 (size_t)stock->count * sizeof(int32_t),
                                             1, error);
    if (!shelves)
        return NULL;
    shelves->stock = *stock;
    shelves->room = room;
    shelves->places = (void *)(shelves->all + room);
    for (int32_t i = 0; i < stock->count; i++)
        shelves->places[i] = ABSENT;
    return shelves;
}

static void destroy(const hz_shelves *shelves, void *thing) {
    if (thing)
        shelves->stock.destroy(shelves->stock.user, thing);
}

void hz_shelves_destroy(hz_shelves *shelves, const hz_allocator *allocator) {
    for (int32_t i = 0; shelves && i < shelves->room; i++)
        destroy(shelves, shelves->all[i].thing);
    hz_release(allocator, shelves);
}

static void *take_down(hz_shelves *shelves, int32_t place) {
    shelves->all[place].readers++;
    shelves->all[place].last_use = ++shelves->uses;
    return shelves->all[place].thing;
}

// Of the shelves that nobody is reading, the one that was used longest ago; or ABSENT.
static int32_t stalest(const hz_shelves *shelves) {
    int32_t best = ABSENT;
    for (int32_t i = 0; i < shelves->room; i++)
        if (!shelves->all[i].readers &&
            (best == ABSENT || shelves->all[i].last_use < shelves->all[best].last_use))
            best = i;
    return best;
}

// A thing that finds no shelf is the borrower's alone, and ends when it is given back.
static void *fetch(hz_shelves *shelves, int32_t number) {
    hz_error error;
    void *thing = shelves->stock.make(shelves->stock.user, number, &error);
    void *displaced = NULL;
    lock(shelves);
    const bool is_absent = shelves->places[number] == ABSENT;
    const int32_t place = thing && is_absent ? stalest(shelves) : ABSENT;
    if (place != ABSENT) {
        displaced = shelves->all[place].thing;
        if (displaced)
            shelves->places[shelves->all[place].number] = ABSENT;
        shelves->all[place] = (shelf){.thing = thing, .number = number};
        shelves->places[number] = place;
        (void)take_down(shelves, place);
    }
    if (!thing && shelves->failure.status == HZ_OK)
        shelves->failure = error;
    if (!thing && is_absent && error.status == HZ_ERROR_FORMAT)
        shelves->places[number] = DAMAGED;
    unlock(shelves);
    destroy(shelves, displaced);
    return thing;
}

void *hz_shelves_lend(hz_shelves *shelves, int32_t number) {
    lock(shelves);
    const int32_t place = shelves->places[number];
    void *thing = place >= 0 ? take_down(shelves, place) : NULL;
    unlock(shelves);
    return place == ABSENT ? fetch(shelves, number) : thing;
}

void hz_shelves_take_back(hz_shelves *shelves, int32_t number, void *thing) {
    lock(shelves);
    const int32_t place = shelves->places[number];
    const bool is_shelved = place >= 0 && shelves->all[place].thing == thing;
    if (is_shelved)
        shelves->all[place].readers--;
    unlock(shelves);
    if (!is_shelved)
        destroy(shelves, thing);
}

bool hz_shelves_check(hz_shelves *shelves, hz_error *error) {
    if (!shelves)
        return true;
    lock(shelves);
    const bool ok = shelves->failure.status == HZ_OK;
    if (!ok && error)
        *error = shelves->failure;
    unlock(shelves);
    return ok;
}
