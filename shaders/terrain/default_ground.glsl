// The default ground: meadow and forest on gentle slopes, rock on steep ones, and snow up high.
//
// Noise comes at four scales, each bent so that no repeat shows.

uniform vec2 hz_tree_and_snow_lines_m;

const int HZ_BROAD = 0, HZ_MIDDLE = 1, HZ_FINE = 2, HZ_GRAIN = 3;

float hz_noise_level(int scale, float pixel_m) {
    return log2(pixel_m * hz_tilings[scale].w * HZ_NOISE_SIDE) -
           0.4; // a little sharp, as anti-aliasing softens
}

// Slow waves, which repeat with the next coarser scale and not with this one.
vec2 hz_bend(int scale, hz_point point) {
    return 0.27 * sin(radians(360.0) * vec2(3.0, 2.0) * hz_tile_place(scale - 1, point).zx);
}

// From -0.5 to 0.5: a value, its slopes east and south, and a second value.
vec4 hz_soft_noise(int scale, hz_point point, float pixel_m, vec2 bend) {
    return textureLod(hz_noise, vec3(hz_tile_place(scale, point).xz + bend, 0.0),
                      hz_noise_level(scale, pixel_m)) -
           0.5;
}

// A shade, and a lean in world axes.
vec4 hz_rock_noise(int scale, hz_point point, float pixel_m, vec3 bend, vec3 shares) {
    vec3 place = hz_tile_place(scale, point) + bend;
    float level = hz_noise_level(scale, pixel_m);
    vec4 rock = vec4(0.0);
    if (shares.y > 0.0) {
        vec4 noise = textureLod(hz_noise, vec3(place.xz, 1.0), level) - 0.5;
        rock = shares.y * vec4(noise.x + noise.w, noise.y, 0.0, noise.z);
    }
    if (shares.x > 0.0) {
        vec4 noise = textureLod(hz_noise, vec3(place.zy, 1.0), level) - 0.5;
        rock += shares.x * vec4(noise.x + noise.w, 0.0, noise.zy);
    }
    if (shares.z > 0.0) {
        vec4 noise = textureLod(hz_noise, vec3(place.xy, 1.0), level) - 0.5;
        rock += shares.z * vec4(noise.x + noise.w, noise.yz, 0.0);
    }
    return rock;
}

hz_material hz_ground_material(hz_point point, hz_footprint pixel) {
    float tree_line_m = hz_tree_and_snow_lines_m.x;
    float snow_line_m = hz_tree_and_snow_lines_m.y;
    float pixel_m = pixel.size_m;
    float near = clamp(1.5 - pixel_m / 1.3, 0.0, 1.0);
    float close = clamp(1.5 - pixel_m / 0.06, 0.0, 1.0);
    vec4 broad = hz_soft_noise(HZ_BROAD, point, pixel_m, vec2(0.0));
    vec4 middle = hz_soft_noise(HZ_MIDDLE, point, pixel_m, hz_bend(HZ_MIDDLE, point));
    vec4 fine = near > 0.0 ? near * hz_soft_noise(HZ_FINE, point, pixel_m, hz_bend(HZ_FINE, point))
                           : vec4(0.0);
    vec4 grain = close > 0.0
                     ? close * hz_soft_noise(HZ_GRAIN, point, pixel_m, hz_bend(HZ_GRAIN, point))
                     : vec4(0.0);

#if HZ_HAS_COLOUR_MAP
    vec3 drawn =
        hz_draped(hz_colour_map, 0, point, pixel).rgb * (1.0 + 0.4 * fine.w + 0.6 * grain.w);
    vec2 ripple = -0.25 * (fine.yz + grain.yz);
    return hz_material(min(drawn, 1.0), hz_lean_normal(point.normal, vec3(ripple, 0.0).xzy), 1.0);
#else
    float altitude_m = point.local_m.y + 350.0 * broad.w + 200.0 * middle.x;
    float steepness = length(point.normal.xz) + 0.17 * middle.x + 0.12 * middle.w + 0.14 * fine.x +
                      0.05 * (fine.w + grain.x);
    float dryness = clamp((altitude_m - tree_line_m + 900.0) / 1400.0, 0.0, 1.0);
    float bareness = clamp((altitude_m - snow_line_m) / 500.0 + 1.0, 0.0, 1.0);
    float exposure = steepness + 0.14 * dryness + 0.5 * bareness;
    float rockiness = clamp((exposure - 0.66) * 22.0 + 0.5, 0.0, 1.0);
    float snowiness = clamp((altitude_m + 120.0 * middle.w + 40.0 * fine.x - snow_line_m -
                             2500.0 * max(steepness - 0.72, 0.0)) /
                                    24.0 +
                                0.5,
                            0.0, 1.0);

    // Grass dries with height, and wears thin as the rock nears.
    float parch = dryness + 0.9 * broad.x + 0.8 * middle.w + 0.9 * fine.x + 0.8 * grain.x +
                  1.5 * max(exposure - 0.4, 0.0);
    vec3 meadow = mix(vec3(0.1, 0.132, 0.052), vec3(0.19, 0.165, 0.09), clamp(parch, 0.0, 1.0));
    float wooded =
        clamp(14.0 * (broad.w + 0.6 * middle.x + 0.45 * middle.w + 0.25 * fine.x - 0.3 * dryness),
              0.0, 0.8);
    vec3 albedo = mix(meadow, vec3(0.045, 0.068, 0.036), wooded) *
                  max(1.0 + (0.35 + wooded) * middle.w + 0.8 * fine.w + 1.5 * grain.w, 0.2);
    vec3 lean = vec3(-(0.15 + 0.6 * wooded) * middle.yz - 0.4 * fine.yz - 0.8 * grain.yz, 0.0).xzy;

    if (rockiness > 0.0 && snowiness < 1.0) {
        vec3 shares = hz_projection_shares(point.normal);
        vec4 rock = hz_rock_noise(HZ_MIDDLE, point, pixel_m, hz_bend(HZ_MIDDLE, point).xyy,
                                  shares * (1.0 - close));
        if (near > 0.0)
            rock +=
                hz_rock_noise(HZ_FINE, point, pixel_m, hz_bend(HZ_FINE, point).xyy, shares * near);
        if (close > 0.0)
            rock += hz_rock_noise(HZ_GRAIN, point, pixel_m, vec3(0.0), 0.7 * close * shares);
        float bed = (point.local_m.y + 90.0 * broad.x + 14.0 * middle.x) / 2600.0;
        float strata = textureLod(hz_noise, vec3(bed, 0.3, 0.0), log2(pixel_m / 5.0)).w - 0.5;
        vec3 stone = mix(vec3(0.135, 0.128, 0.122), vec3(0.24, 0.175, 0.125),
                         clamp(0.4 + 2.6 * strata, 0.0, 1.0));
        albedo = mix(albedo, stone * max(1.0 + 1.15 * rock.x, 0.15), rockiness);
        lean = mix(lean, 1.35 * rock.yzw, rockiness * (1.0 - snowiness));
    }
    return hz_material(mix(albedo, vec3(0.85, 0.87, 0.9), snowiness),
                       hz_lean_normal(point.normal, lean * (1.0 - 0.65 * snowiness)),
                       mix(mix(1.0, 0.8, rockiness), 0.6, snowiness));
#endif
}
