#include "lamps/drape/pool.glsl"

out vec2 place_m;
flat out vec3 disc_m;
flat out vec4 lamp;

void main() {
    disc_m = pool_disc_m(gl_InstanceID);
    lamp = pool_lamp(gl_InstanceID);
    place_m = disc_m.xy + quad_corner(gl_VertexID) * disc_m.z;
    gl_Position = vec4((place_m - ring.xy) / ring.z, 0.0, 1.0);
}
