// A square about each emitter, in a texture that has a texel for each of the lowest probes.
#include "lamps/walk.glsl"

layout(location = 0) in vec4 shape;  // centre, radius, height
layout(location = 1) in vec4 colour; // and the part of it that is traced to from everywhere

uniform vec2 extent; // what that texture covers

out vec2 place;
flat out vec4 emitter; // as `shape`
flat out vec3 strength;
flat out vec3 beneath; // the relief at its centre

void cover(float radius) {
    emitter = shape;
    strength = hz_light_from_srgb(colour.rgb);
    beneath = relief_at(shape.xy);
    place = shape.xy + (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * radius;
    float to_trunk = HZ_HAS_HEIGHTS ? textureLod(relief, shape.xy * field.zw, 0.0).w : 1.0;
    bool is_buried = blocker_height(vec3(min(beneath.x, to_trunk), beneath.yz)) > shape.w;
    gl_Position = vec4(is_buried ? vec2(2.0) : place / extent * 2.0 - 1.0, 0.0, 1.0);
}
