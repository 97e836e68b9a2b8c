#ifndef HZ_TOOLS_EXR_WRITE_H
#define HZ_TOOLS_EXR_WRITE_H

#include "hz_base.h"

// Linear light with the primaries of sRGB, stored as 32-bit floats without loss. `rgb` has its
// bottom row first, as GL gives it. The file appears whole or not at all.
bool exr_write_file(const char *path, const float *rgb, int32_t columns, int32_t rows,
                    hz_error *error);

#endif
