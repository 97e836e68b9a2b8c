// Names for what hzfly writes. None of them ever replaces a file.
#ifndef HZ_TOOLS_NEW_FILE_H
#define HZ_TOOLS_NEW_FILE_H

#include <limits.h>

#include "hz_base.h"

// Makes an empty file for a writer to replace. Fails if the name is taken.
bool new_file(const char *path, hz_error *error);

// The same under the first free name of STEM-001.ENDING and on, in the working folder, where STEM
// is the name without its own ending. With no ending, it makes a folder.
bool new_numbered(char path[PATH_MAX], const char *name, const char *ending, hz_error *error);

#endif
