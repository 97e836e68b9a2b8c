// The meter's grid, a block to a texel.
#include "common/kernel.glsl"
#include "post/block_mean.glsl"

uniform sampler2D source;

void hz_kernel(vec2 place, inout vec4 sums, inout vec4 unused) {
    sums.xyz = hz_block_mean(source, floor(place));
}
