// Black, wherever water.frag is sure to hide all that is behind it.
#include "terrain/water.glsl"

out vec4 hz_colour;

void main() {
    vec2 vertex = hz_vertex_under(hz_from_camera_m);
    float depth_m = hz_water_depth_m(vertex);
    if (depth_m < HZ_OPAQUE_CLARITIES * hz_water_state.y + 2.0 * fwidth(depth_m) + 0.03 ||
        hz_lost_in_sky(vertex, hz_from_camera_m) > 0.0)
        discard;
    hz_colour = vec4(0.0);
}
