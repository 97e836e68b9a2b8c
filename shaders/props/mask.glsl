// The props' shadows, from the layers of terrain/props/mask.c. A texel of a level holds its
// coverage, and that times the softness and times the height toward the light.

uniform sampler2DArray hz_sharp_mask;
uniform sampler2DArray hz_soft_mask;
uniform vec3 hz_mask_strengths; // 0 or 1, of the shade, the cover and the particles
uniform vec4 hz_mask_focus;     // and one over the square of the first level's radius
// For each level: three rows of a matrix; the range of heights, a texel's side and the light's
// width; then for the sky, an offset, a scale, and the camera's altitude above the layer's.
uniform vec4 hz_mask_levels[5 * HZ_MASK_LEVELS];
uniform vec4 hz_mask_motes[4]; // likewise

// The square of the distance from the focus, in radii of the first level.
float hz_mask_reach(vec3 from_camera_m) {
    vec3 away_m = from_camera_m - hz_mask_focus.xyz;
    return dot(away_m, away_m) * hz_mask_focus.w;
}

// At least the side of the texel that a point reads.
float hz_mask_texel_m(vec3 from_camera_m) {
    return hz_mask_levels[3].y * max(HZ_MASK_RATIO * sqrt(hz_mask_reach(from_camera_m)), 1.0);
}

float hz_mask_shade(vec4 position, int level) {
    vec3 place = vec3(dot(hz_mask_levels[5 * level], position),
                      dot(hz_mask_levels[5 * level + 1], position), level);
    vec3 found = textureLod(hz_soft_mask, place, 0.0).rgb;
    if (found.r == 0.0)
        return 0.0;
    vec3 sizes = hz_mask_levels[5 * level + 3].xyz;
    float height = dot(hz_mask_levels[5 * level + 2], position);
    vec2 mean = found.gb / found.r;
    float softness_m = mean.x + (mean.y - height) * sizes.x * sizes.z;
    float soft_share = clamp((softness_m / sizes.y - 1.0) / (2.0 * HZ_MASK_SOFT_TEXELS), 0.0, 1.0);
    if (soft_share < 1.0)
        found = mix(textureLod(hz_sharp_mask, place, 0.0).rgb, found, soft_share);
    // Only what is nearer to the light shades a point, so a caster's own top stays lit.
    float gap_m = (found.b / max(found.r, 1e-4) - height) * sizes.x;
    return found.r * clamp((gap_m - 0.75 * sizes.y) / (sizes.y + 3.0 * mean.x), 0.0, 1.0);
}

// The particles along a ray are taken to be evenly spread about their mean height.
float hz_mote_depth(vec4 position) {
    vec2 place = vec2(dot(hz_mask_motes[0], position), dot(hz_mask_motes[1], position));
    vec3 sums = textureLod(hz_soft_mask, vec3(place, 2 * HZ_MASK_LEVELS), 0.0).rgb;
    if (sums.r == 0.0 || max(abs(place.x - 0.5), abs(place.y - 0.5)) >= 0.5)
        return 0.0;
    const float own_m = 0.25; // so that a lone particle does not shade itself
    vec2 moments = sums.gb / sums.r;
    float gap_m = (moments.x - dot(hz_mask_motes[2], position)) * hz_mask_motes[3].x;
    float span_m = 3.46 * sqrt(max(moments.y - moments.x * moments.x, 0.0)) * hz_mask_motes[3].x;
    return sums.r * clamp((gap_m + 0.5 * span_m - own_m) / (span_m + own_m), 0.0, 1.0);
}

// Optical depth, and that times the altitude of the casters' tops and times their height.
float hz_cover_depth(vec3 from_camera_m, int level) {
    vec4 frame = hz_mask_levels[5 * level + 4];
    vec2 place = frame.xy + from_camera_m.xz * vec2(frame.z, -frame.z);
    vec3 sums = textureLod(hz_soft_mask, vec3(place, HZ_MASK_LEVELS + level), 0.0).rgb;
    float below = (sums.g - sums.r * (from_camera_m.y + frame.w)) / max(sums.b, 1e-6);
    return sums.r * clamp(below, 0.0, 1.0);
}

vec2 hz_uncovered(vec3 from_camera_m) {
    vec4 position = vec4(from_camera_m, 1.0);
    vec2 shares = vec2(1.0);
#if HZ_MASK_HAS_LEVELS
    // Each level dissolves into the next, and the last one fades out.
    float rank = log2(hz_mask_reach(from_camera_m)) * (0.5 / log2(float(HZ_MASK_RATIO))) + 1.0;
    float strength = clamp(2.5 * (HZ_MASK_LEVELS - rank), 0.0, 1.0);
    float grain = fract(dot(from_camera_m, vec3(754.9, 569.8, 891.3)));
    int level = int(clamp(rank + 0.12 * grain, 0.0, HZ_MASK_LEVELS - 1.0));
    shares.y = exp(-strength * hz_mask_strengths.y * hz_cover_depth(from_camera_m, level));
    shares.x = 1.0 - strength * hz_mask_strengths.x * hz_mask_shade(position, level);
#endif
#if HZ_MASK_HAS_MOTES
    if (hz_mask_strengths.z > 0.0)
        shares.x *= exp(-hz_mote_depth(position));
#endif
    return shares;
}
