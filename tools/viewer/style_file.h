// A style by name or from a file, which is read again when it is saved.
#ifndef HZ_TOOLS_STYLE_FILE_H
#define HZ_TOOLS_STYLE_FILE_H

#include "hz_style.h"

// Zeroed, it watches nothing.
typedef struct style_file {
    hz_context *gl;
    const char *path;            // borrowed; NULL for a built-in style
    uint64_t last_seen, settled; // hashes of the text: at the last look, and as last reported
    double next_look_s;
} style_file;

// `choice` is natural, painted or a path. The caller destroys the style.
hz_style *style_file_open(style_file *file, hz_context *gl, const char *choice, hz_error *error);

// Call every frame, with any clock. True once for each save, when the file has stopped changing.
// `*style` is then a new style for the caller to destroy, or NULL with the mistake in `error`.
bool style_file_was_saved(style_file *file, double now_s, hz_style **style, hz_error *error);

#endif
