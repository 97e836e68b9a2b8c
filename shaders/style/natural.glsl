// Light as it is: Lambert's law and a faint highlight, with no grading and no screen pass. Copy
// this file to start a style; contract.glsl describes the inputs.

vec3 hz_style_surface(hz_shading s) {
    return hz_natural_surface(s);
}

vec3 hz_style_water(hz_water_look w) {
    return hz_natural_water(w);
}
