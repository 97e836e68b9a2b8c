// The functions of light.glsl under a sky. Each is one fetch.
#include "sky/view.glsl"
#include "sky/volume.glsl"

// Ambient light by normal in a square at the left, and direct light by altitude in the top row.
uniform sampler2D hz_light_table;
uniform sampler3D hz_haze_volume; // the colour that the air up to there would have, were it opaque
uniform float hz_sea_level_m;
uniform float hz_haze_km_per_m; // 0 where there is to be none

const vec2 HZ_LIGHT_TABLE_SIZE = vec2(64.0, 18.0);         // as render/sky/sky.c makes it
const float HZ_AMBIENT_SPAN = HZ_LIGHT_TABLE_SIZE.y - 2.0; // from its first texel to its last

vec3 hz_sky_radiance(vec3 direction) {
    return hz_read_view(direction).rgb;
}

vec3 hz_direct_light(float altitude_m) {
    float place = sqrt(max(altitude_m - hz_sea_level_m, 0.0) * (1e-3 / HZ_AIR_DEPTH_KM));
    return hz_read_table(hz_light_table, HZ_LIGHT_TABLE_SIZE, vec2(place, 1.0)).rgb;
}

vec3 hz_ambient_light(vec3 normal) {
    vec2 stereographic = normal.xz / (1.0 + max(normal.y, 0.0));
    vec2 texel = (0.5 + 0.5 * stereographic) * HZ_AMBIENT_SPAN + 0.5;
    return textureLod(hz_light_table, texel / HZ_LIGHT_TABLE_SIZE, 0.0).rgb;
}

// How much air there is comes in closed form, so only its colour is as coarse as the volume.
vec3 hz_through_haze(vec3 light, vec3 from_camera_m) {
    float distance_km = length(from_camera_m) * hz_haze_km_per_m;
    float end_km = max(hz_camera_altitude_km + from_camera_m.y * 1e-3, 0.0);
    float climb_km = max(abs(end_km - hz_camera_altitude_km), 0.004); // keeps the quotient exact
    vec2 amounts_km = hz_air_density(min(end_km, hz_camera_altitude_km)) *
                      (1.0 - hz_air_density(climb_km)) * HZ_SCALE_HEIGHTS_KM *
                      (distance_km / climb_km);
    vec3 place = vec3(hz_haze_place(from_camera_m), hz_haze_depth(distance_km));
    return mix(textureLod(hz_haze_volume, place, 0.0).rgb, light,
               exp(-hz_air_extinction(amounts_km)));
}
