#include "bake/core/parallel.h"

#include <stdatomic.h>

#include "bake/core/support.h"
#include "bake/core/system.h"
#include "hz_bake.h"

#ifdef _OPENMP
#include <omp.h>
#endif

enum { MAX_SHARES = 64 };

typedef struct share {
    _Alignas(64) atomic_int next;
    int32_t end;
} share;

// Each worker starts on its own run of the jobs, and then helps with the others'. So uneven jobs
// balance under any host's scheduler, and a worker that is given the same part of a map again
// finds it in its cache.
typedef struct job_queue {
    hz_job *job;
    void *context;
    int32_t share_count;
    atomic_bool failed;
    hz_error *error;
    share *shares;
} job_queue;

static bool take_job(share *from, int32_t *index) {
    return atomic_load_explicit(&from->next, memory_order_relaxed) < from->end &&
           (*index = atomic_fetch_add(&from->next, 1)) < from->end;
}

static void drain(void *context, int32_t worker) {
    job_queue *queue = context;
    hz_error error;
    for (int32_t i = 0; i < queue->share_count; i++) {
        share *from = &queue->shares[(worker + i) % queue->share_count];
        for (int32_t index; !atomic_load(&queue->failed) && take_job(from, &index);)
            if (!queue->job(queue->context, index, worker, &error) &&
                !atomic_exchange(&queue->failed, true) && queue->error)
                *queue->error = error;
    }
}

int32_t hz_worker_count(const hz_hooks *hooks) {
    if (hooks->thread_count > 0)
        return hz_min(hooks->thread_count, HZ_MAX_THREADS);
    if (hooks->parallel_for.run)
        return hz_min(hz_system_core_count(), HZ_MAX_THREADS);
#ifdef _OPENMP
    return hz_min(omp_get_max_threads(), HZ_MAX_THREADS);
#else
    return 1;
#endif
}

bool hz_run_jobs(const hz_hooks *hooks, hz_job *job, void *context, int32_t count,
                 hz_error *error) {
    const int32_t workers = hz_worker_count(hooks);
    share shares[MAX_SHARES];
    job_queue queue = {job,   context, hz_min(hz_min(workers, count), MAX_SHARES),
                       false, error,   shares};
    for (int32_t i = 0; i < queue.share_count; i++) {
        atomic_init(&shares[i].next, (int32_t)((int64_t)count * i / queue.share_count));
        shares[i].end = (int32_t)((int64_t)count * (i + 1) / queue.share_count);
    }
    if (workers == 1 || count <= 1) {
        drain(&queue, 0);
    } else if (hooks->parallel_for.run) {
        hooks->parallel_for.run(drain, &queue, hz_min(workers, count), hooks->parallel_for.user);
    } else {
        // Always the whole team: libgomp ends and restarts threads when a team changes size.
#ifdef _OPENMP
#pragma omp parallel for num_threads(workers) schedule(static, 1)
#endif
        for (int32_t worker = 0; worker < workers; worker++)
            drain(&queue, worker);
    }
    return !atomic_load(&queue.failed);
}

bool hz_report_progress(const hz_hooks *hooks, double share_done, hz_error *error) {
    const hz_progress *progress = &hooks->progress;
    return !progress->report || progress->report((float)share_done, progress->user) ||
           HZ_FAIL(error, HZ_ERROR_CANCELLED, "cancelled");
}
