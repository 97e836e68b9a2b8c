// Made-up ground beyond the map: the map itself in a hall of mirrors, bent so that no symmetry
// shows. It keeps near the heights that the border has, so a plain goes on as a plain and a lone
// peak has no twins. Far out, it sinks into a level plain.
#include "terrain/map.glsl"

uniform vec3 hz_border_heights_m; // the lowest, the mean and the highest
uniform float hz_map_span_m;      // the side of a square as large as the map; 0 with no outskirts

float hz_off_map_m(vec2 vertex) {
    return length((vertex - hz_onto_map(vertex)) * hz_cell_m.xy);
}

float hz_spans_out(vec2 vertex) {
    return hz_off_map_m(vertex) / hz_map_span_m;
}

// A vertex's place among the mirror images.
vec2 hz_bent_vertex(vec2 vertex, float spans_out) {
    vec2 place = vertex * hz_cell_m.xy / hz_map_span_m;
    vec2 bend = sin(mat2(1.3, 4.1, -4.7, 1.7) * place + vec2(0.7, 2.0));
    return vertex + bend * hz_cell_m.zw * (hz_map_span_m * 0.14 * spans_out / (spans_out + 0.15));
}

// The vertex of the map that an image shows, and 1 or -1 for the way that each axis runs there.
vec4 hz_mirrored_vertex(vec2 bent) {
    vec2 last = hz_map_size.xy - 1.0;
    vec2 past = mod(bent, 2.0 * last) - last;
    return vec4(last - abs(past), 1.0 - 2.0 * step(0.0, past));
}

// The height, and the share of the map's slopes that is left.
vec2 hz_outskirts_at(vec2 bent, float spans_out) {
    float height_m = hz_smooth_height_m(hz_mirrored_vertex(bent).xy);
    float excess_m = height_m - clamp(height_m, hz_border_heights_m.x, hz_border_heights_m.z);
    float room_m = 0.3 * (hz_border_heights_m.z - hz_border_heights_m.x) + 1e-3;
    float kept = mix(1.0, room_m / (room_m + abs(excess_m)), min(100.0 * spans_out, 1.0));
    float hilly = 1.0 - smoothstep(0.5 * HZ_OUTSKIRTS_SPANS, HZ_OUTSKIRTS_SPANS, spans_out);
    return vec2(mix(hz_border_heights_m.y, height_m - excess_m * (1.0 - kept), hilly),
                kept * kept * hilly);
}

// On the map too.
float hz_outskirts_height_m(vec2 vertex) {
    float spans_out = hz_spans_out(vertex);
    return hz_outskirts_at(hz_bent_vertex(vertex, spans_out), spans_out).x;
}

// Our world is flat and the sky's is round. From high up, far ground and sea would stand above the
// sky's horizon, so they give way to the sky by this share.
float hz_lost_in_sky(vec2 vertex, vec3 from_camera_m) {
    return smoothstep(8e4, 2.5e5, length(from_camera_m.xz)) * min(hz_off_map_m(vertex) / 5e4, 1.0);
}
