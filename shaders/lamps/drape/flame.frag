#include "common/colour.glsl"

in vec2 offset;
flat in vec3 peak;

out vec4 light;

void main() {
    float rest = max(1.0 - dot(offset, offset), 0.0);
    light = vec4(min(peak * (rest * rest), 0.25 * HZ_BRIGHTEST), 0.0);
}
