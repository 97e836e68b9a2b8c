// A square around the sun, as instance 0, and one around the moon.
#include "common/camera.glsl"
#include "sky/celestial.glsl"

uniform vec4 sun; // its direction, and its radius
uniform vec4 moon;
uniform float pixel_rad;

out vec2 offset;    // from the centre, in radii
flat out mat3 axes; // right, the body's north, and toward the viewer
flat out float radius_rad;
flat out int is_moon;

void main() {
    const vec3 ecliptic_pole = vec3(0.0, -0.39778, 0.91748); // within 2 degrees of the moon's own
    is_moon = gl_InstanceID;
    vec4 body = is_moon == 1 ? moon : sun;
    vec3 right = normalize(cross(body.xyz, hz_from_equatorial * ecliptic_pole) + 1e-9);
    axes = mat3(right, cross(right, body.xyz), -body.xyz);
    radius_rad = max(body.w, pixel_rad);
    offset = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) *
             (1.0 + 2.0 * pixel_rad / radius_rad);
    gl_Position = hz_to_clip * vec4(axes * vec3(offset * radius_rad, -1.0), 0.0);
    gl_Position.z = hz_far_clip_depth * gl_Position.w;
}
