// A level rectangle, as a fan about the point below the camera so that depth is exact nearby.
#include "common/camera.glsl"

uniform vec4 hz_water_bounds_m; // west, north, east and south, from the camera
uniform float hz_water_below_m; // the camera

invariant gl_Position; // so that the deeps match

out vec3 hz_from_camera_m;

void main() {
    int corner = gl_VertexID - 1;
    vec2 place_m = vec2((corner + 1 & 2) == 0 ? hz_water_bounds_m.x : hz_water_bounds_m.z,
                        (corner & 2) == 0 ? hz_water_bounds_m.y : hz_water_bounds_m.w);
    if (corner < 0)
        place_m = clamp(vec2(0.0), hz_water_bounds_m.xy, hz_water_bounds_m.zw);
    hz_from_camera_m = vec3(place_m.x, -hz_water_below_m, place_m.y);
    gl_Position = hz_to_clip * vec4(hz_from_camera_m, 1.0);
}
