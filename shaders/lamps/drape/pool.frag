#include "lamps/drape/pool.glsl"

in vec2 place_m;
flat in vec3 disc_m;
flat in vec4 lamp;

layout(location = 0) out vec4 light;
layout(location = 1) out vec4 bearing;

void main() {
    if (distance(place_m, disc_m.xy) >= disc_m.z)
        discard;
    light = bearing = vec4(0.0);
    add_pool(disc_m, lamp, place_m, light, bearing);
}
