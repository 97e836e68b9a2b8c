// What the ground sends back, for each unit of direct light, times a weight; and that weight.
#include "sky/light.glsl"
#include "terrain/host.glsl"
#include "terrain/material.glsl"

uniform int hz_samples_across; // not a constant, since the loop would take long to compile unrolled
uniform vec2 hz_plan_size;

out vec4 hz_sent;

void main() {
    int side = hz_samples_across;
    vec2 span = (hz_map_size.xy - 1.0) / hz_plan_size;
    vec2 centre = gl_FragCoord.xy * span;
    hz_footprint texel =
        hz_footprint_of(vec3(span.x * hz_cell_m.x, 0.0, 0.0), vec3(0.0, 0.0, span.y * hz_cell_m.y));
    hz_point point;
    vec2 light = vec2(0.0);
    for (int i = 0; i < side * side; i++) {
        vec2 vertex =
            centre + span * (vec2(i % side, i / side) - 0.5 * float(side - 1)) / float(side);
        point = hz_point_at(vertex, hz_position_of(vertex, hz_ground_height_m(vertex)),
                            texel.level - 2.0);
        // Steep ground fills more of its neighbours' view than its plan shows.
        float weight = 1.03 - point.normal.y;
        light += weight * vec2(max(dot(point.normal, hz_to_light), 0.0) *
                                   hz_terrain_sun_visibility(point.from_camera_m),
                               1.0);
    }
    vec3 albedo = hz_material_at(point, texel).albedo;
    hz_sent = vec4(albedo * light.x, light.y);
}
