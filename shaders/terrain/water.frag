// Water over the terrain. Its depth comes from the heights, and its reflection from a march across
// them, so it needs nothing of the host's framebuffer and mirrors what is off screen too.
#include "terrain/host.glsl"
#include "terrain/outskirts.glsl"
#include "terrain/shading.glsl"

uniform vec4 hz_wave_tilings[3]; // as hz_tilings, moved on by the wind; y is unused
uniform bool hz_sees_under_map, hz_has_mirror;
uniform sampler2D hz_mirror;
uniform vec3 hz_water_colour;
uniform vec4 hz_water_state; // its level and its clarity in metres, the waves' slope, and the time

in vec3 hz_from_camera_m;
out vec4 hz_colour;

float hz_water_depth_m(vec2 vertex) {
    const float shelf_slope = 0.3; // at which the bed falls away beyond the map
    vec2 inside = hz_onto_map(vertex);
    if (hz_map_span_m > 0.0 && vertex != inside)
        return hz_water_state.x - hz_outskirts_height_m(vertex);
    float depth_m = hz_water_state.x - hz_ground_height_m(inside);
    if (hz_is_void(ivec2(inside + 0.5)))
        return 1e3;
    return vertex == inside ? depth_m : abs(depth_m) + shelf_slope * hz_off_map_m(vertex);
}

// The waves' slopes east and south, and two values.
vec4 hz_waves(float pixel_m) {
    const vec3 heights = vec3(0.3, 0.9, 1.3);
    vec4 sum = vec4(0.0);
    for (int i = HZ_IS_COARSE; i < 3; i++) {
        vec2 place = hz_from_camera_m.xz * hz_wave_tilings[i].w + hz_wave_tilings[i].xz;
        float level = hz_noise_level(pixel_m * hz_wave_tilings[i].w);
        sum +=
            (textureLod(hz_noise, vec3(place + 0.15 * sum.z, 0.0), level) - 0.5).yzxw * heights[i];
    }
    return sum;
}

// To the far side of the map.
float hz_border_m(vec2 vertex, vec3 direction) {
    vec2 pace = direction.xz * hz_cell_m.zw + 1e-9;
    vec2 borders_m = max(-vertex / pace, (hz_map_size.xy - 1.0 - vertex) / pace);
    return min(borders_m.x, borders_m.y);
}

// From outside the map, the eye can see in under the ground's cut edge. The sea goes on there.
bool hz_is_seen_through_cut(vec2 vertex, vec3 to_eye) {
    float border_m = hz_border_m(vertex, to_eye);
    return border_m < length(hz_from_camera_m) &&
           hz_water_state.x + border_m * to_eye.y <
               hz_ground_height_m(vertex + border_m * to_eye.xz * hz_cell_m.zw);
}

// A distance along a ray from the water, and how far it is above the ground there.
vec2 hz_gap_along(vec2 vertex, vec3 direction, float along_m) {
    return vec2(along_m, hz_water_state.x + along_m * direction.y -
                             hz_smooth_height_m(vertex + along_m * direction.xz * hz_cell_m.zw));
}

// How far along a rising ray the ground is, or a negative number. It strides where it is high above
// the ground, and elsewhere as it must to reach the end.
float hz_march_m(vec2 vertex, vec3 direction, float first_m) {
    const int steps = HZ_IS_COARSE != 0 ? 10 : 22;
    vec2 pace = direction.xz * hz_cell_m.zw;
    float end_m =
        min((hz_height_range_m.y - hz_water_state.x) / direction.y, hz_border_m(vertex, direction));
    vec2 clear = vec2(0.0, 1e-3); // the last place above the ground
    if (vertex != hz_onto_map(vertex))
        clear.y = hz_water_state.x - hz_ground_height_m(vertex);
    vec2 under = vec2(-1.0);
    float along_m = first_m;
    for (int left = steps; left > 0 && along_m < end_m && under.x < 0.0; left--) {
        vec2 place = vertex + along_m * pace;
        vec2 gap = hz_gap_along(vertex, direction, along_m);
        if (gap.y < 0.0 && place == hz_onto_map(place))
            under = gap;
        else
            clear = gap;
        along_m = max(along_m * max(pow(end_m / along_m, 1.0 / float(left)), 1.04),
                      along_m + 1.3 * gap.y);
    }
    // A ray that comes in under the cut edge meets nothing that is drawn.
    if (under.x < 0.0 || clear.y < 0.0)
        return -1.0;
    vec2 middle =
        hz_gap_along(vertex, direction, mix(clear.x, under.x, clear.y / (clear.y - under.y)));
    vec2 other = middle.y < 0.0 ? clear : under;
    return mix(middle.x, other.x, middle.y / (middle.y - other.y));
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
    hz_shading s = hz_shading_of(point, material, hz_terrain_sun_visibility(from_camera_m));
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
    vec2 step = hz_to_clip[1].xy * scale * min(0.15 * spread, 0.005);
    return (textureLod(hz_mirror, uv - step, 0.0) + textureLod(hz_mirror, uv, 0.0) +
            textureLod(hz_mirror, uv + step, 0.0)) /
           3.0;
}

// GGX, from a disc: the lobe is as wide as the light and the waves too small to see.
float hz_glint(vec3 normal, vec3 to_eye, float spread) {
    vec3 halfway = normalize(to_eye + hz_to_light);
    float alpha2 = spread * spread + 0.25 * hz_light_radius_rad * hz_light_radius_rad;
    vec3 off = cross(normal, halfway);
    float lobe = dot(off, off) * (1.0 - alpha2) + alpha2;
    float fresnel = 0.02 + 0.98 * pow(1.0 - clamp(dot(to_eye, halfway), 0.0, 1.0), 5.0);
    return alpha2 / (lobe * lobe) * fresnel * clamp(hz_to_light.y / spread, 0.0, 1.0) /
           (4.0 * (max(dot(normal, to_eye), 0.0) + spread));
}

void main() {
    vec2 vertex = hz_vertex_under(hz_from_camera_m);
    float pixel_m = length(fwidth(hz_from_camera_m));
    float size_m = hz_footprint_of(dFdx(hz_from_camera_m), dFdy(hz_from_camera_m)).size_m;
    float depth_m = hz_water_depth_m(vertex);
    vec3 to_eye = hz_toward_eye(hz_from_camera_m);
    bool is_under_land =
        hz_sees_under_map && depth_m < 0.0 && hz_is_seen_through_cut(vertex, to_eye);
    float edge =
        max(float(is_under_land || (vertex != hz_onto_map(vertex) && hz_map_span_m == 0.0)),
            clamp(depth_m / max(fwidth(depth_m), 0.03), 0.0, 1.0));
#if HZ_HAS_SKY
    edge *= 1.0 - hz_lost_in_sky(vertex, hz_from_camera_m);
#endif
    depth_m = is_under_land ? 1e3 : depth_m;
    vec4 waves = hz_waves(size_m);
    vec3 bed = hz_near_normal(hz_onto_map(vertex));

    hz_water_look look;
    look.depth_m = max(depth_m, 0.0);
    look.shore_m = look.depth_m / max(length(bed.xz) / bed.y, 0.02);
    look.time_s = hz_water_state.w;
    // Bands run in toward the shore, and break up in the waves.
    float surf_m = 2.0 + 30.0 * hz_water_state.z;
    float surge = 0.5 + 0.5 * sin(9.0 * look.shore_m / surf_m + 1.3 * look.time_s + 7.0 * waves.z);
    look.foam =
        clamp(4.0 * (0.55 + 0.3 * surge + 0.9 * waves.w - look.shore_m / surf_m - 0.45), 0.0, 1.0) *
        min(8.0 * hz_water_state.z, 0.85) * surf_m / (surf_m + pixel_m);

    vec3 normal = normalize(vec3(-hz_water_state.z * 3.0 * waves.xy, 1.0).xzy);
    vec3 mirrored = reflect(-to_eye, normal);
    // From far off, the faces that lean toward the eye hide the rest.
    float unseen = hz_water_state.z * (0.12 + 0.6 * pixel_m / (pixel_m + 1.0)) + 0.002;
    mirrored = normalize(vec3(mirrored.x, max(abs(mirrored.y), 0.5 * unseen), mirrored.z));
    float fresnel = 0.02 + 0.98 * pow(1.0 - clamp(max(dot(normal, to_eye), unseen), 0.0, 1.0), 5.0);

    // Light goes down to the bed and back. What gets through is left in the framebuffer.
    float clearness = exp(-2.0 * look.depth_m / hz_water_state.y);
    float cover = 1.0 - (1.0 - fresnel) * clearness * (1.0 - look.foam);
    vec3 shallows = hz_water_colour * vec3(3.0, 5.0, 3.2);
    hz_point point = hz_point(hz_from_camera_m, vec3(vertex * hz_cell_m.xy, hz_water_state.x).xzy,
                              vertex / (hz_map_size.xy - 1.0), vec3(0.0, 1.0, 0.0),
                              hz_terrain_sky_visibility(hz_from_camera_m));
    hz_material body =
        hz_material(min(mix(hz_water_colour, shallows, sqrt(clearness)), 1.0), normal, 0.1);
    look.body = hz_shading_of(point, body, hz_terrain_sun_visibility(hz_from_camera_m));
    look.fresnel = min(fresnel / cover, 1.0);
    look.reflection =
        is_under_land
            ? hz_sky_radiance(mirrored)
            : hz_reflection(vertex, mirrored,
                            clamp(0.5 * look.shore_m, 0.5 + 0.1 * pixel_m, 2.0 * hz_cell_m.x));
    if (hz_has_mirror) {
        vec4 things = hz_things_in_mirror(mirrored, unseen);
        look.reflection = look.reflection * (1.0 - things.a) + things.rgb;
    }
    // The sea is flat here, but its glint must end where the real one drops out of sight.
    float dip = sqrt(abs(hz_from_camera_m.y) / 3.2e6);
    look.glint = smoothstep(0.0, 1.5 * dip + 1e-6, abs(to_eye.y) - dip) * look.body.direct *
                 hz_glint(normal, to_eye, unseen) / cover;

    hz_colour = vec4(hz_hazy(hz_finite_light(hz_shade_water(look)), hz_from_camera_m), 1.0) *
                (cover * edge);
    if (edge == 0.0)
        discard;
}
