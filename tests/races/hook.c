// `make races` links this into every program, so that all their jobs go through the parallel-for
// hook. The linker's --wrap sets the two names.
#include "bake/core/parallel.h"
#include "tests/support/threads.h"

typedef bool job_runner(const hz_hooks *hooks, hz_job *job, void *context, int32_t count,
                        hz_error *error);

job_runner run_jobs __asm__("__real_hz_run_jobs");
job_runner run_hooked_jobs __asm__("__wrap_hz_run_jobs");

bool run_hooked_jobs(const hz_hooks *hooks, hz_job *job, void *context, int32_t count,
                     hz_error *error) {
    hz_hooks hooked = *hooks;
    hooked.thread_count = hz_worker_count(hooks);
    if (!hooked.parallel_for.run)
        hooked.parallel_for.run = run_on_new_threads;
    return run_jobs(&hooked, job, context, count, error);
}
