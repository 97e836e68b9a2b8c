#include "tools/viewer/text_file.h"

#include "tools/common/memory.h"

enum { MOST_BYTES = 1 << 20 };

char *text_file_read(const char *path, const char *kind, hz_error *error) {
    hz_input input;
    if (!hz_input_open(&input, path, error))
        return NULL;
    char *text = NULL;
    if (input.bytes > MOST_BYTES)
        hz_set_error(error, HZ_ERROR_LIMIT, "%s is over 1 MiB, which is too long for a %s", path,
                     kind);
    else
        text = allocate_zeroed((size_t)input.bytes + 1, 1, error);
    const bool ok =
        text && hz_input_read_at(&input, 0, text, (size_t)input.bytes, error) &&
        (strlen(text) == input.bytes ||
         HZ_FAIL(error, HZ_ERROR_FORMAT, "%s is not plain text; save the %s as UTF-8", path, kind));
    hz_input_close(&input);
    if (ok)
        return text;
    free(text);
    return NULL;
}
