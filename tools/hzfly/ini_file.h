// An INI file as a list of headings and keys, each with its line.
#ifndef HZ_TOOLS_INI_FILE_H
#define HZ_TOOLS_INI_FILE_H

#include "bake/core/support.h"

typedef struct ini_entry {
    int32_t line;
    char *name;  // in lower case
    char *value; // without its quotes; NULL for a heading
} ini_entry;

typedef struct ini_file {
    const char *path;
    ini_entry *entries; // the first is a heading
    int32_t count;
} ini_file;

// Borrows the path. Close it either way.
bool ini_file_read(ini_file *file, const char *path, hz_error *error);
void ini_file_close(ini_file *file);

// Records an error that begins with the file and the line.
HZ_PRINTF(4)
void ini_file_blame(const ini_file *file, int32_t line, hz_error *error, const char *format, ...);
#define INI_FAIL(...) (ini_file_blame(__VA_ARGS__), false)

#endif
