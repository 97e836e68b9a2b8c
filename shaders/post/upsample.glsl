// The halo so far, doubled in size, and this level's share of it through a tent filter.
#include "common/colour.glsl"
#include "common/kernel.glsl"

uniform sampler2D source; // this level, as downsample.glsl left it
uniform sampler2D wider;
uniform vec2 texel;
uniform vec2 half_wider_texel;
uniform vec3 shares; // of ordinary light; of light that Karis held back; of the wider halo

#define TAP(x, y) textureLod(source, (place + vec2(x, y)) * texel, 0.0)

void hz_kernel(vec2 place, inout vec4 colour, inout vec4 unused) {
    vec4 own = 0.25 * (TAP(-0.5, -0.5) + TAP(0.5, -0.5) + TAP(-0.5, 0.5) + TAP(0.5, 0.5));
    float held = min(own.a / max(hz_luminance(own.rgb), 1e-20), 1.0);
    vec3 halo = textureLod(wider, place * half_wider_texel, 0.0).rgb;
    colour = vec4(own.rgb * mix(shares.x, shares.y, held) + halo * shares.z, 1.0);
}
