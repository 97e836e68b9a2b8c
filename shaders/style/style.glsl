// The present style, for fragment shaders whose recipe has hz_style_insert. A style may take
// derivatives, so call it where neighbouring pixels do too, and before any discard.
#include "style/contract.glsl"

#include "the style"

vec3 hz_shade(hz_shading s) {
#ifdef HZ_HAS_hz_style_surface
    return hz_style_surface(s);
#else
    return hz_natural_surface(s);
#endif
}

vec3 hz_shade_water(hz_water_look w) {
#ifdef HZ_HAS_hz_style_water
    return hz_style_water(w);
#else
    return hz_natural_water(w);
#endif
}

vec3 hz_shade_pixel(hz_pixel p) {
#ifdef HZ_HAS_hz_style_screen
    return hz_style_screen(p);
#else
    return p.light;
#endif
}

vec3 hz_grade(vec3 light) {
#ifdef HZ_HAS_hz_style_grade
    return hz_finite_light(hz_style_grade(light));
#else
    return light;
#endif
}

// The whole style is part of every program, so these must exist outside the screen pass too.
#ifndef HZ_IS_SCREEN_PASS
vec3 hz_light_beside(vec2 pixels) {
    return vec3(0.0);
}

float hz_distance_beside_m(vec2 pixels) {
    return HZ_FAR_M;
}
#endif
