// A rectangle about each blocker, as far out as distances are kept.
#include "lamps/field.glsl"
#include "lamps/quads.glsl"

out vec2 offset;     // along and across, from the middle
flat out vec4 solid; // the half sizes of a box, the radius that rounds it, and its height

void main() {
    vec4 ends = quad_at(gl_InstanceID, 0);
    vec4 shape = quad_at(gl_InstanceID, 1); // radius, 1 for a box, height
    float span = distance(ends.xy, ends.zw);
    vec2 along = span > 1e-4 ? (ends.zw - ends.xy) / span : vec2(1.0, 0.0);
    vec2 half_size = max(vec2(0.5 * span + shape.x * (1.0 - shape.y), shape.x), HZ_THINNEST / 2.0);
    float rounding = half_size.y * (1.0 - shape.y);
    solid = vec4(half_size - rounding, rounding, shape.z);
    offset = quad_corner(gl_VertexID) * (half_size + HZ_CLEARANCE);
    vec2 place = 0.5 * (ends.xy + ends.zw) + mat2(along, -along.y, along.x) * offset;
    gl_Position = vec4(place * field.zw * 2.0 - 1.0, 0.0, 1.0);
}
