// The sky, less what shadows take from it, and the Milky Way.
#include "common/camera.glsl"
#include "sky/celestial.glsl"
#include "sky/view.glsl"
#include "sky/volume.glsl"

uniform sampler2D shade_table;
uniform float star_gain; // 0 by day

in vec2 uv;
out vec4 colour;

// A band with a bulge and a dark rift, at its brightest a little brighter than the airglow.
vec3 milky_way(vec3 direction) {
    vec3 place = direction * hz_from_equatorial * HZ_GALAXY;
    if (abs(place.z) > 0.45)
        return vec3(0.0);
    float inner = smoothstep(-0.5, 1.0, place.x);
    float clouds = hz_mottle(place * vec3(11.0, 11.0, 17.0));
    float across = place.z / (0.11 + 0.07 * inner * inner);
    float rift = (place.z - 0.02 + 0.035 * clouds) / 0.045;
    float band = exp(-across * across) * (0.35 + 0.65 * inner) * (1.0 + 0.45 * clouds) *
                 (1.0 - 0.8 * inner * exp(-rift * rift));
    return 2.6e-8 * band * mix(vec3(0.85, 1.0, 1.35), vec3(1.1, 1.0, 0.95), inner);
}

void main() {
    vec3 direction = hz_ray_direction(uv * 2.0 - 1.0);
    vec4 sky = hz_read_view(direction);
    if (!hz_is_orthographic)
        sky.rgb *= 1.0 - textureLod(shade_table, hz_haze_place(direction), 0.0).rgb;
    if (star_gain > 0.0)
        sky.rgb += milky_way(direction) * (sky.a * star_gain);
    colour = vec4(sky.rgb, 1.0);
}
