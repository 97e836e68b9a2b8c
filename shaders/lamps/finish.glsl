// From the lowest probes to the field's own texels.
#include "common/kernel.glsl"
#include "lamps/taps.glsl"

uniform float gain;

// A thin wall may have no probe on it. Its top sees whatever the ground on its brighter side does.
vec4 favour_brightest(vec2 place, vec4 links) {
    vec2 first = cell_of(place).xy + 0.5;
    for (int i = 0; i < 4; i++)
        links[i] *= max(
            hz_luminance(upper_at((first + vec2(i & 1, i >> 1)) * upper_texel).light.rgb), 1e-9);
    links /= max(max(max(links.x, links.y), max(links.z, links.w)), 1e-9);
    return links * links * links;
}

void hz_kernel(vec2 place, inout vec4 light, inout vec4 direction) {
    vec3 found = relief_at(place);
    vec4 links = upper.z > 1.0 ? links_of(place, found) : vec4(1.0);
    if (HZ_HAS_HEIGHTS && found.x < 0.0 && upper.z > 1.0)
        links = favour_brightest(place, links);
    hz_taps taps = taps_of(place, links);
    hz_flow flow = brought_back(upper_flow(taps, vec2(0.0)), taps.shift);
    // The top of a blocker takes only the light that is higher.
    float shown = found.x >= 0.0   ? 1.0
                  : HZ_HAS_HEIGHTS ? smoothstep(0.0, 1.0, offset_of(flow).y + found.y)
                                   : 0.0;
    light = vec4(hz_finite_light(flow.light.rgb * (gain * shown)), 1.0);
    direction = vec4(clamp(flow.bearing.xyz / max(hz_luminance(flow.light.rgb), 1e-9), -1.0, 1.0),
                     1.0 / span_of(flow));
}
