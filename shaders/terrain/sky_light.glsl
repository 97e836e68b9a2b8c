// The light that reaches the ground other than straight from the sun: from the part of the sky that
// its horizons leave open, and from the ground that hides the rest.
#include "sky/light.glsl"
#include "terrain/surface.glsl"

uniform sampler2D hz_bounce_plan;
uniform vec3 hz_bounce; // how far across the plan a cliff looks, east and south; the strength

#if HZ_HAS_SKY
#include "sky/fit.glsl"

uniform sampler2D hz_opening_leans;
uniform sampler2D hz_opening_stretches;
uniform vec4 hz_opening_grid; // one over its size; texels to a cell, and as a power of two
uniform float hz_opening_share;

vec3 hz_open_sky_light() {
    return hz_sky_terms[0].rgb;
}

// The mean radiance of the sky that a point of the ground sees.
vec3 hz_seen_sky_light(hz_point point, vec3 normal, float level) {
    vec2 uv = (point.uv * (hz_map_size.xy - 1.0) * hz_opening_grid.z + 0.5) * hz_opening_grid.xy;
    level += hz_opening_grid.w;
    float scale = 2.0 * HZ_OPENING_RANGE * hz_opening_share;
    vec3 leans = (textureLod(hz_opening_leans, uv, level).rgb - 0.5) * scale;
    vec3 stretches = (textureLod(hz_opening_stretches, uv, level).rgb - 0.5) * scale;
    return hz_fitted_light(vec2(leans.z, stretches.z), leans.xy + HZ_LEAN_PER_TILT * normal.xz,
                           stretches.xy);
}
#else
vec3 hz_open_sky_light() {
    return hz_host_ambient;
}

vec3 hz_seen_sky_light(hz_point point, vec3 normal, float level) {
    return hz_host_ambient;
}
#endif

// What the ground in front of a point sends to it. Under the sky, that ground is taken to be like
// the point's own.
vec3 hz_bounced_light(hz_point point, vec3 albedo, vec3 direct) {
    vec4 sent = textureLod(hz_bounce_plan, point.uv + point.normal.xz * hz_bounce.xy, 0.0);
    return (sent.rgb / max(sent.a, 1e-3) * direct +
            albedo * hz_open_sky_light() * point.sky_visibility) *
           (hz_bounce.z * (1.0 - point.sky_visibility));
}
