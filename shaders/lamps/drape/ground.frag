// The ground under the field, in texels up from the anchor, which is at the field's corner.
#include "terrain/map.glsl"

uniform float texel_m, water_level_m;

out vec4 height;

void main() {
    vec2 vertex = hz_vertex_under(vec3(gl_FragCoord.x, 0.0, gl_FragCoord.y) * texel_m);
    height =
        vec4((max(hz_ground_height_m(vertex), water_level_m) - hz_anchor_offset_m.y) / texel_m);
}
