// An emitter, spread so wide that a level's rays cannot miss it, but never across a wall. Alpha is
// its luminance, times its altitude if it has one.
#include "lamps/walk.glsl"

uniform vec2 blob;

in vec2 place;
flat in vec4 emitter;
flat in vec3 strength;
flat in vec3 beneath;

layout(location = 0) out vec4 emission;
layout(location = 1) out vec4 centre; // the way to it, and 1, times the luminance

void main() {
    vec2 offset = (place - emitter.xy) / blob.x;
    float rest = 1.0 - dot(offset, offset);
    if (rest <= 0.0)
        discard;
    vec3 found = relief_at(place);
    bool is_beside_wall = found.x < blob.y && (!HZ_HAS_HEIGHTS || -found.y > emitter.w);
    if (is_beside_wall || !is_joined(place, found.x, emitter.xy, emitter.w))
        discard;
    vec3 light = strength * (rest * rest);
    // It keeps clear of a slope, but does not climb a cliff.
    float altitude = beneath.z + emitter.w;
    altitude = clamp(found.z + min(emitter.w, 3.0), altitude, altitude + 0.7 * blob.x);
    altitude = clamp(altitude, -2e3, 2e3); // sums must fit a half float
    emission = vec4(light, hz_luminance(light) * (HZ_HAS_HEIGHTS ? altitude : 1.0));
    centre = hz_luminance(light) * vec4(emitter.xy - place, 1.0, 0.0);
}
