// Runs jobs on the host's parallel-for or on OpenMP.
#ifndef HZ_PARALLEL_H
#define HZ_PARALLEL_H

#include "hz_base.h"

// `worker` is below hz_worker_count, and no two jobs that run at once share it.
typedef bool hz_job(void *context, int32_t index, int32_t worker, hz_error *error);

int32_t hz_worker_count(const hz_hooks *hooks);

// Runs jobs 0 to count - 1, or stops early with the error of one that failed.
bool hz_run_jobs(const hz_hooks *hooks, hz_job *job, void *context, int32_t count, hz_error *error);

// Has the system supply fresh memory on all workers at once. Left to the first use, each large page
// would be cleared by one worker while the others wait for it. Accepts NULL.
void hz_fault_in(const hz_hooks *hooks, void *memory, size_t bytes);

// False, with an error, when the host wants to stop.
bool hz_report_progress(const hz_hooks *hooks, double share_done, hz_error *error);

#endif
