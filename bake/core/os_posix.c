// The system calls of Linux, macOS and the BSDs.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#endif
#define _FILE_OFFSET_BITS 64 // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#include "bake/core/os.h"

#ifndef _WIN32
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/vfs.h>
#endif

#include "bake/core/linux_memory.h"
#include "bake/core/support.h"

const char hz_os_separators[] = "/";

int32_t hz_system_core_count(void) {
    return hz_max(1, (int32_t)sysconf(_SC_NPROCESSORS_ONLN));
}

uint64_t hz_free_memory_bytes(void) {
    const uint64_t installed = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    return hz_linux_free_bytes("", installed);
}

void *hz_allocate_large(const hz_allocator *allocator, size_t count, size_t item_bytes,
                        hz_error *error) {
#ifdef MADV_HUGEPAGE
    if (!allocator->allocate && count >= HZ_HUGE_PAGE_BYTES / 2 / item_bytes &&
        count <= SIZE_MAX / 2 / item_bytes) {
        const size_t bytes = (size_t)hz_large_bytes(count * item_bytes);
        void *memory = aligned_alloc(HZ_HUGE_PAGE_BYTES, bytes);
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

static FILE *stream_of(int file) {
    FILE *stream = file < 0 ? NULL : fdopen(file, "r+b");
    if (file >= 0 && !stream)
        (void)close(file);
    return stream;
}

static int open_unnamed(const char *folder, mode_t permissions) {
#ifdef O_TMPFILE
    return open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, permissions);
#else
    (void)folder, (void)permissions;
    return -1;
#endif
}

FILE *hz_os_open_unnamed(const char *folder, char alias[HZ_MAX_PATH_BYTES]) {
    FILE *stream = access("/proc/self/fd", X_OK) ? NULL : stream_of(open_unnamed(folder, 0666));
    if (stream)
        (void)snprintf(alias, HZ_MAX_PATH_BYTES, "/proc/self/fd/%d", fileno(stream));
    return stream;
}

bool hz_os_name_file(const char *alias, const char *path) {
    return linkat(AT_FDCWD, alias, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

const char *hz_os_scratch_folder(int32_t rank) {
    const char *chosen = getenv("TMPDIR");
    const char *const folders[] = {chosen ? chosen : "", "/var/tmp", "/tmp", ".", NULL};
    return folders[rank];
}

bool hz_os_is_in_memory(const char *folder) {
#ifdef __linux__
    const uint32_t tmpfs = 0x01021994; // from statfs(2)
    const uint32_t ramfs = 0x858458F6;
    struct statfs system;
    return statfs(folder, &system) == 0 &&
           ((uint32_t)system.f_type == tmpfs || (uint32_t)system.f_type == ramfs);
#else
    (void)folder;
    return false;
#endif
}

static bool reserve(int file, off_t bytes) {
#ifdef __linux__
    if (bytes && fallocate(file, 0, 0, bytes) != 0 && errno != EOPNOTSUPP)
        return false;
#endif
    return ftruncate(file, bytes) == 0;
}

bool hz_os_open_scratch(hz_input *file, const char *folder, uint64_t bytes) {
    int number = open_unnamed(folder, 0600);
    if (number < 0) { // network file systems have no unnamed files
        char path[HZ_MAX_PATH_BYTES + 16];
        (void)snprintf(path, sizeof path, "%s/hz-XXXXXX", folder);
        number = mkstemp(path);
        if (number >= 0) {
            (void)unlink(path);
            (void)fcntl(number, F_SETFD, FD_CLOEXEC);
        }
    }
    file->stream = stream_of(number);
    return file->stream && reserve(number, (off_t)bytes);
}

int64_t hz_os_write_some(const hz_input *file, uint64_t offset, const void *from, size_t bytes) {
    return pwrite(fileno(file->stream), from, bytes, (off_t)offset);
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

void hz_os_start_toward_disk(FILE *stream) {
#ifdef __linux__
    (void)sync_file_range(fileno(stream), 0, 0, SYNC_FILE_RANGE_WRITE);
#else
    (void)stream;
#endif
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
