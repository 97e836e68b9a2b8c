// One triangle about each particle, with all of its light worked out here.
#define HZ_PASSED out
#include "common/camera.glsl"
#include "particles/motion.glsl"
#include "particles/varyings.glsl"
#include "sky/light.glsl"

#include "the particles' hook"

uniform vec4 hz_picture; // half its size in pixels, and one over that
// Pixels to a metre where w is 1; what a metre further adds to clip z and w; the camera's altitude.
uniform vec4 hz_lens;

// A flake's own normal, which tumbles.
vec3 hz_tumble(hz_particle p) {
    vec2 angles = HZ_TURN * p.luck.xy + p.age_s * (2.0 + 4.0 * p.luck.zx);
    return vec3(cos(angles.x) * cos(angles.y), sin(angles.x), cos(angles.x) * sin(angles.y));
}

#if HZ_IS_LIT
// Light comes through a flake, and is scattered by a puff, mostly onward. Both are folded into the
// direct light, so that a style sees a surface that faces it.
void hz_gather_light(hz_particle p) {
    float direct = 1.0;
    float sky = 1.0;
    vec3 lamps = vec3(0.0);
#if HZ_HAS_HOOK
    hz_particle_light(p.from_camera_m, direct, sky, lamps);
#endif
    vec3 to_eye = hz_toward_eye(p.from_camera_m);
#if HZ_IS_FLAKE
    vec3 normal = hz_tumble(p);
    float facing = dot(normal, hz_to_light) * sign(dot(normal, to_eye));
    float caught = 0.15 + 0.85 * max(facing, -0.6 * facing);
#else
    float onward = 0.5 - 0.5 * dot(to_eye, hz_to_light);
    float caught = 0.4 + 0.6 * onward * onward * onward;
#endif
    hz_from_source = vec4(hz_direct_light(p.from_camera_m.y + hz_lens.w) * caught, direct);
    hz_from_sky = vec4(hz_ambient_light(vec3(0.0, 1.0, 0.0)), sky);
    hz_from_lamps = vec4(lamps, length(p.from_camera_m));
    hz_veil = vec4(0.0, 0.0, 0.0, 1.0);
    if (!hz_is_orthographic) {
        hz_veil.rgb = hz_through_haze(vec3(0.0), p.from_camera_m);
        hz_veil.a = hz_through_haze(vec3(1.0), p.from_camera_m).g - hz_veil.g;
    }
}
#endif

void main() {
    const float least_pixels = 1.0; // anything smaller would flicker, so it fades instead
    const float shutter_s = 0.02;
    int corner = gl_VertexID % 3;
    hz_particle p = hz_particle_number(uint(gl_VertexID / 3));
    vec4 clip = hz_to_clip * vec4(p.from_camera_m, 1.0);
    float pixels = p.radius_m * hz_lens.x / max(clip.w, 1e-6);
    vec2 radii = vec2(pixels);
    float angle = HZ_TURN * p.luck.z + p.age_s * (p.luck.y - 0.5) * (HZ_IS_FLAKE != 0 ? 6.0 : 0.8);
    vec2 along = vec2(cos(angle), sin(angle));
#if HZ_IS_FLAKE
    radii.y *= 0.15 + 0.6 * abs(dot(hz_tumble(p), hz_toward_eye(p.from_camera_m)));
#endif
    float area = radii.x * radii.y;
#if HZ_IS_GLOW
    vec4 moved = hz_to_clip * vec4(p.velocity_m_s * shutter_s, 0.0);
    vec2 trail = (moved.xy - clip.xy * moved.w / clip.w) / clip.w * hz_picture.xy + 1e-4;
    along = normalize(trail);
    radii = max(radii + vec2(0.5 * length(trail), 0.0), 1.5 * least_pixels);
    if (!hz_is_orthographic)
        p.colour = hz_through_haze(p.colour, p.from_camera_m) -
                   hz_through_haze(vec3(0.0), p.from_camera_m);
#elif HZ_IS_FLAKE
    radii = max(radii, least_pixels);
    hz_trait = radii.y;
#else
    radii = max(radii, least_pixels);
    hz_trait = HZ_TURN * p.luck.x + 0.5 * p.age_s;
    p.opacity *= 1.0 - 0.85 * sqrt(p.spent); // it thins as it grows
#endif
    float nearness = hz_is_orthographic ? 1.0 : clamp(clip.w / p.radius_m - 1.0, 0.0, 1.0);
    hz_paint = vec4(p.colour, p.opacity * nearness * area / (radii.x * radii.y));

    // Whatever cannot be seen shrinks to a point, and is not lit.
    vec2 margin = clip.w * (1.0 + max(radii.x, radii.y) * hz_picture.zw);
    bool shows = hz_paint.a > 0.0 && all(lessThan(abs(clip.xy), margin));
#if HZ_IS_LIT
    if (shows)
        hz_gather_light(p);
#endif
    hz_disc_place = corner == 0 ? vec2(2.0, 0.0) : vec2(-1.0, corner == 1 ? 1.7321 : -1.7321);
    vec2 reach = hz_disc_place * radii;
    gl_Position = shows ? clip : vec4(2.0, 2.0, 2.0, 1.0);
    if (shows)
        gl_Position.xy +=
            (reach.x * along + reach.y * vec2(-along.y, along.x)) * hz_picture.zw * clip.w;

#if HZ_IS_OVER
    float depth = clip.z / clip.w;
    float thickness =
        p.radius_m * (hz_lens.y - depth * hz_lens.z) / (clip.w + p.radius_m * hz_lens.z);
    thickness = (thickness < 0.0 ? -1.0 : 1.0) * max(abs(thickness), 1e-7 * abs(depth) + 1e-12);
    hz_fading =
        vec2(hz_window_to_clip.y / thickness, (depth - hz_window_to_clip.z) / hz_window_to_clip.y);
    gl_Position.yz *= vec2(hz_window_to_clip.x, 0.0);
#endif
}
