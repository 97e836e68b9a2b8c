// The ground beyond the map, in strips that fan out from its border. A curtain under each
// closes the gap between its straight edge and the map's own.
#include "common/camera.glsl"
#include "terrain/host.glsl"
#include "terrain/outskirts.glsl"

uniform bool hz_is_curtain;
uniform int hz_first_strip;
uniform int hz_strips; // on each side of the map, and as many steps along each strip
uniform float hz_outskirts_reach_m;

out vec3 hz_from_camera_m;
out vec4 hz_image; // the bent vertex; the share of the map's slopes; how clear the light is

// On the square from -1 to 1, clockwise from the north-west.
vec2 heading_of(int edge) {
    float along = 2.0 * float(edge % hz_strips) / float(hz_strips) - 1.0;
    vec2 heading = (edge / hz_strips & 1) == 0 ? vec2(along, -1.0) : vec2(1.0, along);
    return (edge / hz_strips & 2) == 0 ? heading : -heading;
}

vec2 vertex_at(vec2 heading, float out_m) {
    return 0.5 * (hz_map_size.xy - 1.0) * (heading + 1.0) + heading * out_m * hz_cell_m.zw;
}

// Steps grow with the distance, and the last few leap to the horizon.
float step_out_m(int step) {
    const int leaps = 4;
    const float growth = 16.0;
    int last = hz_strips - leaps;
    float hills_m = HZ_OUTSKIRTS_SPANS * hz_map_span_m;
    return step <= last ? hills_m * (pow(growth, float(step) / float(last)) - 1.0) / (growth - 1.0)
                        : hills_m * pow(hz_outskirts_reach_m / hills_m, float(step - last) / leaps);
}

// From -1 in shade to 1 in the light, and beyond. Near the border, the map's own shadows take over.
float clearance(vec2 vertex, float height_m, float spans_out) {
#if HZ_SHADOWS == HZ_SHADOWS_OFF
    return 1.0;
#else
    const float softness = 0.025; // as a tangent
    float horizon = 0.0;
    float along_m = hz_map_span_m * (0.012 + 0.015 * spans_out);
    for (int i = 0; i < 10; i++, along_m *= 1.5) {
        vec2 place = vertex + along_m * hz_light_ray.xy * hz_cell_m.zw;
        horizon = max(horizon, (hz_outskirts_height_m(place) - height_m) / along_m);
    }
    float clear = clamp((hz_light_ray.z - horizon) / softness, -4.0, 4.0);
    if (spans_out >= 0.02)
        return clear;
    vec2 border = hz_onto_map(vertex);
    float own = hz_terrain_sun_visibility(hz_position_of(border, hz_ground_height_m(border)));
    return mix(4.0 * own - 2.0, clear, spans_out / 0.02);
#endif
}

void main() {
    int strip = hz_first_strip + gl_InstanceID;
    int step = gl_VertexID / 2;
    vec2 vertex;
    float height_m;
    float spans_out = 0.0;
    hz_image.z = 1.0;
    if (!hz_is_curtain) {
        vertex = vertex_at(heading_of(strip + gl_VertexID % 2), step_out_m(step));
        spans_out = hz_spans_out(vertex);
        hz_image.xy = hz_bent_vertex(vertex, spans_out);
        vec2 ground = hz_outskirts_at(hz_image.xy, spans_out);
        height_m = ground.x;
        hz_image.z = ground.y;
    } else {
        vec2 first = vertex_at(heading_of(strip), 0.0);
        vec2 last = vertex_at(heading_of(strip + 1), 0.0);
        float share = float(step) / HZ_CURTAIN_PLEATS;
        hz_image.xy = vertex = mix(first, last, share);
        height_m = max(hz_smooth_height_m(vertex),
                       mix(hz_smooth_height_m(first), hz_smooth_height_m(last), share));
        height_m = gl_VertexID % 2 == 0 ? height_m : hz_height_range_m.x;
    }
    hz_image.w = clearance(vertex, height_m, spans_out);
    hz_from_camera_m = hz_position_of(vertex, height_m);
    gl_Position = hz_to_clip * vec4(hz_from_camera_m, 1.0);
}
