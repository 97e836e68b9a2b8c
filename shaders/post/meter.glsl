// Brightness in stops on a coarse grid: plain, weighted toward the focus, and that weight.
#include "common/colour.glsl"
#include "common/kernel.glsl"

uniform sampler2D source;
uniform float black; // anything darker counts as this, so that it cannot outweigh the rest
uniform vec2 focus;
uniform vec2 to_focus_radii;

float stops_at(vec2 place, float x, float y) {
    vec3 light = textureLod(source, (place + vec2(x, y)) / float(HZ_METER_SIDE), 0.0).rgb;
    return log2(max(hz_luminance(hz_finite_light(light)), black));
}

void hz_kernel(vec2 place, inout vec4 sums, inout vec4 unused) {
    // A rotated grid, so that a level horizon does not cross a whole row of samples at once.
    float stops = 0.25 * (stops_at(place, -0.125, -0.375) + stops_at(place, 0.375, -0.125) +
                          stops_at(place, 0.125, 0.375) + stops_at(place, -0.375, 0.125));
    vec2 away = (place / float(HZ_METER_SIDE) - focus) * to_focus_radii;
    // The floor leaves plain metering when the focus is far out of the picture.
    float weight = exp(-dot(away, away)) + 1e-7;
    sums.xyz = vec3(stops, stops * weight, weight);
}
