// An emitter's exact light, less what the levels above bring. This is the lowest level's interval,
// where rays would be too coarse. With no levels above, it is the reference. What is traced of a
// key light is not in those levels, and is drawn as far as it reaches.
#include "lamps/shadow.glsl"
#include "lamps/taps.glsl"

uniform sampler2D key_shadows, links;
uniform float near_reach;
uniform vec3 upper_rise; // their ramp, and how far interpolation and the blobs spread it
uniform int shadow_rays;
uniform float gain;

// Three radii out, a disc is within 2% of a point.
float near_end(vec4 shape) {
    return max(near_reach, HZ_HAS_HEIGHTS ? 0.0 : 3.0 * shape.z);
}

float splat_radius(int index, vec4 shape) {
    return index < key_count ? reach : min(near_end(shape), reach);
}

float exact(float radius, float across, float up) {
    if (HZ_HAS_HEIGHTS)
        return falloff(across, max(abs(up), sqrt(max(radius * radius - across * across, 0.0))));
    // Inside the disc, light rises from half its radiance to all of it.
    float ratio = across / radius;
    float angle = asin(min(ratio, 1.0 / ratio));
    return (ratio > 1.0 ? angle : HZ_PI - angle) / radius;
}

float upper_part(float across, float up) {
    return falloff(across, up) * ramp(upper_rise.xy, across);
}

float blurred_upper_part(float across, float up) {
    float blur = upper_rise.z;
    return 0.25 * (upper_part(across + blur, up) + upper_part(abs(across - blur), up)) +
           0.5 * upper_part(length(vec2(across, blur)), up);
}

// What the levels above bring to a place, from wherever its linked probes stand.
float brought_part(vec2 place, vec3 found, vec2 centre, float up) {
    vec4 linked = texelFetch(links, ivec2(place / spacing), 0);
    hz_taps taps = HZ_HAS_HEIGHTS && found.x < 0.0 ? taps_facing(place, linked, centre - place)
                                                   : taps_of(place, linked);
    float there = distance(place + taps.shift, centre);
    return (taps.weights.x + taps.weights.y) * blurred_upper_part(there, up) *
           falloff(max(distance(place, centre), 0.75 * there), up) / falloff(there, up);
}

hz_flow splat(hz_emitter it, vec2 place) {
    float across = distance(place, it.shape.xy);
    vec3 found = relief_at(place);
    float up = HZ_HAS_HEIGHTS ? it.beneath.z + it.shape.w - found.z : 0.0;
    float share = exact(it.shape.z, across, up);
    float near = clamp(8.0 - 8.0 * across / near_end(it.shape), 0.0, 1.0);
    if (upper_rise.y > 0.0)
        share = mix(near > 0.0 ? (share - brought_part(place, found, it.shape.xy, up)) * near : 0.0,
                    share, it.traced);
    vec2 tile = vec2(it.index % HZ_KEY_COLUMNS, it.index / HZ_KEY_COLUMNS);
    float seen = it.index < key_count
                     ? texelFetch(key_shadows, ivec2((tile * extent + place) / spacing), 0).x
                     : visibility(it, place, found, shadow_rays);
    return flow_from(it.strength * (gain * share * fade(across) * seen),
                     vec3(it.shape.xy - place, up));
}
