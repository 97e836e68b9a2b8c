#include "lamps/emitter.glsl"

uniform float near_reach;

flat out float traced;

void main() {
    traced = colour.a;
    // Three radii out, a disc is within 2% of a point.
    cover(max(traced > 0.0 ? reach : near_reach, HZ_HAS_HEIGHTS ? 0.0 : min(3.0 * shape.z, reach)));
}
