// The light on a surface: from the sky by its normal, and from the key light by its altitude.
#include "sky/atmosphere.glsl"
#include "sky/dome.glsl"
#include "sky/table.glsl"

uniform int rings; // of directions, and as many in each

vec3 ambient(vec3 normal) {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < rings * rings; i++) {
        vec4 direction = dome_direction(i / rings, rings, i % rings, rings);
        sum += vec4(hz_sky_radiance(direction.xyz), 1.0) * direction.w *
               max(dot(direction.xyz, normal), 0.0);
    }
    return sum.rgb / sum.w;
}

void hz_kernel(vec2 centre, inout vec4 entry, inout vec4 unused) {
    vec2 texel = floor(centre);
    vec3 light = vec3(0.0);
    if (texel.y > HZ_AMBIENT_SPAN) {
        float place = table_place(centre, HZ_LIGHT_TABLE_SIZE).x;
        light = hz_key_illuminance * hz_key_share * hz_gain() / HZ_PI *
                hz_transmittance(place * place * HZ_AIR_DEPTH_KM, hz_to_key.y);
    } else if (texel.x <= HZ_AMBIENT_SPAN) {
        vec2 stereographic = 2.0 * texel / HZ_AMBIENT_SPAN - 1.0;
        light = ambient(vec3(2.0 * stereographic, 1.0 - dot(stereographic, stereographic)).xzy);
    }
    entry = vec4(min(light, HZ_BRIGHTEST), 1.0);
}
