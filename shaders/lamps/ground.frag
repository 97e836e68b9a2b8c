// The relief before any blocker is drawn into it. Rays take shorter strides where the ground bends,
// so that they do not step over a sharp ridge.
#include "lamps/field.glsl"

uniform sampler2D ground;

out vec4 relief;

float height_beside(vec2 offset) {
    return textureLod(ground, (gl_FragCoord.xy + offset) * field.zw, 0.0).r;
}

float bend(float height, float span) {
    vec2 arm = vec2(span, 0.0);
    return length(vec2(height_beside(arm) + height_beside(-arm),
                       height_beside(arm.yx) + height_beside(-arm.yx)) -
                  2.0 * height);
}

void main() {
    float height = height_beside(vec2(0.0));
    // Either span alone has blind spots on a ridge's flanks.
    float most = max(bend(height, 0.75 * HZ_CLEARANCE), bend(height, 0.4 * HZ_CLEARANCE));
    float stride = HZ_CLEARANCE / clamp(0.4 * most, 1.0, 5.0);
    relief = vec4(stride, 0.0, height, HZ_CLEARANCE);
}
