#include "bake/core/system.h"

#include <errno.h>

#include "bake/core/os.h"
#include "bake/core/support.h"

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

bool hz_input_read_at(const hz_input *input, uint64_t offset, void *to, size_t bytes,
                      hz_error *error) {
    const size_t most_bytes = (size_t)1 << 30; // Windows and macOS count a read in 32 bits
    for (size_t done = 0; done < bytes;) {
        const int64_t got = hz_os_read_some(input, offset + done, (char *)to + done,
                                            bytes - done < most_bytes ? bytes - done : most_bytes);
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

// The name is short and the target's own is left out, since that may be as long as names get.
static bool create_temporary(hz_output *output) {
    int folder_length = (int)strlen(output->target);
    while (folder_length && !strchr(hz_os_separators, output->target[folder_length - 1]))
        folder_length--;
    for (int32_t attempt = 0; attempt < 10000; attempt++) {
        (void)snprintf(output->temporary, sizeof output->temporary, "%.*shz-%ld-%d.part",
                       folder_length, output->target, hz_os_process_id(), attempt);
        output->stream = hz_os_open_stream(output->temporary, HZ_TO_CREATE);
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

bool hz_output_write(hz_output *output, const void *from, size_t bytes, hz_error *error) {
    return fwrite(from, 1, bytes, output->stream) == bytes ||
           fail_to("write", output->target, error);
}

bool hz_output_finish(hz_output *output, hz_error *error) {
    FILE *stream = output->stream;
    if (!stream)
        return true;
    if (fflush(stream) != 0 || ferror(stream) ||
        (output->temporary[0] && !hz_os_bring_to_disk(stream)))
        return fail_to("write", output->target, error);
    output->stream = NULL;
    return fclose(stream) == 0 || fail_to("write", output->target, error);
}

bool hz_output_commit(hz_output *output, hz_error *error) {
    if (!hz_output_finish(output, error))
        return false;
    if (output->temporary[0] && !hz_os_replace_file(output->temporary, output->target))
        return fail_to("replace", output->target, error);
    output->temporary[0] = '\0';
    return true;
}

void hz_output_discard(hz_output *output) {
    if (output->stream)
        (void)fclose(output->stream);
    if (output->temporary[0])
        hz_os_remove_file(output->temporary);
    output->stream = NULL;
    output->temporary[0] = '\0';
}
