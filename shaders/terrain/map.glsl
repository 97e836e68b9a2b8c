// Where the map lies. Positions are in world axes about an anchor, which is the camera in our own
// shaders. A `vertex` counts cells east and south of the first.

uniform sampler2D hz_heights; // with the voids filled in
uniform sampler2D hz_sky_visibilities;
uniform vec4 hz_cell_m;   // east and south, then their reciprocals
uniform vec4 hz_map_size; // in vertices, likewise
uniform vec2 hz_height_range_m;
uniform vec2 hz_anchor_vertex;   // a whole one, so that far from the origin nothing jitters
uniform vec3 hz_anchor_offset_m; // from that vertex, at a height of zero

vec3 hz_position_of(vec2 vertex, float height_m) {
    return vec3((vertex - hz_anchor_vertex) * hz_cell_m.xy, height_m).xzy - hz_anchor_offset_m;
}

vec2 hz_vertex_under(vec3 position_m) {
    return hz_anchor_vertex + (position_m.xz + hz_anchor_offset_m.xz) * hz_cell_m.zw;
}

// For the textures that have a texel for each vertex.
vec2 hz_map_uv(vec2 vertex) {
    return (vertex + 0.5) * hz_map_size.zw;
}

vec2 hz_onto_map(vec2 vertex) {
    return clamp(vertex, vec2(0.0), hz_map_size.xy - 1.0);
}

// Bilinear, with all of a float's precision: a texture unit's weights have 8 bits.
float hz_ground_height_m(vec2 vertex) {
    vertex = hz_onto_map(vertex);
    ivec2 cell = ivec2(min(vertex, hz_map_size.xy - 2.0));
    vec2 share = vertex - vec2(cell);
    return mix(mix(texelFetch(hz_heights, cell, 0).r,
                   texelFetch(hz_heights, cell + ivec2(1, 0), 0).r, share.x),
               mix(texelFetch(hz_heights, cell + ivec2(0, 1), 0).r,
                   texelFetch(hz_heights, cell + 1, 0).r, share.x),
               share.y);
}
