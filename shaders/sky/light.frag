// The light on a surface: from the sky by its normal, and from the key light by its altitude.
#include "sky/atmosphere.glsl"
#include "sky/table.glsl"

uniform int rings; // of directions, and as many in each

// Directions crowd toward the horizon and toward the light, where the sky is brightest. They turn
// with the light, so that the sum does not flicker.
vec3 ambient(vec3 normal) {
    float light_turn = atan(hz_to_key.z, hz_to_key.x + 1e-20);
    vec4 sum = vec4(0.0);
    for (int ring = 0; ring < rings; ring++) {
        float up = (float(ring) + 0.5) / float(rings);
        float elevation = 0.5 * HZ_PI * up * (0.4 + 0.6 * up);
        for (int i = 0; i < rings; i++) {
            float around = 2.0 * HZ_PI * (float(i) + 0.5) / float(rings);
            float turn = light_turn + around - 0.5 * sin(around);
            float size = cos(elevation) * (0.4 + 1.2 * up) * (1.0 - 0.5 * cos(around));
            vec3 direction = vec3(vec2(cos(turn), sin(turn)) * cos(elevation), sin(elevation)).xzy;
            sum += vec4(hz_sky_radiance(direction), 1.0) * size * max(dot(direction, normal), 0.0);
        }
    }
    return sum.rgb / sum.w;
}

void main() {
    vec2 texel = floor(gl_FragCoord.xy);
    vec3 light = vec3(0.0);
    if (texel.y > HZ_AMBIENT_SPAN) {
        float place = table_place(HZ_LIGHT_TABLE_SIZE).x;
        light = hz_key_illuminance * hz_key_share * hz_gain() / HZ_PI *
                hz_transmittance(place * place * HZ_AIR_DEPTH_KM, hz_to_key.y);
    } else if (texel.x <= HZ_AMBIENT_SPAN) {
        vec2 stereographic = 2.0 * texel / HZ_AMBIENT_SPAN - 1.0;
        light = ambient(vec3(2.0 * stereographic, 1.0 - dot(stereographic, stereographic)).xzy);
    }
    entry = vec4(min(light, HZ_BRIGHTEST), 1.0);
}
