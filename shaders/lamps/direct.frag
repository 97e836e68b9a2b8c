// An emitter's exact light, less what the levels above bring. This is the lowest level's interval,
// where rays would be too coarse. With no levels above, it is the reference.
#include "lamps/walk.glsl"

uniform float near_reach;
uniform vec3 upper_rise; // their ramp, and how far interpolation and the blobs spread it
uniform int shadow_rays;
uniform float gain, spacing;

in vec2 place;
flat in vec4 emitter;
flat in vec3 strength;
flat in vec3 beneath;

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

float visibility(vec3 found, float across) {
    bool is_clear = found.x + beneath.x > across + emitter.z;
    if (!HZ_HAS_HEIGHTS && (is_clear || found.x < 0.0))
        return float(found.x >= 0.0);
    vec3 eye = eye_at(place, found);
    vec2 along = (emitter.xy - place) / max(across, 1e-3);
    // No part of it reaches through a wall.
    vec2 side = vec2(-along.y, along.x) * clamp(beneath.x, 0.0, emitter.z);
    int rays = is_clear ? 1 : shadow_rays;
    float seen = 0.0;
    for (int i = 0; i < rays; i++) {
        vec2 offset = emitter.xy + side * (float(2 * i + 1) / float(rays) - 1.0) - place;
        float span = max(length(offset), 1e-3);
        vec2 walk = vec2(max(found.x, 0.0) + OVERSHOOT, OPEN);
        if (HZ_HAS_HEIGHTS) {
            walk_on(walk, eye, offset / span, span);
            seen += share_over(max(walk.y, found.x < 0.0 ? 0.0 : OPEN), eye, span,
                               beneath.z + emitter.w, min(emitter.z, emitter.w));
        } else {
            seen += float(free_run(place, offset / span, walk.x, span, 0.0) >= span);
        }
    }
    if (HZ_HAS_HEIGHTS && !stops_at_trunks)
        seen *= past_trunks(eye, along, across, beneath.z + emitter.w, spacing);
    return seen / float(rays);
}

void main() {
    float across = distance(place, emitter.xy);
    float end = max(near_reach, HZ_HAS_HEIGHTS ? 0.0 : 3.0 * emitter.z);
    if (across >= end)
        discard;
    vec3 found = relief_at(place);
    float up = HZ_HAS_HEIGHTS ? beneath.z + emitter.w - found.z : 0.0;
    float share = exact(across, up);
    if (upper_rise.y > 0.0)
        share = (share - blurred_upper_part(across, up)) * min(8.0 - 8.0 * across / end, 1.0);
    hz_flow flow = flow_from(strength * (gain * share * fade(across) * visibility(found, across)),
                             vec3(emitter.xy - place, up));
    light = flow.light;
    bearing = flow.bearing;
}
