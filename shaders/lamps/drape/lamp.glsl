// A square for each lamp.
#include "common/colour.glsl"

layout(location = 0) in vec4 shape; // from the focus, and a radius that is negative if unseen
layout(location = 1) in vec3 colour;

vec2 corner() {
    return vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
}
