// Finds the scenes that come with Horizon.
#ifndef HZ_TOOLS_DATA_PATH_H
#define HZ_TOOLS_DATA_PATH_H

#include <limits.h>

#include "hz_base.h"

// Looks where the build and `make install` put data/, from the program's own folder.
bool data_path_find(char path[PATH_MAX], const char *name, hz_error *error);

#endif
