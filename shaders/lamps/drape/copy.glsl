// Copies the solved field into the atlas, in the form that interpolates linearly.
#include "common/colour.glsl"
#include "common/kernel.glsl"

uniform sampler2D field_light, field_direction;
uniform float texel_m;

void hz_kernel(vec2 place, inout vec4 light, inout vec4 bearing) {
    light = texelFetch(field_light, ivec2(place), 0);
    vec4 direction = texelFetch(field_direction, ivec2(place), 0);
    float near = HZ_LAMP_NEAR_M * direction.w;
    bearing = hz_luminance(light.rgb) * vec4(direction.xyz, near / (near + texel_m));
}
