// What terrain.vert hands to each pixel.
#include "terrain/surface.glsl"

in vec3 hz_from_camera_m;

// Worked out here, since small triangles make each varying dear.
#define hz_vertex hz_vertex_under(hz_from_camera_m)

hz_footprint hz_footprint_here() {
    return hz_footprint_of(dFdx(hz_from_camera_m), dFdy(hz_from_camera_m));
}
