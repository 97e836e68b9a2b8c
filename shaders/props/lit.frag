// A prop in linear light.
#include "terrain/host.glsl"
#include "terrain/shading.glsl"

uniform sampler2D hz_model_texture;
uniform vec4 hz_model_finish; // its glow, and its roughness

in vec3 hz_from_camera_m;
in vec3 hz_normal;
in vec3 hz_tint;
in vec4 hz_uv_and_traits;
in vec2 hz_visibilities;
out vec4 hz_colour;

// Mirrored in the triangle, if it is on the far side. That turns a flat leaf's over, and keeps the
// roundness of a crown whose normals point outward.
vec3 hz_seen_normal() {
    vec3 face = cross(dFdx(hz_from_camera_m), dFdy(hz_from_camera_m));
    face *= inversesqrt(dot(face, face) + 1e-30) * sign(dot(face, hz_toward_eye(hz_from_camera_m)));
    vec3 normal = hz_normal * inversesqrt(dot(hz_normal, hz_normal) + 1e-12);
    return dot(normal, normal) < 0.5 ? face : normal - 2.0 * min(dot(normal, face), 0.0) * face;
}

void main() {
    vec4 texel = texture(hz_model_texture, hz_uv_and_traits.xy);
    vec3 normal = hz_seen_normal();
    float translucency = hz_uv_and_traits.z;
    float facing = dot(normal, hz_to_light);
    // The edge of the terrain's shadow may cross a triangle anywhere.
    float direct = hz_visibilities.x;
    if (direct > 0.001 && direct < 0.999)
        direct = hz_terrain_sun_visibility(hz_from_camera_m);

    // The mask is read from a little off the lit side, so that no surface shades itself.
    vec3 lit_side = facing < 0.0 && translucency > 0.0 ? -normal : normal;
    vec3 off_m = hz_from_camera_m + 1.5 * hz_mask_texel_m(hz_from_camera_m) * lit_side;
    vec2 vertex = hz_vertex_under(hz_from_camera_m);
    hz_point point =
        hz_point(off_m, vec3(vertex * hz_cell_m.xy, hz_from_camera_m.y + hz_anchor_offset_m.y).xzy,
                 vertex / (hz_map_size.xy - 1.0), normal, hz_visibilities.y);
    vec3 albedo = min(texel.rgb / max(texel.a, 0.01) * hz_tint, 1.0);
    hz_shading s = hz_shading_of(point, hz_material(albedo, normal, hz_model_finish.w), direct);
    point.normal = vec3(0.0);
    point.sky_visibility = 0.5 + 0.5 * normal.y; // the rest of its view is the ground below
    s.ambient += hz_bounced_light(point, s.albedo, s.direct);
    // A leaf has light from both sides. What comes through has no highlight, like a lamp's.
    s.ambient = mix(s.ambient, s.open_ambient, translucency);
    s.lamps += s.direct * (translucency * max(-facing, 0.0) * s.direct_visibility);
    vec3 light = hz_shade(s) + hz_model_finish.rgb * hz_uv_and_traits.w;
    hz_colour = vec4(hz_hazy(light, hz_from_camera_m), 1.0);
    // The depth pass has cut the gaps. This is for one that has the same depth as a leaf.
    if (texel.a < 0.4)
        discard;
}
