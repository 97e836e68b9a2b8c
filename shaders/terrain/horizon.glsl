// The one place where shaders read horizons. terrain/shadows/slots.c decides what is on the GPU,
// and for a streamed map terrain/stream/pages.c.
//
// They stay in their stored form, t / (t + HZ_CODE_TANGENT) for a tangent t, and the light is put
// in the same.

#include "terrain/map.glsl"

uniform sampler2D hz_horizons;
uniform vec3 hz_slot_weights;
uniform vec4 hz_page_quarters; // of a streamed map's atlas, that have the two directions
uniform vec2 hz_light_code;    // of its centre, and its radius

float hz_paged_horizon_code(vec2 uv) {
    vec4 uvs = 0.5 * uv.xyxy + hz_page_quarters;
    return dot(vec2(textureLod(hz_horizons, uvs.xy, 0.0).r, textureLod(hz_horizons, uvs.zw, 0.0).r),
               hz_slot_weights.xy);
}

float hz_horizon_code(vec2 vertex, float level) {
    if (!hz_streams)
        return dot(textureLod(hz_horizons, hz_map_uv(vertex), level).rgb, hz_slot_weights);
    vec4 uvs;
    float share = hz_page_uvs(vertex, level, HZ_HORIZON_PAGES, uvs);
    float code = hz_paged_horizon_code(uvs.xy);
    return share > 0.0 ? mix(code, hz_paged_horizon_code(uvs.zw), share) : code;
}

// The share of a disc that is past an edge, as a smooth ramp one diameter wide.
float hz_disc_share(float clearance, float radius) {
    float across = clamp(0.5 + 0.5 * clearance / radius, 0.0, 1.0);
    return across * across * (3.0 - 2.0 * across);
}
