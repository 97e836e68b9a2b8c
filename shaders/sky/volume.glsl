// The shape of the haze volume: the camera's picture, in slices that thicken with distance.

// From a direction to its texture coordinates, which are homogeneous.
uniform mat3 hz_to_haze;

const float HZ_HAZE_NEAR_KM = 0.4;  // slices are about even within this, and logarithmic beyond
const float HZ_HAZE_FAR_KM = 400.0; // the last slice ends one short of it
const float HZ_HAZE_OCTAVES = log2(1.0 + HZ_HAZE_FAR_KM / HZ_HAZE_NEAR_KM);

vec2 hz_haze_place(vec3 direction) {
    vec3 place = hz_to_haze * direction;
    return place.xy / max(place.z, 1e-9);
}

float hz_haze_depth(float distance_km) {
    return log2(1.0 + distance_km / HZ_HAZE_NEAR_KM) / HZ_HAZE_OCTAVES;
}

float hz_haze_distance_km(float depth) {
    return HZ_HAZE_NEAR_KM * (exp2(depth * HZ_HAZE_OCTAVES) - 1.0);
}
