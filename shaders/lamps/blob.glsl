// An emitter, spread so wide that a level's rays cannot miss it, but never across a wall.
#include "lamps/emitter.glsl"

uniform vec2 blob; // its radius, and how far it keeps from blockers

float splat_radius(int index, vec4 shape) {
    return blob.x;
}

// The light's alpha is its luminance, times its altitude if it has one. In place of a bearing is
// the way to the centre, and 1, times the luminance.
hz_flow splat(hz_emitter it, vec2 place) {
    vec3 found = relief_at(place);
    bool is_beside_wall = found.x < blob.y && (!HZ_HAS_HEIGHTS || -found.y > it.shape.w);
    if (is_beside_wall || !is_joined(place, found.x, it.shape.xy, it.shape.w))
        return NO_FLOW;
    vec2 offset = it.shape.xy - place;
    float rest = 1.0 - dot(offset, offset) / (blob.x * blob.x);
    vec3 light = it.strength * (rest * rest);
    // It keeps clear of a slope, but does not climb a cliff.
    float altitude = it.beneath.z + it.shape.w;
    altitude = clamp(found.z + min(it.shape.w, 3.0), altitude, altitude + 0.7 * blob.x);
    altitude = clamp(altitude, -2e3, 2e3); // sums must fit a half float
    return hz_flow(vec4(light, hz_luminance(light) * (HZ_HAS_HEIGHTS ? altitude : 1.0)),
                   hz_luminance(light) * vec4(offset, 1.0, 0.0));
}
