// An emitter's exact light, less what the levels above bring. This is the lowest level's interval,
// where rays would be too coarse. With no levels above, it is the reference. What is traced of a
// key light is not in those levels, and is drawn as far as it reaches.
#include "lamps/walk.glsl"

uniform float near_reach;
uniform vec3 upper_rise; // their ramp, and how far interpolation and the blobs spread it
uniform int shadow_rays;
uniform float gain, spacing;

in vec2 place;
flat in vec4 emitter;
flat in vec3 strength;
flat in vec3 beneath;
flat in float traced;

layout(location = 0) out vec4 light;
layout(location = 1) out vec4 bearing;

float exact(float across, float up) {
    if (HZ_HAS_HEIGHTS)
        return falloff(across,
                       max(abs(up), sqrt(max(emitter.z * emitter.z - across * across, 0.0))));
    // Inside the disc, light rises from half its radiance to all of it.
    float ratio = across / emitter.z;
    float angle = asin(min(ratio, 1.0 / ratio));
    return (ratio > 1.0 ? angle : HZ_PI - angle) / emitter.z;
}

float upper_part(float across, float up) {
    return falloff(across, up) * ramp(upper_rise.xy, across);
}

float blurred_upper_part(float across, float up) {
    float blur = upper_rise.z;
    return 0.25 * (upper_part(across + blur, up) + upper_part(abs(across - blur), up)) +
           0.5 * upper_part(length(vec2(across, blur)), up);
}

float ray_share(vec2 from, vec3 found, vec2 to) {
    float span = max(distance(from, to), 1e-3);
    vec2 direction = (to - from) / span;
    vec2 walk = vec2(max(found.x, 0.0) + OVERSHOOT, OPEN);
    if (!HZ_HAS_HEIGHTS)
        return float(free_run(from, direction, walk.x, span, 0.0) >= span);
    vec3 eye = eye_at(from, found);
    walk_on(walk, eye, direction, span);
    return share_over(max(walk.y, found.x < 0.0 ? 0.0 : OPEN), eye, span, beneath.z + emitter.w,
                      min(emitter.z, emitter.w));
}

// Where a ray lies across its fan, from -1 to 1.
float aside(int ray, int rays) {
    return float(2 * ray + 1) / float(rays) - 1.0;
}

// A key light's rays leave from across the probe's own width, or its shadows would show the probes
// as steps. Those at the sides and the middle go first, and the rest only if they disagree.
float beam_share(vec2 width, vec2 side) {
    float seen = 0.0;
    for (int i = 0; i < HZ_KEY_RAYS; i++) {
        if (i == 3 && (seen == 0.0 || seen == 3.0))
            return seen / 3.0;
        float shift = aside(i * (HZ_KEY_RAYS / 2) % HZ_KEY_RAYS, HZ_KEY_RAYS);
        vec2 from = place + shift * width;
        seen += ray_share(from, relief_at(from), emitter.xy + shift * side);
    }
    return seen / float(HZ_KEY_RAYS);
}

float visibility(vec3 found, float across) {
    bool is_clear = found.x + beneath.x > across + emitter.z;
    if (!HZ_HAS_HEIGHTS && (is_clear || found.x < 0.0))
        return float(found.x >= 0.0);
    vec2 along = (emitter.xy - place) / max(across, 1e-3);
    vec2 normal = vec2(-along.y, along.x);
    // No part of either end reaches through a wall.
    vec2 side = normal * clamp(beneath.x, 0.0, emitter.z);
    vec2 width = normal * clamp(found.x - 0.5, 0.0, 0.75 * spacing);
    float seen = 0.0;
    if (traced > 0.0) {
        seen = beam_share(width, side);
    } else {
        int rays = is_clear ? 1 : shadow_rays;
        for (int i = 0; i < rays; i++)
            seen += ray_share(place, found, emitter.xy + side * aside(i, rays));
        seen /= float(rays);
    }
    if (HZ_HAS_HEIGHTS && !stops_at_trunks)
        seen *= past_trunks(eye_at(place, found), along, across, beneath.z + emitter.w, spacing);
    return seen;
}

void main() {
    float across = distance(place, emitter.xy);
    float end = max(near_reach, HZ_HAS_HEIGHTS ? 0.0 : 3.0 * emitter.z);
    if (across >= (traced > 0.0 ? reach : end))
        discard;
    vec3 found = relief_at(place);
    float up = HZ_HAS_HEIGHTS ? beneath.z + emitter.w - found.z : 0.0;
    float share = exact(across, up);
    if (upper_rise.y > 0.0)
        share = mix((share - blurred_upper_part(across, up)) *
                        clamp(8.0 - 8.0 * across / end, 0.0, 1.0),
                    share, traced);
    hz_flow flow = flow_from(strength * (gain * share * fade(across) * visibility(found, across)),
                             vec3(emitter.xy - place, up));
    light = flow.light;
    bearing = flow.bearing;
}
