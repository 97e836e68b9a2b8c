// The meter's grid, a block to a texel.
#include "post/block_mean.glsl"

uniform sampler2D source;
out vec3 sums;

void main() {
    sums = hz_block_mean(source, floor(gl_FragCoord.xy));
}
