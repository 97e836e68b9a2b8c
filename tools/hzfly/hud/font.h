// The built-in typeface, as glyphs that are drawn into a texture when first asked for.
#ifndef HZ_TOOLS_FONT_H
#define HZ_TOOLS_FONT_H

#include <stb_truetype.h>

#include "render/gl/target.h"

enum { GLYPH_SLOTS = 2048 };

// In pixels.
typedef struct glyph {
    int32_t code, size; // zero in a free slot
    int32_t atlas_x, atlas_y, width, height;
    int32_t left, top; // from the pen, on the baseline
    float advance;
} glyph;

typedef struct font {
    hz_context *gl;
    stbtt_fontinfo face;
    GLuint atlas;
    glyph slots[GLYPH_SLOTS];
    int32_t count, shelf_x, shelf_y, shelf_height;
    bool is_full;
} font;

// Close it either way.
bool font_open(font *type, hz_context *gl, hz_error *error);
void font_close(font *type);

// Call between frames: a full atlas starts again.
void font_make_room(font *type);

// `size` is the em in pixels. A glyph that finds no room is blank for this frame.
glyph font_glyph(font *type, int32_t code, int32_t size);

// Takes one character from UTF-8. A byte that is not UTF-8 is taken as Latin-1.
int32_t next_character(const char **text);

#endif
