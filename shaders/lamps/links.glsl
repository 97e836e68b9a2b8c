// Which of the probes above it each probe of a level can walk to.
#include "common/kernel.glsl"
#include "lamps/taps.glsl"

void hz_kernel(vec2 probe, inout vec4 links, inout vec4 unused) {
    vec2 place = probe * 0.5 * upper.z;
    links = links_of(place, relief_at(place));
}
