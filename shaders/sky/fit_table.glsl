// The sky's mean radiance, and its cosine-weighted least-squares fit to each shape of fit.glsl.
#include "sky/atmosphere.glsl"
#include "sky/dome.glsl"
#include "sky/table.glsl"

uniform int rings;

// The one for this texel, and the glow that it is fitted together with. Only the two glows overlap.
vec2 shapes(int index, vec3 direction) {
    vec2 heading = normalize(direction.xz);
    vec3 glows = pow(vec3(1.0 - direction.y),
                     vec3(HZ_HIGH_GLOW_POWER, HZ_LOW_GLOW_POWER, HZ_SIDE_GLOW_POWER));
    vec4 sides = glows.z * vec4(heading, heading.x * heading.x - heading.y * heading.y,
                                2.0 * heading.x * heading.y);
    return index < 2 ? glows.xy : vec2(index == 2 ? glows.y : sides[index - 3], glows.x);
}

void hz_kernel(vec2 texel, inout vec4 entry, inout vec4 unused) {
    int index = int(texel.x);
    vec4 plain = vec4(0.0);
    mat2x4 shaped = mat2x4(0.0);
    mat2 products = mat2(0.0);
    for (int i = 0; i < rings * rings; i++) {
        vec4 direction = dome_direction(i / rings, rings, i % rings, rings);
        vec4 light = vec4(hz_sky_radiance(direction.xyz), 1.0) * direction.w * direction.y;
        vec2 values = shapes(index, direction.xyz);
        plain += light;
        shaped += outerProduct(light, values);
        products += outerProduct(values, values) * light.w;
    }
    vec4 mean = plain / plain.w;
    vec2 sums = vec2(shaped[0].w, shaped[1].w);
    mat2 solution = inverse(products - outerProduct(sums, sums) / plain.w);
    entry = index == 0 ? mean : (shaped - outerProduct(mean, sums)) * solution[0];
}
