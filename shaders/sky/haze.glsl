// The haze volume. A compute shader follows each ray through all of it. A fragment draws a few
// slices, on from where the last pass left its ray, so the whole volume still costs one march.
#include "sky/path.glsl"
#include "sky/sources.glsl"
#include "sky/unshadowed.glsl"
#include "sky/view.glsl"
#include "sky/volume.glsl"

uniform mat3 hz_texel_to_direction;
uniform int hz_shadow_samples; // in each slice; even

struct hz_ray {
    vec3 direction;
    float sky_km; // where the sky's own ray ends; the colour stays the same from there
    vec2 amounts_km;
    vec3 kept, light, lost;
};

// A slice stops half a slice short of its texel's centre. Otherwise the dark air under the ground
// would be blended into the haze in front of it, in bands. The first still needs some air to
// colour.
float hz_slice_end_km(int slice) {
    return slice < 0 ? 0.0 : hz_haze_distance_km(max(float(slice), 0.25) / float(HZ_HAZE_SLICES));
}

vec3 hz_opacity(vec2 amounts_km) {
    vec3 depth = hz_air_extinction(amounts_km);
    return depth * hz_mean_transmittance(depth);
}

vec4 hz_cross_slice(inout hz_ray ray, int slice, float gain) {
    vec2 ends_km = min(vec2(hz_slice_end_km(slice - 1), hz_slice_end_km(slice)), ray.sky_km);
    float step_km = ends_km.y - ends_km.x;
    vec3 stride_m = ray.direction * (1e3 * step_km / float(hz_shadow_samples));
    vec3 point_m = ray.direction * (1e3 * ends_km.x) + 0.5 * stride_m;
    float shade = 0.0;
    // In pairs, so that two fetches are on their way at once.
    for (int i = 0; i < hz_shadow_samples; i += 2, point_m += 2.0 * stride_m)
        shade += 2.0 - hz_light_visibility(point_m) - hz_light_visibility(point_m + stride_m);
    shade *= hz_key_share / float(hz_shadow_samples);

    hz_air air = hz_air_along(hz_camera_altitude_km, ray.direction, dot(ends_km, vec2(0.5)));
    hz_glow glow = hz_air_glow(air, ray.direction);
    vec3 depth = hz_air_extinction(air.density) * step_km;
    vec3 reach_km = ray.kept * hz_mean_transmittance(depth) * (step_km * gain);
    ray.light += reach_km * (glow.beam * (1.0 - shade) + glow.rest);
    ray.lost += reach_km * glow.beam * shade;
    ray.amounts_km += air.density * step_km;
    ray.kept *= exp(-depth);
    return vec4(min(ray.light / max(hz_opacity(ray.amounts_km), 1e-20), HZ_BRIGHTEST), 1.0);
}

// `colour` and `amounts_km` are of the air so far.
hz_ray hz_ray_at(vec2 place, vec3 colour, vec2 amounts_km) {
    vec3 direction = normalize(hz_texel_to_direction * vec3(place, 1.0));
    vec3 opacity = hz_opacity(amounts_km);
    return hz_ray(direction, hz_camera_path(direction.y).length_km, amounts_km, 1.0 - opacity,
                  colour * opacity, vec3(0.0));
}

// The share of the sky's light that shadows have taken.
vec3 hz_shade_after(hz_ray ray, vec3 before) {
    return min(before + ray.lost / max(hz_read_view(ray.direction).rgb, 1e-12), 1.0);
}

#ifdef HZ_IS_COMPUTE
#include "common/kernel.glsl"

writeonly uniform image3D hz_volume;

void hz_kernel(vec2 place, inout vec4 shade, inout vec4 unused) {
    hz_ray ray = hz_ray_at(place, vec3(0.0), vec2(0.0));
    float gain = hz_gain();
    for (int slice = 0; slice < HZ_HAZE_SLICES; slice++)
        imageStore(hz_volume, ivec3(place, slice), hz_cross_slice(ray, slice, gain));
    shade.rgb = hz_shade_after(ray, vec3(0.0));
}
#else
uniform int hz_first_slice;
// Alpha holds the kilometres of sea level's molecules, and of its aerosols, that the ray has
// passed.
uniform sampler2D hz_colour_so_far;
uniform sampler2D hz_shade_so_far;

layout(location = 0) out vec4 hz_carried_colour;
layout(location = 1) out vec4 hz_carried_shade;
layout(location = 2) out vec4 hz_slices[HZ_SLICES_PER_PASS];

void main() {
    vec4 colour = vec4(0.0);
    vec4 shade = vec4(0.0);
    if (hz_first_slice > 0) {
        colour = texelFetch(hz_colour_so_far, ivec2(gl_FragCoord.xy), 0);
        shade = texelFetch(hz_shade_so_far, ivec2(gl_FragCoord.xy), 0);
    }
    hz_ray ray = hz_ray_at(gl_FragCoord.xy, colour.rgb, vec2(colour.a, shade.a));
    float gain = hz_gain();
    // Written out, because outputs take only constant indices.
    hz_slices[0] = hz_cross_slice(ray, hz_first_slice, gain);
    hz_slices[1] = hz_cross_slice(ray, hz_first_slice + 1, gain);
    hz_slices[2] = hz_cross_slice(ray, hz_first_slice + 2, gain);
    hz_slices[3] = hz_cross_slice(ray, hz_first_slice + 3, gain);
    hz_slices[4] = hz_cross_slice(ray, hz_first_slice + 4, gain);
    hz_slices[5] = colour = hz_cross_slice(ray, hz_first_slice + 5, gain);
    hz_carried_colour = vec4(colour.rgb, ray.amounts_km.x);
    hz_carried_shade = vec4(hz_shade_after(ray, shade.rgb), ray.amounts_km.y);
}
#endif
