// What terrain.vert hands to each pixel.
#include "terrain/surface.glsl"

in vec2 hz_vertex;
in vec3 hz_from_camera_m;

hz_footprint hz_footprint_here() {
    return hz_footprint_of(dFdx(hz_from_camera_m), dFdy(hz_from_camera_m));
}
