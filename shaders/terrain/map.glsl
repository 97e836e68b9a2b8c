// Where the map lies. Positions are in world axes about an anchor, which is the camera in our own
// shaders. A `vertex` counts cells east and south of the first.

#include "terrain/pages.glsl"

uniform sampler2D hz_heights; // with the voids filled in
uniform sampler2D hz_sky_visibilities;
uniform vec4 hz_cell_m; // east and south, then their reciprocals
uniform vec2 hz_height_range_m;
uniform bool hz_splits_north_east; // its cells
uniform vec2 hz_anchor_vertex;     // a whole one, so that far from the origin nothing jitters
uniform vec3 hz_anchor_offset_m;   // from that vertex, at a height of zero

vec3 hz_position_of(vec2 vertex, float height_m) {
    return vec3((vertex - hz_anchor_vertex) * hz_cell_m.xy, height_m).xzy - hz_anchor_offset_m;
}

vec2 hz_vertex_under(vec3 position_m) {
    return hz_anchor_vertex + (position_m.xz + hz_anchor_offset_m.xz) * hz_cell_m.zw;
}

// For the heights and sky visibility.
vec2 hz_map_uv(vec2 vertex) {
    if (hz_streams)
        return hz_page_place(vertex, 0, HZ_GROUND_PAGES) * hz_page_grid.xy;
    return (vertex + 0.5) * hz_map_size.zw;
}

float hz_smooth_height_m(vec2 vertex) {
    return textureLod(hz_heights, hz_map_uv(vertex), 0.0).r;
}

// A vertex's own. It depends on nothing but the vertex, so patches meet whatever pages are there.
float hz_vertex_height_m(ivec2 vertex) {
    if (hz_streams)
        return textureLod(hz_heights, hz_map_uv(vec2(vertex)), 0.0).r;
    return texelFetch(hz_heights, vertex, 0).r;
}

// Of the finest triangle.
float hz_ground_height_m(vec2 vertex) {
    vertex = hz_onto_map(vertex);
    ivec2 cell = ivec2(min(vertex, hz_map_size.xy - 2.0));
    if (hz_streams) {
        vertex = hz_page_place(vertex, 0, HZ_GROUND_PAGES) - 0.5;
        cell = ivec2(vertex);
    }
    vec2 share = vertex - vec2(cell);
    bool is_northern = (hz_splits_north_east ? 1.0 - share.x : share.x) > share.y;
    ivec2 corner = ivec2(is_northern != hz_splits_north_east, !is_northern); // the right angle
    float corner_m = texelFetch(hz_heights, cell + corner, 0).r;
    vec2 ends_m = vec2(texelFetch(hz_heights, cell + (corner ^ ivec2(1, 0)), 0).r,
                       texelFetch(hz_heights, cell + (corner ^ ivec2(0, 1)), 0).r);
    return corner_m + dot(abs(share - vec2(corner)), ends_m - corner_m);
}
