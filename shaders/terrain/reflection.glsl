// What water mirrors. The ground comes from a march across the heights, so it needs nothing of the
// host's framebuffer and shows what is off screen too.
#include "terrain/host.glsl"
#include "terrain/shading.glsl"
#include "terrain/water.glsl"

uniform sampler2D hz_mirror;

// To the far side of the map.
float hz_border_m(vec2 vertex, vec3 direction) {
    vec2 pace = direction.xz * hz_cell_m.zw + 1e-9;
    vec2 borders_m = max(-vertex / pace, (hz_map_size.xy - 1.0 - vertex) / pace);
    return min(borders_m.x, borders_m.y);
}

// A distance along a ray from the water, and how far it is above the ground there.
vec2 hz_gap_along(vec2 vertex, vec3 direction, float along_m) {
    vertex += along_m * direction.xz * hz_cell_m.zw;
    float ground_m = HZ_IS_COARSE != 0 ? hz_vertex_height_m(ivec2(hz_onto_map(vertex) + 0.5))
                                       : hz_smooth_height_m(vertex);
    return vec2(along_m, hz_water_state.x + along_m * direction.y - ground_m);
}

// How far along a rising ray the ground is, or a negative number. It strides where it is high above
// the ground, and elsewhere as it must to reach the end.
float hz_march_m(vec2 vertex, vec3 direction, float first_m) {
    const int steps = HZ_IS_COARSE != 0 ? 13 : 18;
    float start_m = max(-hz_border_m(vertex, -direction), 0.0); // where it comes over the map
    float end_m =
        min((hz_height_range_m.y - hz_water_state.x) / direction.y, hz_border_m(vertex, direction));
    vec2 clear = vec2(0.0, 1e-3); // the last place above the ground
    if (start_m > 0.0)
        clear = hz_gap_along(vertex, direction, start_m);
    // A ray that comes in under the cut edge meets nothing that is drawn.
    if (clear.y < 0.0)
        return -1.0;
    float along_m = start_m + first_m;
    float last_octave = log2(max(end_m, 1e-3));
    vec2 under = vec2(0.0);
    for (float left = float(steps); left > 0.0 && along_m < end_m; left--) {
        under = hz_gap_along(vertex, direction, along_m);
        if (under.y < 0.0)
            break;
        clear = under;
        along_m +=
            max(along_m * max((last_octave - log2(along_m)) * 0.85 / left, 0.04), 1.3 * clear.y);
    }
    if (under.y >= 0.0)
        return -1.0;
    vec2 middle =
        hz_gap_along(vertex, direction, mix(clear.x, under.x, clear.y / (clear.y - under.y)));
    vec2 other = middle.y < 0.0 ? clear : under;
    return mix(middle.x, other.x, middle.y / (middle.y - other.y));
}

float hz_mirrored_sun(vec2 vertex, vec3 from_camera_m) {
#if HZ_SHADOWS == HZ_SHADOWS_HORIZON
    return hz_share_over_horizon(min(hz_horizon_code(vertex, 0.0), 0.999), 0.0);
#else
    return hz_terrain_sun_visibility(from_camera_m);
#endif
}

vec3 hz_reflection(vec2 vertex, vec3 direction, float first_m) {
    float along_m = hz_march_m(vertex, direction, first_m);
    if (along_m < 0.0)
        return hz_sky_radiance(direction);
    vertex += along_m * direction.xz * hz_cell_m.zw;
    vec3 from_camera_m = hz_position_of(vertex, hz_smooth_height_m(vertex));
    hz_point point = hz_point_at(vertex, from_camera_m, 1.0);
    hz_material material = hz_material_at(
        point, hz_footprint_of(vec3(hz_cell_m.x, 0.0, 0.0), vec3(0.0, 0.0, hz_cell_m.y)));
    material.normal = point.normal; // the waves blur any finer relief
    hz_shading s = hz_shading_of(point, material, hz_mirrored_sun(vertex, from_camera_m));
    // The haze on the way there, less the part that the water's own will add.
    vec3 light = s.albedo * hz_incoming_light(s);
    return mix(light, hz_hazy(light, from_camera_m),
               along_m / (along_m + length(hz_from_camera_m)));
}

// What the host has drawn for the mirror. It is taken to stand half as far off as the water is from
// the eye. Waves too small to see draw it out, up and down.
vec4 hz_things_in_mirror(vec3 direction, float spread) {
    vec3 image_m =
        hz_from_camera_m + 0.5 * length(hz_from_camera_m) * direction * vec3(1.0, -1.0, 1.0);
    vec4 clip = hz_to_clip * vec4(image_m, 1.0);
    vec2 scale = vec2(0.5, 0.5 * hz_window_to_clip.x);
    vec2 uv = clip.xy / clip.w * scale + 0.5;
    vec2 step = hz_to_clip[1].xy * scale * min(0.5 * spread, 0.008);
    vec4 things = (textureLod(hz_mirror, uv - step, 0.0) + textureLod(hz_mirror, uv, 0.0) +
                   textureLod(hz_mirror, uv + step, 0.0)) /
                  3.0;
    // A flame has the brightness of a few of these coarse pixels, where real waves would spread it
    // thin. Held down, it keeps its colour.
    float ceiling = 40.0 * hz_luminance(hz_open_sky_light()) + 0.01;
    return vec4(things.rgb * (ceiling / (ceiling + hz_luminance(things.rgb))), things.a);
}
