// The ground under a pixel. All of it comes from textures, so none of it shows the mesh.
#include "terrain/gaps.glsl"

uniform sampler2D hz_distant; // the normal's east and south parts, and sky visibility, at half size

struct hz_point {
    vec3 from_camera_m; // world axes
    vec3 local_m;       // from the land's origin
    vec2 uv;            // 0 to 1 across the map, east and south
    vec3 normal;
    float sky_visibility;
};

// What a pixel covers.
struct hz_footprint {
    vec3 across_m, up_m;
    // At a glancing angle a pixel is long and thin. This leans to its width, so that distant ground
    // stays sharp.
    float size_m;
    float level; // the same on the map, in cells, as a power of two
};

hz_footprint hz_footprint_of(vec3 across_m, vec3 up_m) {
    vec3 area = cross(across_m, up_m);
    float longest = max(dot(across_m, across_m), dot(up_m, up_m));
    float size_m = sqrt(sqrt(max(dot(area, area), longest * longest / 81.0)) + 1e-12);
    vec2 across = across_m.xz * hz_cell_m.zw;
    vec2 up = up_m.xz * hz_cell_m.zw;
    float longest_level = max(dot(across, across), dot(up, up));
    return hz_footprint(
        across_m, up_m, size_m,
        0.5 * log2(max(abs(area.y) * hz_cell_m.z * hz_cell_m.w, longest_level / 9.0) + 1e-12));
}

// Central differences, one-sided at the border, as the baker takes them.
vec3 hz_near_normal(vec2 vertex) {
    vec2 uv = hz_map_uv(vertex);
    vec2 rise_m = vec2(textureLodOffset(hz_heights, uv, 0.0, ivec2(1, 0)).r -
                           textureLodOffset(hz_heights, uv, 0.0, ivec2(-1, 0)).r,
                       textureLodOffset(hz_heights, uv, 0.0, ivec2(0, 1)).r -
                           textureLodOffset(hz_heights, uv, 0.0, ivec2(0, -1)).r);
    vec2 run = hz_onto_map(vertex + 1.0) - hz_onto_map(vertex - 1.0);
    return normalize(vec3(-rise_m * hz_cell_m.zw / max(run, 0.5), 1.0).xzy);
}

// Each gives the normal, and sky visibility.
vec4 hz_unpack_surface(vec3 stored) {
    vec2 lean = stored.xy * (1023.0 / 511.0) - 1.0;
    return vec4(lean.x, sqrt(max(1.0 - dot(lean, lean), 1e-4)), lean.y, stored.z);
}

vec4 hz_paged_surface(vec2 vertex, float level) {
    vec4 uvs;
    float share = hz_page_uvs(vertex, level, HZ_GROUND_PAGES, uvs);
    return hz_unpack_surface(mix(textureLod(hz_sky_visibilities, uvs.xy, 0.0),
                                 textureLod(hz_sky_visibilities, uvs.zw, 0.0), share)
                                 .gbr);
}

vec4 hz_whole_surface(vec2 vertex, float level) {
    vec2 uv = hz_map_uv(vertex);
    float distant_share = smoothstep(0.1, 1.0, level);
    vec4 found = vec4(0.0);
    if (distant_share < 1.0)
        found = vec4(hz_near_normal(vertex), textureLod(hz_sky_visibilities, uv, 0.0).r);
    if (distant_share > 0.0)
        found = mix(found, hz_unpack_surface(textureLod(hz_distant, uv, level - 1.0).rgb),
                    distant_share);
    return found;
}

hz_point hz_point_at(vec2 vertex, vec3 from_camera_m, float level) {
    vec4 found = hz_streams ? hz_paged_surface(vertex, level) : hz_whole_surface(vertex, level);
    vec3 local_m = vec3(vertex * hz_cell_m.xy, from_camera_m.y + hz_anchor_offset_m.y).xzy;
    return hz_point(from_camera_m, local_m, vertex / (hz_map_size.xy - 1.0), found.xyz, found.w);
}
