// What any build can ask of GDAL.
#ifndef HZ_TOOLS_GDAL_LIBRARY_H
#define HZ_TOOLS_GDAL_LIBRARY_H

#include "hz_base.h"

// `path` is the file that needs it.
bool gdal_load(const char *path, hz_error *error);

// The memory that it keeps from then on.
uint64_t gdal_resident_bytes(void);

#endif
