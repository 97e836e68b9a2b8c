// Brightness in stops on a coarse grid: plain, weighted toward the focus, and that weight.
#include "common/colour.glsl"

uniform sampler2D source;
uniform float black; // anything darker counts as this, so that it cannot outweigh the rest
uniform vec2 focus;
uniform vec2 to_focus_radii;
in vec2 uv;
out vec3 sums;

float stops_at(float x, float y) {
    vec3 light = textureLod(source, uv + vec2(x, y) / float(HZ_METER_SIDE), 0.0).rgb;
    return log2(max(hz_luminance(hz_finite_light(light)), black));
}

void main() {
    // A rotated grid, so that a level horizon does not cross a whole row of samples at once.
    float stops = 0.25 * (stops_at(-0.125, -0.375) + stops_at(0.375, -0.125) +
                          stops_at(0.125, 0.375) + stops_at(-0.375, 0.125));
    vec2 away = (uv - focus) * to_focus_radii;
    // The floor leaves plain metering when the focus is far out of the picture.
    float weight = exp(-dot(away, away)) + 1e-7;
    sums = vec3(stops, stops * weight, weight);
}
