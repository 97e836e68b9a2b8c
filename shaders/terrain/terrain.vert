// One patch of the quadtree for each instance. As a patch coarsens, its odd vertices slide onto the
// even ones (Strugar 2009). An edge slides as far as the coarser side of it has, so both sides put
// their vertices in the same places, to the bit.
#include "common/camera.glsl"
#include "terrain/map.glsl"

layout(location = 0) in ivec4 hz_patch; // as hz_patch in terrain/mesh/choice.h
layout(location = 1) in ivec4 hz_patch_edges;

uniform bool hz_is_plan;
uniform float hz_skirt_per_depth;

invariant gl_Position;

out vec3 hz_from_camera_m;
flat out float hz_patch_level;

const int QUADS = 1 << HZ_PATCH_SHIFT;

// The column, the row and the height of one of the patch's vertices.
vec3 place_of(ivec2 corner) {
    corner.x = hz_splits_north_east ? QUADS - corner.x : corner.x;
    ivec2 vertex = min((hz_patch.xy * QUADS + corner) << hz_patch.z, ivec2(hz_map_size.xy) - 1);
    return vec3(vertex, hz_vertex_height_m(vertex));
}

// Negative inside the patch.
int edge_coarseness(ivec2 corner) {
    ivec4 edges = hz_splits_north_east ? hz_patch_edges.yxzw : hz_patch_edges;
    int across = corner.y == 0 ? edges.z : corner.y == QUADS ? edges.w : -1;
    return corner.x == 0 ? edges.x : corner.x == QUADS ? edges.y : across;
}

vec3 slide(ivec2 corner, int coarseness) {
    coarseness = clamp(coarseness, 0, HZ_PATCH_SHIFT * HZ_MORPH_STEPS);
    int level = coarseness / HZ_MORPH_STEPS;
    vec3 fine = place_of(corner & (-1 << level));
    vec3 coarse = place_of(corner & (-2 << level));
    return fine + float(coarseness % HZ_MORPH_STEPS) / HZ_MORPH_STEPS * (coarse - fine);
}

void main() {
    int row = gl_VertexID / (QUADS + 1);
    bool is_skirt = row > QUADS;
    ivec2 corner = ivec2(gl_VertexID - row * (QUADS + 1), is_skirt ? row - QUADS - 1 : row);
    bool is_inside = edge_coarseness(corner) < 0;
    ivec2 goal = is_inside ? corner & ~1 : corner;
    vec3 place = slide(goal, edge_coarseness(goal));
    if (is_inside && hz_patch.w < HZ_MORPH_STEPS)
        place = mix(place_of(corner), place, float(hz_patch.w) / HZ_MORPH_STEPS);

    vec2 outward = step(hz_map_size.xy - 1.0, place.xy) - step(place.xy, vec2(0.0));
    hz_from_camera_m = hz_position_of(place.xy + (hz_is_plan ? 0.5 : 0.0) * outward, place.z);
    hz_patch_level = float(hz_patch.z) + float(hz_patch.w) / HZ_MORPH_STEPS;
    gl_Position = hz_to_clip * vec4(hz_from_camera_m, 1.0);
    if (is_skirt && outward != vec2(0.0))
        gl_Position -= hz_to_clip[1] * (hz_skirt_per_depth * abs(gl_Position.w));
}
