// What pool.vert and pool.frag add up.
#include "lamps/drape/pool.glsl"
#include "lamps/gather.glsl"

vec3 disc_of(int index) {
    return (pool_disc_m(index) - vec3(ring.xy - ring.z, 0.0)) / texel_m;
}

void add_quad(int index, vec2 texel, inout vec4 light, inout vec4 bearing) {
    add_pool(pool_disc_m(index), pool_lamp(index), texel * texel_m + ring.xy - ring.z, light,
             bearing);
}
