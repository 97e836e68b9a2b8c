// The file is read by its path ten times a second. That follows editors that save by renaming, and
// needs no trust in time stamps. A text counts once two looks in a row agree on it.
#include "tools/viewer/style_file.h"

#include <zlib.h>

#include "tools/common/memory.h"
#include "tools/viewer/text_file.h"

static uint64_t hash_of(const char *text) {
    if (!text)
        return UINT64_MAX;
    const size_t length = strlen(text);
    return (uint64_t)length << 32 | crc32_z(0, (const Bytef *)text, length);
}

hz_style *style_file_open(style_file *file, hz_context *gl, const char *choice, hz_error *error) {
    *file = (style_file){.gl = gl};
    const char *built_in = hz_style_built_in(choice);
    if (built_in)
        return hz_style_create(gl, choice, built_in, error);
    hz_error cause;
    char *text = text_file_read(choice, "style", &cause);
    if (!text)
        hz_set_error(error, cause.status, "a style is natural, painted or a GLSL file: %s",
                     cause.message);
    file->path = choice;
    file->last_seen = file->settled = hash_of(text);
    hz_style *style = text ? hz_style_create(gl, choice, text, error) : NULL;
    free(text);
    return style;
}

bool style_file_was_saved(style_file *file, double now_s, hz_style **style, hz_error *error) {
    const double interval_s = 0.1;
    *style = NULL;
    if (!file->path || now_s < file->next_look_s)
        return false;
    file->next_look_s = now_s + interval_s;
    char *text = text_file_read(file->path, "style", error);
    const uint64_t seen = hash_of(text);
    // An editor empties the file before it writes, and a slow disk may leave it so for a while.
    const bool is_new = seen == file->last_seen && seen != file->settled && (!text || *text);
    file->last_seen = seen;
    file->settled = is_new ? seen : file->settled;
    if (is_new && text)
        *style = hz_style_create(file->gl, file->path, text, error);
    free(text);
    return is_new;
}
