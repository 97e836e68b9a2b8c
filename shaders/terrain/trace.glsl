// The reference horizon along one ray, through a pyramid of the highest heights (Tevs, Ihrke and
// Seidel 2008).
#include "terrain/gaps.glsl"

uniform sampler2D hz_tops;
// The pyramid's first and last blocks as powers of two; sag for each metre; a nudge in cells.
uniform vec4 hz_trace_limits;
uniform vec3 hz_wrap; // the periods, and how many cells a ray goes
uniform vec4 hz_disc; // the light's azimuth, elevation and radius; one over the elevation's cosine

bool hz_crossing_is_void(vec2 vertex) {
    return hz_is_void(ivec2(floor(vertex + 0.002))) || hz_is_void(ivec2(ceil(vertex - 0.002))) ||
           hz_is_void(ivec2(floor(vertex.x + 0.002), ceil(vertex.y - 0.002)));
}

#if HZ_WRAPS
// The cell between the last vertex and the first is in no texture's reach.
float hz_edge_height_m(vec2 crossing) {
    ivec2 low = ivec2(crossing + 0.002);
    vec2 shares = max(crossing - vec2(low), 0.0);
    ivec2 high = low + (shares.x > shares.y ? ivec2(1, 0) : ivec2(0, 1));
    return mix(texelFetch(hz_heights, low % ivec2(hz_wrap.xy), 0).r,
               texelFetch(hz_heights, high % ivec2(hz_wrap.xy), 0).r, max(shares.x, shares.y));
}

float hz_top_m(ivec2 block, int shift) {
    bool has_seam = any(greaterThanEqual(block + 1 << shift, ivec2(hz_map_size.xy)));
    return has_seam ? hz_height_range_m.y
                    : texelFetch(hz_tops, block, shift - int(hz_trace_limits.x)).r;
}
#else
float hz_edge_height_m(vec2 crossing) {
    return textureLod(hz_heights, hz_map_uv(crossing), 0.0).r;
}

float hz_top_m(ivec2 block, int shift) {
    return texelFetch(hz_tops, block, shift - int(hz_trace_limits.x)).r;
}
#endif

// The steepest tangent to a cell's edge, if it is between the two that are given.
float hz_trace_tangent(vec2 start, float height_m, float azimuth, float tangent, float enough) {
    const int most_steps = 2048;
    vec2 pace = vec2(sin(azimuth), -cos(azimuth)) * hz_cell_m.zw;
    pace = mix(pace, 1e-7 * hz_cell_m.zw * sign(0.5 * hz_map_size.xy - 0.75 - start),
               lessThan(abs(pace), 1e-6 * hz_cell_m.zw));
    vec2 per_pace = 1.0 / pace;
    vec2 forward = step(0.0, pace);
    float cell_m = min(abs(per_pace.x), abs(per_pace.y));
    vec2 nudge = sign(pace) * max(hz_trace_limits.w, 1e-3);
    vec2 borders_m = (forward * (hz_map_size.xy - 1.0) - start) * per_pace;
    float end_m = (hz_height_range_m.y - height_m) / max(tangent, 1e-6);
#if HZ_WRAPS
    float border_m = hz_wrap.z * cell_m;
#else
    float border_m = min(borders_m.x, borders_m.y) + 0.005 * cell_m;
#endif
    end_m = min(end_m, border_m - 0.015 * cell_m);
    int first = int(hz_trace_limits.x);
    int shift = 0;
    // Between vertices, an edge counts as no nearer than it would be to one, so no facet shows.
    float along_m = 0.0;
    for (int i = 0; i < most_steps && along_m < end_m && tangent < enough; i++) {
        vec2 here = start + along_m * pace + nudge;
#if HZ_WRAPS
        vec2 repeats = floor(here / hz_wrap.xy) * hz_wrap.xy;
        here -= repeats;
        start -= repeats;
#endif
        ivec2 block = ivec2(here) >> shift;
        vec2 edges = vec2(block + ivec2(forward) << shift);
#if HZ_WRAPS
        edges = min(edges, hz_wrap.xy);
#endif
        vec2 edges_m = (edges - start) * per_pace;
        float exit_m = min(edges_m.x, edges_m.y);
        if (shift == 0 || hz_top_m(block, shift) > height_m + tangent * along_m) {
            // A block's edge is a cell's too, and deep shade shows there without going further
            // down.
            vec2 crossing = start + exit_m * pace;
            float steepness = (hz_edge_height_m(crossing) - height_m) / max(exit_m, cell_m) -
                              hz_trace_limits.z * exit_m;
            if (steepness > tangent && exit_m < border_m && !hz_crossing_is_void(crossing))
                tangent = steepness;
            if (shift > 0) {
                shift = shift > first ? shift - 1 : 0;
                continue;
            }
        }
        along_m = max(exit_m, along_m);
        // Up a level after a clear block, and after the last cell of one.
        int edge = int(edges_m.x < edges_m.y ? edges.x : edges.y);
        if (shift > 0 || (edge & (1 << first) - 1) == 0)
            shift = clamp(shift + 1, first, int(hz_trace_limits.y));
    }
    return tangent;
}

// How far the horizon is under the middle of an upright strip of the disc, from -1 at its top to 1
// at its foot. `offset` is the strip's place, in radii from the centre.
float hz_strip_clearance(vec2 vertex, float offset) {
    float reach = hz_disc.z * sqrt(1.0 - offset * offset);
    float lower = max(hz_disc.y - reach, 0.0);
    float tangent = hz_trace_tangent(hz_onto_map(vertex), hz_ground_height_m(vertex),
                                     hz_disc.x + offset * hz_disc.z * hz_disc.w, tan(lower),
                                     tan(min(hz_disc.y + reach, 1.57)));
    return clamp((hz_disc.y - (tangent > tan(lower) ? atan(tangent) : lower)) / reach, -1.0, 1.0);
}
