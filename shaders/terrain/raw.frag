// The views that show one quantity.
#include "terrain/parts.glsl"
#include "the shadows"

uniform int hz_view;

flat in float hz_patch_level;
out vec4 colour;

void main() {
    hz_footprint pixel = hz_footprint_here();
    hz_point point = hz_point_at(hz_vertex, hz_from_camera_m, pixel.level);
    vec2 uncovered = hz_uncovered(point.from_camera_m);
    colour = vec4(vec3(point.sky_visibility * uncovered.y), 1.0);
    if (hz_view == HZ_VIEW_SHADOW)
        colour.rgb = vec3(hz_cast_shadow(point, pixel.level, false) * uncovered.x);
    if (hz_view == HZ_VIEW_LAMPS)
        colour.rgb = hz_lamp_light(point.from_camera_m, point.normal);
    if (hz_view == HZ_VIEW_LOD)
        colour.rgb *= (0.6 + 0.4 * cos(hz_patch_level * 1.1 + vec3(0.0, 2.1, 4.2))) *
                      (0.4 + 0.6 * point.normal.y);
    hz_cut_gaps(hz_vertex);
}
