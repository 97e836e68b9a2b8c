// Small files that people write by hand.
#ifndef HZ_TOOLS_TEXT_FILE_H
#define HZ_TOOLS_TEXT_FILE_H

#include "hz_base.h"

// For free. `kind` is what messages call the file, such as "style".
char *text_file_read(const char *path, const char *kind, hz_error *error);

#endif
