// The terrain's light and shade at any position, for the host's own shaders.
#include "terrain/air.glsl"

uniform bool hz_has_horizons;
// How high the ground outside a region is taken to stand; 0 for a whole map.
uniform float hz_outer_ridge_m;

float hz_terrain_height_m(vec3 position_m) {
    return hz_ground_height_m(hz_vertex_under(position_m)) - hz_anchor_offset_m.y;
}

// From the ground's own horizon, for a point that has come this share of the way up to the ridge.
float hz_share_over_horizon(float code, float risen) {
    float tangent = HZ_CODE_TANGENT * code / (1.0 - code) * clamp(1.0 - risen, 0.0, 1.0);
    return hz_disc_share(hz_light_code.x - tangent / (tangent + HZ_CODE_TANGENT), hz_light_code.y);
}

// On the ground this is the ground's own shadow, so that feet agree with what they stand on. Above
// it the shadow heights take over. Until they arrive, the ridge is guessed to be most of the way up
// to the map's top.
float hz_terrain_sun_visibility(vec3 position_m) {
    vec2 vertex = hz_vertex_under(position_m);
    bool has_horizon = hz_has_horizons && distance(vertex, hz_onto_map(vertex)) <= 0.5;
    float ground_m = hz_ground_height_m(vertex);
    float above_m = max(position_m.y + hz_anchor_offset_m.y - ground_m, 0.0);
    float code = has_horizon ? min(hz_horizon_code(vertex, 0.0), 0.999) : 0.0;
    float guess =
        hz_share_over_horizon(code, above_m / max(0.7 * (hz_height_range_m.y - ground_m), 0.01));
    guess = has_horizon ? guess : hz_light_above_level;
    if (hz_air_blend.w == 0.0)
        return guess;

    hz_shade_line shade = hz_shade_over(vertex);
    float found = hz_share_above(shade, ground_m + above_m) * hz_light_above_level;
    // Shadow heights are good to a small part of their step, and coarser ones miss small hills.
    float near_m = 0.02 * hz_air_grid.w / (hz_air_grid.z * hz_air_grid.z);
    if (has_horizon && above_m < near_m) {
        float ridge_m = shade.distance_m * HZ_CODE_TANGENT * code / (1.0 - code);
        found = mix(hz_share_over_horizon(code, above_m / max(ridge_m, 0.01)), found,
                    smoothstep(0.0, near_m, above_m));
    }
    // In a region, shade that its own ground does not explain comes from outside.
    if (has_horizon && hz_outer_ridge_m > 0.0 && shade.altitude_m < ground_m)
        found = min(found, hz_share_over_horizon(code, above_m / hz_outer_ridge_m));
    return mix(guess, found, hz_air_blend.w);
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
