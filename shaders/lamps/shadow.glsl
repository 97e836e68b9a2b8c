// How much of an emitter a place sees.
#include "lamps/emitter.glsl"

float ray_share(hz_emitter it, vec2 from, vec3 found, vec2 aside) {
    vec2 offset = it.shape.xy + aside - from;
    float span = max(length(offset), 1e-3);
    vec2 walk = vec2(max(found.x, 0.0) + OVERSHOOT, OPEN);
    if (!HZ_HAS_HEIGHTS)
        return float(free_run(from, offset / span, walk.x, span, 0.0) >= span);
    vec3 eye = eye_at(from, found);
    walk_on(walk, eye, offset / span, span);
    return share_over(max(walk.y, found.x < 0.0 ? 0.0 : OPEN), eye, span, it.beneath.z + it.shape.w,
                      min(it.shape.z, it.shape.w));
}

// Where a ray lies across its fan, from -1 to 1.
float aside(int ray, int rays) {
    return float(2 * ray + 1) / float(rays) - 1.0;
}

// A key light's rays leave from across the probe's own width, or its shadows would show the probes
// as steps. Those at the sides and the middle go first, and the rest only if they disagree.
float beam_share(hz_emitter it, vec2 place, vec2 width, vec2 side) {
    float seen = 0.0;
    for (int i = 0; i < HZ_KEY_RAYS; i++) {
        if (i == 3 && (seen == 0.0 || seen == 3.0))
            return seen / 3.0;
        float shift = aside(i * (HZ_KEY_RAYS / 2) % HZ_KEY_RAYS, HZ_KEY_RAYS);
        vec2 from = place + shift * width;
        seen += ray_share(it, from, relief_at(from), shift * side);
    }
    return seen / float(HZ_KEY_RAYS);
}

// With no count of rays, it is a key light's beam.
float visibility(hz_emitter it, vec2 place, vec3 found, int rays) {
    float across = distance(place, it.shape.xy);
    bool is_clear = found.x + it.beneath.x > across + it.shape.z;
    if (!HZ_HAS_HEIGHTS && (is_clear || found.x < 0.0))
        return float(found.x >= 0.0);
    vec2 along = (it.shape.xy - place) / max(across, 1e-3);
    vec2 normal = vec2(-along.y, along.x);
    // No part of either end reaches through a wall.
    vec2 side = normal * clamp(it.beneath.x, 0.0, it.shape.z);
    float seen = 0.0;
    if (rays == 0) {
        seen = beam_share(it, place, normal * clamp(found.x - 0.5, 0.0, 0.75 * spacing), side);
    } else {
        rays = is_clear ? 1 : rays;
        for (int i = 0; i < rays; i++)
            seen += ray_share(it, place, found, side * aside(i, rays));
        seen /= float(rays);
    }
    if (HZ_HAS_HEIGHTS && !stops_at_trunks && seen > 0.0)
        seen *=
            past_trunks(eye_at(place, found), along, across, it.beneath.z + it.shape.w, spacing);
    return seen;
}
