// The ground under the field, in texels up from the anchor, which is at the field's corner.
#include "common/kernel.glsl"
#include "terrain/map.glsl"

uniform float texel_m, water_level_m;

void hz_kernel(vec2 place, inout vec4 height, inout vec4 unused) {
    vec2 vertex = hz_vertex_under(vec3(place.x, 0.0, place.y) * texel_m);
    height =
        vec4((max(hz_ground_height_m(vertex), water_level_m) - hz_anchor_offset_m.y) / texel_m);
}
