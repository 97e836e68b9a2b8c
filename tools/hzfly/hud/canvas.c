#include "tools/hzfly/hud/canvas.h"

#include <math.h>

#include "render/gl/program.h"
#include "tools/common/memory.h"

enum { ELLIPSIS = 0x2026 };

static const float line_blur_pixels = 0.7F;

canvas *canvas_create(hz_context *gl, hz_error *error) {
    canvas *sheet = allocate_zeroed(1, sizeof *sheet, error);
    if (!sheet)
        return NULL;
    sheet->gl = gl;
    sheet->program = hz_program_create(gl, "hud/shape.vert", "hud/shape.frag", NULL, error);
    gl->gl.GenVertexArrays(1, &sheet->vertex_array);
    gl->gl.GenBuffers(1, &sheet->buffer);
    gl->gl.BindVertexArray(sheet->vertex_array);
    gl->gl.BindBuffer(GL_ARRAY_BUFFER, sheet->buffer);
    for (GLuint i = 0; i < 4; i++) {
        gl->gl.EnableVertexAttribArray(i);
        gl->gl.VertexAttribPointer(i, i < 3 ? 4 : 2, GL_FLOAT, GL_FALSE, sizeof(shape),
                                   (const void *)(i * sizeof(float[4])));
        gl->gl.VertexAttribDivisor(i, 1);
    }
    gl->gl.BindVertexArray(0);
    if (sheet->program && font_open(&sheet->type, gl, error))
        return sheet;
    canvas_destroy(sheet);
    return NULL;
}

void canvas_destroy(canvas *sheet) {
    if (!sheet)
        return;
    font_close(&sheet->type);
    sheet->gl->gl.DeleteProgram(sheet->program);
    sheet->gl->gl.DeleteVertexArrays(1, &sheet->vertex_array);
    sheet->gl->gl.DeleteBuffers(1, &sheet->buffer);
    free(sheet);
}

void canvas_begin(canvas *sheet, int32_t width, int32_t height, double scale) {
    sheet->pixels[0] = width;
    sheet->pixels[1] = height;
    sheet->scale = scale;
    sheet->width = width / scale;
    sheet->height = height / scale;
    font_make_room(&sheet->type);
}

void canvas_end(canvas *sheet) {
    hz_context *context = sheet->gl;
    const GladGLContext *gl = &context->gl;
    if (!sheet->count)
        return;
    hz_gl_enter(context);
    hz_use_program(context, sheet->program);
    hz_set_texture(context, "atlas", GL_TEXTURE_2D, sheet->type.atlas);
    hz_set_vec2(context, "screen", sheet->pixels[0], sheet->pixels[1]);
    hz_gl_aim_at_host(context);
    gl->Viewport(0, 0, sheet->pixels[0], sheet->pixels[1]);
    hz_gl_blend(context, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    gl->BlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    gl->BindVertexArray(sheet->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, sheet->buffer);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)sizeof(shape) * sheet->count, sheet->batch,
                   GL_STREAM_DRAW);
    gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, sheet->count);
    hz_gl_leave(context);
    sheet->count = 0;
}

// ---- Shapes

static void add(canvas *sheet, const shape *next) {
    if (sheet->count == CANVAS_BATCH)
        canvas_end(sheet);
    if (next->colour.opacity > 0)
        sheet->batch[sheet->count++] = *next;
}

// Its edges lie between pixels, so that they are sharp at any scale.
void canvas_box(canvas *sheet, box area, double radius, paint colour) {
    const float left = (float)round(area.x * sheet->scale);
    const float top = (float)round(area.y * sheet->scale);
    const float half_width = ((float)round((area.x + area.width) * sheet->scale) - left) / 2;
    const float half_height = ((float)round((area.y + area.height) * sheet->scale) - top) / 2;
    add(sheet, &(shape){{left + half_width, top + half_height},
                        {half_width, half_height},
                        {1, 0},
                        fminf((float)(radius * sheet->scale), fminf(half_width, half_height)),
                        0.5F,
                        colour,
                        {-1, -1}});
}

void canvas_line(canvas *sheet, const double from[2], const double to[2], double width,
                 paint colour) {
    const double half = sheet->scale / 2;
    const double turn = atan2(to[1] - from[1], to[0] - from[0]);
    const float radius = (float)(half * width);
    add(sheet, &(shape){{(float)(half * (from[0] + to[0])), (float)(half * (from[1] + to[1]))},
                        {(float)(half * hypot(to[0] - from[0], to[1] - from[1])) + radius, radius},
                        {(float)cos(turn), (float)sin(turn)},
                        radius,
                        line_blur_pixels,
                        colour,
                        {-1, -1}});
}

// ---- Text

static glyph glyph_of(canvas *sheet, int32_t code, double size) {
    return font_glyph(&sheet->type, hz_max(code, ' '), (int32_t)lround(size * sheet->scale));
}

// As much of a text as fits in a width.
typedef struct run {
    const char *end;
    double pixels;
} run;

static run fit(canvas *sheet, const char *text, double size, double most_pixels, bool wraps) {
    run all = {text, 0};
    run words = all;
    while (*all.end && !(wraps && *all.end == '\n')) {
        run more = all;
        words = *all.end == ' ' ? all : words;
        more.pixels += glyph_of(sheet, next_character(&more.end), size).advance;
        if (more.pixels > most_pixels && all.end > text)
            return wraps && words.end > text ? words : all;
        all = more;
    }
    return all;
}

double canvas_measure(canvas *sheet, const char *text, double size) {
    return fit(sheet, text, size, INFINITY, false).pixels / sheet->scale;
}

static void add_glyph(canvas *sheet, glyph letter, float pen[2], paint colour) {
    const float half[2] = {(float)letter.width / 2, (float)letter.height / 2};
    if (letter.width)
        add(sheet,
            &(shape){{pen[0] + (float)letter.left + half[0], pen[1] + (float)letter.top + half[1]},
                     {half[0], half[1]},
                     {1, 0},
                     0,
                     0,
                     colour,
                     {(float)letter.atlas_x + half[0], (float)letter.atlas_y + half[1]}});
    pen[0] += letter.advance;
}

static void add_run(canvas *sheet, box area, const char *text, run part, glyph last,
                    lettering style) {
    const double half_capital = 0.36; // of the em
    const double spare = area.width * sheet->scale - part.pixels - last.advance;
    float pen[2] = {
        (float)round(area.x * sheet->scale + spare * style.align / 2),
        (float)round((area.y + area.height / 2 + half_capital * style.size) * sheet->scale)};
    while (text < part.end)
        add_glyph(sheet, glyph_of(sheet, next_character(&text), style.size), pen, style.colour);
    add_glyph(sheet, last, pen, style.colour);
}

void canvas_text(canvas *sheet, box area, const char *text, lettering style) {
    const double room = area.width * sheet->scale + 0.5;
    const bool fits = !*fit(sheet, text, style.size, room, false).end;
    const glyph last = fits ? (glyph){0} : glyph_of(sheet, ELLIPSIS, style.size);
    add_run(sheet, area, text, fit(sheet, text, style.size, room - last.advance, false), last,
            style);
}

double canvas_paragraph(canvas *sheet, box area, const char *text, lettering style) {
    box line = {area.x, area.y, area.width, round(1.4 * style.size)};
    while (*text) {
        const run part = fit(sheet, text, style.size, area.width * sheet->scale + 0.5, true);
        add_run(sheet, line, text, part, (glyph){0}, style);
        text = part.end + (*part.end == ' ' || *part.end == '\n');
        line.y += line.height;
    }
    return line.y - area.y;
}
