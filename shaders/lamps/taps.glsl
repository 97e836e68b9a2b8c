// Interpolation between probes that stops at walls. A place takes light only from the probes that
// it can walk to, and they only from emitters that they see, so none gets into a closed room.
#include "lamps/walk.glsl"

uniform vec3 upper; // the count of probes each way in the level above, and their spacing
uniform vec2 upper_texel;
uniform sampler2D upper_light, upper_bearing;

// The first of the four probes about a place, and the shares toward the last.
vec4 cell_of(vec2 place) {
    vec2 at = clamp(place / upper.z - 0.5, vec2(0.0), upper.xy - 1.0);
    return vec4(floor(at), fract(at));
}

// For each of the four, 1 or 0.
vec4 links_of(vec2 place, vec3 found) {
    vec2 first = cell_of(place).xy;
    vec4 links = vec4(1.0);
    if (found.x < 1.42 * upper.z) {
        float height = min(blocker_height(found) + 0.5, 1e3);
        for (int i = 0; i < 4; i++) {
            vec2 probe = min(first + vec2(i & 1, i >> 1), upper.xy - 1.0);
            links[i] = float(is_joined(place, found.x, (probe + 0.5) * upper.z, height));
        }
    }
    return links;
}

// Two bilinear fetches, one in each row, can weigh four texels in any way.
struct hz_taps {
    vec4 places; // in texels
    vec2 weights;
    vec2 shift; // to their centre, which walls push away from the place
};

hz_taps taps_of(vec2 place, vec4 links) {
    vec4 cell = cell_of(place);
    if (links == vec4(1.0))
        return hz_taps((cell.xy + cell.zw + 0.5).xyxy, vec2(1.0, 0.0), vec2(0.0));
    vec2 share = clamp(cell.zw, 0.01, 0.99);
    vec4 inside = vec4(1.0, step(cell.xy + 1.5, upper.xy), 1.0);
    inside.w = inside.y * inside.z;
    vec4 weights =
        links * inside * vec2(1.0 - share.x, share.x).xyxy * vec2(1.0 - share.y, share.y).xxyy;
    vec2 rows = weights.xz + weights.yw;
    vec2 along = weights.yw / max(rows, 1e-9);
    rows /= max(rows.x + rows.y, 1e-9);
    return hz_taps(cell.xyxy + vec4(along.x, 0.0, along.y, 1.0) + 0.5, rows,
                   (vec2(dot(along, rows), rows.y) - share) * upper.z);
}

// A place on a blocker has links to both sides. Light from a direction is known on that side only.
hz_taps taps_facing(vec2 place, vec4 links, vec2 direction) {
    vec4 ahead =
        vec4(0.0, direction, direction.x + direction.y) - dot(cell_of(place).zw, direction);
    return taps_of(place, links * max(step(0.0, ahead), 0.001));
}

hz_flow upper_at(vec2 uv) {
    return hz_flow(textureLod(upper_light, uv, 0.0), textureLod(upper_bearing, uv, 0.0));
}

// `corner` is that of a tile.
hz_flow upper_flow(hz_taps taps, vec2 corner) {
    vec4 uv = (taps.places + corner.xyxy) * upper_texel.xyxy;
    hz_flow sum = NO_FLOW;
    add_flow(sum, upper_at(uv.xy), taps.weights.x, 1.0);
    if (taps.weights.y > 0.0)
        add_flow(sum, upper_at(uv.zw), taps.weights.y, 1.0);
    return sum;
}
