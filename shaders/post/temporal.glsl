// Temporal anti-aliasing, after Karis (2014), "High quality temporal supersampling": find this
// pixel in the last result, hold that to the colours now about it, and blend. Fetches are what it
// costs, so each step takes as few as it can.
#include "common/colour.glsl"
#include "post/depth.glsl"
#include "post/exposed_kernel.glsl"

uniform sampler2D source;
uniform sampler2D history;
uniform sampler2D motion;
uniform bool has_motion;
uniform mat4 to_last_clip;
uniform vec2 jitter_pixels; // right and up
uniform float even_share;   // this frame's, in a plain mean of those since the cut

// A new frame's share. History softens each time that it is resampled, so it goes sooner in motion.
const float RESTING_SHARE = 0.07;
const float MOVING_SHARE = 0.16;
const float MOVING_PIXELS = 0.4; // in a frame

#define LIGHT(x, y) textureLodOffset(source, uv, 0.0, ivec2(x, y)).rgb
#define DEPTH(x, y) vec3(x, y, textureLodOffset(hz_depth, uv, 0.0, ivec2(x, y)).r)

vec3 nearer(vec3 a, vec3 b) {
    return (a.z - b.z) * (hz_outward * hz_window_to_clip.y) < 0.0 ? a : b;
}

// Where this pixel was. It follows the nearest of a triangle about it, so that both sides of an
// outline move with the thing that has it.
vec2 last_place(vec2 uv) {
    vec3 nearest = nearer(DEPTH(0, 1), nearer(DEPTH(-1, -1), DEPTH(1, -1)));
    if (has_motion && !hz_is_far_plane(nearest.z))
        return uv - textureLod(motion, uv + nearest.xy * hz_size.zw, 0.0).xy;
    vec4 clip = to_last_clip * hz_point_at_depth(uv, nearest.z);
    vec2 place = 0.5 * clip.xy / clip.w + jitter_pixels * hz_size.zw;
    return clip.w > 0.0 ? 0.5 + place * vec2(1.0, hz_window_to_clip.x) : vec2(-1.0);
}

// Keys' cubic, in five fetches: the two inner weights share one each way, and the corners are left
// out. It is sharper than Catmull-Rom's 0.5, since history goes through it again and again.
vec4 history_at(vec2 place) {
    const float sharpness = 0.7;
    vec2 first = floor(place * hz_size.xy - 0.5) + 0.5;
    vec2 t = place * hz_size.xy - first;
    vec2 lobes = -sharpness * t * (1.0 - t);
    vec2 second_weight = t * t * (3.0 - 2.0 * t) - lobes * (1.0 - t);
    vec2 inner = (first + second_weight / (1.0 - lobes)) * hz_size.zw;
    vec4 outer = (first.xyxy + vec4(-1.0, -1.0, 2.0, 2.0)) * hz_size.zwzw;
    vec4 middle = textureLod(history, inner, 0.0);
    vec3 across = mix(textureLod(history, vec2(outer.x, inner.y), 0.0).rgb,
                      textureLod(history, vec2(outer.z, inner.y), 0.0).rgb, t.x);
    vec3 along = mix(textureLod(history, vec2(inner.x, outer.y), 0.0).rgb,
                     textureLod(history, vec2(inner.x, outer.w), 0.0).rgb, t.y);
    return middle + vec4(lobes.x * (across - middle.rgb) + lobes.y * (along - middle.rgb), 0.0);
}

// Light far past white counts for less, or one sample of a glint would flash for many frames.
float weight_of(vec3 light) {
    const float knee = 4.0;
    return 1.0 / (knee + hz_luminance(light) * hz_exposure);
}

vec4 blend_still(vec2 uv, vec3 now) {
    vec3 past = even_share < 1.0 ? texelFetch(history, ivec2(uv * hz_size.xy), 0).rgb : now;
    return vec4(mix(past, now, even_share), 0.0);
}

vec4 blend_moving(vec2 uv, vec3 now) {
    vec2 place = last_place(uv);
    float speed = length((place - uv) * hz_size.xy);
    vec4 last = history_at(place);
    vec3 left = LIGHT(-1, 0), right = LIGHT(1, 0), down = LIGHT(0, -1), up = LIGHT(0, 1);
    vec3 past = clamp(last.rgb, min(now, min(min(left, right), min(down, up))),
                      max(now, max(max(left, right), max(down, up))));

    // Undoing half of the jitter calms edges at rest. Undoing it all would blur.
    vec2 shift = 0.5 * jitter_pixels * vec2(1.0, hz_window_to_clip.x);
    vec3 steadied = now + abs(shift.x) * ((shift.x > 0.0 ? right : left) - now) +
                    abs(shift.y) * ((shift.y > 0.0 ? up : down) - now);

    float share =
        max(even_share, mix(RESTING_SHARE, MOVING_SHARE, min(speed / MOVING_PIXELS, 1.0)));
    // History that moved at another speed is of something else, which has uncovered this. The slack
    // is for uneven frames.
    share = mix(share, 1.0, clamp(abs(last.a - speed) - 0.3 - 0.1 * speed, 0.0, 1.0));
    share *= weight_of(steadied) / mix(weight_of(past), weight_of(steadied), share);
    vec3 blended = mix(past, steadied, share);
    // A bad neighbour spoils the blend, and must not spoil history.
    bool is_usable = all(lessThan(abs(place - 0.5), vec2(0.5))) &&
                     abs(blended.r + blended.g + blended.b) < 3.0 * HZ_BRIGHTEST;
    return vec4(is_usable ? clamp(blended, 0.0, HZ_BRIGHTEST) : now,
                speed < HZ_BRIGHTEST ? speed : 0.0);
}

// Alpha is the speed, in pixels a frame.
void hz_kernel(vec2 place, inout vec4 colour, inout vec4 canvas) {
    vec2 uv = place * hz_size.zw;
    colour = HZ_BLEND(uv, hz_finite_light(LIGHT(0, 0)));
    canvas = colour;
}
