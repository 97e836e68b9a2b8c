// Takes a direction's codes, or the sky's sums, into the records, and marks those that change.
#include "sweep/records.glsl"

layout(std430, binding = HZ_SUMS) readonly buffer sums_block {
    uvec4 sums[];
};
layout(std430, binding = HZ_RESULTS) readonly buffer results_block {
    uint results[];
};

uint sky_bytes(uvec4 quad) {
    uint bytes = 0u;
    for (int i = 0; i < 4; i++) {
        uint found = 0u;
        for (uint bit = 128u; bit > 0u; bit >>= 1)
            found += quad[i] >= least_sums[found + bit] ? bit : 0u;
        bytes |= found << 8 * i;
    }
    return bytes;
}

void main() {
    const int across = HZ_EDIT_SIDE / 4;
    int thread = int(gl_LocalInvocationID.x);
    ivec2 quad = ivec2(gl_WorkGroupID.xy) * ivec2(across, HZ_EDIT_SIDE) +
                 ivec2(thread % across, thread / across);
    int stride = (hz_map.z + 3) / 4;
    int on_map = quad.y < hz_map.w ? min(hz_map.z - 4 * quad.x, 4) : 0;
    if (has_overflowed != 0)
        return;
    uint word = 0u;
    if (on_map > 0) {
        int index = quad.y * stride + quad.x;
        word = hz_layers.y == 0 ? sky_bytes(sums[index])
                                : results[hz_layers.z * stride * hz_map.w + index];
        word &= ~0u >> 8 * (4 - on_map);
    }
    int place = hz_word_of(hz_block(), hz_layers.y);
    if (records[place] != word) {
        records[place] = word;
        marks[hz_block()] = 1u;
    }
}
