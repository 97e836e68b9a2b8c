// The ground beyond the map, with the slopes and the sky of the map's ground that it mirrors.
#include "terrain/outskirts.glsl"
#include "terrain/shading.glsl"

in vec3 hz_from_camera_m;
in vec4 hz_image;
out vec4 hz_colour;

void main() {
    hz_footprint pixel = hz_footprint_of(dFdx(hz_from_camera_m), dFdy(hz_from_camera_m));
    vec4 mirrored = hz_mirrored_vertex(hz_image.xy);
    hz_point point = hz_point_at(mirrored.xy, hz_from_camera_m, pixel.level);
    vec2 vertex = hz_vertex_under(hz_from_camera_m);
    point.local_m.xz = vertex * hz_cell_m.xy;
    // Slopes turn over gradually, or the border would be a straight crease.
    vec2 turn = mix(vec2(1.0), mirrored.zw, min(60.0 * hz_spans_out(vertex), 1.0));
    point.normal = normalize(point.normal * vec3(turn * hz_image.z, 1.0).xzy);
    point.sky_visibility = mix(1.0, point.sky_visibility, hz_image.z * hz_image.z);
    hz_shading s = hz_ground_shading(point, hz_material_at(point, pixel),
                                     smoothstep(-1.0, 1.0, hz_image.w), pixel.level);
    hz_colour = vec4(hz_hazy(hz_shade(s), hz_from_camera_m), 1.0);
#if HZ_HAS_SKY
    float lost = hz_lost_in_sky(vertex, hz_from_camera_m);
    if (lost > 0.0)
        hz_colour.rgb = mix(hz_colour.rgb, hz_sky_radiance(-s.to_eye), lost);
#endif
}
