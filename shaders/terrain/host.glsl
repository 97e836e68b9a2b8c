// The terrain's light and shade at any position, for the host's own shaders.
#include "terrain/air.glsl"

uniform bool hz_has_horizons;

float hz_terrain_height_m(vec3 position_m) {
    return hz_ground_height_m(hz_vertex_under(position_m)) - hz_anchor_offset_m.y;
}

// On the ground this is the ground's own shadow, so that feet agree with what they stand on. Above
// it the shadow heights take over. Until they arrive, the ridge is guessed to be the map's relief
// away.
float hz_terrain_sun_visibility(vec3 position_m) {
    vec2 vertex = hz_vertex_under(position_m);
    float height_m = position_m.y + hz_anchor_offset_m.y;
    float above_m = max(height_m - hz_ground_height_m(vertex), 0.0);
    hz_shade_line shade =
        hz_shade_line(0.0, 4.0 * (hz_height_range_m.y - hz_height_range_m.x) + 1.0);
    float in_air = 1.0;
    if (hz_air_blend.w > 0.0) {
        shade = hz_shade_over(vertex);
        in_air = hz_share_above(shade, max(height_m, hz_ground_height_m(vertex)));
    }
    in_air *= hz_light_above_level;
    if (!hz_has_horizons || distance(vertex, hz_onto_map(vertex)) > 0.5)
        return mix(hz_light_above_level, in_air, hz_air_blend.w);

    float code = min(hz_horizon_code(hz_map_uv(vertex), 0.0), 0.999);
    float tangent = max(HZ_CODE_TANGENT * code / (1.0 - code) - above_m / shade.distance_m, 0.0);
    float on_ground =
        hz_disc_share(hz_light_code.x - tangent / (tangent + HZ_CODE_TANGENT), hz_light_code.y);
    // Shadow heights are good to a small part of their step, and coarser ones miss small hills.
    float near_m = 0.02 * hz_air_grid.w / (hz_air_grid.z * hz_air_grid.z);
    return hz_air_blend.w > 0.0
               ? mix(on_ground, in_air, hz_air_blend.w * smoothstep(0.0, near_m, above_m))
               : on_ground;
}

// A point sees 1 / (1 + t^2) of the sky under a ring of horizons of tangent t. Rising flattens that
// ring, which is taken to be the map's relief away, and no higher than its top.
float hz_terrain_sky_visibility(vec3 position_m) {
    vec2 vertex = hz_vertex_under(position_m);
    if (vertex != hz_onto_map(vertex))
        return 1.0;
    float open = max(textureLod(hz_sky_visibilities, hz_map_uv(vertex), 0.0).r, 1e-4);
    float ground_m = hz_ground_height_m(vertex);
    float tangent = sqrt((1.0 - open) / open);
    float skyline_m =
        min(hz_height_range_m.y - ground_m, (hz_height_range_m.y - hz_height_range_m.x) * tangent);
    float above_m = position_m.y + hz_anchor_offset_m.y - ground_m;
    tangent *= 1.0 - clamp(above_m / max(skyline_m, 1.0), 0.0, 1.0);
    return 1.0 / (1.0 + tangent * tangent);
}
