// First touches of fresh memory, on all workers at once.
#include "bake/core/parallel.h"
#include "bake/core/system.h"

typedef struct fresh_memory {
    char *start;
    size_t bytes;
} fresh_memory;

static bool touch_pages(void *context, int32_t index, int32_t worker, hz_error *error) {
    (void)worker, (void)error;
    const fresh_memory *fresh = context;
    const size_t first = (size_t)index * HZ_HUGE_PAGE_BYTES;
    for (size_t i = first; i < first + HZ_HUGE_PAGE_BYTES && i < fresh->bytes; i += 4096)
        fresh->start[i] = 0;
    return true;
}

void hz_fault_in(const hz_hooks *hooks, void *memory, size_t bytes) {
    if (memory && hz_worker_count(hooks) > 1)
        (void)hz_run_jobs(hooks, touch_pages, &(fresh_memory){memory, bytes},
                          (int32_t)((bytes + HZ_HUGE_PAGE_BYTES - 1) / HZ_HUGE_PAGE_BYTES), NULL);
}
