// The ground that a lamp lights, in one of the outer rings. The anchor is the focus. A lamp's quad
// has its place and its radius, and then its colour.
#include "common/colour.glsl"
#include "lamps/quads.glsl"
#include "terrain/map.glsl"

uniform vec4 ring; // its middle, its half width, and the radius within which it is not read
uniform float texel_m, reach_m, water_level_m;
uniform float lowest_m; // of a lamp, over the ground

// A twentieth of the full moon.
const float FAINTEST = 1e-4;

// Its centre, and a radius of zero if none of it is read.
vec3 pool_disc_m(int index) {
    vec2 centre_m = quad_at(index, 0).xz;
    vec3 colour = quad_at(index, 1).rgb;
    float seen_m = sqrt(max(max(colour.r, colour.g), colour.b) / FAINTEST);
    float radius_m = max(min(reach_m, seen_m), 3.0 * texel_m);
    return vec3(centre_m, length(centre_m) + radius_m > ring.w ? radius_m : 0.0);
}

// Its strength and its altitude. Raising a lamp widens its pool and keeps its sum, so no pool falls
// between the texels.
vec4 pool_lamp(int index) {
    vec3 lamp_m = quad_at(index, 0).xyz;
    float floor_m =
        max(hz_ground_height_m(hz_vertex_under(lamp_m)), water_level_m) - hz_anchor_offset_m.y;
    return vec4(hz_light_from_srgb(quad_at(index, 1).rgb) * HZ_LAMP_GAIN,
                floor_m + length(vec2(max(lamp_m.y - floor_m, lowest_m), 0.6 * texel_m)));
}

void add_pool(vec3 disc_m, vec4 lamp, vec2 place_m, inout vec4 light, inout vec4 bearing) {
    float ground_m = hz_smooth_height_m(hz_vertex_under(vec3(place_m.x, 0.0, place_m.y)));
    vec3 offset_m =
        vec3(disc_m.xy - place_m, lamp.w + hz_anchor_offset_m.y - max(ground_m, water_level_m));
    float span_m = max(length(offset_m), 0.1);
    float fade = 1.0 - smoothstep(0.75 * disc_m.z, disc_m.z, length(offset_m.xy));
    vec3 own = min(lamp.rgb * (fade / (span_m * span_m)), HZ_BRIGHTEST);
    light.rgb += own;
    bearing +=
        hz_luminance(own) * vec4(offset_m / span_m, HZ_LAMP_NEAR_M / (HZ_LAMP_NEAR_M + span_m));
}
