// Gouache and ink: flat bands of light, cool shadows, outlines, and water that is drawn.

const float BAND_STOPS = 1.0;
const float BAND_SOFTNESS = 0.06; // of a band, on each side of a step

// Rounds to a whole number, through a step that is never narrower than a pixel.
float soft_round(float value) {
    float softness = clamp(0.5 * fwidth(value), BAND_SOFTNESS, 0.5);
    return floor(value) + smoothstep(0.5 - softness, 0.5 + softness, fract(value));
}

vec3 hz_style_surface(hz_shading s) {
    vec3 light = hz_incoming_light(s);
    float base = max(hz_luminance(s.open_ambient), 1e-6);
    float level = max(hz_luminance(light), 1e-9);
    float stops = BAND_STOPS * soft_round(log2(level / base) / BAND_STOPS);
    vec3 tint = mix(hz_light_from_srgb(vec3(0.85, 0.92, 1.25)), vec3(1.0), clamp(stops, 0.0, 1.0));
    return s.albedo * tint * light * (base * exp2(stops) / level);
}

vec3 hz_style_screen(hz_pixel p) {
    float reach = max(round(p.size.y / 720.0), 1.0);
    vec4 around = p.distance_m / vec4(hz_distance_beside_m(vec2(-reach, 0.0)),
                                      hz_distance_beside_m(vec2(0.0, -reach)),
                                      hz_distance_beside_m(vec2(reach, 0.0)),
                                      hz_distance_beside_m(vec2(0.0, reach)));
    vec2 bend = around.xy + around.zw - 2.0;
    float ink = smoothstep(0.03, 0.1, max(bend.x, bend.y));
    float rim = smoothstep(0.03, 0.1, -min(bend.x, bend.y));
    return p.light * mix(1.0 + 0.6 * rim, 0.2, ink);
}
