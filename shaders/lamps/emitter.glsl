// The emitters, as render/lamps/emitters.c sends them. Key lights come first.
#include "lamps/walk.glsl"

uniform sampler2D emitters;
uniform sampler2D strengths; // of strength.glsl
uniform int emitter_count, key_count;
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

// The first is its shape, and the second its colour and what is traced.
vec4 emitter_texel(int index, int texel) {
    return texelFetch(emitters, ivec2(2 * (index % HZ_EMITTER_ROW) + texel, index / HZ_EMITTER_ROW),
                      0);
}

hz_emitter emitter_at(int index) {
    vec4 shape = emitter_texel(index, 0);
    vec4 found = texelFetch(
        strengths,
        ivec2(index % HZ_EMITTER_ROW, index / HZ_EMITTER_ROW * level_count + level_index), 0);
    return hz_emitter(index, shape, found.rgb, found.a, relief_at(shape.xy));
}
