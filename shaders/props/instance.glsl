// A model's vertex, and the prop that it belongs to.
#include "common/camera.glsl"

layout(location = 0) in vec3 hz_model_position_m;
layout(location = 1) in vec3 hz_model_normal;
layout(location = 2) in vec2 hz_model_uv;
layout(location = 3) in vec3 hz_model_colour;
layout(location = 4) in vec3 hz_model_traits; // translucency, glow and softness
layout(location = 5) in vec4 hz_prop_place;   // from the camera, and the scale
layout(location = 6) in vec4 hz_prop_turn;    // where x points, east and south; the rise; the tint

uniform vec2 hz_model_size_m; // the radius of its footprint, and its height

invariant gl_Position; // so that a depth pre-pass matches

vec3 hz_turned(vec3 v) {
    return vec3(v.x * hz_prop_turn.x - v.z * hz_prop_turn.y, v.y,
                v.x * hz_prop_turn.y + v.z * hz_prop_turn.x);
}

vec3 hz_placed(vec3 model_m) {
    model_m.y += hz_prop_turn.z * model_m.x;
    return hz_prop_place.xyz + hz_prop_place.w * hz_turned(model_m);
}
