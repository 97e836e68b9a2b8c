// Which of the probes above it each probe of a level can walk to.
#include "lamps/links.glsl"

out vec4 links;

void main() {
    vec2 place = gl_FragCoord.xy * 0.5 * upper.z;
    links = links_of(place, relief_at(place));
}
