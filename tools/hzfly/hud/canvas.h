// Boxes, lines and text over a finished picture. Places are in points from the top left.
#ifndef HZ_TOOLS_CANVAS_H
#define HZ_TOOLS_CANVAS_H

#include "tools/hzfly/hud/font.h"

typedef struct paint {
    float red, green, blue, opacity; // sRGB
} paint;

#define INK ((paint){0.95F, 0.95F, 0.93F, 1})
#define DIM_INK ((paint){0.68F, 0.71F, 0.75F, 1})
#define ACCENT ((paint){1, 0.73F, 0.34F, 1})
#define ALARM ((paint){1, 0.42F, 0.36F, 1})
#define CARD ((paint){0.055F, 0.065F, 0.09F, 0.82F})
#define WELL ((paint){1, 1, 1, 0.1F})
#define BLACK ((paint){0, 0, 0, 1})

static inline paint faded(paint colour, double share) {
    colour.opacity *= (float)share;
    return colour;
}

typedef struct box {
    double x, y, width, height;
} box;

static inline bool box_holds(box area, const double point[2]) {
    return point[0] >= area.x && point[0] < area.x + area.width && point[1] >= area.y &&
           point[1] < area.y + area.height;
}

typedef enum alignment { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } alignment;

typedef struct lettering {
    double size; // of the em
    paint colour;
    alignment align;
} lettering;

typedef struct shape {
    float centre[2], half_size[2], along[2], radius, blur;
    paint colour;
    float glyph_centre[2];
} shape;

enum { CANVAS_BATCH = 1024 };

typedef struct canvas {
    hz_context *gl;
    font type;
    GLuint program, vertex_array, buffer;
    int32_t pixels[2];
    double scale;         // pixels to a point
    double width, height; // in points
    shape batch[CANVAS_BATCH];
    int32_t count;
} canvas;

canvas *canvas_create(hz_context *gl, hz_error *error);
void canvas_destroy(canvas *sheet);

// What is drawn between these goes over the bound framebuffer, which has this many pixels.
void canvas_begin(canvas *sheet, int32_t width, int32_t height, double scale);
void canvas_end(canvas *sheet);

void canvas_box(canvas *sheet, box area, double radius, paint colour);
void canvas_line(canvas *sheet, const double from[2], const double to[2], double width,
                 paint colour);

double canvas_measure(canvas *sheet, const char *text, double size);

// One line, in the middle of the area's height. An ellipsis stands for what does not fit.
void canvas_text(canvas *sheet, box area, const char *text, lettering style);

// Wraps to the area's width, and returns the height. With no opacity, it only measures.
double canvas_paragraph(canvas *sheet, box area, const char *text, lettering style);

#endif
