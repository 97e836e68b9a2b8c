// Lamplight, from a field that is draped over the ground. It needs terrain/map.glsl before it.
//
// One atlas holds the solved field and, in rings that are each four times as wide, the unshadowed
// light beyond it. A texel knows where its light comes from, and how far away, which places one
// lamp that stands for them all. That lamp lights any height and any normal.

uniform sampler2D hz_lamp_colours;
uniform sampler2D hz_lamp_bearings;        // east, south, up and nearness, times the luminance
uniform vec4 hz_lamp_focus_m;              // then the first ring's radius, which is 0 with no lamps
uniform vec2 hz_lamp_ground_m;             // a step that clears a wall, and the level of the water
uniform vec4 hz_lamp_rings[HZ_LAMP_RINGS]; // the focus in the atlas, and its units to a metre

void hz_add_lamp_ring(int ring, vec2 from_focus_m, float share, inout vec3 colour,
                      inout vec4 bearing) {
    vec2 uv = hz_lamp_rings[ring].xy + hz_lamp_rings[ring].zw * from_focus_m;
    colour += share * min(textureLod(hz_lamp_colours, uv, 0.0).rgb, 6e4);
    bearing += share * clamp(textureLod(hz_lamp_bearings, uv, 0.0), -6e4, 6e4);
}

vec3 hz_lamp_light(vec3 position_m, vec3 normal) {
    // A wall takes the light of the ground in front of it.
    vec2 step_m = normal.xz * hz_lamp_ground_m.x;
    vec3 from_focus_m = position_m - hz_lamp_focus_m.xyz;
    vec2 place_m = from_focus_m.xz + step_m;
    float rings_out = 0.5 * log2(max(length(place_m) / max(hz_lamp_focus_m.w, 1e-9), 0.5));
    if (hz_lamp_focus_m.w == 0.0 || rings_out >= float(HZ_LAMP_RINGS - 1))
        return vec3(0.0);
    int ring = int(ceil(rings_out));
    float outer_share = smoothstep(-0.25, 0.0, rings_out - float(ring));
    vec3 colour = vec3(0.0);
    vec4 bearing = vec4(0.0);
    hz_add_lamp_ring(ring, place_m, 1.0 - outer_share, colour, bearing);
    if (outer_share > 0.0 && ring + 1 < HZ_LAMP_RINGS)
        hz_add_lamp_ring(ring + 1, place_m, outer_share, colour, bearing);
    float luminance = dot(colour, vec3(0.2126, 0.7152, 0.0722));
    if (luminance < 1e-5)
        return vec3(0.0);

    vec2 vertex = hz_vertex_under(position_m + vec3(step_m.x, 0.0, step_m.y));
    float ground_m = max(textureLod(hz_heights, hz_map_uv(vertex), 0.0).r, hz_lamp_ground_m.y);
    // Far off, the mesh strays from the heights by a few pixels.
    float above_m = position_m.y + hz_anchor_offset_m.y - ground_m - 0.004 * length(from_focus_m);
    bearing /= luminance;
    float span_m = HZ_LAMP_NEAR_M * max(1.0 / max(bearing.w, 1e-4) - 1.0, 0.01);
    float sine = clamp(bearing.z, -0.999, 0.999);
    float cosine = sqrt(1.0 - sine * sine);
    // Shorter than 1 where light comes from several sides.
    vec2 heading = bearing.xy / max(cosine, length(bearing.xy));
    vec2 to_lamp_m =
        vec2(span_m * cosine + dot(step_m, heading), span_m * sine - max(above_m, 0.0));
    float distance2 = max(dot(to_lamp_m, to_lamp_m), min(span_m * span_m, 0.1));
    float facing = dot(normal.xz, heading) * to_lamp_m.x + normal.y * to_lamp_m.y;
    // Light from all around gives an upright face 1 / pi of what it would give head on.
    float around = 0.64 * (1.0 - length(heading)) * length(normal.xz) * to_lamp_m.x;
    return colour * (0.5 / HZ_LAMP_GAIN * (facing + length(vec2(facing, around))) * span_m *
                     span_m * inversesqrt(distance2) / distance2);
}
