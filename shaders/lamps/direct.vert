#include "lamps/emitter.glsl"

uniform float near_reach;

void main() {
    // Three radii out, a disc is within 2% of a point.
    cover(max(near_reach, HZ_HAS_HEIGHTS ? 0.0 : min(3.0 * shape.z, reach)));
}
