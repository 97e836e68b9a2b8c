// Puts a sweep into one channel of the horizons' texture, or averages one of its levels into the
// next, to the same bits as terrain/shadows/horizons.c and terrain/support/sheet.c.
layout(local_size_x = 32, local_size_y = 8) in;

layout(std430, binding = HZ_TOPS) readonly buffer tops_block {
    int has_overflowed;
};
layout(std430, binding = HZ_RESULTS) readonly buffer results_block {
    uint results[];
};
layout(rgb10_a2, binding = 0) uniform image2D written;
layout(rgb10_a2, binding = 1) readonly uniform image2D finer;

uniform ivec4 hz_sizes; // of the level, and of the one before
uniform ivec4 hz_slot;  // the level; the channel; whether results are codes; their stride

uint swept_code(ivec2 texel) {
    int index = texel.y * hz_slot.w + texel.x;
    if (hz_slot.z != 0)
        return (results[index / 4] >> 8 * (index % 4) & 0xFFu) * uint(HZ_FULL_CODE / 255);
    // Voids and negative tangents are level.
    float tangent = results[index] < 0x7F800000u ? uintBitsToFloat(results[index]) : 0.0;
    return uint(float(HZ_FULL_CODE) * tangent / (tangent + HZ_CODE_TANGENT) + 0.5);
}

uint mean_code(ivec2 texel) {
    uint sum = 2u;
    for (int i = 0; i < 4; i++)
        sum += uint(
            imageLoad(finer, min(2 * texel + ivec2(i % 2, i / 2), hz_sizes.zw - 1))[hz_slot.y] *
                1023.0 +
            0.5);
    return sum / 4u;
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, hz_sizes.xy)) || has_overflowed != 0)
        return;
    vec4 channels = imageLoad(written, texel);
    channels[hz_slot.y] = float(hz_slot.x == 0 ? swept_code(texel) : mean_code(texel)) / 1023.0;
    imageStore(written, texel, channels);
}
