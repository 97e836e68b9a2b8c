// A rectangle about each blocker, as far out as distances are kept.
#include "lamps/field.glsl"

layout(location = 0) in vec4 ends;
layout(location = 1) in vec4 shape; // radius, 1 for a box, height

out vec2 offset;     // along and across, from the middle
flat out vec4 solid; // the half sizes of a box, the radius that rounds it, and its height

void main() {
    float span = distance(ends.xy, ends.zw);
    vec2 along = span > 1e-4 ? (ends.zw - ends.xy) / span : vec2(1.0, 0.0);
    vec2 half_size = max(vec2(0.5 * span + shape.x * (1.0 - shape.y), shape.x), HZ_THINNEST / 2.0);
    float rounding = half_size.y * (1.0 - shape.y);
    solid = vec4(half_size - rounding, rounding, shape.z);
    offset = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * (half_size + HZ_CLEARANCE);
    vec2 place = 0.5 * (ends.xy + ends.zw) + mat2(along, -along.y, along.x) * offset;
    gl_Position = vec4(place * field.zw * 2.0 - 1.0, 0.0, 1.0);
}
