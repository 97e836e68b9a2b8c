// What a program needs in order to follow a style. NULL stands for `natural` throughout.
#ifndef HZ_STYLE_INTERNAL_H
#define HZ_STYLE_INTERNAL_H

#include "render/gl/program.h"

// Another owner for the style, who ends with hz_style_destroy.
hz_style *hz_style_share(hz_style *style);

// For the recipe of any program that includes "style/style.glsl". It borrows the style's text.
hz_shader_insert hz_style_insert(const hz_style *style);

// From 0 to 1, as in shaders/common/colour.glsl.
float hz_srgb_encode(float linear);

bool hz_style_has_screen_pass(const hz_style *style);

#endif
