// The sky's hook, for light shafts in its haze. It runs a million times a frame, so it is a rougher
// air.glsl: one fetch, and beyond the map a shadow that only sinks.
#include "terrain/air.glsl"

float hz_light_visibility(vec3 from_camera_m) {
    if (hz_air_blend.w == 0.0)
        return 1.0;
    float height_m = from_camera_m.y + hz_anchor_offset_m.y;
    vec2 vertex = hz_vertex_under(from_camera_m);
    vec2 outside_m = abs(vertex - hz_onto_map(vertex)) * hz_cell_m.xy;
    float above_m = height_m - hz_shade_altitude_m(hz_air_uv(vertex)) +
                    (outside_m.x + outside_m.y) * (hz_light_ray.z + 0.1);
    // Haze is sampled coarsely, and a sharper edge would show its grid.
    float share = clamp(0.5 + 70.0 * above_m * inversesqrt(dot(from_camera_m, from_camera_m) + 1.0),
                        0.0, 1.0);
    return mix(1.0, share, hz_air_blend.w); // the planet's own shadow is the sky's to cast
}
