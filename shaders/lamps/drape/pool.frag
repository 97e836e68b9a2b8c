#include "common/colour.glsl"
#include "terrain/map.glsl"

uniform float water_level_m;

in vec2 place_m;
flat in vec4 lamp_m;
flat in vec3 strength;

layout(location = 0) out vec4 light;
layout(location = 1) out vec4 bearing;

void main() {
    if (distance(place_m, lamp_m.xz) >= lamp_m.w)
        discard;
    vec2 uv = hz_map_uv(hz_vertex_under(vec3(place_m.x, 0.0, place_m.y)));
    float ground_m = max(textureLod(hz_heights, uv, 0.0).r, water_level_m) - hz_anchor_offset_m.y;
    vec3 offset_m = lamp_m.xzy - vec3(place_m, ground_m);
    float span_m = max(length(offset_m), 0.1);
    float fade = 1.0 - smoothstep(0.75 * lamp_m.w, lamp_m.w, length(offset_m.xy));
    light = vec4(min(strength * (fade / (span_m * span_m)), HZ_BRIGHTEST), 0.0);
    bearing = hz_luminance(light.rgb) *
              vec4(offset_m / span_m, HZ_LAMP_NEAR_M / (HZ_LAMP_NEAR_M + span_m));
}
