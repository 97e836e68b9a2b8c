// Hands the ground to the host's fragment function.
#include "terrain/material.glsl"
#include "terrain/parts.glsl"
#include "the shadows"

uniform mat4 hz_to_steady_clip; // neither has jitter
uniform mat4 hz_to_previous_clip;

struct hz_fragment {
    hz_point point;
    vec3 albedo;
    vec3 normal;
    float roughness;
    float sun_visibility;
    float sky_visibility;
    vec2 motion;
};

void hz_host_fragment(hz_fragment fragment);

void main() {
    hz_footprint pixel = hz_footprint_here();
    hz_point point = hz_point_at(hz_vertex, hz_from_camera_m, pixel.level);
    hz_material material = hz_material_at(point, pixel);
    vec2 uncovered = hz_uncovered(point.from_camera_m);
    vec4 now = hz_to_steady_clip * vec4(point.from_camera_m, 1.0);
    vec4 before = hz_to_previous_clip * vec4(point.from_camera_m, 1.0);
    hz_host_fragment(hz_fragment(point, material.albedo, material.normal, material.roughness,
                                 hz_cast_shadow(point, pixel.level, true) * uncovered.x,
                                 point.sky_visibility * uncovered.y,
                                 0.5 * (now.xy / now.w - before.xy / max(before.w, 1e-6))));
    hz_cut_gaps(hz_vertex);
}

// Last, so that none of the host's names can hide one of ours.
#include "the fragment hook"
