// The sky from the camera's altitude, under the sun and the moon together.
#include "sky/table.glsl"
#include "sky/view.glsl"

uniform int steps;

// A thin shell 90 km up looks brighter toward the horizon (van Rhijn 1921).
vec3 airglow(float rise) {
    const float ratio = HZ_GROUND_KM / (HZ_GROUND_KM + 90.0);
    return HZ_AIRGLOW * inversesqrt(1.0 - ratio * ratio * (1.0 - rise * rise));
}

void hz_kernel(vec2 texel, inout vec4 entry, inout vec4 unused) {
    vec3 direction = hz_view_direction(table_place(texel, hz_view_table_size));
    hz_path path = hz_camera_path(direction.y);
    vec3 light = vec3(0.0);
    vec3 kept = vec3(1.0);
    for (int i = 0; i < steps; i++) {
        vec2 ends_km = hz_path_step_km(path, i, steps);
        float step_km = ends_km.y - ends_km.x;
        hz_air air = hz_air_along(hz_camera_altitude_km, direction, dot(ends_km, vec2(0.5)));
        hz_glow glow = hz_air_glow(air, direction);
        vec3 depth = extinction_per_km(air) * step_km;
        light += kept * hz_mean_transmittance(depth) * (glow.beam + glow.rest) * step_km;
        kept *= exp(-depth);
    }
    vec3 up = hz_air_along(hz_camera_altitude_km, direction, path.length_km).up;
    light += kept * (path.hits_ground ? HZ_GROUND_ALBEDO / HZ_PI * hz_ground_illuminance(0.0, up)
                                      : airglow(direction.y));
    float gain = hz_gain();
    entry = vec4(light * gain, path.hits_ground ? 0.0 : kept.g * gain / hz_night_gain);
    entry = min(entry, HZ_BRIGHTEST);
}
