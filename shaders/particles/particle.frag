// A particle's outline, which needs no anti-aliasing, and its light through the style.
#define HZ_PASSED in
#include "particles/varyings.glsl"
#include "style/style.glsl"

uniform sampler2D hz_scene_depth;
uniform vec3 hz_to_light;

out vec4 hz_colour;

float hz_outline() {
    vec2 place = hz_disc_place;
#if HZ_IS_FLAKE
    place.y *= 1.15 - 0.35 * place.x; // wider toward its tip
    return clamp((1.0 - length(place)) * hz_trait, 0.0, 1.0);
#else
    float inside = max(1.0 - dot(place, place), 0.0);
#if HZ_IS_GLOW
    return inside * inside;
#else
    float lumps = sin(4.0 * place.x + hz_trait + 1.5 * sin(5.0 * place.y - hz_trait));
    return inside * inside * (0.75 + 0.25 * lumps);
#endif
#endif
}

#if HZ_IS_LIT
vec3 hz_light_of_particle() {
    hz_shading s = hz_shading(hz_paint.rgb, hz_to_light, 1.0, hz_to_light, hz_to_light,
                              hz_from_source.rgb, hz_from_source.a, hz_from_sky.rgb, hz_from_sky.a,
                              hz_from_lamps.rgb, hz_from_sky.rgb, vec3(0.0), hz_from_lamps.a);
    return hz_shade(s) * hz_veil.a + hz_veil.rgb;
}
#endif

void main() {
    float cover = hz_paint.a * hz_outline();
#if HZ_IS_OVER
    float scene = texelFetch(hz_scene_depth, ivec2(gl_FragCoord.xy), 0).r;
    cover *= clamp((scene - hz_fading.y) * hz_fading.x, 0.0, 1.0);
#endif
#if HZ_IS_SHADOW
    float height = 0.5 - gl_FragCoord.z;
    hz_colour = -log(1.0 - 0.99 * cover) * vec4(1.0, height, height * height, 0.0);
#elif HZ_IS_GLOW
    hz_colour = vec4(hz_paint.rgb * cover, 0.0);
#else
    hz_colour = vec4(hz_light_of_particle(), 1.0) * cover;
#endif
    if (cover <= 0.0)
        discard;
}
