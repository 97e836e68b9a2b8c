// Joins the embedded files of shaders/, and the host's, into the text of one shader.
#ifndef HZ_GL_SOURCE_H
#define HZ_GL_SOURCE_H

#include "hz_base.h"

typedef struct hz_shader_file {
    const char *name; // under shaders/
    const char *text;
} hz_shader_file;

extern const hz_shader_file hz_shader_files[]; // generated; ends with a zeroed one

// Text from outside that `#include "slot"` brings in. With no text, the embedded file of that name
// stands, or else nothing.
typedef struct hz_shader_insert {
    const char *slot;
    const char *name; // for messages; may be NULL
    const char *text;
} hz_shader_insert;

enum { HZ_MAX_INSERTS = 6 };

typedef struct hz_source_recipe {
    const char *defines; // goes before everything; may be NULL
    hz_shader_insert inserts[HZ_MAX_INSERTS];
} hz_source_recipe;

// For the defines: a constant of C's, under the same name.
#define HZ_GLSL_TEXT(value) #value
#define HZ_GLSL_DEFINE(name) "#define " #name " " HZ_GLSL_TEXT(name) "\n"

// A line `#include "name"` brings in that file, once. A whole shader has an `opening`, with its
// #version, and #line numbers that carry the file for hz_source_place. Text for a host has NULL.
// Release the result.
char *hz_source_join(const char *file, const hz_source_recipe *recipe, const char *opening,
                     const hz_allocator *allocator, hz_error *error);

// Writes "name, line N" for the first line that a compiler's log names, or `otherwise`.
void hz_source_place(const char *log, const hz_source_recipe *recipe, const char *otherwise,
                     char *place, size_t place_bytes);

#endif
