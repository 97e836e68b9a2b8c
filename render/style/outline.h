// Finds which of its four functions a style defines.
#ifndef HZ_STYLE_OUTLINE_H
#define HZ_STYLE_OUTLINE_H

#include "hz_base.h"

enum { HZ_STYLE_SURFACE, HZ_STYLE_WATER, HZ_STYLE_SCREEN, HZ_STYLE_GRADE, HZ_STYLE_FUNCTIONS };

typedef struct hz_style_function {
    const char *name, *input_type;
} hz_style_function;

extern const hz_style_function hz_style_functions[HZ_STYLE_FUNCTIONS];

// Comments and `#if 0` blocks do not count. Fails for the mistakes that a compiler would pass or
// blame on another file: a misspelt function, a wrong signature, or text that stops short.
bool hz_style_outline(const char *name, const char *glsl, bool defines[HZ_STYLE_FUNCTIONS],
                      hz_error *error);

#endif
