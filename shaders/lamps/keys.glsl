// The shadows of the key lights: a tile for each, with a texel for each of the lowest probes.
#include "common/kernel.glsl"
#include "lamps/shadow.glsl"

void hz_kernel(vec2 texel, inout vec4 seen, inout vec4 unused) {
    vec2 tile = floor(texel * spacing / extent);
    vec2 place = texel * spacing - tile * extent;
    int index = int(tile.y) * HZ_KEY_COLUMNS + int(tile.x);
    if (index >= key_count)
        return;
    hz_emitter it = emitter_at(index);
    if (distance(place, it.shape.xy) < reach)
        seen.x = visibility(it, place, relief_at(place), 0);
}
