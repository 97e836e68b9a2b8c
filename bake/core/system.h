// Every system call that the libraries make beyond standard C, for POSIX and for Windows.
// Paths are UTF-8 on both.
#ifndef HZ_SYSTEM_H
#define HZ_SYSTEM_H

#include <stdio.h>

#include "hz_bake.h"

int32_t hz_system_core_count(void);

enum { HZ_HUGE_PAGE_BYTES = 2 << 20 };

// hz_allocate for the big arrays of a bake, whose page faults would cost a fifth of its time.
void *hz_allocate_large(const hz_allocator *allocator, size_t count, size_t item_bytes,
                        hz_error *error);

// The most that such an allocation takes of the machine.
static inline uint64_t hz_large_bytes(uint64_t asked) {
    return asked < HZ_HUGE_PAGE_BYTES / 2 ? asked : ((asked - 1) | (HZ_HUGE_PAGE_BYTES - 1)) + 1;
}

// Refuses work that needs more than a limit, if there is one.
bool hz_check_limit(uint64_t least_bytes, uint64_t limit_bytes, const char *name, hz_error *error);

// ---- Threads

typedef struct hz_thread {
    void (*run)(void *argument);
    void *argument;
    uintptr_t handle;
} hz_thread;

// Calls `run` on a new thread. The struct stays where it is until the thread is joined.
bool hz_thread_start(hz_thread *thread, hz_error *error);
void hz_thread_join(hz_thread *thread);

// ---- Reading

typedef struct hz_input {
    FILE *stream;
    const char *path; // borrowed
    uint64_t bytes;
#ifdef _WIN32
    void *handle; // a second one, since a positioned read moves its handle's position
#endif
} hz_input;

// Refuses folders, pipes and devices.
bool hz_input_open(hz_input *input, const char *path, hz_error *error);

// Safe from several threads at once, and leaves the stream's position alone.
bool hz_input_read_at(const hz_input *input, uint64_t offset, void *to, size_t bytes,
                      hz_error *error);

void hz_input_close(hz_input *input);

// ---- Writing

enum { HZ_MAX_PATH_BYTES = 4096 };

// A file that is written beside its target and renamed into place. Where the system allows, it has
// no name until then, so that not even a kill leaves it behind. Devices and pipes have nothing to
// lose, and are written directly.
typedef struct hz_output {
    FILE *stream;
    char target[HZ_MAX_PATH_BYTES];
    char temporary[HZ_MAX_PATH_BYTES + 32]; // opens the file; empty when writing directly
    bool is_unnamed, is_finished;
    size_t cached_bytes; // written, and not yet on their way to the disk
} hz_output;

bool hz_output_open(hz_output *output, const char *path, hz_error *error);
bool hz_output_write(hz_output *output, const void *from, size_t bytes, hz_error *error);

// Brings the file to disk; only naming it can fail after this.
bool hz_output_finish(hz_output *output, hz_error *error);

// Finishes if need be, and frees the descriptor, which takes a temporary name.
bool hz_output_close(hz_output *output, hz_error *error);

// Finishes if need be, and replaces the target.
bool hz_output_commit(hz_output *output, hz_error *error);

// Removes whatever was not committed. Harmless after a commit, a failed open, or on zeroes.
void hz_output_discard(hz_output *output);

// ---- Scratch files, which have no name and so end with the process

typedef struct hz_scratch {
    hz_input file;
    char folder[HZ_MAX_PATH_BYTES];
} hz_scratch;

// Reserves `bytes` where the system can, and may grow past them. With no folder, takes the first
// of the usual ones that is on a disk and has the room. The struct stays where it is until closed.
bool hz_scratch_open(hz_scratch *scratch, const char *folder, uint64_t bytes, hz_error *error);

// Safe from several threads at once. Read and close `file` as any other input.
bool hz_scratch_write_at(const hz_scratch *scratch, uint64_t offset, const void *from, size_t bytes,
                         hz_error *error);

#endif
