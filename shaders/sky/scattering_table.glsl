// Light scattered once or more, summed as a geometric series (Hillaire 2020, section 5.5).
#include "sky/table.glsl"

const int RISES = 14;
const int TURNS = 4; // over half a circle, since the other half is its mirror image
const int STEPS = 16;

// Adds the light that arrives along a ray, and the share that would of light from all sides.
void gather(float altitude_km, vec3 direction, vec3 to_light, float weight, inout vec3 light,
            inout vec3 share) {
    hz_path path = hz_path_from(altitude_km, direction.y);
    vec3 kept = vec3(weight);
    for (int i = 0; i < STEPS; i++) {
        vec2 ends_km = hz_path_step_km(path, i, STEPS);
        float step_km = ends_km.y - ends_km.x;
        hz_air air = hz_air_along(altitude_km, direction, dot(ends_km, vec2(0.5)));
        vec3 depth = extinction_per_km(air) * step_km;
        vec3 scattered =
            kept * hz_mean_transmittance(depth) * hz_air_scattering(air.density) * step_km;
        light +=
            scattered * hz_transmittance(air.altitude_km, dot(air.up, to_light)) / (4.0 * HZ_PI);
        share += scattered;
        kept *= exp(-depth);
    }
    float rise = dot(hz_air_along(altitude_km, direction, path.length_km).up, to_light);
    if (path.hits_ground)
        light += kept * HZ_GROUND_ALBEDO / HZ_PI * hz_transmittance(0.0, rise) * max(rise, 0.0);
}

void hz_kernel(vec2 texel, inout vec4 entry, inout vec4 unused) {
    vec2 place = table_place(texel, HZ_SCATTERING_SIZE);
    float altitude_km = clamp(place.y * place.y * HZ_AIR_DEPTH_KM, 0.01, HZ_AIR_DEPTH_KM - 1.0);
    float curved =
        mix(hz_scattering_place(HZ_LOWEST_SCATTERING_RISE), hz_scattering_place(1.0), place.x);
    float light_rise = min(0.5 * curved / (1.0 - abs(curved)), 1.0);
    vec3 to_light = vec3(sqrt(1.0 - light_rise * light_rise), light_rise, 0.0);
    float horizon = hz_horizon_rise(altitude_km);
    vec3 light = vec3(0.0);
    vec3 share = vec3(0.0);
    for (int i = 0; i < RISES * TURNS; i++) {
        // Most rays run near the horizon, where twilight comes from.
        float root = (2.0 * float(i / TURNS) + 1.0) / float(RISES) - 1.0;
        float span = 1.0 - sign(root) * horizon;
        float rise = horizon + span * root * abs(root);
        float turn = HZ_PI * (float(i % TURNS) + 0.5) / float(TURNS);
        vec3 direction = vec3(vec2(cos(turn), sin(turn)) * sqrt(1.0 - rise * rise), rise).xzy;
        gather(altitude_km, direction, to_light, 2.0 * span * abs(root) / float(RISES * TURNS),
               light, share);
    }
    // The floor is far under the night sky's own light.
    entry = vec4(log2(light / (1.0 - share) + 1e-12), 1.0);
}
