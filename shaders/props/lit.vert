// A prop's vertex, with the terrain's shadow and sky at its own height.
#include "props/instance.glsl"
#include "terrain/host.glsl"

out vec3 hz_from_camera_m;
out vec3 hz_normal;
out vec3 hz_tint;
out vec4 hz_uv_and_traits; // translucency and glow
out vec2 hz_visibilities;  // of the light and of the sky

void main() {
    hz_from_camera_m = hz_placed(hz_model_position_m);
    hz_normal = hz_turned(hz_model_normal - vec3(hz_prop_turn.z * hz_model_normal.y, 0.0, 0.0));
    hz_tint = hz_model_colour * hz_prop_turn.w;
    hz_uv_and_traits = vec4(hz_model_uv, hz_model_traits.xy);
    hz_visibilities = vec2(hz_terrain_sun_visibility(hz_from_camera_m),
                           hz_terrain_sky_visibility(hz_from_camera_m));
    gl_Position = hz_to_clip * vec4(hz_from_camera_m, 1.0);
}
