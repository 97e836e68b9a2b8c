// A square about each emitter, in a texture that has a texel for each of the lowest probes.
#include "the splat"

flat out vec4 shape, strength; // then what is traced
flat out vec4 beneath;         // then its index

void main() {
    hz_emitter it = emitter_at(gl_InstanceID);
    shape = it.shape;
    strength = vec4(it.strength, it.traced);
    beneath = vec4(it.beneath, it.index);
    float radius = it.strength == vec3(0.0) ? 0.0 : splat_radius(it.index, shape);
    vec2 place = shape.xy + quad_corner(gl_VertexID) * radius;
    gl_Position = vec4(place / extent * 2.0 - 1.0, 0.0, 1.0);
}
