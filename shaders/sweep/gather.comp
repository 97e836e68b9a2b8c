// Copies marked records into a reply, as many as it holds, and takes their marks off.
#include "sweep/records.glsl"

layout(std430, binding = HZ_GATHERED) buffer gathered_block {
    int marked;      // all of them, even those that do not fit
    uint gathered[]; // the blocks' numbers, and then their records
};

shared int place;

void main() {
    if (gl_LocalInvocationID.x == 0u) {
        place = marks[hz_block()] != 0u && has_overflowed == 0 ? atomicAdd(marked, 1) : hz_layers.w;
        if (place < hz_layers.w) {
            marks[hz_block()] = 0u;
            gathered[place] = uint(hz_block());
        }
    }
    memoryBarrierShared();
    barrier();
    for (int layer = 0; place < hz_layers.w && layer < hz_layers.x; layer++)
        gathered[hz_layers.w + hz_word_of(place, layer)] = records[hz_word_of(hz_block(), layer)];
}
