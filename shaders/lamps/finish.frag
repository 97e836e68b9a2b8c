// From the lowest probes to the field's own texels.
#include "lamps/links.glsl"

uniform float gain;

layout(location = 0) out vec4 light;
layout(location = 1) out vec4 direction;

void main() {
    vec2 place = gl_FragCoord.xy;
    vec3 found = relief_at(place);
    vec4 links = upper.z > 1.0 ? links_of(place, found) : vec4(1.0);
    hz_flow flow = upper_flow(taps_of(place, links), vec2(0.0));
    // The top of a blocker takes only the light that is higher.
    float shown = found.x >= 0.0   ? 1.0
                  : HZ_HAS_HEIGHTS ? smoothstep(0.0, 1.0, offset_of(flow).y + found.y)
                                   : 0.0;
    light = vec4(hz_finite_light(flow.light.rgb * (gain * shown)), 1.0);
    direction = vec4(clamp(flow.bearing.xyz / max(hz_luminance(flow.light.rgb), 1e-9), -1.0, 1.0),
                     1.0 / span_of(flow));
}
