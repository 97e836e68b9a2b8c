// What splat.vert and splat.frag add up.
#include "lamps/gather.glsl"
#include "the splat"

vec3 disc_of(int index) {
    vec4 shape = quad_at(index, 0);
    return vec3(shape.xy, splat_radius(index, shape)) / spacing;
}

void add_quad(int index, vec2 probe, inout vec4 light, inout vec4 bearing) {
    hz_emitter it = emitter_at(index);
    vec2 place = probe * spacing;
    if (it.strength == vec3(0.0) || distance(place, it.shape.xy) >= splat_radius(index, it.shape))
        return;
    hz_flow flow = splat(it, place);
    light += flow.light;
    bearing += flow.bearing;
}
