// Blended by the minimum. The height spreads past the edge, so that filtering does not lower it.
uniform float widest_trunk; // as a radius

in vec2 offset;
flat in vec4 solid;

out vec4 relief;

void main() {
    vec2 outside = abs(offset) - solid.xy;
    float clearance = length(max(outside, 0.0)) + min(max(outside.x, outside.y), 0.0) - solid.z;
    bool is_trunk = max(solid.x, solid.y) + solid.z <= widest_trunk;
    relief = vec4(is_trunk ? 6e4 : clearance, clearance < HZ_HEIGHT_SPREAD ? -solid.w : 0.0, 6e4,
                  is_trunk ? clearance : 6e4);
}
