// The system calls of Windows.
#include "bake/core/os.h"

#ifdef _WIN32
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <sys/stat.h>
#include <windows.h>

#include "bake/core/support.h"

const char hz_os_separators[] = "/\\:";

int32_t hz_system_core_count(void) {
    SYSTEM_INFO info;
    GetSystemInfo(&info);
    return hz_max(1, (int32_t)info.dwNumberOfProcessors);
}

uint64_t hz_free_memory_bytes(void) {
    MEMORYSTATUSEX status = {.dwLength = sizeof status};
    (void)GlobalMemoryStatusEx(&status);
    return status.ullAvailPhys;
}

// Large pages need a privilege that games do not have.
void *hz_allocate_large(const hz_allocator *allocator, size_t count, size_t item_bytes,
                        hz_error *error) {
    return hz_allocate(allocator, count, item_bytes, error);
}

static unsigned __stdcall run_thread(void *argument) {
    const hz_thread *thread = argument;
    thread->run(thread->argument);
    return 0;
}

bool hz_os_start_thread(hz_thread *thread) {
    thread->handle = _beginthreadex(NULL, 0, run_thread, thread, 0, NULL);
    return thread->handle != 0;
}

void hz_thread_join(hz_thread *thread) {
    (void)WaitForSingleObject((HANDLE)thread->handle, INFINITE);
    (void)CloseHandle((HANDLE)thread->handle);
}

// Passes a Win32 call's result on, and the cause of its failure to errno.
static bool succeeded(BOOL result) {
    static const struct {
        DWORD code;
        int number;
    } causes[] = {{ERROR_FILE_NOT_FOUND, ENOENT},
                  {ERROR_PATH_NOT_FOUND, ENOENT},
                  {ERROR_INVALID_NAME, EINVAL},
                  {ERROR_ACCESS_DENIED, EACCES},
                  {ERROR_SHARING_VIOLATION, EACCES},
                  {ERROR_DISK_FULL, ENOSPC},
                  {ERROR_NO_UNICODE_TRANSLATION, EILSEQ},
                  {ERROR_INSUFFICIENT_BUFFER, ENAMETOOLONG},
                  {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG}};
    if (result)
        return true;
    errno = EIO;
    for (int32_t i = 0; i < HZ_COUNT(causes); i++)
        if (causes[i].code == GetLastError())
            errno = causes[i].number;
    return false;
}

typedef wchar_t wide_path[HZ_MAX_PATH_BYTES];

static bool widen(const char *path, wide_path wide) {
    return succeeded(
        MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, HZ_MAX_PATH_BYTES));
}

// NULL for a failure.
static HANDLE open_handle(const char *path, DWORD access) {
    wide_path wide;
    if (!widen(path, wide))
        return NULL;
    HANDLE file = CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return succeeded(file != INVALID_HANDLE_VALUE) ? file : NULL;
}

hz_file_kind hz_os_kind_of(const char *path, uint64_t *bytes) {
    HANDLE file = open_handle(path, 0);
    if (!file)
        return HZ_NO_FILE;
    hz_file_kind kind = HZ_PIPE_OR_DEVICE;
    BY_HANDLE_FILE_INFORMATION info;
    if (GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &info)) {
        kind = info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? HZ_FOLDER : HZ_PLAIN_FILE;
        *bytes = (uint64_t)info.nFileSizeHigh << 32 | info.nFileSizeLow;
    }
    (void)CloseHandle(file);
    return kind;
}

FILE *hz_os_open_stream(const char *path, hz_open_mode mode) {
    static const int flags[] = {_O_RDONLY, _O_WRONLY, _O_WRONLY | _O_CREAT | _O_EXCL};
    wide_path wide;
    if (!widen(path, wide))
        return NULL;
    const int file = _wopen(wide, flags[mode] | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
    FILE *stream = file < 0 ? NULL : _fdopen(file, mode == HZ_TO_READ ? "rb" : "wb");
    if (file >= 0 && !stream)
        (void)_close(file);
    return stream;
}

bool hz_os_begin_positioned_reads(hz_input *input) {
    input->handle = open_handle(input->path, GENERIC_READ);
    return input->handle != NULL;
}

void hz_os_end_positioned_reads(hz_input *input) {
    if (input->handle)
        (void)CloseHandle(input->handle);
    input->handle = NULL;
}

static OVERLAPPED place_at(uint64_t offset) {
    OVERLAPPED place = {0};
    place.Offset = (DWORD)offset;
    place.OffsetHigh = (DWORD)(offset >> 32);
    return place;
}

int64_t hz_os_read_some(const hz_input *input, uint64_t offset, void *to, size_t bytes) {
    OVERLAPPED place = place_at(offset);
    DWORD got = 0;
    const BOOL ok = ReadFile(input->handle, to, (DWORD)bytes, &got, &place);
    return succeeded(ok || GetLastError() == ERROR_HANDLE_EOF) ? (int64_t)got : -1;
}

bool hz_os_resolve_link(const char *path, char target[HZ_MAX_PATH_BYTES]) {
    wide_path wide;
    if (!widen(path, wide) || !(GetFileAttributesW(wide) & FILE_ATTRIBUTE_REPARSE_POINT))
        return false;
    HANDLE file = open_handle(path, 0);
    if (!file)
        return false;
    const DWORD length = GetFinalPathNameByHandleW(file, wide, HZ_MAX_PATH_BYTES, 0);
    (void)CloseHandle(file);
    return length && length < HZ_MAX_PATH_BYTES &&
           WideCharToMultiByte(CP_UTF8, 0, wide, -1, target, HZ_MAX_PATH_BYTES, NULL, NULL);
}

// NOLINTNEXTLINE(readability-non-const-parameter): other systems fill it
FILE *hz_os_open_unnamed(const char *folder, char alias[HZ_MAX_PATH_BYTES]) {
    (void)folder, (void)alias;
    return NULL;
}

bool hz_os_name_file(const char *alias, const char *path) {
    (void)alias, (void)path;
    return false;
}

// Stands for the user's temporary folder, whose real name is not UTF-8.
static const char temporary_folder[] = "%TEMP%";

const char *hz_os_scratch_folder(int32_t rank) {
    static const char *const folders[] = {temporary_folder, ".", NULL};
    return folders[rank];
}

bool hz_os_is_in_memory(const char *folder) {
    (void)folder;
    return false;
}

bool hz_os_open_scratch(hz_input *file, const char *folder, uint64_t bytes) {
    wide_path wide_folder;
    wide_path path;
    if (!(strcmp(folder, temporary_folder) == 0
              ? succeeded(GetTempPathW(HZ_MAX_PATH_BYTES, wide_folder) != 0)
              : widen(folder, wide_folder)) ||
        !succeeded(GetTempFileNameW(wide_folder, L"hz-", 0, path) != 0))
        return false;
    HANDLE handle = CreateFileW(path, GENERIC_READ | GENERIC_WRITE, 0, NULL, CREATE_ALWAYS,
                                FILE_FLAG_DELETE_ON_CLOSE, NULL);
    if (!succeeded(handle != INVALID_HANDLE_VALUE)) {
        (void)DeleteFileW(path);
        return false;
    }
    file->handle = handle;
    const LARGE_INTEGER end = {.QuadPart = (LONGLONG)bytes};
    return succeeded(SetFilePointerEx(handle, end, NULL, FILE_BEGIN) && SetEndOfFile(handle));
}

int64_t hz_os_write_some(const hz_input *file, uint64_t offset, const void *from, size_t bytes) {
    OVERLAPPED place = place_at(offset);
    DWORD put = 0;
    return succeeded(WriteFile(file->handle, from, (DWORD)bytes, &put, &place)) ? (int64_t)put : -1;
}

bool hz_os_is_writable(const char *path) {
    const int write_access = 2;
    wide_path wide;
    return widen(path, wide) && _waccess(wide, write_access) == 0;
}

void hz_os_copy_permissions(const char *path, FILE *stream) {
    (void)path, (void)stream; // a new file takes its folder's
}

long hz_os_process_id(void) {
    return _getpid();
}

void hz_os_start_toward_disk(FILE *stream) {
    (void)stream; // Windows does so by itself
}

bool hz_os_bring_to_disk(FILE *stream) {
    return _commit(_fileno(stream)) == 0;
}

bool hz_os_replace_file(const char *from, const char *to) {
    wide_path wide_from;
    wide_path wide_to;
    return widen(from, wide_from) && widen(to, wide_to) &&
           succeeded(
               MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH));
}

void hz_os_remove_file(const char *path) {
    wide_path wide;
    if (widen(path, wide))
        (void)DeleteFileW(wide);
}
#endif
