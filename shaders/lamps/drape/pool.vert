// The ground that a lamp lights, in one of the outer rings. The anchor is the focus.
#include "lamps/drape/lamp.glsl"
#include "terrain/map.glsl"

uniform vec4 ring; // its middle, its half width, and the radius within which it is not read
uniform float texel_m, reach_m, water_level_m;
uniform float lowest_m; // of a lamp, over the ground

out vec2 place_m;
flat out vec4 lamp_m; // where it is, and its reach
flat out vec3 strength;

// A twentieth of the full moon.
const float FAINTEST = 1e-4;

void main() {
    strength = hz_light_from_srgb(colour.rgb) * HZ_LAMP_GAIN;
    float floor_m =
        max(hz_ground_height_m(hz_vertex_under(shape.xyz)), water_level_m) - hz_anchor_offset_m.y;
    // Raising a lamp widens its pool and keeps its sum, so no pool falls between the texels.
    float height_m = length(vec2(max(shape.y - floor_m, lowest_m), 0.6 * texel_m));
    float seen_m = sqrt(max(max(colour.r, colour.g), colour.b) / FAINTEST);
    float radius_m = max(min(reach_m, seen_m), 3.0 * texel_m);
    lamp_m = vec4(shape.x, floor_m + height_m, shape.z, radius_m);
    place_m = shape.xz + corner() * radius_m;
    bool is_read = length(shape.xz) + radius_m > ring.w;
    gl_Position = vec4(is_read ? (place_m - ring.xy) / ring.z : vec2(2.0), 0.0, 1.0);
}
