// A point for each particle, or a triangle for a puff, with all of its light worked out here.
#define HZ_PASSED out
#include "common/camera.glsl"
#include "particles/motion.glsl"
#include "particles/varyings.glsl"
#include "sky/light.glsl"

#include "the particles' hook"

uniform vec4 hz_picture;   // half its size in pixels, and one over that
uniform vec4 hz_to_window; // a scale and an offset
// Pixels to a metre where w is 1; what a metre further adds to clip z and w; the camera's altitude.
uniform vec4 hz_lens;
uniform float hz_stands_for; // how many particles

// A flake's own normal.
vec3 hz_tumble(hz_particle p) {
    vec2 angles = HZ_TURN * p.luck.xy + p.age_s * (2.0 + 4.0 * p.luck.zx);
    return vec3(cos(angles.x) * cos(angles.y), sin(angles.x), cos(angles.x) * sin(angles.y));
}

// Light comes through a flake, and is scattered by a puff, mostly onward. Both are folded into the
// direct light, so that a style sees a surface that faces it.
void hz_light_particle(hz_particle p) {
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
    vec3 source = hz_direct_light(p.from_camera_m.y + hz_lens.w) * caught;
    vec3 ambient = hz_ambient_light(vec3(0.0, 1.0, 0.0));
#if HZ_IS_STYLED
    hz_lights[0] = vec4(source, direct);
    hz_lights[1] = vec4(ambient, sky);
    hz_lights[2] = vec4(lamps, length(p.from_camera_m));
    vec3 veil = hz_through_haze(vec3(0.0), p.from_camera_m);
    hz_lights[3] = hz_is_orthographic
                       ? vec4(0.0, 0.0, 0.0, 1.0)
                       : vec4(veil, hz_through_haze(vec3(1.0), p.from_camera_m).g - veil.g);
#else
    hz_paint.rgb *= source * direct + ambient * sky + lamps;
    if (!hz_is_orthographic)
        hz_paint.rgb = hz_through_haze(hz_paint.rgb, p.from_camera_m);
#endif
}

// The scene's depth changes by this much across the particle's radius.
#if HZ_IS_OVER
void hz_prepare_fading(vec4 clip, float radius_m) {
    float depth = clip.z / clip.w;
    float thickness = radius_m * (hz_lens.y - depth * hz_lens.z) / (clip.w + radius_m * hz_lens.z);
    thickness = (thickness < 0.0 ? -1.0 : 1.0) * max(abs(thickness), 1e-7 * abs(depth) + 1e-12);
    hz_fading =
        vec2(hz_window_to_clip.y / thickness, (depth - hz_window_to_clip.z) / hz_window_to_clip.y);
}
#endif

void main() {
    const float least_pixels = 1.0; // anything smaller would flicker, so it fades instead
    const float most_pixels = 31.0; // for a point: some GPUs draw none wider than 64
    const float shutter_s = 0.02;
    hz_particle p = hz_particle_number(uint(gl_VertexID / (HZ_IS_PUFF ? 3 : 1)));
    vec4 clip = hz_to_clip * vec4(p.from_camera_m, 1.0);
    vec2 radii = vec2(p.radius_m * sqrt(hz_stands_for) * hz_lens.x / max(clip.w, 1e-6));
    float angle = HZ_TURN * p.luck.z + p.age_s * (p.luck.y - 0.5) * (HZ_IS_PUFF ? 0.8 : 6.0);
    vec2 along = vec2(cos(angle), sin(angle));
    if (!hz_is_orthographic)
        p.opacity *= clamp(clip.w / (p.radius_m + 1e-9) - 1.0, 0.0, 1.0);
#if HZ_IS_PUFF
    p.opacity *= 1.0 - 0.85 * sqrt(p.spent); // it thins as it grows
#else
    radii = min(radii, most_pixels);
#endif
#if HZ_IS_FLAKE
    radii.y *= 0.15 + 0.6 * abs(dot(hz_tumble(p), hz_toward_eye(p.from_camera_m)));
#endif
    float area = radii.x * radii.y;
#if HZ_IS_GLOW
    vec4 moved = hz_to_clip * vec4(p.velocity_m_s * shutter_s, 0.0);
    vec2 trail = (moved.xy - clip.xy * moved.w / clip.w) / clip.w * hz_to_window.xy + 1e-4;
    along = normalize(trail);
    radii = clamp(radii + vec2(0.5 * length(trail), 0.0), 1.5 * least_pixels, most_pixels);
    if (!hz_is_orthographic)
        p.colour = hz_through_haze(p.colour, p.from_camera_m) -
                   hz_through_haze(vec3(0.0), p.from_camera_m);
#endif
    radii = max(radii, least_pixels);
    hz_paint = vec4(p.colour, p.opacity * area / (radii.x * radii.y));

    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    gl_PointSize = 2.0 * radii.x;
    if (hz_paint.a == 0.0 ||
        any(greaterThan(abs(clip.xy), clip.w * (1.0 + radii.x * hz_picture.zw))))
        return;
#if HZ_IS_LIT
    hz_light_particle(p);
#endif
    gl_Position = clip;
#if HZ_IS_PUFF
    int corner = gl_VertexID % 3;
    vec2 place = corner == 0 ? vec2(2.0, 0.0) : vec2(-1.0, corner == 1 ? 1.7321 : -1.7321);
    hz_disc_place = vec3(place, HZ_TURN * p.luck.x + 0.5 * p.age_s);
    gl_Position.xy +=
        (place.x * along + place.y * vec2(-along.y, along.x)) * hz_picture.zw * (radii.x * clip.w);
#else
    hz_ellipse = vec4(clip.xy / clip.w * hz_to_window.xy + hz_to_window.zw, along / radii.x);
    hz_slimness = radii.x / radii.y;
#endif
#if HZ_IS_OVER
    hz_prepare_fading(clip, p.radius_m);
    gl_Position.yz *= vec2(hz_window_to_clip.x, 0.0);
#endif
}
