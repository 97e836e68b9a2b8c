// A ray's way through the air, and the steps along it.
#include "sky/air.glsl"

const vec3 HZ_GROUND_ALBEDO = vec3(0.11, 0.115, 0.085);

struct hz_path {
    float length_km;
    float focus_km; // where the steps are shortest
    bool hits_ground;
};

// To the ground or to the top of the air.
hz_path hz_path_from(float altitude_km, float rise) {
    bool hits_ground = rise < hz_horizon_rise(altitude_km);
    float radius_km = HZ_GROUND_KM + altitude_km;
    float lowest_km = -radius_km * rise;
    float end_km = hits_ground ? 0.0 : HZ_AIR_DEPTH_KM;
    float half_chord_km = sqrt(max(
        lowest_km * lowest_km + (end_km - altitude_km) * (HZ_GROUND_KM + end_km + radius_km), 0.0));
    float length_km = max(lowest_km + (hits_ground ? -half_chord_km : half_chord_km), 0.0);
    // From high up, nearly all the air is around the ray's lowest point.
    float focus_km = clamp(lowest_km, 0.0, length_km) * smoothstep(3.0, 20.0, altitude_km);
    return hz_path(length_km, focus_km, hits_ground);
}

// The ground beyond the scene is only a backdrop. More air in front of it makes it fade in from the
// horizon's colour, even for a camera that stands on it.
hz_path hz_camera_path(float rise) {
    hz_path path = hz_path_from(hz_camera_altitude_km, rise);
    if (path.hits_ground)
        path.length_km += 1.0 / (hz_horizon_rise(hz_camera_altitude_km) - rise + 0.002);
    return path;
}

// The distances to both ends of a step. Steps grow with the distance from the focus.
vec2 hz_path_step_km(hz_path path, int index, int count) {
    vec2 roots = mix(vec2(-sqrt(path.focus_km)), vec2(sqrt(path.length_km - path.focus_km)),
                     vec2(index, index + 1) / float(count));
    return path.focus_km + roots * abs(roots);
}

// The integral of transmittance over a step of even air, as a share of its length.
vec3 hz_mean_transmittance(vec3 optical_depth) {
    return mix(1.0 - 0.5 * optical_depth, (1.0 - exp(-optical_depth)) / max(optical_depth, 1e-3),
               step(1e-3, optical_depth));
}
