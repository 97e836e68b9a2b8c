// What walls and the field's edge cut off a blob is made up for in the rest of it.
#include "lamps/emitter.glsl"

uniform vec2 blob; // its radius, and how far it keeps from blockers
uniform bool leaves_key_lights;

const int SPOKES = 8;

void main() {
    float carried = leaves_key_lights ? 1.0 - colour.a : 1.0;
    cover(carried > 0.0 ? blob.x : 0.0);
    strength *= carried;
    vec2 to_edge = min(shape.xy, extent - shape.xy);
    if (min(beneath.x - blob.y, min(to_edge.x, to_edge.y)) >= blob.x)
        return;
    float kept = 0.0;
    for (int i = 0; i < SPOKES; i++) {
        float angle = (float(i) + 0.5) * (2.0 * HZ_PI / float(SPOKES));
        vec2 direction = vec2(cos(angle), sin(angle));
        vec2 exits = (step(0.0, direction) * extent - shape.xy) / direction;
        float run = free_run(shape.xy, direction, max(beneath.x, 0.0) + OVERSHOOT,
                             blob.x + blob.y + OVERSHOOT, shape.w);
        run = clamp(min(run - blob.y - 0.5 * OVERSHOOT, min(exits.x, exits.y)) / blob.x, 0.0, 1.0);
        float rest = 1.0 - run * run;
        kept += 1.0 - rest * rest * rest;
    }
    strength /= max(kept / float(SPOKES), 0.2);
}
