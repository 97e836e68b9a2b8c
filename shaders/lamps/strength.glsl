// Each emitter's linear strength in each level. What walls and the field's edge cut off a blob is
// made up for in the rest of it.
#include "common/kernel.glsl"
#include "lamps/emitter.glsl"

uniform vec4 blobs[HZ_MOST_LEVELS]; // as `blob` in blob.glsl
uniform bool leaves_key_lights;

const int SPOKES = 8;

float kept_share(vec4 shape, float clearance, vec2 blob) {
    vec2 to_edge = min(shape.xy, extent - shape.xy);
    if (min(clearance - blob.y, min(to_edge.x, to_edge.y)) >= blob.x)
        return 1.0;
    float kept = 0.0;
    for (int i = 0; i < SPOKES; i++) {
        float angle = (float(i) + 0.5) * (2.0 * HZ_PI / float(SPOKES));
        vec2 direction = vec2(cos(angle), sin(angle));
        vec2 exits = (step(0.0, direction) * extent - shape.xy) / direction;
        float run = free_run(shape.xy, direction, max(clearance, 0.0) + OVERSHOOT,
                             blob.x + blob.y + OVERSHOOT, shape.w);
        run = clamp(min(run - blob.y - 0.5 * OVERSHOOT, min(exits.x, exits.y)) / blob.x, 0.0, 1.0);
        float rest = 1.0 - run * run;
        kept += 1.0 - rest * rest * rest;
    }
    return max(kept / float(SPOKES), 0.2);
}

void hz_kernel(vec2 place, inout vec4 strength, inout vec4 unused) {
    int index = int(place.y) / level_count * HZ_QUAD_ROW + int(place.x);
    int level = int(place.y) % level_count;
    if (index >= quad_count)
        return;
    vec4 shape = quad_at(index, 0);
    vec4 colour = quad_at(index, 1);
    vec3 beneath = relief_at(shape.xy);
    float to_trunk = HZ_HAS_HEIGHTS ? textureLod(relief, shape.xy * field.zw, 0.0).w : 1.0;
    if (blocker_height(vec3(min(beneath.x, to_trunk), beneath.yz)) > shape.w)
        return; // it is buried
    strength = vec4(hz_light_from_srgb(colour.rgb), colour.a);
    if (level > 0)
        strength.rgb *= (leaves_key_lights ? 1.0 - colour.a : 1.0) /
                        kept_share(shape, beneath.x, blobs[level].xy);
}
