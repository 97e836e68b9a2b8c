// Directions over the sky above level, for integrals of its light.
#include "sky/sources.glsl"

// A direction, and its solid angle at any scale. They crowd toward the horizon and toward the
// light, where the sky is brightest, and turn with the light, so that a sum does not flicker.
vec4 dome_direction(int ring, int rings, int spoke, int spokes) {
    float up = (float(ring) + 0.5) / float(rings);
    float elevation = 0.5 * HZ_PI * up * (0.4 + 0.6 * up);
    float around = 2.0 * HZ_PI * (float(spoke) + 0.5) / float(spokes);
    float turn = atan(hz_to_key.z, hz_to_key.x + 1e-20) + around - 0.5 * sin(around);
    return vec4(vec3(vec2(cos(turn), sin(turn)) * cos(elevation), sin(elevation)).xzy,
                cos(elevation) * (0.4 + 1.2 * up) * (1.0 - 0.5 * cos(around)));
}
