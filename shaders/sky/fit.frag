// The sky's mean radiance, and its cosine-weighted least-squares fit to each shape of fit.glsl.
#include "sky/atmosphere.glsl"
#include "sky/dome.glsl"
#include "sky/table.glsl"

uniform int rings;

float shape(int index, vec3 direction) {
    vec2 heading = normalize(direction.xz);
    float shapes[6] =
        float[](0.0, 1.0, heading.x, heading.y, heading.x * heading.x - heading.y * heading.y,
                2.0 * heading.x * heading.y);
    return shapes[index] * pow(1.0 - direction.y, float(HZ_GLOW_POWER));
}

void main() {
    int index = int(gl_FragCoord.x);
    vec4 plain = vec4(0.0);
    vec4 shaped = vec4(0.0);
    float square = 0.0;
    for (int i = 0; i < rings * rings; i++) {
        vec4 direction = dome_direction(i / rings, rings, i % rings, rings);
        vec4 light = vec4(hz_sky_radiance(direction.xyz), 1.0) * direction.w * direction.y;
        float value = shape(index, direction.xyz);
        plain += light;
        shaped += light * value;
        square += light.w * value * value;
    }
    vec4 mean = plain / plain.w;
    entry =
        index == 0 ? mean : (shaped - mean * shaped.w) / (square - shaped.w * shaped.w / plain.w);
}
