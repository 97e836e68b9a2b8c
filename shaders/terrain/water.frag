// Water over the terrain.
#define HZ_GROUND_IS_MIRRORED
#include "terrain/reflection.glsl"

uniform vec4 hz_wave_tilings[3]; // as hz_tilings, moved on by the wind; y is unused
uniform bool hz_sees_under_map, hz_has_mirror;
uniform vec3 hz_water_colour;

out vec4 hz_colour;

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

// From outside the map, the eye can see in under the ground's cut edge. The sea goes on there.
bool hz_is_seen_through_cut(vec2 vertex, vec3 to_eye) {
    float border_m = hz_border_m(vertex, to_eye);
    return border_m < length(hz_from_camera_m) &&
           hz_water_state.x + border_m * to_eye.y <
               hz_ground_height_m(vertex + border_m * to_eye.xz * hz_cell_m.zw);
}

// By the bed's own slope in the shallows, and by a usual one further out.
float hz_shore_m(vec2 vertex, float depth_m) {
    float slope = 0.15;
    if (HZ_IS_COARSE == 0 && depth_m < 12.0) {
        vec3 bed = hz_near_normal(hz_onto_map(vertex));
        slope = mix(max(length(bed.xz) / bed.y, 0.02), slope, max(depth_m / 6.0 - 1.0, 0.0));
    }
    return depth_m / slope;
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
    float pixel_depth_m = max(fwidth(depth_m), 0.03);
    // Well inland, no neighbour needs this pixel's derivatives.
    if (depth_m < -3.0 * pixel_depth_m && !hz_sees_under_map)
        discard;
    vec3 to_eye = hz_toward_eye(hz_from_camera_m);
    bool is_under_land =
        hz_sees_under_map && depth_m < 0.0 && hz_is_seen_through_cut(vertex, to_eye);
    float edge =
        max(float(is_under_land || (vertex != hz_onto_map(vertex) && hz_map_span_m == 0.0)),
            clamp(depth_m / pixel_depth_m, 0.0, 1.0));
#if HZ_HAS_SKY
    edge *= 1.0 - hz_lost_in_sky(vertex, hz_from_camera_m);
#endif
    depth_m = is_under_land ? 1e3 : depth_m;
    vec4 waves = hz_waves(size_m);

    hz_water_look look;
    look.depth_m = max(depth_m, 0.0);
    look.shore_m = hz_shore_m(vertex, look.depth_m);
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
    float clearness =
        exp(-2.0 * look.depth_m / hz_water_state.y) *
        clamp(2.0 * (HZ_OPAQUE_CLARITIES - look.depth_m / hz_water_state.y), 0.0, 1.0);
    float cover = 1.0 - (1.0 - fresnel) * clearness * (1.0 - look.foam);
    vec3 shallows = hz_water_colour * vec3(3.0, 5.0, 3.2);
    hz_point point =
        hz_point(hz_from_camera_m, vec3(vertex * hz_cell_m.xy, hz_water_state.x).xzy,
                 vertex / (hz_map_size.xy - 1.0), vec3(0.0, 1.0, 0.0),
                 HZ_IS_COARSE != 0 ? 0.9 : hz_terrain_sky_visibility(hz_from_camera_m));
    hz_material body =
        hz_material(min(mix(hz_water_colour, shallows, sqrt(clearness)), 1.0), normal, 0.1);
    look.body = hz_shading_of(point, body, hz_terrain_sun_visibility(hz_from_camera_m));
    look.fresnel = min(fresnel / cover, 1.0);
    float first_m =
        clamp(0.5 * look.shore_m, 0.5 + 0.1 * pixel_m, 2.0 * hz_cell_m.x + min(look.depth_m, 50.0));
    look.reflection = hz_reflection(vertex, mirrored, is_under_land ? 1e9 : first_m);
    if (HZ_IS_COARSE == 0 && hz_has_mirror) {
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
