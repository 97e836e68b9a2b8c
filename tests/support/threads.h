// A host's parallel-for that ThreadSanitizer can follow, as it cannot follow OpenMP's.
#ifndef HZ_TESTS_THREADS_H
#define HZ_TESTS_THREADS_H

#include <pthread.h>
#include <stdlib.h>

#include "hz_bake.h"

typedef struct started_task {
    hz_task *task;
    void *context;
    int32_t index;
    pthread_t thread;
} started_task;

static inline void *run_task(void *argument) {
    const started_task *started = argument;
    started->task(started->context, started->index);
    return NULL;
}

// `user` may point to a count of the calls.
static inline void run_on_new_threads(hz_task *task, void *context, int32_t count, void *user) {
    started_task started[HZ_MAX_THREADS];
    if (user)
        ++*(int32_t *)user;
    for (int32_t i = count - 1; i >= 0; i--) {
        started[i] = (started_task){.task = task, .context = context, .index = i};
        if (pthread_create(&started[i].thread, NULL, run_task, &started[i]))
            abort();
    }
    for (int32_t i = 0; i < count; i++)
        if (pthread_join(started[i].thread, NULL))
            abort();
}

#endif
