#include "bake/core/system.h"

#include <errno.h>
#include <inttypes.h>

#include "bake/core/os.h"
#include "bake/core/support.h"

bool hz_check_limit(uint64_t least_bytes, uint64_t limit_bytes, const char *name, hz_error *error) {
    return !limit_bytes || least_bytes <= limit_bytes ||
           HZ_FAIL(error, HZ_ERROR_MEMORY,
                   "%.4g %s of memory is too little for %s; the least that would do is --memory "
                   "%" PRIu64 "M",
                   (double)limit_bytes / (limit_bytes < 1024 ? 1 : 1 << 20),
                   limit_bytes < 1024 ? "bytes" : "MiB", name, ((least_bytes - 1) >> 20) + 1);
}

bool hz_thread_start(hz_thread *thread, hz_error *error) {
    return hz_os_start_thread(thread) ||
           HZ_FAIL(error, HZ_ERROR_MEMORY, "cannot start a thread: %s", strerror(errno));
}

static bool fail_to(const char *verb, const char *path, hz_error *error) {
    return HZ_FAIL(error, HZ_ERROR_IO, "cannot %s %s: %s", verb, path, strerror(errno));
}

bool hz_input_open(hz_input *input, const char *path, hz_error *error) {
    *input = (hz_input){.path = path};
    const hz_file_kind kind = hz_os_kind_of(path, &input->bytes);
    if (kind == HZ_NO_FILE)
        return fail_to("open", path, error);
    if (kind != HZ_PLAIN_FILE)
        return HZ_FAIL(error, HZ_ERROR_IO, "%s is a %s, not a file", path,
                       kind == HZ_FOLDER ? "folder" : "pipe or a device");
    input->stream = hz_os_open_stream(path, HZ_TO_READ);
    if (input->stream && hz_os_begin_positioned_reads(input))
        return true;
    (void)fail_to("open", path, error);
    hz_input_close(input);
    return false;
}

static size_t one_call_of(size_t bytes) {
    const size_t most_bytes = (size_t)1 << 30; // Windows and macOS count in 32 bits
    return bytes < most_bytes ? bytes : most_bytes;
}

bool hz_input_read_at(const hz_input *input, uint64_t offset, void *to, size_t bytes,
                      hz_error *error) {
    for (size_t done = 0; done < bytes;) {
        const int64_t got =
            hz_os_read_some(input, offset + done, (char *)to + done, one_call_of(bytes - done));
        if (got == 0)
            return HZ_FAIL(error, HZ_ERROR_FORMAT, "%s is cut short", input->path);
        if (got < 0 && errno != EINTR)
            return fail_to("read", input->path, error);
        done += got > 0 ? (size_t)got : 0;
    }
    return true;
}

void hz_input_close(hz_input *input) {
    hz_os_end_positioned_reads(input);
    if (input->stream)
        (void)fclose(input->stream);
    input->stream = NULL;
}

static int folder_length(const hz_output *output) {
    int length = (int)strlen(output->target);
    while (length && !strchr(hz_os_separators, output->target[length - 1]))
        length--;
    return length;
}

// Names the unnamed file, or else creates one. The name is short and the target's own is left out,
// since that may be as long as names get.
static bool take_temporary_name(hz_output *output) {
    char name[sizeof output->temporary];
    for (int32_t attempt = 0; attempt < 10000; attempt++) {
        (void)snprintf(name, sizeof name, "%.*shz-%ld-%" PRIxPTR "-%d.part", folder_length(output),
                       output->target, hz_os_process_id(), (uintptr_t)output % 0xFFFFFF, attempt);
        if (!output->is_unnamed)
            output->stream = hz_os_open_stream(name, HZ_TO_CREATE);
        if (output->is_unnamed ? hz_os_name_file(output->temporary, name)
                               : output->stream != NULL) {
            memcpy(output->temporary, name, sizeof name);
            output->is_unnamed = false;
            return true;
        }
        if (errno != EEXIST)
            break;
    }
    return false;
}

static bool create_temporary(hz_output *output) {
    char folder[HZ_MAX_PATH_BYTES + 1];
    (void)snprintf(folder, sizeof folder, "%.*s.", folder_length(output), output->target);
    output->stream = hz_os_open_unnamed(folder, output->temporary);
    output->is_unnamed = output->stream != NULL;
    return output->is_unnamed || take_temporary_name(output);
}

bool hz_output_open(hz_output *output, const char *path, hz_error *error) {
    output->stream = NULL;
    output->temporary[0] = '\0';
    output->is_unnamed = output->is_finished = false;
    output->cached_bytes = 0;
    uint64_t bytes;
    const hz_file_kind kind = hz_os_kind_of(path, &bytes);
    const bool exists = kind != HZ_NO_FILE;
    const bool replaces = kind == HZ_PLAIN_FILE;
    if (!exists && (errno != ENOENT || !*path))
        return fail_to("write", path, error);

    // A link keeps pointing at the new file.
    if (!replaces || !hz_os_resolve_link(path, output->target))
        (void)snprintf(output->target, sizeof output->target, "%s", path);

    if (exists && !replaces) {
        output->stream = hz_os_open_stream(path, HZ_TO_WRITE);
        return output->stream || fail_to("write", path, error);
    }
    if ((replaces && !hz_os_is_writable(path)) || !create_temporary(output))
        return fail_to("write", path, error);
    if (replaces)
        hz_os_copy_permissions(path, output->stream);
    return true;
}

// The disk works meanwhile, so that finishing has little left to wait for.
bool hz_output_write(hz_output *output, const void *from, size_t bytes, hz_error *error) {
    const size_t most_cached_bytes = 4 << 20;
    if (output->cached_bytes > most_cached_bytes) {
        hz_os_start_toward_disk(output->stream);
        output->cached_bytes = 0;
    }
    output->cached_bytes += bytes;
    return fwrite(from, 1, bytes, output->stream) == bytes ||
           fail_to("write", output->target, error);
}

bool hz_output_finish(hz_output *output, hz_error *error) {
    FILE *stream = output->stream;
    output->is_finished =
        output->is_finished || (fflush(stream) == 0 && !ferror(stream) &&
                                (!output->temporary[0] || hz_os_bring_to_disk(stream)));
    return output->is_finished || fail_to("write", output->target, error);
}

bool hz_output_close(hz_output *output, hz_error *error) {
    FILE *stream = output->stream;
    if (!stream)
        return true;
    if (!hz_output_finish(output, error))
        return false;
    if (output->is_unnamed && !take_temporary_name(output))
        return fail_to("write", output->target, error);
    output->stream = NULL;
    return fclose(stream) == 0 || fail_to("write", output->target, error);
}

bool hz_output_commit(hz_output *output, hz_error *error) {
    if (!hz_output_close(output, error))
        return false;
    if (output->temporary[0] && !hz_os_replace_file(output->temporary, output->target))
        return fail_to("replace", output->target, error);
    output->temporary[0] = '\0';
    return true;
}

void hz_output_discard(hz_output *output) {
    if (output->stream)
        (void)fclose(output->stream);
    if (output->temporary[0] && !output->is_unnamed)
        hz_os_remove_file(output->temporary);
    output->stream = NULL;
    output->temporary[0] = '\0';
}

static bool open_scratch_in(hz_scratch *scratch, const char *folder, uint64_t bytes,
                            hz_error *error) {
    scratch->file = (hz_input){.path = "a scratch file", .bytes = bytes};
    (void)snprintf(scratch->folder, sizeof scratch->folder, "%s", folder);
    if (hz_os_open_scratch(&scratch->file, folder, bytes))
        return true;
    hz_set_error(error, HZ_ERROR_IO,
                 "cannot write a scratch file of %" PRIu64
                 " MiB in %s: %s; give another folder as --scratch, or more --memory",
                 (bytes >> 20) + 1, folder, strerror(errno));
    hz_input_close(&scratch->file);
    return false;
}

bool hz_scratch_open(hz_scratch *scratch, const char *folder, uint64_t bytes, hz_error *error) {
    if (folder)
        return open_scratch_in(scratch, folder, bytes, error);
    hz_set_error(error, HZ_ERROR_IO,
                 "every usual folder for scratch files is itself in memory; give one on a disk as "
                 "--scratch");
    for (int32_t rank = 0; (folder = hz_os_scratch_folder(rank)); rank++) {
        if (!*folder || hz_os_is_in_memory(folder))
            continue;
        if (open_scratch_in(scratch, folder, bytes, error))
            return true;
        error = NULL; // the first is the one to complain of
    }
    return false;
}

bool hz_scratch_write_at(const hz_scratch *scratch, uint64_t offset, const void *from, size_t bytes,
                         hz_error *error) {
    for (size_t done = 0; done < bytes;) {
        const int64_t put = hz_os_write_some(&scratch->file, offset + done,
                                             (const char *)from + done, one_call_of(bytes - done));
        if (put < 0 && errno != EINTR)
            return fail_to("write a scratch file in", scratch->folder, error);
        done += put > 0 ? (size_t)put : 0;
    }
    return true;
}
