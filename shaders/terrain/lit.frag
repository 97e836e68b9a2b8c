// The ground in linear light.
#include "terrain/shading.glsl"
#include "the shadows"

out vec4 hz_colour;

void main() {
    hz_footprint pixel = hz_footprint_here();
    hz_point point = hz_point_at(hz_vertex, hz_from_camera_m, pixel.level);
    hz_shading s = hz_ground_shading(point, hz_material_at(point, pixel),
                                     hz_cast_shadow(point, pixel.level, true), pixel.level);
    hz_colour = vec4(hz_hazy(hz_shade(s), point.from_camera_m), 1.0);
    hz_cut_gaps(hz_vertex);
}
