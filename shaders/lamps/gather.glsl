// What splat.vert and splat.frag add up, as a compute shader. A group first finds the emitters that
// reach it, and then sums them in a fixed order.
#include "common/kernel.glsl"
#include "the splat"

const int THREADS = int(gl_WorkGroupSize.x * gl_WorkGroupSize.y);

shared uint reaching[THREADS]; // a bit for each of the emitters that a thread has looked at

void hz_kernel(vec2 probe, inout vec4 light, inout vec4 bearing) {
    vec2 half_size = 0.5 * spacing * vec2(gl_WorkGroupSize.xy);
    vec2 middle = (2.0 * vec2(gl_WorkGroupID.xy) + 1.0) * half_size;
    uint found = 0u;
    for (int index = int(gl_LocalInvocationIndex); index < emitter_count; index += THREADS) {
        vec4 shape = emitter_texel(index, 0);
        float away = length(max(abs(shape.xy - middle) - half_size, 0.0));
        found |= uint(away < splat_radius(index, shape)) << index / THREADS;
    }
    reaching[gl_LocalInvocationIndex] = found;
    barrier();

    vec2 place = probe * spacing;
    hz_flow sum = NO_FLOW;
    for (int thread = 0; thread < min(THREADS, emitter_count); thread++)
        for (uint left = reaching[thread]; left != 0u; left &= left - 1u) {
            int lowest_bit = (floatBitsToInt(float(left & ~(left - 1u))) >> 23) - 127;
            hz_emitter it = emitter_at(thread + THREADS * lowest_bit);
            if (it.strength != vec3(0.0) &&
                distance(place, it.shape.xy) < splat_radius(it.index, it.shape))
                add_flow(sum, splat(it, place), 1.0, 1.0);
        }
    light = sum.light;
    bearing = sum.bearing;
}
