// An allocator that counts, and can refuse.
#ifndef HZ_TESTS_LEDGER_H
#define HZ_TESTS_LEDGER_H

#include <stdatomic.h>
#include <stdlib.h>

#include "hz_base.h"

typedef struct ledger {
    atomic_int asked, live;
    int32_t refused; // the number of the allocation to refuse, or 0
} ledger;

static inline void *ledger_allocate(size_t count, void *user) {
    ledger *books = user;
    if (++books->asked == books->refused)
        return NULL;
    books->live++;
    return malloc(count);
}

static inline void ledger_release(void *memory, void *user) {
    ((ledger *)user)->live--;
    free(memory);
}

static inline hz_hooks ledger_hooks(ledger *books) {
    return (hz_hooks){.allocator = {ledger_allocate, ledger_release, books}, .thread_count = 1};
}

#endif
