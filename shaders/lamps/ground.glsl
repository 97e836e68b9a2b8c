// The relief before any blocker is drawn into it. Rays take shorter strides where the ground bends,
// so that they do not step over a sharp ridge.
#include "common/kernel.glsl"
#include "lamps/field.glsl"

uniform sampler2D ground;

float height_at(vec2 place) {
    return textureLod(ground, place * field.zw, 0.0).r;
}

float bend(vec2 place, float height, float span) {
    vec2 arm = vec2(span, 0.0);
    return length(vec2(height_at(place + arm) + height_at(place - arm),
                       height_at(place + arm.yx) + height_at(place - arm.yx)) -
                  2.0 * height);
}

void hz_kernel(vec2 place, inout vec4 relief, inout vec4 unused) {
    float height = height_at(place);
    // Either span alone has blind spots on a ridge's flanks.
    float most =
        max(bend(place, height, 0.75 * HZ_CLEARANCE), bend(place, height, 0.4 * HZ_CLEARANCE));
    float stride = HZ_CLEARANCE / clamp(0.4 * most, 1.0, 5.0);
    relief = vec4(stride, 0.0, height, HZ_CLEARANCE);
}
