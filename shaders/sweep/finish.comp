// Turns a strip's slopes north up, as tangents or as a map's codes, and sums their sky terms. A
// thread takes four vertices of a row of the map, whose codes fill a word.
#include "sweep/strip.glsl"

layout(local_size_x = 8, local_size_y = 32) in;

layout(std430, binding = HZ_HEIGHTS) readonly restrict buffer heights_block {
    float heights_m[];
};
layout(std430, binding = HZ_SLOPES) readonly restrict buffer slopes_block {
    float slopes[];
};
layout(std430, binding = HZ_TOPS) readonly buffer tops_block {
    int has_overflowed;
};
layout(std430, binding = HZ_SUMS) buffer sums_block {
    uvec4 sums[]; // of the whole region
};
// A plane for each direction, and then one for the sums if they go there.
layout(std430, binding = HZ_RESULTS) buffer results_block {
    uint results[];
};

uniform ivec4 hz_region, hz_part, hz_plane; // the last two lie within the first
// The directions; whether they become codes; whether `sums` holds earlier ones; where theirs go.
uniform ivec4 hz_wanted;
uniform vec4 hz_cells[2]; // a parabola down the rows: its terms for east and south, and their scale

// As in bake/simd/sky_kernels.h, which has the sources.
float gradient_of(float behind_m, float own_m, float ahead_m) {
    bvec2 is_there = greaterThan(vec2(behind_m, ahead_m), vec2(hz_lowest_m));
    vec2 rises_m = vec2(own_m - behind_m, ahead_m - own_m);
    if (own_m < hz_lowest_m || !any(is_there))
        return 0.0;
    return 0.5 * ((is_there.x ? rises_m.x : rises_m.y) + (is_there.y ? rises_m.y : rises_m.x));
}

vec4 sky_terms(vec4 tangents, vec4 planes, vec4 weights) {
    const vec4 fit = vec4(HZ_ROUGH_ATAN);
    vec4 raised = max(tangents, max(planes, 0.0));
    vec4 x = (raised - 1.0) / (raised + 1.0), square = x * x;
    vec4 angles = x * (fit.x + square * (fit.y + square * (fit.z + square * fit.w))) - atan(1.0);
    vec4 tilts = planes * weights;
    return (weights + tilts * raised) / (1.0 + raised * raised) + tilts * angles;
}

vec4 slopes_at(ivec4 places, int plane) {
    places += plane * hz_layout.z;
    return vec4(slopes[places.x], slopes[places.y], slopes[places.z], slopes[places.w]);
}

void store_quad(int index, uvec4 values, uvec4 masks) {
    for (int i = 0; i < 4; i++)
        if (masks[i] != 0u)
            results[index + i] = values[i];
}

uint packed_bytes(uvec4 bytes) {
    return bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24;
}

void main() {
    ivec2 first = ivec2(hz_part.x & -4, hz_part.y) + ivec2(4, 1) * ivec2(gl_GlobalInvocationID.xy);
    ivec2 end = hz_part.xy + hz_part.zw;
    if (first.x >= end.x || first.y >= end.y || has_overflowed != 0)
        return;
    float x = float(hz_region.y + first.y) * hz_cells[1].z - 1.0;
    vec2 cell_m = hz_cells[0].xy + x * (hz_cells[0].zw + x * hz_cells[1].xy);
    ivec2 steps = ivec2(1, hz_frame.y * hz_layout.x); // east and south
    steps = hz_frame.x != 0 ? steps.yx : steps;

    ivec4 places;
    uvec4 masks, voids;
    vec4 east, south;
    for (int i = 0; i < 4; i++) {
        int column = clamp(first.x + i, hz_part.x, end.x - 1);
        ivec2 place = hz_to_sweep(hz_region.xy + ivec2(column, first.y));
        place.x = place.x == hz_layout.w ? 0 : place.x;
        int own = hz_height_index(place);
        float own_m = heights_m[own];
        places[i] = hz_slope_index(0, place);
        masks[i] = column == first.x + i ? ~0u : 0u;
        voids[i] = own_m < hz_lowest_m ? ~0u : 0u;
        east[i] = gradient_of(heights_m[own - steps.x], own_m, heights_m[own + steps.x]) / cell_m.x;
        south[i] =
            gradient_of(heights_m[own - steps.y], own_m, heights_m[own + steps.y]) / cell_m.y;
    }
    vec4 weights = float(HZ_SKY_ONE) * inversesqrt(1.0 + east * east + south * south);

    int area = hz_plane.z * hz_plane.w;
    int index = (first.y - hz_plane.y) * hz_plane.z + first.x - hz_plane.x;
    uint mask = packed_bytes(masks & 0xFFu);
    uvec4 sum = uvec4(0u);
    for (int d = 0; d < hz_wanted.x; d++) {
        vec4 found = slopes_at(places, d);
        if (hz_rays[d].lag > 0)
            found = max(found, slopes_at(places, hz_wanted.x + d));
        vec4 tangents = found / length(hz_rays[d].cells * cell_m);
        if (hz_wanted.y == 0) {
            const uint minus_infinity = 0xFF800000u, not_a_number = 0x7FC00000u;
            uvec4 has_none = uvec4(lessThan(found, vec4(hz_lowest_m))) * ~0u;
            uvec4 bits = floatBitsToUint(tangents) & ~has_none | minus_infinity & has_none;
            store_quad(d * area + index, bits & ~voids | not_a_number & voids, masks);
            continue;
        }
        tangents = uintBitsToFloat(floatBitsToUint(max(tangents, 0.0)) & ~voids);
        uint codes = packUnorm4x8(tangents / (tangents + HZ_CODE_TANGENT));
        int word = (d * area + index) / 4;
        if (mask != ~0u)
            codes = codes & mask | results[word] & ~mask;
        results[word] = codes;
        vec2 heading = hz_rays[d].heading;
        sum += uvec4(
            ivec4(roundEven(sky_terms(tangents, east * heading.x + south * heading.y, weights))));
    }

    int quad = first.y * ((hz_region.z + 3) / 4) + first.x / 4;
    sum &= masks;
    if (hz_wanted.z != 0)
        sum += sums[quad];
    if (hz_wanted.w == HZ_SKY_TO_SUMS)
        sums[quad] = sum;
    else if (hz_wanted.w == HZ_SKY_TO_RESULTS)
        store_quad(hz_wanted.x * area / 4 + index, sum, masks);
}
