// Cast shadows from the shadow maps of terrain/shadows/cascades.c.
#include "terrain/pixel.glsl"

uniform sampler2DArrayShadow hz_cascade_maps;
// For each map: the rows of its matrix, then a texel's sides in metres.
uniform vec4 hz_cascade_rows[4 * HZ_CASCADE_COUNT];
uniform float hz_light_above_level;

vec3 hz_in_cascade(int map, vec3 position_m) {
    vec4 position = vec4(position_m, 1.0);
    return vec3(dot(hz_cascade_rows[4 * map], position),
                dot(hz_cascade_rows[4 * map + 1], position),
                dot(hz_cascade_rows[4 * map + 2], position));
}

// A 3 x 3 tent. The point moves off its triangle by what that one's slope covers under the filter,
// so there is no bias to set.
float hz_filter_cascade(int map, vec3 position_m, vec3 normal) {
    const float texel = 1.0 / HZ_CASCADE_SIDE;
    vec4 sizes_m = hz_cascade_rows[4 * map + 3];
    vec2 slopes = abs(vec2(dot(hz_cascade_rows[4 * map].xyz, normal),
                           dot(hz_cascade_rows[4 * map + 1].xyz, normal)));
    float spread_m = 0.8 * HZ_CASCADE_SIDE * dot(slopes, sizes_m.xy * sizes_m.xy);
    vec3 place = 0.5 + 0.5 * hz_in_cascade(map, position_m + normal * spread_m);
    float lit = 0.0;
    for (int i = 0; i < 4; i++)
        lit += texture(hz_cascade_maps,
                       vec4(place.xy + (vec2(i & 1, i >> 1) - 0.5) * texel, map, place.z - 3e-5));
    return lit / 4.0;
}

float hz_cast_shadow(hz_point point, float level, bool is_lit) {
    vec3 position_m = point.from_camera_m;
    vec3 facet = normalize(cross(dFdx(position_m), dFdy(position_m)) + vec3(0.0, 1e-18, 0.0));
    facet *= sign(facet.y);
    float lit = 0.0;
    float left = 1.0;
    for (int map = 0; map < HZ_CASCADE_COUNT && left > 0.0; map++) {
        vec3 place = abs(hz_in_cascade(map, position_m));
        float share = left * clamp((0.99 - max(max(place.x, place.y), place.z)) / 0.04, 0.0, 1.0);
        if (share > 0.0)
            lit += share * hz_filter_cascade(map, position_m, facet);
        left -= share;
    }
    return (lit + left) * hz_light_above_level;
}
