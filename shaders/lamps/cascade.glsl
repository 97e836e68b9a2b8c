// One level of the cascades, merged with the one above. The texture is a grid of tiles, each with a
// texel for every probe. A tile holds the sum of four directions, which is one direction of the
// level below. The lowest level has a single tile, for all of its own.
#include "common/kernel.glsl"
#include "lamps/taps.glsl"

uniform sampler2D emission, centres, links;
uniform sampler2D direct_light, direct_bearing; // which the lowest level starts from
uniform vec2 extent;                            // what `emission` covers
uniform vec4 level;      // the count of probes each way, their spacing, and tiles each way
uniform int ray_count;   // of a tile
uniform int tile_merges; // how many tiles of the level above go on from each ray
uniform int upper_shift; // the power of two that those tiles are each way
uniform vec4 interval;   // its start, its stride, its end, and where the level above starts
uniform vec4 rise_fall;  // the ramps at its two ends
uniform float sample_gain;

struct hz_ray {
    vec3 eye;
    float ground;
    vec2 direction;
    vec2 near, far; // the walks before and after the interval's start
    float lead;     // how much further along it the probes above stand, and so take over
};

vec2 direction_of(vec2 texel, int ray) {
#if HZ_IS_RANDOM
    uint bits = uint(texel.x) * 0x9E3779B1u ^ uint(texel.y) * 0x85EBCA77u ^ uint(ray) * 0xC2B2AE3Du;
    bits = (bits ^ bits >> 16) * 0x7FEB352Du;
    float turn = float((bits ^ bits >> 15) * 0x846CA68Bu >> 8) / 16777216.0;
#else
    float turn = (float(ray) + 0.5) / (float(ray_count) * level.w * level.w);
#endif
    return vec2(cos(2.0 * HZ_PI * turn), sin(2.0 * HZ_PI * turn));
}

// The shares of a light that pass what is after the start, and what is before it. With heights, a
// ray walks only as far as it finds light. The walks overlap, so that no wall falls between them.
vec2 shares_seen(inout hz_ray ray, float walked, float across, float altitude) {
    walk_on(ray.near, ray.eye, ray.direction, interval.x + OVERSHOOT);
    walk_on(ray.far, ray.eye, ray.direction, walked);
    return vec2(share_over(ray.far.y, ray.eye, across, altitude, 1.0),
                share_over(ray.near.y, ray.eye, across, altitude, 1.0));
}

// The level's share of the light from this far away: its two ramps and the reach, as one.
float window(hz_ray ray, float across) {
    vec3 widths = vec3(2.0 * rise_fall.y, -2.0 * rise_fall.w, -0.25 * reach);
    vec3 zeros = vec3(rise_fall.x - rise_fall.y, rise_fall.z + rise_fall.w + ray.lead, reach);
    vec3 shares = across * (1.0 / widths) - zeros / widths;
    return smoothstep(0.0, 1.0, min(min(shares.x, shares.y), shares.z));
}

// From the probe to the middle of the blobs that a ray has found this far along.
vec2 toward_centre(hz_ray ray, float across) {
    vec2 offset = ray.direction * across;
    vec3 found = textureLod(centres, (ray.eye.xy + offset) / extent, 0.0).xyz;
    return offset + found.xy / max(found.z, 1e-7);
}

// The probes above stand elsewhere, so what blocks them before their interval is taken back out.
// This ray's own view of that stretch goes in its place.
hz_flow flow_beyond(hz_taps taps, int ray) {
    hz_flow sum = NO_FLOW;
    int count = HZ_IS_LOWEST == 1 ? 1 : tile_merges;
    for (int i = 0; i < count; i++) {
        int tile = ray * count + i;
        vec2 corner = vec2(tile & ((1 << upper_shift) - 1), tile >> upper_shift) * upper.xy;
        add_flow(sum, upper_flow(taps, corner), 1.0, 1.0);
    }
    float luminance = hz_luminance(sum.light.rgb);
    float gain = clamp(sum.light.a / max(luminance, 1e-9), 1.0, 4.0);
    return brought_back(hz_flow(vec4(sum.light.rgb, luminance) * gain, sum.bearing * gain),
                        taps.shift);
}

// Where one direction has much of the light, that is mostly one lamp's, which a ray can aim at.
float trunk_shadow(hz_ray ray, hz_flow beyond, float total) {
    float weight = smoothstep(0.02, 0.08, beyond.light.a / total);
    if (weight == 0.0)
        return 1.0;
    vec2 offset = offset_of(beyond);
    vec2 aim = normalize(beyond.bearing.xy + 1e-9 * ray.direction);
    return mix(1.0, past_trunks(ray.eye, aim, min(offset.x, reach), ray.ground + offset.y, level.z),
               weight);
}

void trace_flat(inout hz_flow sum, hz_ray ray, float edge, hz_flow beyond) {
    if (edge < interval.x && beyond.light.a == 0.0)
        return; // it leaves the field before its interval
    float start = min(interval.x, edge);
    float end = min(max(interval.z + ray.lead, interval.w), edge);
    float run = free_run(ray.eye.xy, ray.direction, ray.far.x, end, 0.0);
    hz_flow flow = NO_FLOW;
    add_flow(flow, beyond, float(run >= min(interval.w, end)), 1.0);
#if !HZ_IS_LOWEST
    vec4 found = vec4(0.0); // alpha sums the distance
    vec4 line = vec4(ray.eye.xy, ray.direction) / extent.xyxy;
    run = min(run, interval.z + ray.lead);
    for (float across = interval.x + 0.5 * interval.y; across < run; across += interval.y) {
        vec4 here = textureLod(emission, line.xy + across * line.zw, 0.0);
        found += vec4(here.rgb, here.a * across) * window(ray, across);
    }
    float across = found.a / max(hz_luminance(found.rgb), 1e-9);
    add_flow(flow, flow_from(found.rgb, vec3(ray.direction * across, 0.0)), sample_gain, 1.0);
#endif
    bool is_open = ray.near.y == OPEN &&
                   free_run(ray.eye.xy, ray.direction, ray.near.x, start + OVERSHOOT, 0.0) > start;
    add_flow(sum, flow, 1.0, float(is_open));
}

// `total` is the luminance that the lowest level gets from above, in all directions.
void trace_heights(inout hz_flow sum, hz_ray ray, float edge, hz_flow beyond, float total) {
#if !HZ_IS_LOWEST
    vec3 found = vec3(0.0);
    vec2 moments = vec2(0.0); // of distance and altitude
    vec4 line = vec4(ray.eye.xy, ray.direction) / extent.xyxy;
    float end = min(interval.z + ray.lead, edge);
    for (float across = interval.x + 0.5 * interval.y; across < end; across += interval.y) {
        vec4 here = textureLod(emission, line.xy + across * line.zw, 0.0);
        float luminance = hz_luminance(here.rgb);
        if (luminance > 1e-6) {
            float altitude = here.a / luminance;
            walk_on(ray.far, ray.eye, ray.direction, across);
            float weight = window(ray, across) * across * falloff(across, altitude - ray.ground) *
                           share_over(ray.far.y, ray.eye, across, altitude, 1.0);
            found += here.rgb * weight;
            moments += vec2(luminance * across, here.a) * weight;
        }
    }
    if (moments.x > 1e-9) {
        vec2 mean = moments / hz_luminance(found);
        add_flow(sum, flow_from(found, vec3(toward_centre(ray, mean.x), mean.y - ray.ground)),
                 sample_gain, shares_seen(ray, 0.0, mean.x, mean.y).y);
    }
#endif
    if (beyond.light.a < 1e-6)
        return;
    vec2 offset = offset_of(beyond);
    vec2 seen = shares_seen(ray, interval.w, offset.x, ray.ground + offset.y);
#if HZ_IS_LOWEST
    seen.x *= trunk_shadow(ray, beyond, total);
#endif
    add_flow(sum, beyond, seen.x, seen.y);
}

void hz_kernel(vec2 texel, inout vec4 light, inout vec4 bearing) {
    vec2 tile = floor(texel / level.xy);
    vec2 probe = texel - tile * level.xy;
    vec2 place = probe * level.z;
    vec3 found = relief_at(place);
    vec4 linked = tile_merges > 0 ? texelFetch(links, ivec2(probe), 0) : vec4(1.0);
    hz_taps taps = taps_of(place, linked);
    float clear = max(found.x, 0.0) + OVERSHOOT;
    hz_flow sum = NO_FLOW;
    float total = 1e-6;
#if HZ_IS_LOWEST
    sum = hz_flow(texelFetch(direct_light, ivec2(texel), 0),
                  texelFetch(direct_bearing, ivec2(texel), 0));
    for (int i = 0; i < 16; i++)
        total += hz_luminance(upper_flow(taps, vec2(i & 3, i >> 2) * upper.xy).light.rgb);
#endif
    int first = ray_count * int(tile.y * level.w + tile.x);
    for (int index = first; index < first + ray_count; index++) {
        vec2 direction = direction_of(texel, index);
        if (HZ_HAS_HEIGHTS && found.x < 0.0 && tile_merges > 0)
            taps = taps_facing(place, linked, direction);
        hz_ray ray = hz_ray(eye_at(place, found), ground_of(found), direction,
                            vec2(clear, found.x < 0.0 ? 0.0 : OPEN),
                            vec2(max(clear, interval.x), OPEN), dot(taps.shift, direction));
        vec2 exits = abs(step(0.0, ray.direction) * extent - place) / max(abs(ray.direction), 1e-6);
        float edge = HZ_IS_LOWEST == 1 ? 1e9 : min(exits.x, exits.y) + level.z;
        hz_flow beyond = flow_beyond(taps, index);
        if (HZ_HAS_HEIGHTS)
            trace_heights(sum, ray, edge, beyond, total);
        else
            trace_flat(sum, ray, edge, beyond);
    }
    light = min(sum.light, HZ_BRIGHTEST);
    bearing = clamp(sum.bearing, -HZ_BRIGHTEST, HZ_BRIGHTEST);
}
