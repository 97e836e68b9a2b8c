// Copies the solved field into the atlas, in the form that interpolates linearly.
#include "common/colour.glsl"

uniform sampler2D field_light, field_direction;
uniform float texel_m;

layout(location = 0) out vec4 light;
layout(location = 1) out vec4 bearing;

void main() {
    light = texelFetch(field_light, ivec2(gl_FragCoord.xy), 0);
    vec4 direction = texelFetch(field_direction, ivec2(gl_FragCoord.xy), 0);
    float near = HZ_LAMP_NEAR_M * direction.w;
    bearing = hz_luminance(light.rgb) * vec4(direction.xyz, near / (near + texel_m));
}
