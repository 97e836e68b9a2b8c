// The light that the sky gives to whatever is drawn under it.
#include "sky/air.glsl"

uniform sampler2D hz_sky_view_table;
uniform sampler2D hz_ambient_table;

vec2 hz_heading(vec3 direction) {
    return normalize(direction.xz + vec2(1e-12, 0.0));
}

vec2 hz_sun_heading() {
    return hz_heading(hz_to_sun);
}

// Without the sun's disc.
vec3 hz_sky_radiance(vec3 direction) {
    float horizon = hz_horizon_rise(hz_altitude_km(hz_camera_altitude_m));
    float offset = (direction.y - horizon) / (1.0 - sign(direction.y - horizon) * horizon);
    float turn = acos(clamp(dot(hz_heading(direction), hz_sun_heading()), -1.0, 1.0));
    return hz_read_table(hz_sky_view_table, vec2(sqrt(turn / HZ_PI), hz_place_of_signed(offset)));
}

vec3 hz_direct_light(float altitude_m) {
    return hz_sunlight(hz_altitude_km(altitude_m), hz_to_sun.y) / HZ_PI;
}

vec3 hz_ambient_light(vec3 normal) {
    vec2 place = vec2(0.5 + 0.5 * dot(hz_heading(normal), hz_sun_heading()), max(normal.y, 0.0));
    return hz_read_table(hz_ambient_table, place);
}

// Light from a point, as it reaches the camera. The air between is taken to be as it is midway.
vec3 hz_through_haze(vec3 light, vec3 from_camera_m) {
    float altitude_km = hz_altitude_km(hz_camera_altitude_m + 0.5 * from_camera_m.y);
    float distance_km = length(from_camera_m) * 1e-3;
    vec2 density = hz_air_density(altitude_km);
    vec2 phases = hz_air_phases(dot(from_camera_m, hz_to_sun) / max(distance_km * 1e3, 1e-6));
    vec3 source = hz_air_scattering(density * phases) * hz_sunlight(altitude_km, hz_to_sun.y) +
                  hz_air_scattering(density) * hz_scattered_light(altitude_km, hz_to_sun.y);
    vec3 extinction = hz_air_extinction(altitude_km);
    // All of this air is sunlit, even in a mountain's shadow; at full depth it would wash shade
    // out.
    const float depth_share = 0.4;
    return mix(source / extinction, light, exp(-extinction * distance_km * depth_share));
}
