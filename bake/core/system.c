#define _DEFAULT_SOURCE      // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#define _FILE_OFFSET_BITS 64 // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#include "bake/core/system.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bake/core/support.h"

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

bool hz_thread_start(hz_thread *thread, hz_error *error) {
    pthread_t started;
    const int failure = pthread_create(&started, NULL, run_thread, thread);
    if (failure)
        return HZ_FAIL(error, HZ_ERROR_MEMORY, "cannot start a thread: %s", strerror(failure));
    thread->handle = (uintptr_t)started;
    return true;
}

void hz_thread_join(hz_thread *thread) {
    (void)pthread_join((pthread_t)thread->handle, NULL);
}

static bool fail_to(const char *verb, const char *path, hz_error *error) {
    return HZ_FAIL(error, HZ_ERROR_IO, "cannot %s %s: %s", verb, path, strerror(errno));
}

bool hz_input_open(hz_input *input, const char *path, hz_error *error) {
    *input = (hz_input){.path = path};
    struct stat status;
    if (stat(path, &status) != 0)
        return fail_to("open", path, error);
    if (!S_ISREG(status.st_mode))
        return HZ_FAIL(error, HZ_ERROR_IO, "%s is a %s, not a file", path,
                       S_ISDIR(status.st_mode) ? "folder" : "pipe or a device");
    input->bytes = (uint64_t)status.st_size;
    input->stream = fopen(path, "rbe");
    return input->stream || fail_to("open", path, error);
}

bool hz_input_read_at(const hz_input *input, uint64_t offset, void *to, size_t bytes,
                      hz_error *error) {
    for (size_t done = 0; done < bytes;) {
        const ssize_t got =
            pread(fileno(input->stream), (char *)to + done, bytes - done, (off_t)(offset + done));
        if (got == 0)
            return HZ_FAIL(error, HZ_ERROR_FORMAT, "%s is cut short", input->path);
        if (got < 0 && errno != EINTR)
            return fail_to("read", input->path, error);
        done += got > 0 ? (size_t)got : 0;
    }
    return true;
}

void hz_input_close(hz_input *input) {
    if (input->stream)
        (void)fclose(input->stream);
    input->stream = NULL;
}

// The name is short and the target's own is left out, since that may be as long as names get.
static bool create_temporary(hz_output *output) {
    const char *slash = strrchr(output->target, '/');
    const int folder_length = slash ? (int)(slash - output->target) + 1 : 0;
    for (int32_t attempt = 0; attempt < 10000; attempt++) {
        (void)snprintf(output->temporary, sizeof output->temporary, "%.*shz-%ld-%d.part",
                       folder_length, output->target, (long)getpid(), attempt);
        output->stream = fopen(output->temporary, "wbxe");
        if (output->stream || errno != EEXIST)
            break;
    }
    if (!output->stream)
        output->temporary[0] = '\0';
    return output->stream != NULL;
}

bool hz_output_open(hz_output *output, const char *path, hz_error *error) {
    output->stream = NULL;
    output->temporary[0] = '\0';
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    const bool replaces = exists && S_ISREG(status.st_mode);
    if (!exists && (errno != ENOENT || !*path))
        return fail_to("write", path, error);

    // A link keeps pointing at the new file.
    char *resolved = replaces ? realpath(path, NULL) : NULL;
    (void)snprintf(output->target, sizeof output->target, "%s", resolved ? resolved : path);
    free(resolved);

    if (exists && !replaces) {
        output->stream = fopen(path, "wbe");
        return output->stream || fail_to("write", path, error);
    }
    if ((replaces && access(path, W_OK) != 0) || !create_temporary(output))
        return fail_to("write", path, error);
    if (replaces)
        (void)fchmod(fileno(output->stream), status.st_mode & 0777);
    return true;
}

bool hz_output_write(hz_output *output, const void *from, size_t bytes, hz_error *error) {
    return fwrite(from, 1, bytes, output->stream) == bytes ||
           fail_to("write", output->target, error);
}

bool hz_output_finish(hz_output *output, hz_error *error) {
    FILE *stream = output->stream;
    if (!stream)
        return true;
    if (fflush(stream) != 0 || ferror(stream) ||
        (output->temporary[0] && fsync(fileno(stream)) != 0))
        return fail_to("write", output->target, error);
    output->stream = NULL;
    return fclose(stream) == 0 || fail_to("write", output->target, error);
}

bool hz_output_commit(hz_output *output, hz_error *error) {
    if (!hz_output_finish(output, error))
        return false;
    if (output->temporary[0] && rename(output->temporary, output->target) != 0)
        return fail_to("replace", output->target, error);
    output->temporary[0] = '\0';
    return true;
}

void hz_output_discard(hz_output *output) {
    if (output->stream)
        (void)fclose(output->stream);
    if (output->temporary[0])
        (void)remove(output->temporary);
    output->stream = NULL;
    output->temporary[0] = '\0';
}
