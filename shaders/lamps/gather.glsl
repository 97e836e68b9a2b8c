// Adds up quads in a compute shader, in place of drawing them. A group first finds those that reach
// it, and then sums them in a fixed order. The file that includes this defines the two functions.
#include "common/colour.glsl"
#include "common/kernel.glsl"
#include "lamps/quads.glsl"

vec3 disc_of(int index); // its centre and radius, in texels of the target
void add_quad(int index, vec2 texel, inout vec4 light, inout vec4 bearing);

const int THREADS = int(gl_WorkGroupSize.x * gl_WorkGroupSize.y);

shared uint reaching[THREADS]; // a bit for each of the quads that a thread has looked at

void hz_kernel(vec2 texel, inout vec4 light, inout vec4 bearing) {
    vec2 half_size = 0.5 * vec2(gl_WorkGroupSize.xy);
    vec2 middle = (2.0 * vec2(gl_WorkGroupID.xy) + 1.0) * half_size;
    uint found = 0u;
    for (int index = int(gl_LocalInvocationIndex); index < quad_count; index += THREADS) {
        vec3 disc = disc_of(index);
        found |= uint(length(max(abs(disc.xy - middle) - half_size, 0.0)) < disc.z)
                 << index / THREADS;
    }
    reaching[gl_LocalInvocationIndex] = found;
    barrier();

    for (int thread = 0; thread < min(THREADS, quad_count); thread++)
        for (uint left = reaching[thread]; left != 0u; left &= left - 1u) {
            int lowest_bit = (floatBitsToInt(float(left & ~(left - 1u))) >> 23) - 127;
            add_quad(thread + THREADS * lowest_bit, texel, light, bearing);
        }
}
