// The share of a light's disc that gets from space to each altitude, along each slope.
#include "sky/table.glsl"

void hz_kernel(vec2 texel, inout vec4 entry, inout vec4 unused) {
    const int steps = 40;
    vec2 place = table_place(texel, HZ_TRANSMITTANCE_SIZE);
    float altitude_km = place.y * place.y * HZ_AIR_DEPTH_KM;
    float horizon = hz_horizon_rise(altitude_km);
    float rise = mix(horizon - HZ_DISC_RAD, 1.0, place.x * place.x);
    float risen = smoothstep(-HZ_DISC_RAD, HZ_DISC_RAD, rise - horizon);
    rise = max(rise, horizon + 1e-6);
    vec3 direction = vec3(sqrt(max(1.0 - rise * rise, 0.0)), rise, 0.0);
    hz_path path = hz_path_from(altitude_km, rise);
    vec3 depth = vec3(0.0);
    for (int i = 0; i < steps; i++) {
        vec2 ends_km = hz_path_step_km(path, i, steps);
        depth += (ends_km.y - ends_km.x) *
                 extinction_per_km(hz_air_along(altitude_km, direction, dot(ends_km, vec2(0.5))));
    }
    entry = vec4(risen * exp(-depth), 1.0);
}
