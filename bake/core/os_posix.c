// The system calls of Linux, macOS and the BSDs.
#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#endif
#define _FILE_OFFSET_BITS 64 // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#include "bake/core/os.h"

#ifndef _WIN32
#include <errno.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bake/core/support.h"

const char hz_os_separators[] = "/";

int32_t hz_system_core_count(void) {
    return hz_max(1, (int32_t)sysconf(_SC_NPROCESSORS_ONLN));
}

double hz_system_memory_bytes(void) {
    return (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
}

void *hz_allocate_large(const hz_allocator *allocator, size_t count, size_t item_bytes,
                        hz_error *error) {
#ifdef MADV_HUGEPAGE
    const size_t huge_page_bytes = (size_t)2 << 20;
    if (!allocator->allocate && count >= huge_page_bytes / 2 / item_bytes &&
        count <= SIZE_MAX / 2 / item_bytes) {
        const size_t bytes = (count * item_bytes + huge_page_bytes - 1) & ~(huge_page_bytes - 1);
        void *memory = aligned_alloc(huge_page_bytes, bytes);
        if (memory) {
            (void)madvise(memory, bytes, MADV_HUGEPAGE);
            return memory;
        }
    }
#endif
    return hz_allocate(allocator, count, item_bytes, error);
}

static void *run_thread(void *argument) {
    const hz_thread *thread = argument;
    thread->run(thread->argument);
    return NULL;
}

bool hz_os_start_thread(hz_thread *thread) {
    pthread_t started = {0};
    errno = pthread_create(&started, NULL, run_thread, thread);
    thread->handle = (uintptr_t)started;
    return errno == 0;
}

void hz_thread_join(hz_thread *thread) {
    (void)pthread_join((pthread_t)thread->handle, NULL);
}

hz_file_kind hz_os_kind_of(const char *path, uint64_t *bytes) {
    struct stat status;
    if (stat(path, &status) != 0)
        return HZ_NO_FILE;
    *bytes = (uint64_t)status.st_size;
    if (S_ISREG(status.st_mode))
        return HZ_PLAIN_FILE;
    return S_ISDIR(status.st_mode) ? HZ_FOLDER : HZ_PIPE_OR_DEVICE;
}

FILE *hz_os_open_stream(const char *path, hz_open_mode mode) {
    static const char *const modes[] = {"rbe", "wbe", "wbxe"};
    return fopen(path, modes[mode]);
}

bool hz_os_begin_positioned_reads(hz_input *input) {
    (void)input;
    return true;
}

void hz_os_end_positioned_reads(hz_input *input) {
    (void)input;
}

int64_t hz_os_read_some(const hz_input *input, uint64_t offset, void *to, size_t bytes) {
    return pread(fileno(input->stream), to, bytes, (off_t)offset);
}

bool hz_os_resolve_link(const char *path, char target[HZ_MAX_PATH_BYTES]) {
    char *resolved = realpath(path, NULL);
    if (!resolved)
        return false;
    (void)snprintf(target, HZ_MAX_PATH_BYTES, "%s", resolved);
    free(resolved);
    return true;
}

bool hz_os_is_writable(const char *path) {
    return access(path, W_OK) == 0;
}

void hz_os_copy_permissions(const char *path, FILE *stream) {
    struct stat status;
    if (stat(path, &status) == 0)
        (void)fchmod(fileno(stream), status.st_mode & 0777);
}

long hz_os_process_id(void) {
    return getpid();
}

bool hz_os_bring_to_disk(FILE *stream) {
    return fsync(fileno(stream)) == 0;
}

bool hz_os_replace_file(const char *from, const char *to) {
    return rename(from, to) == 0;
}

void hz_os_remove_file(const char *path) {
    (void)remove(path);
}
#endif
