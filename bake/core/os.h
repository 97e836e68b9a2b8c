// What system.c asks of an operating system. A port is one file that gives these, and the calls of
// system.h that cannot fail. A failure leaves its cause in errno.
#ifndef HZ_OS_H
#define HZ_OS_H

#include "bake/core/system.h"

typedef enum hz_file_kind { HZ_NO_FILE, HZ_PLAIN_FILE, HZ_FOLDER, HZ_PIPE_OR_DEVICE } hz_file_kind;

// HZ_TO_CREATE fails with EEXIST if the name is taken.
typedef enum hz_open_mode { HZ_TO_READ, HZ_TO_WRITE, HZ_TO_CREATE } hz_open_mode;

extern const char hz_os_separators[]; // each ends the folder in a path

bool hz_os_start_thread(hz_thread *thread);
long hz_os_process_id(void);

// Follows links.
hz_file_kind hz_os_kind_of(const char *path, uint64_t *bytes);

// Binary, and not inherited by other programs.
FILE *hz_os_open_stream(const char *path, hz_open_mode mode);

bool hz_os_begin_positioned_reads(hz_input *input);
void hz_os_end_positioned_reads(hz_input *input);

// The bytes read: 0 at the end, and -1 for a failure.
int64_t hz_os_read_some(const hz_input *input, uint64_t offset, void *to, size_t bytes);

// False if the path is to be used as it stands.
bool hz_os_resolve_link(const char *path, char target[HZ_MAX_PATH_BYTES]);

// A file with no name in a folder, or NULL. Until it is closed, `alias` is a path that leads to it.
FILE *hz_os_open_unnamed(const char *folder, char alias[HZ_MAX_PATH_BYTES]);

// Fails with EEXIST if the name is taken.
bool hz_os_name_file(const char *alias, const char *path);

// The folders for scratch files, best first, until NULL. An empty one is to be skipped.
const char *hz_os_scratch_folder(int32_t rank);
bool hz_os_is_in_memory(const char *folder);

// Opens `file` for positioned reads and writes. It goes when it is closed.
bool hz_os_open_scratch(hz_input *file, const char *folder, uint64_t bytes);
int64_t hz_os_write_some(const hz_input *file, uint64_t offset, const void *from, size_t bytes);

bool hz_os_is_writable(const char *path);
void hz_os_copy_permissions(const char *path, FILE *stream);
void hz_os_start_toward_disk(FILE *stream); // and does not wait
bool hz_os_bring_to_disk(FILE *stream);
bool hz_os_replace_file(const char *from, const char *to);
void hz_os_remove_file(const char *path);

#endif
