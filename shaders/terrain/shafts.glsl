// The sky's hook, for light shafts in its haze.
#include "terrain/air.glsl"

float hz_light_visibility(vec3 from_camera_m) {
    // Haze is sampled coarsely, and a sharper edge would show its grid.
    return hz_air_visibility(from_camera_m, 0.008 * length(from_camera_m));
}
