// Runs another program, for tests and benchmarks.
#ifndef HZ_TOOLS_PROCESS_H
#define HZ_TOOLS_PROCESS_H

#include <stdint.h>
#include <sys/types.h>

typedef struct process_result {
    int status; // the exit status, or 128 and the signal
    double cpu_s, wall_s;
    char out[16384], err[4096];
} process_result;

typedef struct process {
    pid_t id;
    int out, err;
    double started_s;
} process;

double wall_clock_s(void);

// `arguments` ends with NULL, and no shell reads it.
process process_start(const char *const *arguments);
process_result process_wait(process child);

static inline process_result process_run(const char *const *arguments) {
    return process_wait(process_start(arguments));
}

#endif
