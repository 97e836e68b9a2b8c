// One piece of work at a time on a thread of its own, so that no frame waits for it.
#ifndef HZ_ERRAND_H
#define HZ_ERRAND_H

#include <stdatomic.h>

#include "bake/core/system.h"

// `hooks` runs on one thread, and cancels through its progress report.
typedef bool hz_errand_work(void *user, const hz_hooks *hooks, hz_error *error);

enum { HZ_SIZE_CLASSES = 64 };

// Zeroed is idle. It stays where it is while it runs.
typedef struct hz_errand {
    hz_thread thread;
    hz_errand_work *work;
    void *user;
    bool is_running, ok;
    atomic_bool is_done, is_cancelled;
    hz_error error;
    // Memory that the work has released, kept so that the next errand takes none from the host.
    hz_allocator allocator;
    struct hz_spare *spares[HZ_SIZE_CLASSES];
} hz_errand;

bool hz_errand_start(hz_errand *errand, const hz_allocator *allocator, hz_errand_work *work,
                     void *user, hz_error *error);

static inline bool hz_errand_is_done(const hz_errand *errand) {
    return errand->is_running && atomic_load(&errand->is_done);
}

// Waits for the work, and gives its result.
bool hz_errand_finish(hz_errand *errand, hz_error *error);

// Each is harmless when idle.
void hz_errand_cancel(hz_errand *errand);
void hz_errand_release(hz_errand *errand);

#endif
