// The mean radiance of the sky above level that a surface faces, weighted by the cosine. Times sky
// visibility, it is the light on that surface.
#include "sky/atmosphere.glsl"
#include "sky/table.glsl"

void main() {
    const int directions = 256;
    vec2 place = table_place();
    float toward_sun = 2.0 * place.x - 1.0;
    vec2 along = hz_sun_heading();
    vec2 across = vec2(-along.y, along.x);
    vec2 heading = along * toward_sun + across * sqrt(1.0 - toward_sun * toward_sun);
    vec3 normal = vec3(heading * sqrt(1.0 - place.y * place.y), place.y).xzy;
    vec4 sum = vec4(0.0);
    for (int i = 0; i < directions; i++) {
        vec3 direction = sphere_direction(i, 2 * directions);
        direction.xz = along * direction.x + across * direction.z;
        sum += vec4(hz_sky_radiance(direction), 1.0) * max(dot(direction, normal), 0.0);
    }
    // This air is cleaner than any real day's, and its sky about half as bright against the sun.
    entry = 2.2 * sum / sum.w;
}
