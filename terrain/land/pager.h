// For a land that is too large to hold: its tiles, each a small land of its own, read when a query
// needs them and kept while there is room. Safe from any thread.
#ifndef HZ_PAGER_H
#define HZ_PAGER_H

#include "terrain/land/walk.h"

// Sets `land->pager`, even when it fails.
bool hz_pager_create(hz_land *land, size_t memory_bytes, hz_error *error);
void hz_pager_destroy(hz_land *land);

// The part of a land that has a cell in memory, and the same spot in that part.
typedef struct hz_loan {
    const hz_land *part; // NULL if it cannot be read
    hz_spot spot;
    int32_t tile;
    void *pledge;
} hz_loan;

hz_loan hz_pager_lend(const hz_land *land, hz_spot spot);
void hz_pager_take_back(const hz_land *land, hz_loan loan);

// The same for any land.
static inline hz_loan hz_land_borrow(const hz_land *land, hz_spot spot) {
    return land->pager ? hz_pager_lend(land, spot) : (hz_loan){land, spot, 0, NULL};
}

static inline void hz_land_give_back(const hz_land *land, hz_loan loan) {
    if (land->pager)
        hz_pager_take_back(land, loan);
}

// The order in which a batch reads each tile once, to release; or NULL for the order as given.
// `stride` is the bytes from one position to the next.
size_t *hz_batch_order(const hz_land *land, const double *positions_m, size_t stride, size_t count);

static inline size_t hz_nth_of(const size_t *order, size_t n) {
    return order ? order[n] : n;
}

// Takes a walk that has not begun, over a land in memory. False ends the ray.
typedef bool hz_walker(hz_walk *walk, void *user);

// Walks each tile that the ray may touch, in order. Distances and `climb` carry over; it returns
// the last climb.
double hz_pager_walk(hz_walk ray, hz_walker *walker, void *user);

#endif
