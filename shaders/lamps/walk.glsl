// Rays over the relief. They stride by the distance to the nearest blocker.
#include "lamps/field.glsl"

// That distance, which is negative inside; minus the blocker's height; the ground's height; and
// the distance to a trunk. Trunks are the posts that would fall between probes, in a scene with
// heights. The levels pass through them, and a ray that is aimed at the light finds their shadow.
uniform sampler2D relief;
uniform bool stops_at_trunks;

// A stride may end this far inside a blocker, and the thinnest is wider.
const float OVERSHOOT = 1.0;
// Lifts an eye clear of the ground's own rounding.
const float EYE_HEIGHT = 0.5;
const float OPEN = -1e6;

vec3 relief_at(vec2 place) {
    vec4 found = textureLod(relief, place * field.zw, 0.0);
    return vec3(HZ_HAS_HEIGHTS && stops_at_trunks ? min(found.x, found.w) : found.x, found.yz);
}

float blocker_height(vec3 found) {
    return found.x >= 0.0 ? 0.0 : HZ_HAS_HEIGHTS ? -found.y : 1e4;
}

float ground_of(vec3 found) {
    return HZ_HAS_HEIGHTS ? found.z : 0.0;
}

vec3 eye_at(vec2 place, vec3 found) {
    return vec3(place, ground_of(found) + blocker_height(found) + EYE_HEIGHT);
}

// How far along a ray the first blocker that is higher than `height` is, or else `end`.
float free_run(vec2 place, vec2 direction, float start, float end, float height) {
    float run = start;
    while (run < end) {
        vec3 found = relief_at(place + run * direction);
        if (HZ_HAS_HEIGHTS ? blocker_height(found) > height : found.x < 0.0)
            return run;
        run += max(found.x, 0.0) + OVERSHOOT;
    }
    return end;
}

// A walk is how far it has gone, and the steepest slope from the eye to anything on the way.
void walk_on(inout vec2 walk, vec3 eye, vec2 direction, float end) {
    while (walk.x < end) {
        vec3 found = relief_at(eye.xy + walk.x * direction);
        walk.y = max(walk.y, (ground_of(found) + blocker_height(found) - eye.z) / max(walk.x, 0.5));
        walk.x += max(found.x, 0.0) + OVERSHOOT;
    }
}

// The share of a ball that stands over a slope.
float share_over(float slope, vec3 eye, float across, float altitude, float radius) {
    return smoothstep(-radius, radius, altitude - eye.z - slope * across);
}

// The share of a light that gets past the trunks, with an edge as soft as the probes are apart.
float past_trunks(vec3 eye, vec2 direction, float across, float altitude, float spacing) {
    float softness = min(0.6 * spacing, HZ_HEIGHT_SPREAD - 0.5);
    float share = 1.0;
    for (float run = softness; run < across - softness;) {
        vec4 found = textureLod(relief, (eye.xy + run * direction) * field.zw, 0.0);
        if (found.w < softness) {
            float over = share_over((found.z - found.y - eye.z) / run, eye, across, altitude, 1.0);
            share = min(share, max(smoothstep(-0.5 * softness, softness, found.w), over));
        }
        run += max(found.w, 0.75);
    }
    return share;
}

bool is_joined(vec2 from, float clearance, vec2 to, float height) {
    float span = distance(from, to);
    return span <= clearance || (free_run(from, (to - from) / max(span, 1e-3), max(clearance, 0.0),
                                          span, height) >= span &&
                                 blocker_height(relief_at(to)) <= height);
}
