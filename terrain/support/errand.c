#include "terrain/support/errand.h"

#include "bake/core/support.h"

// Goes before each block, and keeps what follows it aligned.
typedef struct hz_spare {
    struct hz_spare *next;
    size_t size_class;
} hz_spare;

static void *reuse(size_t bytes, void *user) {
    hz_errand *errand = user;
    size_t size_class = 0;
    while ((size_t)1 << size_class < bytes)
        size_class++;
    hz_spare *block = errand->spares[size_class];
    if (block)
        errand->spares[size_class] = block->next;
    else
        block = hz_allocate(&errand->allocator, sizeof *block + ((size_t)1 << size_class), 1, NULL);
    if (!block)
        return NULL;
    block->size_class = size_class;
    return block + 1;
}

static void put_by(void *memory, void *user) {
    hz_errand *errand = user;
    hz_spare *block = (hz_spare *)memory - 1;
    block->next = errand->spares[block->size_class];
    errand->spares[block->size_class] = block;
}

static bool goes_on(float share_done, void *user) {
    (void)share_done;
    return !atomic_load(&((hz_errand *)user)->is_cancelled);
}

static void run(void *argument) {
    hz_errand *errand = argument;
    const hz_hooks hooks = {
        .allocator = {reuse, put_by, errand}, .progress = {goes_on, errand}, .thread_count = 1};
    errand->ok = errand->work(errand->user, &hooks, &errand->error);
    atomic_store(&errand->is_done, true);
}

bool hz_errand_start(hz_errand *errand, const hz_allocator *allocator, hz_errand_work *work,
                     void *user, hz_error *error) {
    errand->thread = (hz_thread){.run = run, .argument = errand};
    errand->allocator = *allocator;
    errand->work = work;
    errand->user = user;
    atomic_store(&errand->is_done, false);
    atomic_store(&errand->is_cancelled, false);
    errand->is_running = hz_thread_start(&errand->thread, error);
    return errand->is_running;
}

bool hz_errand_finish(hz_errand *errand, hz_error *error) {
    hz_thread_join(&errand->thread);
    errand->is_running = false;
    if (!errand->ok && error)
        *error = errand->error;
    return errand->ok;
}

void hz_errand_cancel(hz_errand *errand) {
    atomic_store(&errand->is_cancelled, true);
    if (errand->is_running)
        (void)hz_errand_finish(errand, NULL);
}

void hz_errand_release(hz_errand *errand) {
    hz_errand_cancel(errand);
    for (int32_t i = 0; i < HZ_SIZE_CLASSES; i++) {
        while (errand->spares[i]) {
            hz_spare *block = errand->spares[i];
            errand->spares[i] = block->next;
            hz_release(&errand->allocator, block);
        }
    }
}
