// Normals, shadows and sky light all come from textures, so none of them shows the mesh.
#include "sky/light.glsl"
#include "terrain/horizon.glsl"
#include "terrain/material.glsl"

uniform sampler2D surface; // the normal's east and south parts; sky visibility; 0 at a void
uniform vec2 cell_m;
uniform int view;
uniform bool casts_shadows;
uniform bool is_hazy;

in vec2 vertex;
in vec3 from_camera_m;
flat in float quad_cells;
out vec4 colour;

vec4 read_surface(vec2 vertex_dx, vec2 vertex_dy) {
    vec2 size = vec2(textureSize(surface, 0));
    float strength = hz_spline_strength(vertex_dx, vertex_dy);
    if (strength == 0.0)
        return textureGrad(surface, (vertex + 0.5) / size, vertex_dx / size, vertex_dy / size);
    hz_spline s = hz_spline_at(vertex, size, strength);
    return hz_spline_mix(
        s, textureLod(surface, s.corners.xy, 0.0), textureLod(surface, s.corners.zy, 0.0),
        textureLod(surface, s.corners.xw, 0.0), textureLod(surface, s.corners.zw, 0.0));
}

void main() {
    vec2 vertex_dx = dFdx(vertex);
    vec2 vertex_dy = dFdy(vertex);
    vec4 stored = read_surface(vertex_dx, vertex_dy);
    vec2 lean = (stored.xy * 1023.0 - 511.0) / 511.0;
    vec3 normal = normalize(vec3(lean, sqrt(max(1.0 - dot(lean, lean), 1e-4))).xzy);

    float sun_visibility = 1.0;
    if (casts_shadows) {
        float horizon_rad = hz_sun_horizon_rad(vertex, vertex_dx, vertex_dy);
        // A penumbra narrower than a pixel would crawl.
        float pixel_rad = view == HZ_VIEW_LIT ? 0.5 * fwidth(horizon_rad) : 0.0;
        sun_visibility = hz_sun_visibility(asin(hz_to_light.y), horizon_rad,
                                           max(hz_light_radius_rad, pixel_rad));
    }

    vec3 light = vec3(view == HZ_VIEW_SHADOW ? sun_visibility : stored.z);
    if (view == HZ_VIEW_LOD) {
        light *= (0.6 + 0.4 * cos(log2(quad_cells) * 1.1 + vec3(0.0, 2.1, 4.2))) *
                 (0.4 + 0.6 * normal.y);
    } else if (view == HZ_VIEW_LIT) {
        vec3 position_m = vec3(vertex * cell_m, 1e3 * hz_camera_altitude_km + from_camera_m.y).xzy;
        hz_ground ground = hz_default_ground(position_m, normal);
        light = ground.albedo * (hz_direct_light(position_m.y) *
                                     max(dot(ground.normal, hz_to_light), 0.0) * sun_visibility +
                                 hz_ambient_light(ground.normal) * stored.z);
        if (is_hazy)
            light = hz_through_haze(light, from_camera_m);
    }
    colour = vec4(light, 1.0);

#if HZ_HAS_VOIDS
    if (texelFetch(surface, clamp(ivec2(vertex + 0.5), ivec2(0), textureSize(surface, 0) - 1), 0)
            .a < 0.5)
        discard;
#endif
}
