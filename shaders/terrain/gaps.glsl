// Voids and holes.
#include "terrain/map.glsl"

uniform bool hz_is_plan;

#if HZ_HAS_GAPS
uniform usampler2D hz_gaps;

// 1 for a void, and 2 for a hole in the cell to the south-east.
uint hz_gap_bits(ivec2 vertex) {
    vertex = clamp(vertex, ivec2(0), ivec2(hz_map_size.xy) - 1);
    if (hz_streams) {
        ivec2 texel = ivec2(hz_page_place(vec2(vertex), 0, HZ_GROUND_PAGES) - 0.5);
        return uint(texelFetch(hz_sky_visibilities, texel, 0).a * 3.0 + 0.5);
    }
    return texelFetch(hz_gaps, ivec2(vertex.x >> 2, vertex.y), 0).r >> (2 * (vertex.x & 3)) & 3u;
}
#else
uint hz_gap_bits(ivec2 vertex) {
    return 0u;
}
#endif

bool hz_is_void(ivec2 vertex) {
    return (hz_gap_bits(vertex) & 1u) != 0u;
}

// A shader with no discard keeps the GPU's early depth writes.
void hz_cut_gaps(vec2 vertex) {
#if HZ_HAS_GAPS
    if (hz_is_plan ? hz_is_void(ivec2(vertex + 0.5)) : hz_gap_bits(ivec2(vertex)) >= 2u)
        discard;
#endif
}
