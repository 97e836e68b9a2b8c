#include "the splat"

flat in vec4 shape, strength, beneath;

layout(location = 0) out vec4 light;
layout(location = 1) out vec4 bearing;

void main() {
    hz_emitter it = hz_emitter(int(beneath.w), shape, strength.rgb, strength.a, beneath.xyz);
    vec2 place = gl_FragCoord.xy * spacing;
    if (distance(place, shape.xy) >= splat_radius(it.index, shape))
        discard;
    hz_flow flow = splat(it, place);
    light = flow.light;
    bearing = flow.bearing;
}
