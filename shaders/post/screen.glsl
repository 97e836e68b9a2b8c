// The style's screen pass. Every name here has the prefix, so that none can clash with a style's.
#define HZ_IS_SCREEN_PASS
#include "post/depth.glsl"
#include "post/exposed_kernel.glsl"
#include "style/style.glsl"

uniform sampler2D hz_source;
uniform vec4 hz_depth_terms; // the lower right of the projection, column by column
uniform float hz_time_s;

vec2 hz_uv;

vec3 hz_light_beside(vec2 pixels) {
    return hz_finite_light(textureLod(hz_source, hz_uv + pixels * hz_size.zw, 0.0).rgb);
}

float hz_distance_beside_m(vec2 pixels) {
    float depth = textureLod(hz_depth, hz_uv + pixels * hz_size.zw, 0.0).r;
    float z = hz_clip_depth(depth);
    float distance_m =
        abs((hz_depth_terms.z - z * hz_depth_terms.w) / (z * hz_depth_terms.y - hz_depth_terms.x));
    return hz_is_far_plane(depth) ? HZ_FAR_M : clamp(distance_m, 1e-6, HZ_FAR_M);
}

void hz_kernel(vec2 place, inout vec4 colour, inout vec4 unused) {
    hz_uv = place * hz_size.zw;
    vec2 device = (2.0 * hz_uv - 1.0) * vec2(1.0, hz_window_to_clip.x);
    hz_pixel p = hz_pixel(hz_light_beside(vec2(0.0)), hz_distance_beside_m(vec2(0.0)),
                          hz_ray_direction(device), place, hz_size.xy, hz_exposure, hz_time_s);
    colour = vec4(hz_finite_light(hz_shade_pixel(p)), 1.0);
}
