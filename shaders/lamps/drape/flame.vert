// The lamp itself, as a spot that is never too small for the pixels.
#include "common/camera.glsl"
#include "common/colour.glsl"
#include "lamps/quads.glsl"

uniform vec3 focus_m;  // from the camera
uniform vec3 viewport; // its size, and the pixels to a metre at a depth of 1

out vec2 offset;
flat out vec3 peak;

// A spot this wide sums to within 3% wherever it falls.
const float FEWEST_PIXELS = 1.8;

void main() {
    vec4 shape =
        quad_at(gl_InstanceID, 0); // from the focus, and a radius that is negative if unseen
    vec3 position_m = focus_m + shape.xyz;
    // Its near side, which shows in front of a lantern's own mesh.
    vec4 clip = hz_to_clip * vec4(position_m + hz_toward_eye(position_m) * shape.w, 1.0);
    float pixels_per_m = viewport.z / (hz_to_clip * vec4(position_m, 1.0)).w;
    float radius = max(1.5 * shape.w * pixels_per_m, FEWEST_PIXELS);
    // A ball's radiance is its colour over its radius squared. The spot's mean is a third of its
    // peak.
    peak = hz_light_from_srgb(quad_at(gl_InstanceID, 1).rgb) *
           (3.0 * pixels_per_m * pixels_per_m / (radius * radius));
    offset = quad_corner(gl_VertexID);
    clip.xy += 2.0 * clip.w * offset * radius / viewport.xy;
    gl_Position = shape.w > 0.0 && clip.w > 0.0 ? clip : vec4(2.0, 2.0, 0.0, 1.0);
}
