#include "tools/hzfly/hud/font.h"

#include <math.h>

enum { ATLAS_SIDE = 1024, LARGEST_GLYPH = 160 };

// The build names a font file of the system's, which becomes part of the program.
__asm__(".pushsection .rodata\n"
        "built_in_font: .incbin \"" HZ_FONT_FILE "\"\n"
        ".popsection");
extern const unsigned char built_in_font[] __attribute__((visibility("hidden")));

bool font_open(font *type, hz_context *gl, hz_error *error) {
    type->gl = gl;
    if (!stbtt_InitFont(&type->face, built_in_font, 0))
        return HZ_FAIL(error, HZ_ERROR_FORMAT,
                       "this was built with " HZ_FONT_FILE ", which is not a TrueType font");
    type->atlas = hz_texture_create(gl, GL_TEXTURE_2D, GL_NEAREST);
    gl->gl.TexImage2D(GL_TEXTURE_2D, 0, GL_R8, ATLAS_SIDE, ATLAS_SIDE, 0, GL_RED, GL_UNSIGNED_BYTE,
                      NULL);
    return hz_texture_check(gl, GL_TEXTURE_2D, "the font", error);
}

void font_close(font *type) {
    if (type->gl)
        type->gl->gl.DeleteTextures(1, &type->atlas);
}

void font_make_room(font *type) {
    if (!type->is_full)
        return;
    memset(type->slots, 0, sizeof type->slots);
    type->count = type->shelf_x = type->shelf_y = type->shelf_height = 0;
    type->is_full = false;
}

static bool find_room(font *type, glyph *shape) {
    if (type->shelf_x + shape->width > ATLAS_SIDE) {
        type->shelf_y += type->shelf_height;
        type->shelf_x = type->shelf_height = 0;
    }
    type->is_full |= type->shelf_y + shape->height > ATLAS_SIDE || type->count >= GLYPH_SLOTS / 2;
    if (type->is_full)
        return false;
    shape->atlas_x = type->shelf_x;
    shape->atlas_y = type->shelf_y;
    type->shelf_x += shape->width;
    type->shelf_height = hz_max(type->shelf_height, shape->height);
    type->count++;
    return true;
}

static void draw_into_atlas(const font *type, const glyph *shape, float scale) {
    const GladGLContext *gl = &type->gl->gl;
    uint8_t cover[LARGEST_GLYPH * LARGEST_GLYPH];
    stbtt_MakeCodepointBitmap(&type->face, cover, shape->width, shape->height, shape->width, scale,
                              scale, shape->code);
    // The overlay blends in sRGB, which thins light strokes on a dark ground.
    for (int32_t i = 0; i < shape->width * shape->height; i++)
        cover[i] = (uint8_t)lround(255 * pow(cover[i] / 255.0, 0.75));
    gl->BindTexture(GL_TEXTURE_2D, type->atlas);
    gl->PixelStorei(GL_UNPACK_ALIGNMENT, 1);
    gl->TexSubImage2D(GL_TEXTURE_2D, 0, shape->atlas_x, shape->atlas_y, shape->width, shape->height,
                      GL_RED, GL_UNSIGNED_BYTE, cover);
}

glyph font_glyph(font *type, int32_t code, int32_t size) {
    int32_t slot = (code * 61 + size * 257) % GLYPH_SLOTS;
    for (; type->slots[slot].code; slot = (slot + 1) % GLYPH_SLOTS)
        if (type->slots[slot].code == code && type->slots[slot].size == size)
            return type->slots[slot];
    const float scale = stbtt_ScaleForMappingEmToPixels(&type->face, (float)size);
    glyph shape = {code, size, .advance = 0};
    int right;
    int bottom;
    int advance;
    stbtt_GetCodepointBitmapBox(&type->face, code, scale, scale, &shape.left, &shape.top, &right,
                                &bottom);
    stbtt_GetCodepointHMetrics(&type->face, code, &advance, NULL);
    shape.width = hz_min(right - shape.left, LARGEST_GLYPH);
    shape.height = hz_min(bottom - shape.top, LARGEST_GLYPH);
    shape.advance = roundf(scale * (float)advance);
    if (!find_room(type, &shape))
        return (glyph){.advance = shape.advance};
    draw_into_atlas(type, &shape, scale);
    return type->slots[slot] = shape;
}

int32_t next_character(const char **text) {
    const unsigned char *bytes = (const unsigned char *)(*text)++;
    const int32_t more = (bytes[0] >= 0xC2) + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    int32_t code = bytes[0] & 0x3F >> more;
    for (int32_t i = 1; i <= more; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return bytes[0];
        code = code << 6 | (bytes[i] & 0x3F);
    }
    *text += more;
    return more && code ? code : bytes[0];
}
