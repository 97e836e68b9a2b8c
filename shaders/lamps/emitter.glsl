// The emitters, as render/lamps/emitters.c sends them: a shape, then a colour and what is traced.
// Key lights come first.
#include "lamps/quads.glsl"
#include "lamps/walk.glsl"

uniform sampler2D strengths; // of strength.glsl
uniform int key_count;
uniform int level_count, level_index;
uniform vec2 extent; // what the lowest probes cover
uniform float spacing;

struct hz_emitter {
    int index;
    vec4 shape; // centre, radius, height
    vec3 strength;
    float traced; // the part of it that is traced to from everywhere
    vec3 beneath; // the relief at its centre
};

hz_emitter emitter_at(int index) {
    vec4 shape = quad_at(index, 0);
    vec4 found = texelFetch(
        strengths, ivec2(index % HZ_QUAD_ROW, index / HZ_QUAD_ROW * level_count + level_index), 0);
    return hz_emitter(index, shape, found.rgb, found.a, relief_at(shape.xy));
}
