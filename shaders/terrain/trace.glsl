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
    end_m = min(end_m, hz_wrap.z * cell_m);
#else
    end_m = min(end_m, min(borders_m.x, borders_m.y) - 0.01 * cell_m);
#endif
    int first = int(hz_trace_limits.x);
    int shift = 0;
    // An edge right beside the start says more about rounding than about the skyline.
    float along_m = 0.03 * cell_m;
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
        if (shift == 0) {
            vec2 crossing = start + exit_m * pace;
            float rise_m = textureLod(hz_heights, hz_map_uv(crossing), 0.0).r - height_m;
            float steepness = rise_m / exit_m - hz_trace_limits.z * exit_m;
            if (steepness > tangent && !hz_crossing_is_void(crossing))
                tangent = steepness;
        } else if (texelFetch(hz_tops, block, shift - first).r > height_m + tangent * along_m) {
            shift = shift > first ? shift - 1 : 0;
            continue;
        }
        along_m = max(exit_m, along_m);
        // Up to the coarser block, if this edge is one of its own.
        int coarser = min(max(shift + 1, first), int(hz_trace_limits.y));
        int edge = int(edges_m.x < edges_m.y ? edges.x : edges.y);
        shift = (edge & (1 << coarser) - 1) == 0 ? coarser : shift;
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
