// Keeps the things that were borrowed most lately, and makes the others on demand. Safe from any
// thread.
#ifndef HZ_SHELVES_H
#define HZ_SHELVES_H

#include "hz_base.h"

// Things are numbered from 0. Both functions run on the borrower's thread, with no lock held.
typedef struct hz_stock {
    int32_t count;
    void *(*make)(const void *user, int32_t number, hz_error *error);
    void (*destroy)(const void *user, void *thing);
    const void *user;
} hz_stock;

typedef struct hz_shelves hz_shelves;

hz_shelves *hz_shelves_create(const hz_stock *stock, int32_t room, const hz_allocator *allocator,
                              hz_error *error);
void hz_shelves_destroy(hz_shelves *shelves, const hz_allocator *allocator);

// NULL if it cannot be made. One that is damaged is not tried again.
void *hz_shelves_lend(hz_shelves *shelves, int32_t number);
void hz_shelves_take_back(hz_shelves *shelves, int32_t number, void *thing);

// False, with the first cause, once something could not be made. This and destroying accept NULL.
bool hz_shelves_check(hz_shelves *shelves, hz_error *error);

#endif
