// The table of an hz_quads: see render/lamps/gear.h.

uniform sampler2D quads;
uniform int quad_count;

// `part` is 0 for the first, and 1 for the second.
vec4 quad_at(int index, int part) {
    return texelFetch(quads, ivec2(2 * (index % HZ_QUAD_ROW) + part, index / HZ_QUAD_ROW), 0);
}

// From -1 to 1, for a vertex of hz_quads_draw.
vec2 quad_corner(int vertex) {
    return vec2(vertex & 1, vertex >> 1) * 2.0 - 1.0;
}
